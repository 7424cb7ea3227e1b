//! What waits to be stored.

use rusqlite::Connection;
use saper::career::Outcome;
use saper::engine::Origin;
use saper::play::{Command, Event};
use saper::store::StoreError;
use tempfile::TempDir;

use crate::storing::{Storing, try_open};
use crate::table::Table;

#[test]
fn only_a_games_newest_state_waits_and_an_ending_is_never_dropped() {
    let mut table = Table::default();
    table.begin(Origin::Random);
    table.lose();
    table.send(Command::Undo);
    for _ in 0..1000 {
        table.mark(0);
    }
    assert_eq!(table.play.unsaved().len(), 2);
    assert_eq!(table.history().len(), 1);
    assert_eq!(table.stored()[0].record.moves.len(), 1001);
}

#[test]
fn a_move_made_while_a_save_is_under_way_is_saved_next() {
    let mut table = Table::default();
    table.begin(Origin::Random);
    let batch = table.play.unsaved();
    table.mark(0);
    let (delivery, _) = table.store.deliver(batch);
    table.send(Command::Delivered(delivery));
    assert_eq!(table.stored()[0].record.moves.len(), 2);
}

fn on_disk() -> (Table, Connection, TempDir) {
    let folder = TempDir::new().unwrap();
    let table = Table::with(try_open(&folder).unwrap(), 1);
    (table, Connection::open(folder.path().join("saper.db")).unwrap(), folder)
}

#[test]
fn a_change_that_fails_for_any_reason_waits_and_holds_up_no_other() {
    let (mut table, database, _folder) = on_disk();
    table.begin(Origin::Random);
    table.win();
    let other = table.begin(Origin::Random);
    let refusal =
        "CREATE TRIGGER refusal BEFORE INSERT ON history BEGIN SELECT RAISE(FAIL, 'no'); END";
    database.execute_batch(refusal).unwrap();
    let (delivery, error) = table.store.deliver(table.play.unsaved());
    assert!(matches!(error, Some(StoreError::Other(_))));
    table.send(Command::Delivered(delivery));
    assert_eq!((table.play.unsaved().len(), table.store.unfinished()[0].id), (1, other));
    database.execute_batch("DROP TRIGGER refusal").unwrap();
    assert_eq!(table.history().len(), 1);
}

#[test]
fn a_game_that_the_store_has_lost_meanwhile_cannot_be_won() {
    for saves_meanwhile in [false, true] {
        let mut elsewhere = Table::default();
        elsewhere.begin(Origin::Random);
        elsewhere.lose();
        elsewhere.deliver();
        // The same seed gives the same id.
        let mut table = Table::default();
        table.begin(Origin::Random);
        table.store = elsewhere.store;
        if saves_meanwhile {
            table.mark(0);
        } else {
            table.win();
        }
        assert_eq!(table.deliver(), [Event::EndedElsewhere]);
        assert!(!table.current().counts());
        table.win();
        assert_eq!(table.outcomes(), [Outcome::Lost]);
        assert_eq!((table.stored(), table.listed()), (vec![], vec![]));
    }
}

#[test]
fn an_unreadable_game_is_reported_once() {
    let (mut table, database, _folder) = on_disk();
    database.execute("INSERT INTO unfinished VALUES (7, 7, '', 0, x'ff')", []).unwrap();
    assert_eq!(table.restore(), [Event::Restored, Event::Unreadable(1)]);
    assert_eq!(table.restore(), [Event::Restored]);
}

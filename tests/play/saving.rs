//! What waits to be stored, and two instances on one folder.

use saper::engine::{Help, Origin};
use saper::play::{Change, Command, Event, Phase, Receipt, Standing};
use saper::store::{Outcome, Store, StoreError};

use crate::table::Table;

/// How many changes wait. Play hears of no delivery, so they wait on.
fn unsaved(table: &Table) -> usize {
    let mut count = 0;
    table.play.unsaved().deliver(|_| {
        count += 1;
        Ok(Receipt::Stored)
    });
    count
}

#[test]
fn only_a_games_newest_state_waits_and_an_ending_is_never_dropped() {
    let mut table = Table::default();
    table.begin(Origin::Random);
    table.lose();
    table.send(Command::Undo);
    for _ in 0..1000 {
        table.mark(0);
    }
    assert_eq!(unsaved(&table), 2);
    assert_eq!(table.history().len(), 1);
    assert_eq!(table.stored()[0].record.moves.len(), 1001);
}

#[test]
fn a_move_made_while_a_save_is_under_way_is_saved_next() {
    let mut table = Table::default();
    table.begin(Origin::Random);
    let batch = table.play.unsaved();
    table.mark(0);
    let delivery = batch.deliver(|change| change.apply(&mut table.store));
    table.send(Command::Delivered(delivery));
    assert_eq!(table.stored()[0].record.moves.len(), 2);
}

#[test]
fn a_change_that_fails_for_any_reason_waits_and_holds_up_no_other() {
    let mut table = Table::default();
    table.begin(Origin::Random);
    table.win();
    let other = table.begin(Origin::Random);
    let failure = StoreError::Other("disk I/O error".into());
    let delivery = table.play.unsaved().deliver(|change| match change {
        Change::Finish(..) => Err(failure.clone()),
        _ => change.apply(&mut table.store),
    });
    assert_eq!(delivery.error, Some(failure));
    table.send(Command::Delivered(delivery));
    assert_eq!(unsaved(&table), 1);
    assert_eq!(table.store.unfinished().unwrap().games[0].id, other);
    assert_eq!(table.history().len(), 1);
}

/// Two instances with the same ranked game on their boards.
fn twins(folder: &tempfile::TempDir) -> [Table; 2] {
    let mut first = Table::with(Store::open(folder.path()).unwrap(), 1);
    first.begin(Origin::Random);
    first.deliver();
    let mut second = Table::with(Store::open(folder.path()).unwrap(), 2);
    second.send(Command::Continue(None));
    second.deliver();
    [first, second]
}

#[test]
fn a_game_lost_in_one_instance_cannot_be_won_in_another() {
    for saves_meanwhile in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let [mut first, mut second] = twins(&folder);
        first.lose();
        first.deliver();
        if saves_meanwhile {
            second.mark(0);
        } else {
            second.win();
        }
        assert_eq!(second.deliver(), [Event::EndedElsewhere]);
        assert!(!second.current().counts());
        second.win();
        assert_eq!(second.outcomes(), [Outcome::Lost]);
        assert_eq!((second.stored(), second.listed()), (vec![], vec![]));
    }
}

#[test]
fn help_in_one_instance_costs_the_rank_in_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = twins(&folder);
    first.send(Command::Help(Help::Xyzzy));
    first.deliver();
    second.win();
    second.deliver();
    assert_eq!(*second.current().phase(), Phase::Over(Some(Standing::Unranked)));
}

#[test]
fn an_unreadable_game_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    let [mut table, _] = twins(&folder);
    let connection = rusqlite::Connection::open(folder.path().join("saper.db")).unwrap();
    connection.execute("INSERT INTO unfinished VALUES (7, 7, '', 0, x'ff')", []).unwrap();
    assert_eq!(table.restore(), [Event::Restored, Event::Unreadable(1)]);
    assert_eq!(table.restore(), [Event::Restored]);
}

#[test]
fn a_game_played_on_in_one_instance_cannot_be_raced_through_in_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = twins(&folder);
    first.click(3);
    first.deliver();
    second.win();
    second.deliver();
    assert_eq!(*second.current().phase(), Phase::Over(Some(Standing::Unranked)));
}

//! Joining another Saper's database to this one.

use std::fs;

use saper::career::{GameId, Outcome, StoredGame};
use saper::engine::{Day, Help, Mark, Move};
use saper::statistics::Summary;
use saper::store::{Import, Imported, Store, StoreError};
use tempfile::TempDir;

use crate::support::*;

fn computer(fill: impl FnOnce(&mut Store)) -> TempDir {
    let folder = scratch();
    fill(&mut open(&folder));
    folder
}

fn read(path: impl AsRef<std::path::Path>) -> Result<Import, StoreError> {
    Import::read(path.as_ref(), &PLAYER.into())
}

/// Imports twice, sees that the second time changes nothing, and returns what the first did.
fn import(store: &mut Store, folder: &TempDir) -> (usize, usize) {
    let everything = |store: &mut Store| (store.snapshot(), store.history_chunk(None));
    let (files, import) = (contents(folder), read(folder).unwrap());
    let Imported { added, already_here, .. } = store.import(&import).unwrap();
    let once = everything(store);
    assert_eq!(store.import(&import).unwrap().already_here, added + already_here);
    assert!(everything(store) == once && contents(folder) == files);
    (added, already_here)
}

#[test]
fn two_computers_games_are_interleaved_by_date_whichever_takes_the_other() {
    const MONTH: i64 = 30 * 24 * 3600;
    let january = [lost(1, 500), lost(2, 500)].into_iter().zip(0..);
    let march = [3, 4, 5].map(|id| won(id, 900)).into_iter().zip(2 * MONTH..);
    let february = [won(6, 900), lost(7, 500)].into_iter().zip(MONTH..);
    let first = computer(|store| store.finish_all(january.chain(march)).unwrap());
    let second = computer(|store| store.finish_all(february).unwrap());
    for (ours, theirs, added) in [(&first, &second, 2), (&second, &first, 5)] {
        let folder = crashed(ours);
        let mut store = open(&folder);
        assert_eq!(import(&mut store, theirs), (added, 0));
        assert_eq!(history(&mut store), [5, 4, 3, 7, 6, 2, 1]);
        let games = store.history(&PLAYER.into()).unwrap();
        assert_eq!(Summary::of(&games.iter().collect::<Vec<_>>()).streak, 3);
    }
}

#[test]
fn both_releases_databases_come_whole() {
    for (bytes, games) in
        [(&include_bytes!("version-1.db")[..], 14), (include_bytes!("version-4.db"), 13)]
    {
        let (theirs, mut store) = (scratch(), Store::in_memory().unwrap());
        fs::write(theirs.path().join("saper.db"), bytes).unwrap();
        assert_eq!(import(&mut store, &theirs), (games, 0));
        let mut migrated = Store::open(theirs.path(), &PLAYER.into()).unwrap();
        let everything = |store: &mut Store| {
            let overview = store.overview(&PLAYER.into(), Day(20_723)).unwrap();
            (
                store.snapshot(),
                store.history_chunk(None),
                overview.lessons,
                overview.due,
                overview.next_day,
            )
        };
        assert_eq!(everything(&mut store), everything(&mut migrated));
    }
}

#[test]
fn of_a_game_that_both_have_ours_stands_unless_only_theirs_was_won_or_lost() {
    let states: [(fn(&mut Store), _); 4] = [
        (|store| store.save(&on(Day(5), begun(1))).unwrap(), None),
        (|store| store.finish_all([(on(Day(5), begun(1)), 1)]).unwrap(), Some(Outcome::GivenUp)),
        (|store| store.finish_all([(on(Day(5), lost(1, 500)), 3)]).unwrap(), Some(Outcome::Lost)),
        (|store| store.finish_all([(on(Day(5), won(1, 900)), 2)]).unwrap(), Some(Outcome::Won)),
    ];
    for (play_there, theirs) in states {
        let other = computer(play_there);
        for (play_here, ours) in states {
            let mut store = Store::in_memory().unwrap();
            play_here(&mut store);
            assert_eq!(import(&mut store, &other), (0, 1));
            let is_final = |outcome: Option<Outcome>| outcome.is_some_and(Outcome::is_final);
            let expected = if is_final(theirs) && !is_final(ours) { theirs } else { ours };
            let ended = store.history(&PLAYER.into()).unwrap().pop().map(|game| game.outcome);
            let day = result(&mut store, PLAYER, Day(5)).map(|(outcome, ..)| outcome);
            assert_eq!((ended, day), (expected, expected), "{ours:?}, {theirs:?}");
            assert_eq!(store.unfinished().len(), usize::from(expected.is_none()));
        }
    }
}

#[test]
fn a_game_in_progress_on_both_keeps_the_further_state_and_the_help_of_both() {
    let flagged = |cell, time| played(begun(1), &[(Move::Mark(cell, Mark::Flag), time)]);
    for (ours, theirs, expected) in [
        (helped(begun(1), &[Help::Hint]), flagged(0, 700), helped(flagged(0, 700), &[Help::Hint])),
        (flagged(0, 700), begun(1), flagged(0, 700)),
        (flagged(0, 700), flagged(1, 600), helped(flagged(0, 700), &[Help::LayoutSeen])),
    ] {
        let mut store = Store::in_memory().unwrap();
        store.save(&ours).unwrap();
        let other =
            computer(|store| [theirs, begun(2)].iter().for_each(|game| store.save(game).unwrap()));
        assert_eq!(import(&mut store, &other), (1, 1));
        assert_eq!(store.unfinished(), [expected, begun(2)]);
    }
}

#[test]
fn a_name_that_looks_like_one_of_ours_is_that_player_and_the_days_first_result_stands() {
    let mut store = Store::in_memory().unwrap();
    store.finish(&on(Day(5), won(1, 900)), 20).unwrap();
    let other = computer(|store| {
        store.finish(&named("ADA", on(Day(5), lost(2, 500))), 10).unwrap();
        store.save(&named("ADA", begun(3))).unwrap();
    });
    import(&mut store, &other);
    assert_eq!((store.names(), history(&mut store)), (vec![PLAYER.to_owned()], vec![1, 2]));
    assert_eq!(result(&mut store, PLAYER, Day(5)), Some((Outcome::Lost, 500, false)));
    assert!(
        matches!(&store.unfinished()[..], [StoredGame { id: GameId(3), player, .. }] if player.name() == PLAYER)
    );
}

#[test]
fn a_running_sapers_latest_games_come_too_and_its_own_database_adds_nothing() {
    let folder = scratch();
    let mut running = open(&folder);
    running.finish(&won(1, 900), 1).unwrap();
    assert_eq!(import(&mut Store::in_memory().unwrap(), &folder), (1, 0));
    let own = read(folder.path().join("saper.db")).unwrap();
    assert_eq!(running.import(&own).map(|imported| imported.added), Ok(0));
}

#[test]
fn a_damaged_file_gives_what_it_can_and_one_that_is_no_use_is_refused() {
    let folder = filled(10);
    rewrite(&folder, |bytes| bytes.truncate(bytes.len() - 3 * PAGE));
    let imported = Store::in_memory().unwrap().import(&read(&folder).unwrap()).unwrap();
    assert!(imported.is_partial && (1..11).contains(&imported.added), "{imported:?}");

    let (newer, foreign, text, empty) = (filled(1), scratch(), filled(1), filled(1));
    sqlite(&newer).execute_batch("PRAGMA user_version = 999").unwrap();
    sqlite(&foreign).execute_batch("CREATE TABLE notes (text)").unwrap();
    rewrite(&text, |bytes| bytes.fill(b'x'));
    rewrite(&empty, Vec::clear);
    for (folder, error) in [
        (newer, StoreError::Newer),
        (foreign, StoreError::Foreign),
        (scratch(), StoreError::Foreign),
        (text, StoreError::Damaged),
        (empty, StoreError::Damaged),
    ] {
        assert_eq!(read(&folder).err(), Some(error));
    }
}

//! What is carried out of a damaged database.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::Signal;
use saper::career::{Attempt, GameId, StoredGame};
use saper::engine::Day;
use saper::store::{RecoveredFrom, Recovery, Store, StoreError};
use tempfile::TempDir;

use crate::child::*;
use crate::support::*;

/// More games than a database that is checked whole at each opening can hold.
const LARGE: i64 = 400;
const INDEXES: [&str; 3] = ["history_by_player", "history_by_time", "sqlite_autoindex_history_1"];

fn root_page(folder: &TempDir, name: &str) -> usize {
    let query = "SELECT rootpage - 1 FROM sqlite_schema WHERE name = ?";
    sqlite(folder).query_row(query, [name], |row| row.get::<_, u32>(0)).unwrap() as usize
}

fn wipe_page(folder: &TempDir, page: usize) -> Vec<u8> {
    rewrite(folder, |bytes| bytes[page * PAGE..][..PAGE].fill(0))
}

fn wipe_index(folder: &TempDir, index: &str) -> Vec<u8> {
    wipe_page(folder, root_page(folder, index))
}

/// Wipes the page of each of these padded games.
fn wipe_games(folder: &TempDir, ids: &[i64]) -> Vec<u8> {
    rewrite(folder, |bytes| {
        for page in bytes.chunks_mut(PAGE) {
            let text = String::from_utf8_lossy(page);
            if ids.iter().any(|id| text.contains(&format!("<{id}>"))) {
                page.fill(0);
            }
        }
    })
}

/// Sees that a first recovery was made without a backup, and returns the games kept and lost.
fn recovery(store: &mut Store, folder: &TempDir, is_whole: bool) -> (usize, Option<usize>) {
    let Recovery { set_aside, from, kept, lost } =
        store.take_recovery().expect("damage is noticed");
    let expected = if is_whole { RecoveredFrom::WholeFile } else { RecoveredFrom::PartOfFile };
    assert_eq!((set_aside, from), (folder.path().join("saper-damaged-1.db"), expected));
    assert!(lost == Some(0) || !is_whole);
    (kept, lost)
}

/// Goes through every index, and leaves one more game in the history.
fn use_everything(store: &mut Store, games: i64) {
    assert_eq!(history(store), (0..games).rev().collect::<Vec<_>>());
    assert_eq!(best(store), [0, 1, 2, 3, 4]);
    assert_eq!(place(store, &won(games, 500), games), Ok(Some(1)));
    assert_eq!(unfinished(store), [begun(-1)]);
    assert_eq!(store.attempts(PLAYER).on(Day(1)), Attempt::Seen);
}

#[test]
fn a_damaged_index_loses_nothing_and_play_goes_on_in_the_new_file() {
    for games in [10, LARGE] {
        for index in INDEXES {
            let folder = filled(games);
            let damaged = wipe_index(&folder, index);
            let mut store = try_open(folder.path()).unwrap();
            use_everything(&mut store, games);
            recovery(&mut store, &folder, true);
            assert_eq!(store.take_recovery(), None);
            drop(store);
            assert!(contents(&folder)["saper-damaged-1.db"] == damaged);
            assert_eq!(history(&mut open(&folder)).len() as i64, games + 1);
        }
    }
}

#[test]
fn damage_that_a_write_meets_does_not_fail_the_write() {
    for index in INDEXES {
        let folder = filled(LARGE);
        wipe_index(&folder, index);
        let mut store = open(&folder);
        assert_eq!(store.finish_all([(won(LARGE, 500), LARGE)]), Ok(()));
        recovery(&mut store, &folder, true);
        assert_eq!(history(&mut open(crashed(&folder))).len() as i64, LARGE + 1);
    }
}

#[test]
fn finished_games_on_every_side_of_damaged_pages_are_carried() {
    let folder = filled(LARGE);
    let wiped: Vec<i64> = [0, 2, 3, 50, 52, 397, 399].into_iter().chain(100..200).collect();
    wipe_games(&folder, &wiped);
    let mut store = open(&folder);
    let kept: Vec<i64> = (0..LARGE).rev().filter(|id| !wiped.contains(id)).collect();
    // The list comes from an index, and so meets no damage.
    assert_eq!(store.finished(GameId(50)), Err(StoreError::NoSuchGame));
    assert_eq!(history(&mut store), kept);
    assert_eq!(recovery(&mut store, &folder, false), (kept.len() + 1, Some(wiped.len())));
    assert_eq!(store.finished(GameId(51)), Ok(won(51, 1000)));
}

#[test]
fn unfinished_games_on_every_side_of_damaged_pages_are_carried() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let ids: Vec<i64> = (0..30).map(|_| rng.random()).collect();
    let folder = scratch();
    let mut store = open(&folder);
    for &id in &ids {
        store.save(&begun(id)).unwrap();
    }
    drop(store);
    pad(&folder, "unfinished");
    remove_backup(&folder);
    wipe_games(&folder, &ids[..8]);
    let mut store = try_open(folder.path()).unwrap();
    let kept: Vec<StoredGame> = ids[8..].iter().rev().map(|&id| begun(id)).collect();
    assert!(unfinished(&mut store) == kept);
    assert_eq!(recovery(&mut store, &folder, false), (kept.len(), None));
}

#[test]
fn a_file_that_is_cut_short_gives_up_what_is_left() {
    let folder = filled(10);
    rewrite(&folder, |bytes| bytes.truncate(bytes.len() - 3 * PAGE));
    let mut store = try_open(folder.path()).unwrap();
    assert_eq!(history(&mut store), [6, 5, 4, 3, 2, 1, 0]);
    recovery(&mut store, &folder, false);
}

#[test]
fn a_page_that_miscounts_its_rows_is_a_loss() {
    const CELL_COUNT: usize = 4;
    for table in ["history", "unfinished"] {
        let folder = scratch();
        let mut store = open(&folder);
        for id in 0..3 {
            store.finish(&won(id, 900), id).unwrap();
            store.save(&begun(id + 10)).unwrap();
        }
        drop(store);
        let page = root_page(&folder, table);
        rewrite(&folder, |bytes| bytes[page * PAGE + CELL_COUNT] -= 1);
        remove_backup(&folder);
        let lost = (table == "history").then_some(1);
        assert_eq!(recovery(&mut try_open(&folder).unwrap(), &folder, false), (5, lost));
    }
}

#[test]
fn a_dropped_part_costs_no_other_whether_before_or_during_play() {
    for (change, lost) in [
        ("DROP TABLE daily", true),
        ("DROP INDEX history_by_player; ALTER TABLE history DROP clicks", true),
        ("DROP INDEX history_by_time", false),
        (
            "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'x' WHERE name LIKE '%player'",
            false,
        ),
    ] {
        let folder = filled(3);
        let during_play = lost.then(|| open(&folder));
        sqlite(&folder).execute_batch(change).unwrap();
        let closed = crashed(&folder);
        let reopened = try_open(closed.path()).unwrap();
        for (store, folder) in [(Some(reopened), &closed), (during_play, &folder)] {
            let Some(mut store) = store else { continue };
            assert_eq!(store.see_day(PLAYER, Day(2)), Ok(()), "{change}");
            assert_eq!(
                (history(&mut store), unfinished(&mut store)),
                (vec![2, 1, 0], vec![begun(-1)])
            );
            assert_eq!(recovery(&mut store, folder, !lost), (4, Some(0)), "{change}");
        }
    }
}

#[test]
fn rows_keep_their_keys_when_the_schema_forgets_them() {
    let folder = filled(1);
    let spoil = "PRAGMA writable_schema = ON;
                 UPDATE sqlite_schema SET sql = replace(sql, 'PRIMARY', 'PRIMARX')";
    sqlite(&folder).execute_batch(spoil).unwrap();
    let mut store = try_open(folder.path()).unwrap();
    recovery(&mut store, &folder, true);
    assert_eq!(unfinished(&mut store), [begun(-1)]);
}

#[test]
fn noise_anywhere_past_the_header_never_ends_saving() {
    const FILE_HEADER: usize = 100;
    let mut rng = ChaCha8Rng::seed_from_u64(11);
    let sound = filled(6);
    for round in 0..100 {
        let folder = crashed(&sound);
        rewrite(&folder, |bytes| {
            // A page's structure is at its start, and its rows are at its end.
            let page = rng.random_range(0..bytes.len() / PAGE) * PAGE;
            let start = page.max(FILE_HEADER);
            let places =
                if rng.random() { start..start + 20 } else { page + PAGE - 1200..page + PAGE - 3 };
            let place = rng.random_range(places);
            rng.fill(&mut bytes[place..place + 3]);
        });
        let mut store = try_open(folder.path()).unwrap_or_else(|error| panic!("{round}: {error}"));
        assert!(store.history(&PLAYER.into()).is_ok() && store.snapshot().is_ok(), "{round}");
        assert_eq!(store.finish_all([(won(77, 500), 77)]), Ok(()), "{round}");
    }
}

#[test]
fn a_kill_at_any_step_of_a_salvage_loses_nothing() {
    if let Some(folder) = child_folder() {
        try_open(&folder).unwrap();
        return;
    }
    let running = filled(9);
    let page = root_page(&running, "sqlite_autoindex_history_1");
    let mut store = open(&running);
    // This is only in the log, which does not mend the damage.
    store.see_day(PLAYER, Day(2)).unwrap();
    let folder = crashed(&running);
    let damaged = wipe_page(&folder, page);
    for step in 1.. {
        let folder = crashed(&folder);
        let output = faulty_child(&folder).env("SAPER_TEST_KILL_AT", step.to_string()).output();
        let status = output.unwrap().status;
        let mut store = try_open(folder.path()).unwrap();
        use_everything(&mut store, 9);
        assert_eq!(store.attempts(PLAYER).on(Day(2)), Attempt::Seen, "step {step}");
        drop(store);
        let files = contents(&folder);
        assert!(files.keys().eq([
            "saper-backup.db",
            "saper-damaged-1.db",
            "saper-damaged-1.db-wal",
            "saper.db"
        ]));
        assert!(files["saper-damaged-1.db"] == damaged);
        if status.success() {
            assert!(step > 8);
            break;
        }
        assert_eq!(status.signal(), Some(Signal::KILL.as_raw()));
    }
}

#[test]
fn a_salvage_that_lacks_room_changes_nothing_and_is_made_later() {
    if child_folder().is_none() {
        succeed(&mut child(scratch().path()));
        return;
    }
    for games in [40, LARGE] {
        let folder = filled(games);
        let damaged = wipe_index(&folder, "history_by_player");
        limit_file_size(Some(100_000));
        let mut store = open(&folder);
        assert_eq!(history(&mut store).len() as i64, games);
        assert_eq!(store.finish(&won(games, 500), games), Err(StoreError::Unwritable));
        assert_eq!(store.take_recovery(), None);
        assert!(fs::read(folder.path().join("saper.db")).unwrap() == damaged);
        limit_file_size(None);
        use_everything(&mut store, games);
        recovery(&mut store, &folder, true);
    }
}

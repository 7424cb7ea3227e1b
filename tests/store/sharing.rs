//! The folder's lock, other programs' locks, and a folder without shared memory.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::Barrier;
use std::{fs, thread};

use saper::store::{Store, StoreError};

use crate::child::*;
use crate::support::*;

#[test]
fn under_another_programs_write_lock_reads_work_and_a_write_gives_up() {
    let folder = filled(2);
    let other = sqlite(&folder);
    other.execute_batch("BEGIN EXCLUSIVE; DELETE FROM history").unwrap();
    let mut store = open(&folder);
    assert_eq!((history(&mut store), unfinished(&mut store)), (vec![1, 0], vec![begun(-1)]));
    assert_eq!(store.save(&begun(2)), Err(StoreError::Busy));
    assert_eq!(store.check_writable(), Err(StoreError::Busy));
    drop(other);
    assert_eq!(store.save(&begun(2)), Ok(()));
}

#[test]
fn one_process_has_the_folder_says_where_it_is_and_lets_go_when_it_is_killed() {
    if let Some(folder) = child_folder() {
        let mut store = open(folder);
        store.finish(&won(1, 900), 1).unwrap();
        eprintln!("saved");
        std::io::stdin().lines().for_each(drop);
        return;
    }
    let folder = scratch();
    let mut first = child(&folder);
    first.env("DISPLAY", ":7").env_remove("WAYLAND_DISPLAY").stdin(Stdio::piped());
    let mut first = first.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(
        BufReader::new(first.stderr.take().unwrap()).lines().next().unwrap().unwrap(),
        "saved"
    );
    let Err(StoreError::InUse(holder)) = try_open(&folder) else { panic!("two have the folder") };
    assert!(holder.display == ":7" && !holder.computer.is_empty(), "{holder:?}");
    assert_eq!(history(&mut Store::copy_of(folder.path()).unwrap()), [1]);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(history(&mut open(&folder)), [1]);
}

#[test]
fn a_store_whose_lock_was_deleted_and_taken_writes_nothing_until_it_has_it_again() {
    let folder = scratch();
    let mut first = open(&folder);
    fs::remove_file(folder.path().join("saper.lock")).unwrap();
    let second = open(&folder);
    assert!(matches!(first.save(&begun(1)), Err(StoreError::InUse(_))));
    drop(second);
    assert_eq!(first.save(&begun(1)), Ok(()));
}

#[test]
fn a_copy_takes_back_the_half_of_a_change_that_a_crash_has_left() {
    let folder = filled(50);
    let other = sqlite(&folder);
    // With so small a cache, the change reaches the file before it is committed.
    other
        .execute_batch(
            "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN; DELETE FROM history",
        )
        .unwrap();
    let after_crash = crashed(&folder);
    let before = contents(&after_crash);
    let mut copy = Store::copy_of(after_crash.path()).unwrap();
    assert_eq!(copy.history_chunk(None).unwrap().games.len(), 50);
    assert!(contents(&after_crash) == before && before.contains_key("saper.db-journal"));
}

#[test]
fn stores_that_create_or_repair_one_database_at_once_all_save_into_it_in_turn() {
    for round in 0..10 {
        let is_damaged = round % 2 == 1;
        let folder = if is_damaged { filled(0) } else { scratch() };
        if is_damaged {
            sqlite(&folder).execute_batch("DROP INDEX history_by_player").unwrap();
        }
        let start = Barrier::new(4);
        let play = |id| {
            start.wait();
            let mut store = loop {
                match try_open(&folder) {
                    Err(StoreError::InUse(_)) => thread::yield_now(),
                    opened => break opened.unwrap(),
                }
            };
            store.finish(&won(id, 900), id).unwrap();
        };
        thread::scope(|scope| {
            for id in 0..4 {
                scope.spawn(move || play(id));
            }
        });
        assert_eq!(best(&mut open(&folder)), [0, 1, 2, 3]);
        assert_eq!(contents(&folder).contains_key("saper-damaged-1.db"), is_damaged);
        assert!(!contents(&folder).contains_key("saper-damaged-2.db"));
    }
}

#[test]
fn without_shared_memory_games_are_saved_and_a_second_process_reads_them() {
    const READER: &str = "SAPER_TEST_READER";
    if let Some(folder) = child_folder() {
        if std::env::var_os(READER).is_some() {
            return assert_eq!(history(&mut Store::copy_of(&folder).unwrap())[0], 50);
        }
        let mut store = try_open(&folder).unwrap();
        store.finish(&won(50, 900), 50).unwrap();
        succeed(child(&folder).env(READER, "1"));
        succeed(child(&folder).env(READER, "1").env_remove("LD_PRELOAD"));
        store.finish(&won(51, 900), 51).unwrap();
        return;
    }
    let running = filled(1);
    let mut store = open(&running);
    store.finish(&won(1, 900), 1).unwrap();
    let damaged = filled(1);
    sqlite(&damaged).execute_batch("DROP INDEX history_by_player").unwrap();
    for (folder, games) in [
        (scratch(), &[51, 50][..]),
        (filled(1), &[51, 50, 0]),
        (crashed(&running), &[51, 50, 1, 0]),
        (damaged, &[51, 50, 0]),
    ] {
        succeed(faulty_child(&folder).env("SAPER_TEST_NO_MAPPING", "1"));
        let journal = sqlite(&folder).query_row("PRAGMA journal_mode", [], |row| row.get(0));
        assert_eq!(journal, Ok("delete".to_owned()));
        assert_eq!(history(&mut open(&folder)), games);
    }
}

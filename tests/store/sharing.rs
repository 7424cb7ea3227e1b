//! Other programs' locks, and a folder without shared memory.

use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use saper::store::{Store, StoreError};

use crate::child::*;
use crate::support::*;

#[test]
fn under_another_programs_write_lock_reads_work_and_a_write_soon_gives_up() {
    let folder = filled(2);
    let other = sqlite(&folder);
    other.execute_batch("BEGIN EXCLUSIVE; DELETE FROM history").unwrap();
    let mut store = open(&folder);
    assert_eq!((history(&mut store), unfinished(&mut store)), (vec![1, 0], vec![begun(-1)]));
    // The quickest of several, since a loaded machine may hold up any one.
    let quickest = |call: &mut dyn FnMut()| {
        let times = (0..3).map(|_| {
            let start = Instant::now();
            call();
            start.elapsed()
        });
        times.min().unwrap()
    };
    let refusal = quickest(&mut || assert_eq!(store.save(&begun(2)), Err(StoreError::Busy)));
    let opening = quickest(&mut || assert_eq!(history(&mut open(&folder)).len(), 2));
    assert!(refusal.max(opening) < Duration::from_millis(900), "{refusal:?}, {opening:?}");
    assert_eq!(store.check_writable(), Err(StoreError::Busy));
    drop(other);
    assert_eq!(store.save(&begun(2)), Ok(()));
}

/// Tries again as the game does.
fn patiently<T>(mut call: impl FnMut() -> Result<T, StoreError>) -> T {
    loop {
        match call() {
            Err(StoreError::Busy) => {}
            result => return result.unwrap(),
        }
    }
}

#[test]
fn stores_that_create_or_repair_one_database_at_once_all_save_into_it() {
    for round in 0..10 {
        let is_damaged = round % 2 == 1;
        let folder = if is_damaged { filled(0) } else { scratch() };
        if is_damaged {
            sqlite(&folder).execute_batch("DROP INDEX history_by_player").unwrap();
        }
        let start = Barrier::new(4);
        let play = |id| {
            start.wait();
            let mut store = patiently(|| Store::open(folder.path()));
            patiently(|| store.finish(&won(id, 900), id));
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
        let mut store = Store::open(&folder).unwrap();
        if std::env::var_os(READER).is_some() {
            assert_eq!(history(&mut store)[0], 50);
            store.save(&begun(51)).unwrap();
            return;
        }
        store.finish(&won(50, 900), 50).unwrap();
        succeed(child(&folder).env(READER, "1"));
        // This one has shared memory, and must not take the journal away.
        succeed(child(&folder).env(READER, "1").env_remove("LD_PRELOAD"));
        assert_eq!(unfinished(&mut store)[0], begun(51));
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

//! Kills, power cuts, a lack of room and read-only folders. Each binds root as it does any other user.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::Signal;
use saper::career::GameId;
use saper::store::{Store, StoreError};

use crate::child::*;
use crate::permissions::set_modes;
use crate::support::*;

/// The changes made so far, where game after game is saved and then finished.
fn changes(store: &mut Store) -> i64 {
    let finished = history(store).len() as i64;
    let unfinished = unfinished(store);
    assert!(unfinished.is_empty() || unfinished == [begun(finished)], "{unfinished:?}");
    finished * 2 + unfinished.len() as i64
}

fn make_change(store: &mut Store, number: i64) -> Result<(), StoreError> {
    let id = number / 2;
    if number % 2 == 0 { store.save(&begun(id)) } else { store.finish_all([(won(id, 900), id)]) }
}

#[test]
fn a_kill_at_any_moment_loses_nothing_and_leaves_no_half_of_a_change() {
    if let Some(folder) = child_folder() {
        let mut store = open(folder);
        for number in changes(&mut store).. {
            make_change(&mut store, number).unwrap();
            eprintln!("{}", number + 1);
        }
    }
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let folder = scratch();
    let mut reported = 0;
    for _ in 0..40 {
        let mut child =
            child(&folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let mut reports: Vec<String> = lines.by_ref().take(rng.random_range(1..60)).collect();
        // Spreads the kills over the course of a change.
        for _ in 0..rng.random_range(0..20_000) {
            std::hint::spin_loop();
        }
        child.kill().unwrap();
        reports.extend(lines);
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::KILL.as_raw()), "{reports:?}");
        reported = reports.last().unwrap().parse().unwrap();

        // A copy, so that the next child too has to recover from the kill.
        let stored = changes(&mut open(crashed(&folder)));
        assert!(stored == reported || stored == reported + 1, "{stored} of {reported}");
    }
    let mut store = open(&folder);
    for id in 0..reported / 2 {
        assert_eq!(store.finished(GameId(id)), Ok(won(id, 900)));
    }
}

#[test]
fn a_save_and_the_names_of_its_files_are_on_the_disk_when_it_returns() {
    if let Some(folder) = child_folder() {
        let mut store = open(folder);
        store.save(&begun(1)).unwrap();
        eprintln!("saving");
        store.save(&begun(2)).unwrap();
        eprintln!("saved");
        return;
    }
    for has_log in [true, false] {
        let scratch = scratch();
        let parent = scratch.path().canonicalize().unwrap();
        let folder = parent.join("saper");
        let mut child = faulty_child(&folder);
        if !has_log {
            child.env("SAPER_TEST_NO_MAPPING", "1");
        }
        let trace = succeed(child.env("SAPER_TEST_TRACE", "1"));
        let (opening, rest) = trace.split_once("saving\n").unwrap();
        let (saving, _) = rest.split_once("saved\n").unwrap();
        let synced = |path: &Path| format!("synced {}\n", path.display());
        assert!(opening.contains(&synced(&parent)) && opening.contains(&synced(&folder)));
        // Without a log, it is the journal's removal that commits.
        let last = if has_log { folder.join("saper.db-wal") } else { folder };
        assert!(saving.ends_with(&synced(&last)), "{saving}");
    }
}

#[test]
fn a_lack_of_room_loses_nothing_and_saving_goes_on_once_there_is_some() {
    let Some(folder) = child_folder() else {
        let folder = scratch();
        succeed(&mut child(&folder));
        assert!(changes(&mut open(&folder)) > 2);
        return;
    };
    limit_file_size(Some(0));
    assert_eq!(try_open(&folder).err(), Some(StoreError::Unwritable));

    limit_file_size(Some(200_000));
    let mut store = open(&folder);
    let mut made = (0..1000).find(|&number| make_change(&mut store, number).is_err()).unwrap();
    assert_eq!(make_change(&mut store, made), Err(StoreError::Unwritable));
    limit_file_size(Some(0));
    assert_eq!(store.check_writable(), Err(StoreError::Unwritable));
    assert_eq!(changes(&mut store), made);
    limit_file_size(None);
    make_change(&mut store, made).unwrap();
    made += 1;

    // Starting with no room at all, after a crash and after a quit.
    let after_crash = crashed(&folder);
    drop(store);
    for folder in [after_crash.path(), &folder] {
        limit_file_size(Some(0));
        let mut store = open(folder);
        assert_eq!(changes(&mut store), made);
        let refusal = make_change(&mut store, made).unwrap_err();
        assert!(matches!(refusal, StoreError::Full | StoreError::Unwritable), "{refusal}");
        limit_file_size(None);
        make_change(&mut store, made).unwrap();
        assert_eq!((changes(&mut store), store.check_writable()), (made + 1, Ok(())));
    }
}

#[test]
fn a_read_only_store_is_read_and_takes_changes_once_it_may() {
    as_ordinary_user(|| {
        for (folder_mode, file_mode, has_crashed) in [
            (0o555, 0o444, false),
            (0o555, 0o444, true),
            (0o555, 0o644, false),
            (0o755, 0o444, false),
            (0o755, 0o444, true),
        ] {
            let running = scratch();
            let mut store = open(&running);
            for number in 0..3 {
                make_change(&mut store, number).unwrap();
            }
            let folder = if has_crashed { crashed(&running) } else { running };
            drop(store);
            set_modes(folder.path(), folder_mode, file_mode);
            let before = contents(&folder);

            let mut store = open(&folder);
            assert_eq!(
                (changes(&mut store), store.check_writable()),
                (3, Err(StoreError::Unwritable))
            );
            assert_eq!(make_change(&mut store, 3), Err(StoreError::Unwritable));
            assert!(contents(&folder) == before);

            set_modes(folder.path(), 0o755, 0o644);
            make_change(&mut store, 3).unwrap();
            assert_eq!((changes(&mut store), store.check_writable()), (4, Ok(())));
        }
    });
}

#[test]
fn a_read_only_folder_with_no_sound_database_is_an_error() {
    as_ordinary_user(|| {
        let (empty, damaged) = (scratch(), scratch());
        fs::write(damaged.path().join("saper.db"), "damaged").unwrap();
        for folder in [empty, damaged] {
            set_modes(folder.path(), 0o555, 0o644);
            let before = contents(&folder);
            for path in [folder.path(), &folder.path().join("inner")] {
                assert_eq!(try_open(path).err(), Some(StoreError::Unwritable));
            }
            assert_eq!(contents(&folder), before);
            set_modes(folder.path(), 0o755, 0o644);
        }
    });
}

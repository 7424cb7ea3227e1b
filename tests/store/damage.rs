//! Files that are damaged, or not ours to change.

use std::fs;
use std::path::Path;

use saper::store::StoreError;
use tempfile::TempDir;

use crate::support::*;

/// Opens a damaged store, sees that a new one works, and returns the bytes that were set aside.
fn set_aside(folder: impl AsRef<Path>) -> Vec<u8> {
    let mut store = try_open(folder.as_ref()).unwrap();
    assert_eq!(place(&mut store, &won(99, 500), 99), Ok(Some(1)));
    let path = store.take_recovery().expect("the damage is noticed").set_aside;
    drop(store);
    assert_eq!(history(&mut open(&folder))[0], 99);
    fs::read(path).unwrap()
}

#[test]
fn a_damaged_file_is_set_aside_as_it_is() {
    let damages: [fn(&mut Vec<u8>); 9] = [
        Vec::clear,
        |bytes| *bytes = b"not a database\n".repeat(500),
        |bytes| bytes.fill(0),
        |bytes| bytes.truncate(1),
        |bytes| bytes.truncate(100),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes[100..PAGE].fill(0xff),
        |bytes| bytes[PAGE..].fill(0),
        |bytes| bytes[10 * PAGE..11 * PAGE].fill(0x55),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let folder = filled(10);
        let damaged = rewrite(&folder, damage);
        assert!(set_aside(&folder) == damaged, "damage {index}");
    }
}

#[test]
fn a_spoilt_byte_in_the_header_never_costs_the_file_or_ends_saving() {
    let sound = fs::read(filled(1).path().join("saper.db")).unwrap();
    // Those at 60 and 68 give the version and the owner.
    for place in (0..60).chain(72..100) {
        let folder = scratch();
        let mut damaged = sound.clone();
        damaged[place] ^= 0xa5;
        fs::write(folder.path().join("saper.db"), &damaged).unwrap();
        let mut store = try_open(folder.path()).unwrap_or_else(|error| panic!("{place}: {error}"));
        let recovery = store.take_recovery();
        if let Some(recovery) = &recovery {
            assert!(fs::read(&recovery.set_aside).unwrap() == damaged, "byte {place}");
        }
        if recovery.is_none_or(|recovery| recovery.lost == Some(0)) {
            assert_eq!(history(&mut store), [0], "byte {place}");
        }
        assert_eq!(store.save(&begun(1)), Ok(()), "byte {place}");
    }
}

#[test]
fn a_second_damaged_file_does_not_replace_the_first() {
    let folder = scratch();
    for text in ["first", "second"] {
        fs::write(folder.path().join("saper.db"), text).unwrap();
        set_aside(&folder);
    }
    let files = contents(&folder);
    assert_eq!(files["saper-damaged-1.db"], b"first");
    assert_eq!(files["saper-damaged-2.db"], b"second");
}

#[test]
fn the_log_goes_aside_with_its_database() {
    let damages: [fn(&mut Vec<u8>); 2] = [Vec::clear, |bytes| bytes[2 * PAGE..].fill(0)];
    for damage in damages {
        let running = filled(10);
        let mut store = open(&running);
        store.save(&begun(70)).unwrap();
        let folder = crashed(&running);
        let damaged = rewrite(&folder, damage);
        let log = contents(&folder).remove("saper.db-wal").unwrap();
        assert!(!log.is_empty());

        assert!(set_aside(&folder) == damaged);
        assert!(contents(&folder)["saper-damaged-1.db-wal"] == log);
        assert!(folder.path().join("saper-damaged-1.db-shm").exists());
    }
}

/// Runs `sql` as another program would, then opens the store after that has crashed or quit.
fn assert_left_untouched(folder: TempDir, sql: &str, error: StoreError) {
    let other = sqlite(&folder);
    other.execute_batch(sql).unwrap();
    let after_crash = crashed(&folder);
    drop(other);
    for folder in [after_crash, folder] {
        let before = contents(&folder);
        assert_eq!(try_open(folder.path()).err().as_ref(), Some(&error));
        assert!(contents(&folder) == before, "{sql}");
    }
}

#[test]
fn a_newer_database_is_left_untouched() {
    for change in [
        "DROP TABLE daily",
        "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = sql || ' UNHEARD OF'",
    ] {
        let sql = format!("PRAGMA user_version = 999; {change}");
        assert_left_untouched(filled(1), &sql, StoreError::Newer);
    }
}

#[test]
fn another_programs_database_is_left_untouched() {
    for sql in [
        "CREATE TABLE notes (text)",
        "PRAGMA journal_mode = WAL; CREATE TABLE history (url); PRAGMA user_version = 1",
        "PRAGMA application_id = 7",
    ] {
        assert_left_untouched(scratch(), sql, StoreError::Foreign);
    }
}

#[test]
fn an_upgrade_by_a_newer_version_stops_an_open_store_from_writing() {
    let folder = scratch();
    let mut store = open(&folder);
    store.save(&begun(1)).unwrap();
    sqlite(&folder).execute_batch("PRAGMA user_version = 999").unwrap();
    assert_eq!(store.save(&begun(2)), Err(StoreError::Newer));
}

#[test]
fn a_file_in_place_of_the_folder_is_an_error() {
    let parent = scratch();
    let path = parent.path().join("saper");
    fs::write(&path, "mine").unwrap();
    assert_eq!(try_open(&path).err(), Some(StoreError::Unwritable));
    assert_eq!(fs::read(path).unwrap(), b"mine");
}

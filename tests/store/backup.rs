//! The backup: what it brings back, and what it must not.

use std::fs;

use saper::engine::{Day, Mode};
use saper::learn::LearningProgress;
use saper::store::{RecoveredFrom, Store};
use tempfile::TempDir;

use crate::support::*;

const BACKUP: &str = "saper-backup.db";
const GAMES: i64 = 600;
const DAMAGES: [fn(&mut Vec<u8>); 4] = [
    |bytes| bytes[..PAGE].fill(0),
    Vec::clear,
    |bytes| bytes.truncate(bytes.len() / 2),
    |bytes| bytes[PAGE..].fill(0x55),
];

/// Half of the games are older than the backup, and all end in one second.
fn played_in(folder: &TempDir) -> Store {
    let mut store = open(folder);
    store.finish_all((0..GAMES / 2).map(|id| (won(id, 900), 0))).unwrap();
    store.back_up().unwrap();
    store.finish_all((GAMES / 2..GAMES).map(|id| (won(id, 900), 0))).unwrap();
    store.save(&on(Day(5), begun(-1))).unwrap();
    store
        .note_progress(
            PLAYER,
            LearningProgress::Lesson("hole", saper::learn::LessonProgress::solved(2)),
        )
        .unwrap();
    store
}

/// Returns the store, and the games that it says were kept and lost.
fn recovered(folder: &TempDir) -> (Store, usize, Option<usize>) {
    let mut store = try_open(folder).unwrap();
    let recovery = store.take_recovery().expect("the damage is noticed");
    assert_eq!(recovery.from, RecoveredFrom::Backup);
    (store, recovery.kept, recovery.lost)
}

#[test]
fn everything_comes_back_whatever_became_of_the_database() {
    let sound = scratch();
    let mut store = played_in(&sound);
    let everything = |store: &mut Store| {
        (history(store), store.snapshot(), store.overview(&PLAYER.into(), Day(5)).unwrap().lessons)
    };
    let (before, after_crash) = (everything(&mut store), crashed(&sound));
    drop(store);
    fs::remove_file(after_crash.path().join("saper.db-wal")).unwrap();
    for (index, damage) in DAMAGES.into_iter().enumerate() {
        for source in [&sound, &after_crash] {
            let folder = crashed(source);
            rewrite(&folder, damage);
            let (mut store, kept, lost) = recovered(&folder);
            assert_eq!((kept, lost), (GAMES as usize + 1, Some(0)), "damage {index}");
            assert!(everything(&mut store) == before, "damage {index}");
        }
    }
}

#[test]
fn without_a_backup_an_emptied_database_is_still_reported() {
    let folder = filled(3);
    rewrite(&folder, Vec::clear);
    let recovery = try_open(&folder).unwrap().take_recovery().unwrap();
    assert_eq!((recovery.from, recovery.kept, recovery.lost), (RecoveredFrom::PartOfFile, 0, None));
}

#[test]
fn what_was_deleted_neither_stays_in_it_nor_comes_back() {
    let folder = scratch();
    let mut store = open(&folder);
    let secret = |id| with(won(id, 900), |record| record.mode = Mode::Opening);
    store.finish_all([(secret(1), 1), (named("Removed", secret(2)), 2)]).unwrap();
    store.finish(&named("Renamed", won(3, 900)), 3).unwrap();
    store.save(&begun(4)).unwrap();
    drop(store);

    let mut store = open(&folder);
    store.discard(&begun(4)).unwrap();
    store.rename_player(&"Renamed".into(), &"Bogna".into()).unwrap();
    store.clear_history(&PLAYER.into()).unwrap();
    store.remove_player(&"Removed".into()).unwrap();
    let after_crash = crashed(&folder);
    for (name, bytes) in contents(&after_crash) {
        let holds = |text: &[u8]| bytes.windows(text.len()).any(|part| part == text);
        assert!(!holds(b"opening") && !holds(b"Removed") && !holds(b"Renamed"), "{name}");
    }
    rewrite(&after_crash, Vec::clear);
    let (mut store, kept, _) = recovered(&after_crash);
    assert_eq!((kept, store.names()), (1, vec![PLAYER.to_owned(), "Bogna".to_owned()]));
    assert_eq!(history_of(&mut store, "Bogna"), [3]);
}

#[test]
fn deleting_the_database_between_runs_starts_afresh_and_empties_the_backup() {
    let folder = scratch();
    drop(played_in(&folder));
    fs::remove_file(folder.path().join("saper.db")).unwrap();
    assert!(history(&mut open(&folder)).is_empty());
    rewrite(&folder, Vec::clear);
    assert_eq!(recovered(&folder).1, 0);
}

#[test]
fn it_is_made_anew_only_if_the_database_has_changed_behind_its_back() {
    use std::os::unix::fs::MetadataExt;
    let folder = scratch();
    drop(played_in(&folder));
    // An open file keeps its number from being used again.
    let first = fs::File::open(folder.path().join(BACKUP)).unwrap();
    let is_first = || first.metadata().unwrap().nlink() == 1;
    let mut store = open(&folder);
    store.save(&begun(-2)).unwrap();
    store.back_up().unwrap();
    drop(store);
    open(&folder).back_up().unwrap();
    assert!(is_first());

    sqlite(&folder).execute_batch("DELETE FROM unfinished").unwrap();
    let database = fs::File::open(folder.path().join("saper.db")).unwrap();
    // The file system's clock may not have moved on yet.
    database.set_modified(std::time::UNIX_EPOCH).unwrap();
    open(&folder).back_up().unwrap();
    assert!(!is_first());
    rewrite(&folder, Vec::clear);
    assert_eq!(recovered(&folder).1, GAMES as usize);
}

#[test]
fn damage_that_opening_does_not_look_for_is_mended_from_it_and_never_copied_over_it() {
    let folder = scratch();
    drop(played_in(&folder));
    pad(&folder, "history");
    rewrite(&folder, |bytes| bytes[300 * PAGE..310 * PAGE].fill(0));
    let mut store = open(&folder);
    store.back_up().unwrap();
    let recovery = store.take_recovery().unwrap();
    assert_eq!((recovery.from, recovery.lost), (RecoveredFrom::Backup, Some(0)));
    assert_eq!(history(&mut store).len() as i64, GAMES);
}

#[test]
fn a_damaged_backup_fails_no_save_and_is_replaced() {
    let folder = scratch();
    drop(played_in(&folder));
    fs::write(folder.path().join(BACKUP), "damaged ".repeat(1000)).unwrap();
    open(&folder).save(&begun(-2)).unwrap();
    rewrite(&folder, Vec::clear);
    assert_eq!(recovered(&folder).1, GAMES as usize + 2);
}

//! A database of release 1 in which an undone loss shares its id with the game that went on.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;
use saper::career::{GameId, StoredGame};
use saper::engine::{Day, Move};
use saper::store::{Store, StoreError};
use tempfile::TempDir;

use crate::child::*;
use crate::permissions::set_modes;
use crate::support::*;

fn release_1() -> TempDir {
    let (source, folder) = (scratch(), scratch());
    let mut store = open(&source);
    store.finish(&lost(1, 500), 0).unwrap();
    store.save(&begun(2)).unwrap();
    store.save(&undone(lost(1, 500), 3)).unwrap();
    drop(store);
    let old = sqlite(&folder);
    old.execute_batch(include_str!("../../src/store/schema/step-1.sql")).unwrap();
    old.execute("ATTACH ? AS new", [source.path().join("saper.db").to_str()]).unwrap();
    old.execute_batch(
        "INSERT INTO main.unfinished SELECT * FROM new.unfinished;
         UPDATE main.unfinished SET id = 1 WHERE id = 3;
         INSERT INTO main.history SELECT number, id, category, finished_at, won, ranked, time_ms,
             bbbv, bbbv_cleared, clicks, player, elapsed_ms, record FROM new.history;
         INSERT INTO main.daily VALUES (5, 77, 1, 0, 900);
         DETACH new;
         PRAGMA application_id = 0x53617072; PRAGMA user_version = 1; PRAGMA journal_mode = WAL",
    )
    .unwrap();
    folder
}

/// Sees that everything is there, and returns the game that went on.
fn resumed(store: &mut Store) -> StoredGame {
    let games = unfinished(store);
    assert_ne!(games[0].id, GameId(1));
    assert_eq!(games, [undone(lost(1, 500), games[0].id.0), begun(2)]);
    assert_eq!(store.finished(GameId(1)), Ok(lost(1, 500)));
    assert_eq!(store.attempts(PLAYER).streak(Day(5)), 1);
    games[0].clone()
}

fn play_to_the_end(mut store: Store, game: StoredGame, folder: &TempDir) {
    let id = game.id.0;
    let win = played(game, &[(Move::Open(1), 600), (Move::Open(3), 700)]);
    assert_eq!(store.finish(&win, 1), Ok(None));
    drop(store);
    let mut store = open(folder);
    assert_eq!((history(&mut store), unfinished(&mut store)), (vec![id, 1], vec![begun(2)]));
}

fn read_while_hindered(folder: &TempDir, error: StoreError, relieve: impl FnOnce()) {
    let before = fs::read(folder.path().join("saper.db")).unwrap();
    let mut store = open(folder);
    let game = resumed(&mut store);
    assert_eq!(store.save(&game), Err(error));
    assert!(fs::read(folder.path().join("saper.db")).unwrap() == before);
    relieve();
    play_to_the_end(store, game, folder);
}

#[test]
fn the_loss_stays_and_the_game_can_still_end() {
    let folder = release_1();
    let mut store = open(&folder);
    let game = resumed(&mut store);
    play_to_the_end(store, game, &folder);
}

#[test]
fn it_is_migrated_in_a_salvage_too() {
    let folder = release_1();
    sqlite(&folder).execute_batch("DROP INDEX history_by_date").unwrap();
    let mut store = try_open(folder.path()).unwrap();
    let game = resumed(&mut store);
    play_to_the_end(store, game, &folder);
}

#[test]
fn it_is_read_in_a_read_only_folder_and_migrated_later() {
    as_ordinary_user(|| {
        let folder = release_1();
        set_modes(folder.path(), 0o555, 0o444);
        let relieve = || set_modes(folder.path(), 0o755, 0o644);
        read_while_hindered(&folder, StoreError::Unwritable, relieve);
    });
}

#[test]
fn it_is_read_under_a_write_lock_and_migrated_later() {
    let folder = release_1();
    let other = sqlite(&folder);
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    read_while_hindered(&folder, StoreError::Busy, || drop(other));
}

#[test]
fn it_is_read_on_a_full_disk_and_migrated_later() {
    if child_folder().is_none() {
        succeed(&mut child(scratch().path()));
        return;
    }
    let folder = release_1();
    limit_file_size(Some(0));
    read_while_hindered(&folder, StoreError::Unwritable, || limit_file_size(None));
}

#[test]
fn a_kill_or_a_full_disk_at_any_step_of_the_migration_loses_nothing() {
    if let Some(folder) = child_folder() {
        limit_file_size(std::env::var("SAPER_TEST_ROOM").ok().map(|bytes| bytes.parse().unwrap()));
        try_open(&folder).unwrap();
        return;
    }
    let released = release_1();
    let check = |folder: &TempDir| {
        let mut store = open(folder);
        let game = resumed(&mut store);
        play_to_the_end(store, game, folder);
    };
    for step in 1.. {
        let folder = crashed(&released);
        let output = faulty_child(&folder).env("SAPER_TEST_KILL_AT", step.to_string()).output();
        let status = output.unwrap().status;
        check(&folder);
        if status.success() {
            assert!(step > 2);
            break;
        }
        assert_eq!(status.signal(), Some(Signal::KILL.as_raw()));
    }
    for pages in (0..30).step_by(2) {
        let folder = crashed(&released);
        succeed(child(&folder).env("SAPER_TEST_ROOM", (pages * PAGE).to_string()));
        check(&folder);
    }
}

#[test]
fn a_copy_is_read_without_a_change_to_any_file() {
    let folder = release_1();
    let before = (contents(&folder), fs::read_dir(&folder).unwrap().count());
    resumed(&mut Store::copy_of(folder.path()).unwrap());
    assert!((contents(&folder), fs::read_dir(&folder).unwrap().count()) == before);

    let mut running = open(&folder);
    running.finish(&won(9, 900), 9).unwrap();
    let before = contents(&folder);
    assert_eq!(history(&mut Store::copy_of(folder.path()).unwrap()), [9, 1]);
    assert!(contents(&folder) == before);
}

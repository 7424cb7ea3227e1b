//! A database of release 1 in which an undone loss shares its id with the game that went on.

use std::fs;

use saper::engine::Move;
use saper::store::{GameId, Store, StoreError, StoredGame};
use tempfile::TempDir;

use crate::child::*;
use crate::permissions::set_modes;
use crate::support::*;

fn release_1() -> TempDir {
    let folder = scratch();
    let mut store = open(&folder);
    store.finish(&lost(1, 500), 0).unwrap();
    store.save(&begun(2)).unwrap();
    store.save(&undone(lost(1, 500), 3)).unwrap();
    drop(store);
    let downgrade = "UPDATE unfinished SET id = 1 WHERE id = 3; PRAGMA user_version = 1";
    sqlite(&folder).execute_batch(downgrade).unwrap();
    folder
}

/// Sees that everything is there, and returns the game that went on.
fn resumed(store: &mut Store) -> StoredGame {
    let games = unfinished(store);
    assert_ne!(games[0].id, GameId(1));
    assert_eq!(games, [undone(lost(1, 500), games[0].id.0), begun(2)]);
    assert_eq!(store.game(GameId(1)), Ok(lost(1, 500)));
    games[0].clone()
}

fn play_to_the_end(mut store: Store, game: StoredGame, folder: &TempDir) {
    let id = game.id.0;
    let win = played(game, &[(Move::Open(1), 600), (Move::Open(3), 700)]);
    assert_eq!(store.finish(&win, 1), Ok(None));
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
    fs::write(folder.path().join("saper.db-suspect"), []).unwrap();
    let mut store = open(&folder);
    assert!(!contents(&folder).contains_key("saper.db-suspect"));
    let game = resumed(&mut store);
    play_to_the_end(store, game, &folder);
}

#[test]
fn it_is_migrated_in_a_salvage_too() {
    let folder = release_1();
    sqlite(&folder).execute_batch("DROP INDEX history_by_date").unwrap();
    let mut store = Store::open(folder.path()).unwrap();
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

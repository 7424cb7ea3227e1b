//! Games to store, and ways to look at and tamper with a store's files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use saper::engine::{Board, Game, Layout, Mode, Move, Origin, Params, Record, SizeLimit};
use saper::store::{Category, Entry, GameId, Store, StoredGame};
use tempfile::TempDir;

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn params(text: &str) -> Params {
    Params::parse(text, SizeLimit::Large).unwrap()
}

/// That of [`begun`], [`won`] and [`lost`].
pub fn category() -> Category {
    Category { params: params("4x3x2"), mode: Mode::Classic }
}

/// A game with no moves on this board:
///
/// ```text
/// * 2 * 1
/// 1 2 1 1
/// 0 0 0 0
/// ```
pub fn untouched(id: i64) -> StoredGame {
    let layout = Layout::new(category().params.grid(), [0, 2]).unwrap();
    let record = Record::on_board(Board::new(layout, Some(8)), Mode::Classic, Origin::Random);
    StoredGame { id: GameId(id), player: format!("player {id}"), record, elapsed: ms(0) }
}

/// Plays on, with each move at its time in milliseconds.
pub fn played(stored: StoredGame, moves: &[(Move, u64)]) -> StoredGame {
    let mut game = Game::new(stored.record).unwrap();
    for &(action, time) in moves {
        game.play(action, ms(time));
    }
    StoredGame { record: game.record().clone(), elapsed: game.record().time(), ..stored }
}

pub fn begun(id: i64) -> StoredGame {
    played(untouched(id), &[(Move::Open(8), 0)])
}

pub fn won(id: i64, time: u64) -> StoredGame {
    played(begun(id), &[(Move::Open(1), time / 2), (Move::Open(3), time)])
}

pub fn lost(id: i64, time: u64) -> StoredGame {
    played(begun(id), &[(Move::Open(0), time)])
}

pub fn with(mut stored: StoredGame, change: impl FnOnce(&mut Record)) -> StoredGame {
    change(&mut stored.record);
    stored
}

pub fn undone(stored: StoredGame) -> StoredGame {
    let mut game = Game::new(stored.record).unwrap();
    game.undo();
    StoredGame { record: game.record().clone(), ..stored }
}

pub fn ids(entries: Vec<Entry>) -> Vec<i64> {
    entries.iter().map(|entry| entry.id.0).collect()
}

pub fn history(store: &mut Store) -> Vec<i64> {
    ids(store.history(category(), 0, usize::MAX).unwrap())
}

pub fn best(store: &mut Store) -> Vec<i64> {
    ids(store.best_times(category()).unwrap())
}

/// A scratch folder whose name would trip a careless URI.
pub fn scratch() -> TempDir {
    TempDir::with_prefix("saper ż?%41#&").unwrap()
}

/// Opens a store that must be sound.
pub fn open(folder: impl AsRef<Path>) -> Store {
    let opened = Store::open(folder.as_ref()).unwrap();
    assert_eq!(opened.set_aside, None);
    opened.store
}

/// The database as another program would open it.
pub fn sqlite(folder: impl AsRef<Path>) -> Connection {
    Connection::open(folder.as_ref().join("saper.db")).unwrap()
}

/// Every file's name and bytes, but for the shared-memory files that any reader rewrites.
pub fn contents(folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .filter(|(name, _)| !name.ends_with("-shm"))
        .collect()
}

/// The folder as a crash at this moment would leave it.
pub fn crashed(folder: impl AsRef<Path>) -> TempDir {
    let copy = scratch();
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

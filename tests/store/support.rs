//! Games to store, and ways to look at and tamper with a store's files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::thread;
use std::time::Duration;

use rusqlite::Connection;
use rustix::process::{Uid, geteuid};
use saper::career::{Category, GameId, Outcome, StoredGame};
use saper::engine::{
    Board, Day, Game, Help, Layout, Mode, Move, Origin, Params, Record, SizeLimit,
};
use saper::store::{Store, StoreError};
use tempfile::TempDir;

pub use crate::storing::*;

pub const PLAYER: &str = "Ada";
pub const PAGE: usize = 4096;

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
    StoredGame { id: GameId(id), player: PLAYER.into(), record, elapsed: ms(0) }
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

/// A loss taken back, which goes on under a new id.
pub fn undone(stored: StoredGame, id: i64) -> StoredGame {
    let mut game = Game::new(stored.record).unwrap();
    game.undo();
    StoredGame { id: GameId(id), record: game.record().clone(), ..stored }
}

pub fn helped(game: StoredGame, help: &[Help]) -> StoredGame {
    with(game, |record| record.help.extend(help))
}

pub fn on(day: Day, game: StoredGame) -> StoredGame {
    with(game, |record| record.origin = Origin::Daily(day))
}

pub fn unfinished(store: &mut Store) -> Vec<StoredGame> {
    let snapshot = store.snapshot().unwrap();
    assert_eq!(snapshot.unreadable, 0);
    snapshot.unfinished
}

/// A day's outcome, its time in milliseconds, and whether it had help.
pub fn result(store: &mut Store, player: &str, day: Day) -> Option<(Outcome, u128, bool)> {
    let result = store.attempts(player).on(day).result()?;
    Some((result.outcome, result.time.as_millis(), result.helped))
}

pub fn named(player: &str, game: StoredGame) -> StoredGame {
    StoredGame { player: player.into(), ..game }
}

/// Newest first.
pub fn history_of(store: &mut Store, player: &str) -> Vec<i64> {
    store.history(&player.into()).unwrap().iter().rev().map(|entry| entry.id.0).collect()
}

pub fn history(store: &mut Store) -> Vec<i64> {
    history_of(store, PLAYER)
}

pub fn best(store: &mut Store) -> Vec<i64> {
    store.best_times(category()).unwrap().iter().map(|best| best.id.0).collect()
}

/// Finishes a game, and returns the place of a ranked win.
pub fn place(store: &mut Store, game: &StoredGame, at: i64) -> Result<Option<usize>, StoreError> {
    Ok(store.finish(game, at)?.map(|rank| rank.place))
}

/// A scratch folder whose name would trip a careless URI.
pub fn scratch() -> TempDir {
    TempDir::with_prefix("saper ż?%41#&").unwrap()
}

/// Opens a store that must be sound.
pub fn open(folder: impl AsRef<Path>) -> Store {
    let mut store = try_open(folder.as_ref()).unwrap();
    assert_eq!(store.take_recovery(), None);
    store
}

/// Makes each game of a table fill about a page, where its id can be found in angle brackets. A
/// clock that makes no sense is read as the time of the last move.
pub fn pad(folder: impl AsRef<Path>, table: &str) {
    let pad =
        format!("UPDATE {table} SET elapsed_ms = printf('%-3000s', '<' || id || '>'); VACUUM");
    sqlite(folder).execute_batch(&pad).unwrap();
}

/// A closed store with so many wins that [`pad`] has padded, an unfinished game, a day that was seen,
/// and no backup.
pub fn filled(games: i64) -> TempDir {
    let folder = scratch();
    let mut store = open(&folder);
    store.finish_all((0..games).map(|id| (won(id, 1000), id))).unwrap();
    store.save(&begun(-1)).unwrap();
    store.see_day(PLAYER, Day(1)).unwrap();
    drop(store);
    pad(&folder, "history");
    remove_backup(&folder);
    folder
}

pub fn remove_backup(folder: impl AsRef<Path>) {
    fs::remove_file(folder.as_ref().join("saper-backup.db")).unwrap();
}

/// Returns the database's new bytes.
pub fn rewrite(folder: impl AsRef<Path>, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let path = folder.as_ref().join("saper.db");
    let mut bytes = fs::read(&path).unwrap();
    change(&mut bytes);
    fs::write(path, &bytes).unwrap();
    bytes
}

/// The database as another program would open it.
pub fn sqlite(folder: impl AsRef<Path>) -> Connection {
    Connection::open(folder.as_ref().join("saper.db")).unwrap()
}

/// Every file's name and bytes, but for the shared-memory files that any reader rewrites, and the lock.
pub fn contents(folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .filter(|(name, _)| !name.ends_with("-shm") && name != "saper.lock")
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

/// Permissions do not bind root, so root runs the test on a thread that has given up its powers.
pub fn as_ordinary_user(test: impl FnOnce() + Send + 'static) {
    let run = || {
        if geteuid().is_root() {
            rustix::thread::set_thread_uid(Uid::from_raw(65534)).unwrap();
        }
        test();
    };
    thread::spawn(run).join().unwrap();
}

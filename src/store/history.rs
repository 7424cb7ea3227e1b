//! Reads, adds and deletes finished games with their records.

use std::time::Duration;

use rusqlite::{Connection, Row, params};

use super::encoding::{encode, millis};
use super::entries::{self, EntryReader, IS_OWN};
use super::{StoreError, games, rows};
use crate::career::{
    Category, Entry, GameId, Outcome, Player, RankStatus, StoredGame, order_of_play,
};
use crate::engine::Day;
use crate::statistics::{HistoryChunk, HistoryCursor, PastGame};

/// With its end, in seconds since 1970.
pub(super) fn game(connection: &Connection, id: GameId) -> Result<(StoredGame, i64), StoreError> {
    let query = format!("SELECT {}, finished_at FROM history WHERE id = ?", games::COLUMNS);
    let read = |row: &Row| {
        Some(games::read(row).map(|game| (game, rows::get(row, 4).unwrap_or_default())))
    };
    rows::all(connection, &query, [id.0], read)?
        .pop()
        .ok_or(StoreError::NoSuchGame)?
        .ok_or(StoreError::BadRecord)
}

pub(super) fn latest(
    connection: &Connection,
    player: &Player,
    category: Option<Category>,
    limit: impl Fn(Category) -> usize,
) -> Result<Vec<(StoredGame, i64)>, StoreError> {
    let category = match category {
        Some(category) => Some(category),
        None => entries::last_of(connection, player, None, 1)?.pop().map(|last| last.category),
    };
    let Some(category) = category else {
        return Ok(Vec::new());
    };
    let mut latest = Vec::new();
    for entry in entries::last_of(connection, player, Some(category), limit(category))? {
        match game(connection, entry.id) {
            Err(StoreError::BadRecord) => {}
            found => latest.push(found?),
        }
    }
    Ok(latest)
}

pub(super) fn chunk(
    connection: &Connection,
    from: Option<HistoryCursor>,
) -> rusqlite::Result<HistoryChunk> {
    const LENGTH: usize = 500;
    let HistoryCursor { numbers, done } = match from {
        Some(cursor) => cursor,
        None => HistoryCursor { numbers: numbers_in_order(connection)?.into(), done: 0 },
    };
    let query = format!(
        "SELECT {}, player, strftime('%Y-%m-%dT%H:%M:%SZ', finished_at, 'unixepoch'), record
         FROM history WHERE number = ?",
        entries::COLUMNS.join(", ")
    );
    let (mut chunk, mut reader) = (HistoryChunk::default(), EntryReader::default());
    let [player, finished, record] = std::array::from_fn(|index| entries::COLUMNS.len() + index);
    for number in numbers.iter().skip(done).take(LENGTH) {
        let read = |row: &Row| {
            Some(reader.read(row).map(|entry| PastGame {
                entry,
                player: rows::player(row, player),
                finished: rows::get(row, finished),
                record: rows::record(row, record),
            }))
        };
        match rows::all(connection, &query, [number], read)?.pop() {
            Some(Some(game)) => chunk.games.push(game),
            Some(None) => chunk.unreadable += 1,
            None => {}
        }
    }
    chunk.next =
        (done + LENGTH < numbers.len()).then_some(HistoryCursor { numbers, done: done + LENGTH });
    Ok(chunk)
}

/// Everyone's games in the order of play.
fn numbers_in_order(connection: &Connection) -> rusqlite::Result<Vec<i64>> {
    let query = format!(
        "SELECT number, finished_at, NOT {IS_OWN} FROM history INDEXED BY history_by_player"
    );
    let read = |row: &Row| {
        Some((
            rows::get(row, 0)?,
            rows::get(row, 1).unwrap_or_default(),
            rows::get(row, 2).unwrap_or_default(),
        ))
    };
    let mut stored: Vec<(i64, i64, bool)> = rows::all(connection, &query, [], read)?;
    stored.sort_unstable();
    Ok(order_of_play(stored, |game| game.1, |game| game.2).into_iter().map(|game| game.0).collect())
}

pub(super) fn clear_imported(connection: &Connection, player: &Player) -> rusqlite::Result<()> {
    connection
        .execute(&format!("DELETE FROM history WHERE player = ? AND NOT {IS_OWN}"), [player])
        .map(drop)
}

pub(super) fn clear(connection: &Connection, player: &Player) -> rusqlite::Result<()> {
    connection.execute("DELETE FROM history WHERE player = ?", [player]).map(drop)
}

/// Whether the stored game with this id has the same record. `None` unless it was won or lost.
pub(super) fn has_same_end(
    connection: &Connection,
    game: &StoredGame,
) -> rusqlite::Result<Option<bool>> {
    let query = "SELECT record FROM history WHERE id = ? AND given_up IS NOT 1";
    // The encoded bytes are compared, because stored times are cut to whole milliseconds.
    let is_same = |ended| encode(&ended) == encode(&game.record);
    Ok(rows::all(connection, query, [game.id.0], |row| Some(rows::record(row, 0)))?
        .pop()
        .map(|ended| ended.is_some_and(is_same)))
}

pub(super) fn insert(
    connection: &Connection,
    player: &Player,
    game: &StoredGame,
    entry: &Entry,
) -> rusqlite::Result<()> {
    let later_day = game.record.origin.day().filter(|_| entry.rank_status == RankStatus::Practice);
    insert_encoded(connection, player, entry, later_day, game.elapsed, &encode(&game.record))
}

/// `later_day` is that of a daily board which was played outside its attempt.
pub(super) fn insert_encoded(
    connection: &Connection,
    player: &Player,
    entry: &Entry,
    later_day: Option<Day>,
    elapsed: Duration,
    record: &[u8],
) -> rusqlite::Result<()> {
    let (ranked, daily) = entries::rank_status_columns(entry.rank_status);
    let insert = "INSERT INTO history (
             id, player, category, finished_at, won, given_up, ranked, daily, later_day, time_ms,
             bbbv, bbbv_cleared, clicks, no_flag, elapsed_ms, record
         ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let values = params![
        entry.id.0,
        player,
        entry.category.key(),
        entry.finished_at,
        entry.outcome == Outcome::Won,
        entry.outcome == Outcome::GivenUp,
        ranked,
        daily,
        later_day.map(|day| day.0),
        millis(entry.time),
        entry.bbbv,
        entry.click_counts.map(|counts| counts.bbbv_cleared),
        entry.click_counts.map(|counts| counts.clicks),
        entry.click_counts.map(|counts| counts.no_flag),
        millis(elapsed),
        record,
    ];
    rows::execute(connection, insert, values).map(drop)
}

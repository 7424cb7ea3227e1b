//! Reads, adds and deletes finished games with their records.

use rusqlite::{Connection, Row, params};

use super::encoding::{encode, millis};
use super::entries::{self, EntryReader};
use super::{StoreError, games, rows};
use crate::career::{Category, Entry, GameId, Outcome, Player, RankStatus, StoredGame};
use crate::statistics::{HistoryChunk, PastGame};

pub(super) fn game(connection: &Connection, id: GameId) -> Result<StoredGame, StoreError> {
    let found = games::find(connection, "history", id)?;
    found.ok_or(StoreError::NoSuchGame)?.ok_or(StoreError::BadRecord)
}

pub(super) fn latest(
    connection: &Connection,
    player: &Player,
    category: Category,
    limit: usize,
) -> rusqlite::Result<Vec<(StoredGame, i64)>> {
    let query = format!(
        "SELECT {}, finished_at FROM history INDEXED BY history_by_player
         WHERE player = ? AND category = ? ORDER BY number DESC",
        games::COLUMNS
    );
    let read = |row: &Row| Some((games::read(row)?, rows::get(row, 4)?));
    let mut latest = rows::first(limit, connection, &query, params![player, category.key()], read)?;
    latest.reverse();
    Ok(latest)
}

pub(super) fn latest_category(
    connection: &Connection,
    player: &Player,
) -> rusqlite::Result<Option<Category>> {
    let query = "SELECT category FROM history WHERE player = ? ORDER BY number DESC";
    let read = |row: &Row| Category::from_key(rows::text(row, 0).as_bytes());
    Ok(rows::first(1, connection, query, [player], read)?.pop())
}

pub(super) fn chunk(connection: &Connection, from: Option<i64>) -> rusqlite::Result<HistoryChunk> {
    const LENGTH: usize = 500;
    let query = format!(
        "SELECT {}, player, strftime('%Y-%m-%dT%H:%M:%SZ', finished_at, 'unixepoch'), record,
             number FROM history WHERE number >= ? ORDER BY number",
        entries::COLUMNS.join(", ")
    );
    let (mut chunk, mut reader) = (HistoryChunk::default(), EntryReader::default());
    let mut statement = connection.prepare_cached(&query)?;
    let mut found = statement.query([from.unwrap_or(i64::MIN)])?;
    let [player, finished, record, number] =
        std::array::from_fn(|index| entries::COLUMNS.len() + index);
    while let Some(row) = found.next()? {
        if chunk.games.len() == LENGTH {
            chunk.next = Some(row.get(number)?);
            break;
        }
        match reader.read(row) {
            Some(entry) => chunk.games.push(PastGame {
                entry,
                player: rows::player(row, player),
                finished: rows::get(row, finished),
                record: rows::record(row, record),
            }),
            None => chunk.unreadable += 1,
        }
    }
    Ok(chunk)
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
    let (ranked, daily) = entries::rank_status_columns(entry.rank_status);
    let later_day =
        game.record.origin.day().filter(|_| entry.rank_status == RankStatus::LaterDaily);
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
        millis(game.elapsed),
        encode(&game.record),
    ];
    rows::execute(connection, insert, values).map(drop)
}

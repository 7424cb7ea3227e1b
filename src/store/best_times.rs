//! The best times, in which all players compete together.

use std::time::Duration;

use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::rows;
use crate::career::{BestTime, Category, GameId, Player, Rank};

const BEST_TIMES: usize = 5;
/// Picks out the ranked wins whose time can be read.
const RANKED_WINS: &str = "won = 1 AND ranked = 1 AND time_ms BETWEEN 0 AND 9223372036854775807";

pub(super) fn of(connection: &Connection, category: Category) -> rusqlite::Result<Vec<BestTime>> {
    let query = format!(
        "SELECT id, player, time_ms FROM history WHERE category = ? AND {RANKED_WINS}
         ORDER BY time_ms, finished_at, number"
    );
    let read = |row: &Row| {
        let (id, player) = (GameId(rows::get(row, 0)?), rows::player(row, 1));
        Some(BestTime { id, player, time: rows::time(row, 2)? })
    };
    rows::first(BEST_TIMES, connection, &query, [category.key()], read)
}

pub(super) fn personal(
    connection: &Connection,
    player: &Player,
    category: Category,
) -> rusqlite::Result<Option<Duration>> {
    best_time(connection, params![category.key(), player, Value::Null])
}

/// `values` are a category's key, a player, and the `number` of a game to leave out (or NULL).
fn best_time(connection: &Connection, values: impl Params) -> rusqlite::Result<Option<Duration>> {
    let query = format!(
        "SELECT time_ms FROM history INDEXED BY history_by_time
         WHERE category = ? AND {RANKED_WINS} AND player = ? AND number IS NOT ? ORDER BY time_ms"
    );
    Ok(rows::first(1, connection, &query, values, |row| rows::time(row, 0))?.pop())
}

/// `None` unless the game is a ranked win in the history.
pub(super) fn rank(connection: &Connection, id: GameId) -> rusqlite::Result<Option<Rank>> {
    let mut find = connection.prepare_cached(&format!(
        "SELECT category, time_ms, finished_at, number, player FROM history
         WHERE id = ? AND {RANKED_WINS}"
    ))?;
    let win: Option<(Value, Value, Value, Value, Value)> =
        find.query_row([id.0], |row| row.try_into()).optional()?;
    let Some((category, time, end, number, player)) = win else {
        return Ok(None);
    };
    let mut count_ahead = connection.prepare_cached(&format!(
        "SELECT count(*) FROM history WHERE category = ?1 AND {RANKED_WINS}
         AND time_ms <= ?2 AND (time_ms < ?2 OR (finished_at, number) <= (?3, ?4))"
    ))?;
    let place: i64 = count_ahead.query_row([&category, &time, &end, &number], |row| row.get(0))?;
    let best_before = best_time(connection, [&category, &player, &number])?;
    Ok(Some(Rank { place: place as usize, best_before }))
}

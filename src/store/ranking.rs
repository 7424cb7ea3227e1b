//! The best times, which are everyone's.

use std::time::Duration;

use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::{Category, GameId, Store, StoreError, rows};

const BEST_TIMES: usize = 5;
/// Picks out the category's games that compete for a place.
const RANKED_WINS: &str =
    "category = ?1 AND won = 1 AND ranked = 1 AND time_ms BETWEEN 0 AND 9223372036854775807";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestTime {
    pub id: GameId,
    pub player: String,
    pub time: Duration,
}

/// Where a ranked win stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    /// Among everyone's wins, from 1.
    pub place: usize,
    /// The same player's best time in any other game.
    pub best_before: Option<Duration>,
}

impl Rank {
    /// By how many hundredths of a second a time beats the best before, as both are shown.
    pub fn lead(self, time: Duration) -> Option<i64> {
        let hundredths = |time: Duration| (time.as_millis() / 10) as i64;
        Some(hundredths(self.best_before?) - hundredths(time))
    }
}

impl Store {
    /// The five fastest ranked wins, best first. Of equal times the earlier comes first.
    pub fn best_times(&mut self, category: Category) -> Result<Vec<BestTime>, StoreError> {
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(&format!(
                "SELECT id, player, time_ms FROM history WHERE {RANKED_WINS}
                 ORDER BY time_ms, finished_at, number"
            ))?;
            let read = |row: &Row| {
                let (id, player) = (GameId(rows::get(row, 0)?), rows::name(row, 1));
                Some(BestTime { id, player, time: rows::time(row, 2)? })
            };
            // Counted here and not in SQL, so that an unreadable row leaves no gap.
            let times = rows::readable(statement.query([category.key()])?, read);
            Ok(times.take(BEST_TIMES).collect::<Result<_, _>>()?)
        })
    }

    /// A player's fastest ranked win.
    pub fn personal_best(
        &mut self,
        player: &str,
        category: Category,
    ) -> Result<Option<Duration>, StoreError> {
        self.database.read(|connection| {
            Ok(best_time(connection, params![category.key(), player, Value::Null])?)
        })
    }
}

/// Of a category and a player, leaving out the game of that number.
fn best_time(connection: &Connection, which: impl Params) -> rusqlite::Result<Option<Duration>> {
    let mut find = connection.prepare_cached(&format!(
        "SELECT time_ms FROM history INDEXED BY history_by_time
         WHERE {RANKED_WINS} AND player = ?2 AND number IS NOT ?3 ORDER BY time_ms LIMIT 1"
    ))?;
    Ok(find.query_row(which, |row| Ok(rows::time(row, 0))).optional()?.flatten())
}

/// The rank of a ranked win in the history.
pub(super) fn rank(connection: &Connection, id: GameId) -> rusqlite::Result<Rank> {
    let (category, time, end, number, player): (Value, Value, Value, Value, Value) = connection
        .prepare_cached(
            "SELECT category, time_ms, finished_at, number, player FROM history WHERE id = ?",
        )?
        .query_row([id.0], |row| row.try_into())?;
    let mut count_ahead = connection.prepare_cached(&format!(
        "SELECT count(*) FROM history WHERE {RANKED_WINS}
         AND time_ms <= ?2 AND (time_ms < ?2 OR (finished_at, number) <= (?3, ?4))"
    ))?;
    let place: i64 = count_ahead.query_row([&category, &time, &end, &number], |row| row.get(0))?;
    let best_before = best_time(connection, [&category, &player, &number])?;
    Ok(Rank { place: place as usize, best_before })
}

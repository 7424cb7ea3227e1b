//! The daily attempts.

use std::collections::BTreeSet;

use rusqlite::{Connection, Row, params};

use super::encoding::millis;
use super::rows;
use crate::career::{Attempt, DayResult, GameId, Outcome, Player};
use crate::engine::Day;

const COLUMNS: &str = "player, day, helped, game, outcome, time_ms, ended_at";

pub(super) fn won_later(
    connection: &Connection,
    player: &Player,
) -> rusqlite::Result<BTreeSet<Day>> {
    let query = "SELECT later_day FROM history
                 WHERE player = ? AND won = 1 AND later_day IS NOT NULL";
    let read = |row: &Row| rows::get(row, 0).map(Day);
    rows::all(connection, query, [player], read).map(BTreeSet::from_iter)
}

/// Every player's attempts, in the order in which they last changed.
pub(super) fn all(connection: &Connection) -> rusqlite::Result<Vec<(Player, Day, Attempt)>> {
    rows::all(connection, &format!("SELECT {COLUMNS} FROM daily ORDER BY number"), [], read)
}

pub(super) fn update(
    connection: &Connection,
    player: &Player,
    Day(day): Day,
    change: impl FnOnce(Attempt) -> Attempt,
) -> rusqlite::Result<()> {
    let query = format!("SELECT {COLUMNS} FROM daily WHERE player = ? AND day = ?");
    let found = rows::all(connection, &query, params![player, day], read)?.pop();
    let before = found.map(|(_, _, attempt)| attempt).unwrap_or_default();
    let after = change(before);
    if after != before {
        let result = after.result();
        let values = params![
            player,
            day,
            after.is_helped(),
            after.game().map(|game| game.0),
            result.map(|result| result.outcome.name()),
            result.map(|result| millis(result.time)),
            result.map(|result| result.ended_at),
        ];
        let replace = format!("REPLACE INTO daily ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)");
        rows::execute(connection, &replace, values)?;
    }
    Ok(())
}

fn read(row: &Row) -> Option<(Player, Day, Attempt)> {
    let (helped, game) = (rows::get(row, 2)?, rows::get(row, 3).map(GameId));
    let attempt = match (game, rows::get::<Option<String>>(row, 4)?) {
        (None, _) => Attempt::Seen,
        (Some(game), None) => Attempt::Started { game, helped },
        (Some(game), Some(name)) => Attempt::Ended(DayResult {
            game,
            outcome: Outcome::ALL.into_iter().find(|outcome| outcome.name() == name)?,
            time: rows::time(row, 5).unwrap_or_default(),
            helped,
            ended_at: rows::get(row, 6).unwrap_or_default(),
        }),
    };
    Some((rows::player(row, 0), Day(rows::get(row, 1)?), attempt))
}

//! The one attempt at each day's board that counts.

use std::time::Duration;

use rusqlite::{Connection, Row, params};

use super::encoding::millis;
use super::{GameId, Store, StoreError, rows};
use crate::engine::{Day, Game, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Daily {
    /// Today's.
    pub attempt: Attempt,
    /// Days in a row won without help. They end today, or yesterday while today's attempt has not
    /// ended; so a loss or a helped win today makes it 0.
    pub streak: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    None,
    Unfinished,
    /// Not ended, and help was taken with its board in another game.
    Helped,
    Lost,
    Won {
        time: Duration,
        helped: bool,
    },
}

impl Store {
    pub fn daily(&mut self, today: Day) -> Result<Daily, StoreError> {
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(
                "SELECT day, won, helped, time_ms FROM daily WHERE day <= ? ORDER BY day DESC",
            )?;
            let mut daily = Daily { attempt: Attempt::None, streak: 0 };
            let mut next_day = i64::from(today.0) - 1;
            for row in rows::readable(statement.query([today.0])?, attempt) {
                let (day, attempt) = row?;
                if day == today {
                    daily.attempt = attempt;
                } else if i64::from(day.0) == next_day {
                    next_day -= 1;
                } else {
                    break;
                }
                match attempt {
                    Attempt::Won { helped: false, .. } => daily.streak += 1,
                    Attempt::Unfinished | Attempt::Helped if day == today => {}
                    _ => break,
                }
            }
            Ok(daily)
        })
    }

    /// Notes that help was taken with the day's board in another game. Unless the day's attempt has
    /// ended, any game of that day may now end it, and the result is a helped one.
    pub fn mark_day(&mut self, day: Day) -> Result<(), StoreError> {
        self.database.write(|connection| {
            // Any game may claim a marked day, so it does not matter which the row names.
            let mut statement = connection.prepare_cached(
                "INSERT INTO daily (day, game, helped) VALUES (?, 0, 1)
                 ON CONFLICT (day) DO UPDATE SET helped = 1 WHERE won IS NULL",
            )?;
            statement.execute([day.0])?;
            Ok(())
        })
    }
}

fn attempt(row: &Row) -> Option<(Day, Attempt)> {
    let attempt = match rows::get(row, 1)? {
        None if rows::get(row, 2) == Some(true) => Attempt::Helped,
        None => Attempt::Unfinished,
        Some(false) => Attempt::Lost,
        Some(true) => Attempt::Won { helped: rows::get(row, 2)?, time: rows::time(row, 3)? },
    };
    Some((Day(rows::get(row, 0)?), attempt))
}

/// Makes the game its day's attempt, unless another is and the day is unmarked or ended.
pub(super) fn claim(connection: &Connection, id: GameId, game: &Game) -> rusqlite::Result<()> {
    let Some(Day(day)) = game.attempted_day() else {
        return Ok(());
    };
    let mut statement = connection.prepare_cached(
        "INSERT INTO daily (day, game) VALUES (?1, ?2)
         ON CONFLICT (day) DO UPDATE SET game = ?2 WHERE won IS NULL AND helped = 1",
    )?;
    statement.execute(params![day, id.0]).map(drop)
}

/// Takes the game's end for its day's result, if it is that day's attempt and its first end.
pub(super) fn settle(connection: &Connection, id: GameId, game: &Game) -> rusqlite::Result<()> {
    let Some(Day(day)) = game.attempted_day() else {
        return Ok(());
    };
    claim(connection, id, game)?;
    let mut statement = connection.prepare_cached(
        "UPDATE daily SET won = ?, helped = (? OR helped IS 1), time_ms = ?
         WHERE day = ? AND game = ? AND won IS NULL",
    )?;
    let (won, record) = (game.status() == Status::Won, game.record());
    let values = params![won, !record.help.is_empty(), millis(record.time()), day, id.0];
    statement.execute(values).map(drop)
}

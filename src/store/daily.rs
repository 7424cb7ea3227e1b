//! The one attempt that each player has at each day's board.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rusqlite::{Connection, Row, params};

use super::encoding::millis;
use super::{GameId, Store, StoreError, StoredGame, players, rows};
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
    /// Or given up.
    Lost {
        time: Duration,
    },
    Won {
        time: Duration,
        helped: bool,
    },
}

/// Every day that a player has attempted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempts(BTreeMap<Day, (Attempt, GameId)>);

impl Attempts {
    pub fn on(&self, day: Day) -> Attempt {
        self.0.get(&day).map_or(Attempt::None, |&(attempt, _)| attempt)
    }

    /// The game that ended the day.
    pub fn game(&self, day: Day) -> Option<GameId> {
        let &(attempt, game) = self.0.get(&day)?;
        matches!(attempt, Attempt::Lost { .. } | Attempt::Won { .. }).then_some(game)
    }

    /// Whether another game has claimed or ended the day, so that this one cannot give its result.
    pub fn is_taken_from(&self, day: Day, game: GameId) -> bool {
        self.0
            .get(&day)
            .is_some_and(|&(attempt, taker)| attempt != Attempt::Helped && taker != game)
    }

    pub fn first_day(&self) -> Option<Day> {
        self.0.keys().next().copied()
    }

    pub fn daily(&self, today: Day) -> Daily {
        let is_open = self.game(today).is_none();
        let days = (i32::MIN..=today.0).rev().skip(is_open.into());
        let is_clean = |&day: &i32| matches!(self.on(Day(day)), Attempt::Won { helped: false, .. });
        Daily { attempt: self.on(today), streak: days.take_while(is_clean).count() }
    }
}

impl Store {
    /// Those that have no player yet are everyone's, until they can be handed over.
    pub fn attempts(&mut self, player: &str) -> Result<Attempts, StoreError> {
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(
                "SELECT day, won, helped, time_ms, game FROM daily
                 WHERE player = ? OR player IS NULL",
            )?;
            let days = rows::readable(statement.query([player])?, attempt);
            Ok(Attempts(days.collect::<Result<_, _>>()?))
        })
    }

    pub fn daily(&mut self, player: &str, today: Day) -> Result<Daily, StoreError> {
        Ok(self.attempts(player)?.daily(today))
    }

    /// The days whose board the player has cleared other than in their attempt.
    pub fn days_won_later(&mut self, player: &str) -> Result<BTreeSet<Day>, StoreError> {
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(
                "SELECT later_day FROM history
                 WHERE player = ? AND won = 1 AND later_day IS NOT NULL",
            )?;
            let days = rows::readable(statement.query([player])?, |row| rows::get(row, 0).map(Day));
            Ok(days.collect::<Result<_, _>>()?)
        })
    }

    /// Notes that help was taken with the day's board in another game. Unless the day's attempt has
    /// ended, any game of that day may now end it, and the result is a helped one.
    pub fn mark_day(&mut self, player: &str, day: Day) -> Result<(), StoreError> {
        self.database.write(|connection| {
            hand_over(connection, player)?;
            // Any game may claim a marked day, so it does not matter which the row names.
            let mut statement = connection.prepare_cached(
                "INSERT INTO daily (player, day, game, helped) VALUES (?, ?, 0, 1)
                 ON CONFLICT (player, day) DO UPDATE SET helped = 1 WHERE won IS NULL",
            )?;
            statement.execute(params![player, day.0])?;
            Ok(())
        })
    }

    /// Gives the attempts that name no player to the one who played last. `named` is the name in
    /// the settings. If there are none, nothing is written.
    pub fn hand_over_attempts(&mut self, named: &str) -> Result<(), StoreError> {
        if self.database.read(|connection| Ok(has_unowned(connection)?))? {
            self.database.write(|connection| Ok(hand_over(connection, named)?))?;
        }
        Ok(())
    }
}

fn attempt(row: &Row) -> Option<(Day, (Attempt, GameId))> {
    let attempt = match rows::get(row, 1)? {
        None if rows::get(row, 2) == Some(true) => Attempt::Helped,
        None => Attempt::Unfinished,
        Some(false) => Attempt::Lost { time: rows::time(row, 3).unwrap_or_default() },
        Some(true) => Attempt::Won { helped: rows::get(row, 2)?, time: rows::time(row, 3)? },
    };
    Some((Day(rows::get(row, 0)?), (attempt, GameId(rows::get(row, 4).unwrap_or_default()))))
}

fn has_unowned(connection: &Connection) -> rusqlite::Result<bool> {
    connection.prepare_cached("SELECT 1 FROM daily WHERE player IS NULL")?.exists([])
}

fn hand_over(connection: &Connection, named: &str) -> rusqlite::Result<()> {
    if has_unowned(connection)? {
        let heir = players::last(connection, named)?.unwrap_or_else(|| named.to_owned());
        players::add(connection, &heir)?;
        // A database that was put in this one's place may have brought the same day again.
        connection.execute(
            "DELETE FROM daily WHERE player IS NULL AND won IS NULL
             AND day IN (SELECT day FROM daily WHERE player = ?)",
            [&heir],
        )?;
        connection
            .execute("UPDATE OR REPLACE daily SET player = ? WHERE player IS NULL", [heir])?;
    }
    Ok(())
}

/// Makes the game its day's attempt, unless another is and the day is unmarked or ended.
pub(super) fn claim(
    connection: &Connection,
    stored: &StoredGame,
    game: &Game,
) -> rusqlite::Result<()> {
    let Some(Day(day)) = game.attempted_day() else {
        return Ok(());
    };
    hand_over(connection, &stored.player)?;
    let mut statement = connection.prepare_cached(
        "INSERT INTO daily (player, day, game) VALUES (?1, ?2, ?3)
         ON CONFLICT (player, day) DO UPDATE SET game = ?3 WHERE won IS NULL AND helped = 1",
    )?;
    statement.execute(params![stored.player, day, stored.id.0]).map(drop)
}

/// Takes the game's end for its day's result, if it is that day's attempt and its first end.
pub(super) fn settle(
    connection: &Connection,
    stored: &StoredGame,
    game: &Game,
) -> rusqlite::Result<()> {
    let Some(Day(day)) = game.attempted_day() else {
        return Ok(());
    };
    claim(connection, stored, game)?;
    // An attempt that was handed over stays its heir's too, whoever ends it.
    let mut statement = connection.prepare_cached(
        "UPDATE daily SET won = ?, helped = (? OR helped IS 1), time_ms = ?
         WHERE day = ? AND game = ? AND won IS NULL",
    )?;
    let (won, record) = (game.status() == Status::Won, game.record());
    let values = params![won, !record.help.is_empty(), millis(record.time()), day, stored.id.0];
    statement.execute(values).map(drop)
}

/// The game that was given up goes on, and so does its day.
pub(super) fn reopen(connection: &Connection, id: GameId) -> rusqlite::Result<()> {
    let reopen =
        "UPDATE daily SET won = NULL, helped = nullif(helped, 0), time_ms = NULL WHERE game = ?";
    connection.execute(reopen, [id.0]).map(drop)
}

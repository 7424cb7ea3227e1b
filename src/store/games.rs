//! Whole games, and the table of unfinished ones.

use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Row, params};
use tracing::warn;

use super::encoding::{encode, millis};
use super::{Store, StoreError, daily, players, rows};
use crate::engine::{Game, Help, Record, Status, TimedMove};

/// Stays with a game from its first save into the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    pub id: GameId,
    pub player: String,
    pub record: Record,
    /// The clock's reading, which is no earlier than the last move. Kept to the millisecond.
    pub elapsed: Duration,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unfinished {
    /// The most recently saved comes first.
    pub games: Vec<StoredGame>,
    /// How many more there are whose records cannot be read. They stay in the database.
    pub unreadable: usize,
}

impl StoredGame {
    pub(super) const COLUMNS: &str = "id, player, elapsed_ms, record";

    pub(super) fn from_row(row: &Row) -> Option<Self> {
        let record = rows::record(row, 3)?;
        Game::new(record.clone()).ok()?;
        Some(Self {
            id: GameId(rows::get(row, 0)?),
            player: rows::name(row, 1),
            elapsed: rows::time(row, 2).unwrap_or_default().max(record.time()),
            record,
        })
    }

    /// The game, with any help that `known`, another record of it, has and this one lacks.
    pub(super) fn replay(&self, known: Option<&Record>) -> Result<Game, StoreError> {
        let mut record = self.record.clone();
        for help in known.into_iter().flat_map(|known| &known.help) {
            if !record.help.contains(help) {
                record.help.push(*help);
            }
        }
        if record.counts() && known.is_some_and(|known| has_seen_more(known, &record)) {
            record.help.push(Help::Rehearsal);
        }
        Game::new(record).map_err(|_| StoreError::BadRecord)
    }
}

/// Whether another instance has played the game on in a way that `record` knows nothing of.
fn has_seen_more(known: &Record, record: &Record) -> bool {
    let as_stored = |timed: &TimedMove| (timed.action, millis(timed.time));
    let beginning = record.moves.iter().take(known.moves.len());
    !beginning.map(as_stored).eq(known.moves.iter().map(as_stored))
        && Game::new(known.clone()).is_ok_and(|game| game.status() != Status::Ready)
}

impl Store {
    /// Keeps a game among the unfinished ones, with all the help that was ever saved with it. One
    /// that was given up leaves the history.
    pub fn save(&mut self, stored: &StoredGame) -> Result<(), StoreError> {
        self.database.write(|connection| {
            if has_ended(connection, stored.id)? {
                return Err(StoreError::AlreadyEnded);
            }
            let game = keep(connection, stored, recall(connection, stored.id)?.as_ref())?;
            Ok(daily::claim(connection, stored, &game)?)
        })
    }

    /// Forgets an unfinished game. It claims its day first, even if it was never saved.
    pub fn discard(&mut self, stored: &StoredGame) -> Result<(), StoreError> {
        let game = stored.replay(None)?;
        self.database.write(|connection| {
            take_back(connection, stored.id)?;
            daily::claim(connection, stored, &game)?;
            Ok(forget(connection, stored.id)?)
        })
    }

    pub fn unfinished(&mut self) -> Result<Unfinished, StoreError> {
        self.database.read(|connection| {
            let columns = StoredGame::COLUMNS;
            let mut statement = connection
                .prepare(&format!("SELECT {columns} FROM unfinished ORDER BY save_order DESC"))?;
            let mut rows = statement.query([])?;
            let mut unfinished = Unfinished::default();
            while let Some(row) = rows.next()? {
                if let Some(game) = StoredGame::from_row(row) {
                    unfinished.games.push(game);
                } else {
                    warn!(id = rows::get::<i64>(row, 0), "an unfinished game cannot be read");
                    unfinished.unreadable += 1;
                }
            }
            Ok(unfinished)
        })
    }
}

/// Writes the game's row, with the help of `known` too, and returns the game as written.
pub(super) fn keep(
    connection: &Connection,
    stored: &StoredGame,
    known: Option<&Record>,
) -> Result<Game, StoreError> {
    let game = stored.replay(known)?;
    let mut statement = connection.prepare_cached(
        "REPLACE INTO unfinished (id, player, elapsed_ms, record, save_order)
         VALUES (?, ?, ?, ?, (SELECT coalesce(max(save_order), 0) + 1 FROM unfinished))",
    )?;
    let (elapsed, record) = (millis(stored.elapsed), encode(game.record()));
    statement.execute(params![stored.id.0, stored.player, elapsed, record])?;
    players::add(connection, &stored.player)?;
    Ok(game)
}

/// The record of a game that is about to go on, if there is one that can be read. If the game was
/// given up, that is taken back.
pub(super) fn recall(connection: &Connection, id: GameId) -> rusqlite::Result<Option<Record>> {
    if let Some(record) = take_back(connection, id)? {
        return Ok(Some(record));
    }
    let mut statement = connection.prepare_cached("SELECT record FROM unfinished WHERE id = ?")?;
    Ok(statement.query_row([id.0], |row| Ok(rows::record(row, 0))).optional()?.flatten())
}

pub(super) fn forget(connection: &Connection, id: GameId) -> rusqlite::Result<()> {
    connection.prepare_cached("DELETE FROM unfinished WHERE id = ?")?.execute([id.0]).map(drop)
}

/// Whether the game was won or lost. One that was given up can still go on.
pub(super) fn has_ended(connection: &Connection, id: GameId) -> rusqlite::Result<bool> {
    let query = "SELECT 1 FROM history WHERE id = ? AND given_up IS NOT 1";
    connection.prepare_cached(query)?.exists([id.0])
}

/// Takes a game out of the history if it was given up, and returns its record.
fn take_back(connection: &Connection, id: GameId) -> rusqlite::Result<Option<Record>> {
    let mut statement = connection
        .prepare_cached("DELETE FROM history WHERE id = ? AND given_up = 1 RETURNING record")?;
    let taken = statement.query_row([id.0], |row: &Row| Ok(rows::record(row, 0))).optional()?;
    if taken.is_some() {
        daily::reopen(connection, id)?;
    }
    Ok(taken.flatten())
}

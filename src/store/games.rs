//! Whole games, and the table of unfinished ones.

use std::time::Duration;

use rusqlite::{Connection, Row, params};

use super::encoding::{decode, encode, millis};
use super::{Store, StoreError, daily, rows};
use crate::engine::{Game, Record};

/// Stays with a game from its first save into the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub i64);

impl GameId {
    pub fn random() -> Self {
        Self(rand::random())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    pub id: GameId,
    pub player: String,
    pub record: Record,
    /// The clock's reading, which is no earlier than the last move. Kept to the millisecond.
    pub elapsed: Duration,
}

impl StoredGame {
    pub(super) const COLUMNS: &str = "id, player, elapsed_ms, record";

    pub(super) fn from_row(row: &Row) -> Option<Self> {
        let record = decode(row.get_ref(3).ok()?.as_blob().ok()?)?;
        Game::new(record.clone()).ok()?;
        Some(Self {
            id: GameId(rows::get(row, 0)?),
            player: rows::name(row, 1),
            elapsed: rows::time(row, 2).unwrap_or_default().max(record.time()),
            record,
        })
    }

    pub(super) fn replay(&self) -> Result<Game, StoreError> {
        Game::new(self.record.clone()).map_err(|_| StoreError::BadRecord)
    }
}

impl Store {
    /// Keeps a game among the unfinished ones. An earlier end of it stays in the history.
    pub fn save(&mut self, stored: &StoredGame) -> Result<(), StoreError> {
        let game = stored.replay()?;
        self.database.write(|connection| {
            let mut statement = connection.prepare_cached(
                "REPLACE INTO unfinished (id, player, elapsed_ms, record, save_order)
                 VALUES (?, ?, ?, ?, (SELECT coalesce(max(save_order), 0) + 1 FROM unfinished))",
            )?;
            let (elapsed, record) = (millis(stored.elapsed), encode(game.record()));
            statement.execute(params![stored.id.0, stored.player, elapsed, record])?;
            Ok(daily::claim(connection, stored.id, &game)?)
        })
    }

    /// Forgets an unfinished game.
    pub fn discard(&mut self, id: GameId) -> Result<(), StoreError> {
        self.database.write(|connection| Ok(forget(connection, id)?))
    }

    /// The most recently saved comes first. One that cannot be read is passed over, and kept.
    pub fn unfinished(&mut self) -> Result<Vec<StoredGame>, StoreError> {
        self.database.read(|connection| {
            let columns = StoredGame::COLUMNS;
            let mut statement = connection
                .prepare(&format!("SELECT {columns} FROM unfinished ORDER BY save_order DESC"))?;
            let games = rows::readable(statement.query([])?, StoredGame::from_row);
            Ok(games.collect::<Result<_, _>>()?)
        })
    }
}

pub(super) fn forget(connection: &Connection, id: GameId) -> rusqlite::Result<()> {
    connection.prepare_cached("DELETE FROM unfinished WHERE id = ?")?.execute([id.0]).map(drop)
}

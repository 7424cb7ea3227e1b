//! The unfinished games, and the snapshot that `Play` starts from.

use rusqlite::{Connection, Row, params};

use super::encoding::{encode, millis};
use super::{daily, players, rows};
use crate::career::{GameId, Player, StoredGame};
use crate::engine::Game;
use crate::play::Snapshot;

/// The columns that [`read`] expects, in order.
pub(super) const COLUMNS: &str = "id, player, elapsed_ms, record";

pub(super) fn snapshot(connection: &Connection) -> rusqlite::Result<Snapshot> {
    let query = format!("SELECT {COLUMNS} FROM unfinished ORDER BY save_order DESC");
    let games = rows::all(connection, &query, [], |row| Some(read(row)))?;
    let mut snapshot = Snapshot {
        unreadable: games.iter().filter(|game| game.is_none()).count(),
        unfinished: games.into_iter().flatten().collect(),
        players: players::all(connection)?,
        played_last: players::last(connection)?,
        ..Snapshot::default()
    };
    for (player, day, attempt) in daily::all(connection)? {
        snapshot.attempts.entry(player).or_default().note(day, attempt);
    }
    Ok(snapshot)
}

pub(super) fn read(row: &Row) -> Option<StoredGame> {
    let record = rows::record(row, 3)?;
    Game::new(record.clone()).ok()?;
    Some(StoredGame {
        id: GameId(rows::get(row, 0)?),
        player: rows::player(row, 1),
        elapsed: rows::time(row, 2).unwrap_or_default().max(record.time()),
        record,
    })
}

/// Returns `None` if there is no such game, and `Some(None)` if the game cannot be read.
pub(super) fn find(
    connection: &Connection,
    id: GameId,
) -> rusqlite::Result<Option<Option<StoredGame>>> {
    let query = format!("SELECT {COLUMNS} FROM unfinished WHERE id = ?");
    Ok(rows::all(connection, &query, [id.0], |row| Some(read(row)))?.pop())
}

/// Stores an unfinished game as the most recently saved one.
pub(super) fn save(
    connection: &Connection,
    player: &Player,
    game: &StoredGame,
) -> rusqlite::Result<()> {
    let save = "REPLACE INTO unfinished (id, player, elapsed_ms, record, save_order)
                VALUES (?, ?, ?, ?, (SELECT coalesce(max(save_order), 0) + 1 FROM unfinished))";
    let values = params![game.id.0, player, millis(game.elapsed), encode(&game.record)];
    rows::execute(connection, save, values).map(drop)
}

/// Removes a game that is in progress or was given up.
pub(super) fn remove(connection: &Connection, id: GameId) -> rusqlite::Result<()> {
    rows::execute(connection, "DELETE FROM unfinished WHERE id = ?", [id.0])?;
    rows::execute(connection, "DELETE FROM history WHERE id = ? AND given_up = 1", [id.0]).map(drop)
}

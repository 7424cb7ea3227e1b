//! The right answers in each lesson that a player has begun.

use rusqlite::{Connection, Result, Row, params};

use super::rows;
use crate::career::Player;

/// Each lesson's id, with the player's number of right answers.
pub(super) fn of(connection: &Connection, player: &Player) -> Result<Vec<(String, usize)>> {
    let read = |row: &Row| Some((rows::text(row, 0), rows::get::<u32>(row, 1)? as usize));
    rows::all(connection, "SELECT lesson, solved FROM lessons WHERE player = ?", [player], read)
}

/// Never lowers the stored number of right answers.
pub(super) fn save_solved(
    connection: &Connection,
    player: &Player,
    id: &str,
    solved: usize,
) -> Result<()> {
    let upsert = "INSERT INTO lessons (player, lesson, solved) VALUES (?, ?, ?)
                  ON CONFLICT (player, lesson) DO UPDATE SET solved = max(solved, excluded.solved)";
    rows::execute(connection, upsert, params![player, id, solved as i64]).map(drop)
}

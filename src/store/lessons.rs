//! How far a player has got in each lesson that they have begun.

use rusqlite::{Connection, Result, Row, params};

use super::encoding::millis;
use super::rows;
use crate::career::Player;
use crate::learn::LessonProgress;

/// Each lesson's id, with the player's progress in it.
pub(super) fn of(
    connection: &Connection,
    player: &Player,
) -> Result<Vec<(String, LessonProgress)>> {
    let read = |row: &Row| {
        let solved = rows::get::<u32>(row, 1)? as usize;
        Some((rows::text(row, 0), LessonProgress { solved, pace: rows::time(row, 2) }))
    };
    let query = "SELECT lesson, solved, pace_ms FROM lessons WHERE player = ?";
    rows::all(connection, query, [player], read)
}

/// Joins the progress to what is stored.
pub(super) fn save(
    connection: &Connection,
    player: &Player,
    id: &str,
    progress: LessonProgress,
) -> Result<()> {
    let known = of(connection, player)?.into_iter().find(|(known, _)| known == id);
    let LessonProgress { solved, pace } = known.map_or(progress, |(_, known)| known.join(progress));
    let upsert = "INSERT INTO lessons (player, lesson, solved, pace_ms) VALUES (?1, ?2, ?3, ?4)
                  ON CONFLICT (player, lesson) DO UPDATE SET solved = ?3, pace_ms = ?4";
    rows::execute(connection, upsert, params![player, id, solved as i64, pace.map(millis)])
        .map(drop)
}

//! The part of the seventh migration that SQL alone cannot do.

use rusqlite::{Connection, Result, Row};

use crate::career::Player;
use crate::engine::Origin;
use crate::store::rows;

/// Marks the games on seeded, loaded and retried boards as practice, so that their losses stop counting.
pub fn run(connection: &Connection, _playing: &Player) -> Result<()> {
    let is_practice = |row: &Row| {
        let origin = rows::record(row, 1).map(|record| record.origin);
        let is_known =
            matches!(origin, Some(Origin::Seeded(_) | Origin::Loaded | Origin::Retried(_)));
        Some((rows::get::<i64>(row, 0)?, is_known))
    };
    let unranked = "SELECT number, record FROM history WHERE ranked = 0 AND daily = 0";
    for (number, _) in
        rows::all(connection, unranked, [], is_practice)?.into_iter().filter(|game| game.1)
    {
        rows::execute(connection, "UPDATE history SET daily = 2 WHERE number = ?", [number])?;
    }
    connection.execute_batch(include_str!("step-7.sql"))
}

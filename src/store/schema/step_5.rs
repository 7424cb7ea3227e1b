//! The parts of the fifth migration that SQL alone cannot do.

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::career::Player;
use crate::engine::Origin;
use crate::store::{encoding, rows};

pub fn run(connection: &Connection, playing: &Player) -> Result<()> {
    hand_over_attempts(connection, playing)?;
    count_inherited_moves(connection)?;
    connection.execute_batch(include_str!("step-5.sql"))
}

/// Saper 1.0 stored daily attempts without a player, so they go to whoever played last. An
/// unfinished game has no date, so it counts as the latest game only if it is the current player's.
fn hand_over_attempts(connection: &Connection, playing: &Player) -> Result<()> {
    let find = |query| connection.query_row(query, [], |row| Ok(rows::player(row, 0))).optional();
    let finished = find("SELECT player FROM history ORDER BY number DESC LIMIT 1")?;
    let saved = find("SELECT player FROM unfinished ORDER BY save_order DESC LIMIT 1")?;
    let last = if saved.as_ref() == Some(playing) { saved } else { finished.or(saved) };
    for statement in [
        "INSERT OR IGNORE INTO players (name) SELECT ?1 FROM daily WHERE player IS NULL",
        "DELETE FROM daily WHERE player IS NULL AND won IS NULL
         AND day IN (SELECT day FROM daily WHERE player = ?1)",
        "UPDATE OR REPLACE daily SET player = ?1 WHERE player IS NULL",
    ] {
        connection.execute(statement, [last.as_ref().unwrap_or(playing)])?;
    }
    Ok(())
}

/// A retried game of Saper 1.0 may have been taken up from a review at any move but the last. Saper
/// 1.1 left inherited moves out of a game's mistakes, so games that have any are assessed again.
fn count_inherited_moves(connection: &Connection) -> Result<()> {
    let mut unranked = connection.prepare("SELECT id, record FROM history WHERE ranked = 0")?;
    let mut found = unranked.query([])?;
    while let Some(row) = found.next()? {
        let Some(mut record) = rows::record(row, 1) else { continue };
        let is_version_1 = row.get_ref(1)?.as_blob().is_ok_and(|bytes| bytes.starts_with(&[1]));
        if is_version_1 && matches!(record.origin, Origin::Retried(_)) {
            record.inherited = record.moves.len().saturating_sub(1);
        }
        if record.inherited > 0 {
            let update = "UPDATE history SET record = ?, assessed = 0 WHERE id = ?";
            connection.execute(update, params![encoding::encode(&record), row.get_ref(0)?])?;
        }
    }
    Ok(())
}

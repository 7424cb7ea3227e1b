//! The figures and drills that are computed after a game has finished, and stored with it.

use rusqlite::{Connection, Result, Row, params};

use super::{drills, rows};
use crate::career::GameId;
use crate::statistics::{Assessment, GameEnding, Unassessed};

pub(super) fn unassessed(connection: &Connection, limit: usize) -> Result<Vec<Unassessed>> {
    let query = "SELECT id, CAST(elapsed_ms AS INTEGER), record FROM history
                 WHERE assessed = (SELECT min(assessed) FROM history WHERE assessed < ?)
                 ORDER BY number DESC";
    let read = |row: &Row| {
        let ending = GameEnding { id: GameId(rows::get(row, 0)?), elapsed_ms: rows::get(row, 1)? };
        Some(Unassessed { ending, record: rows::record(row, 2) })
    };
    rows::first(limit, connection, query, [Assessment::VERSION], read)
}

pub(super) fn save(connection: &Connection, assessments: &[Assessment]) -> Result<()> {
    let update = "UPDATE history SET
                 bbbv_cleared = coalesce(?, bbbv_cleared), clicks = coalesce(?, clicks),
                 no_flag = coalesce(?, no_flag), mistakes = ?, lost_by_mistake = ?, assessed = ?
             WHERE id = ? AND CAST(elapsed_ms AS INTEGER) = ?";
    for Assessment { ending, figures, drill_causes } in assessments {
        let (counts, judgement) = figures.unzip();
        let values = params![
            counts.map(|counts| counts.bbbv_cleared),
            counts.map(|counts| counts.clicks),
            counts.map(|counts| counts.no_flag),
            judgement.map(|judgement| judgement.mistakes),
            judgement.and_then(|judgement| judgement.lost_by_mistake),
            Assessment::VERSION,
            ending.id.0,
            ending.elapsed_ms,
        ];
        if rows::execute(connection, update, values)? > 0 && figures.is_some() {
            drills::replace(connection, ending.id, drill_causes)?;
        }
    }
    Ok(())
}

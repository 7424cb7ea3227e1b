//! What is worked out of a finished game afterwards, and kept beside it: its figures and its drills.

use rusqlite::types::Value;
use rusqlite::{Row, params};

use super::{Effort, GameId, Judgement, Slip, Store, StoreError, drills, encoding, rows};
use crate::engine::{Origin, Record};

/// Raise it when an assessment comes out differently, and every game is assessed again.
pub(super) const VERSION: i64 = 2;

/// One end of a game. A game that was given up may end anew while it is being assessed.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub(super) id: GameId,
    pub(super) clock: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unassessed {
    pub ending: Ending,
    /// `None` if it cannot be read.
    pub record: Option<Record>,
    /// The index from which the moves are surely the player's own.
    pub first_own: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    pub ending: Ending,
    /// `None` if the record cannot be read.
    pub figures: Option<(Effort, Judgement)>,
    /// By the indices of their moves.
    pub slips: Vec<(usize, Slip)>,
}

impl Store {
    /// Some games that have yet to be assessed: those never assessed first, and of them the latest.
    pub fn unassessed(&mut self, limit: usize) -> Result<Vec<Unassessed>, StoreError> {
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(
                "SELECT id, elapsed_ms, record FROM history
                 WHERE assessed = (SELECT min(assessed) FROM history WHERE assessed < ?)
                 ORDER BY number DESC",
            )?;
            let games = rows::readable(statement.query([VERSION])?, read);
            Ok(games.take(limit).collect::<Result<_, _>>()?)
        })
    }

    pub fn note_assessments(&mut self, assessments: &[Assessment]) -> Result<(), StoreError> {
        self.database.write(|connection| {
            let mut statement = connection.prepare_cached(
                "UPDATE history SET
                     bbbv_cleared = coalesce(?, bbbv_cleared), clicks = coalesce(?, clicks),
                     no_flag = coalesce(?, no_flag), mistakes = ?, lost_by_mistake = ?, assessed = ?
                 WHERE id = ? AND elapsed_ms IS ?",
            )?;
            for Assessment { ending, figures, slips } in assessments {
                for &(index, slip) in slips {
                    drills::add(connection, ending, index, slip)?;
                }
                let (effort, judgement) = figures.unzip();
                statement.execute(params![
                    effort.map(|effort| effort.bbbv_cleared),
                    effort.map(|effort| effort.clicks),
                    effort.map(|effort| effort.no_flag),
                    judgement.map(|judgement| judgement.mistakes),
                    judgement.and_then(|judgement| judgement.lost_by_mistake),
                    VERSION,
                    ending.id.0,
                    ending.clock,
                ])?;
            }
            Ok(())
        })
    }
}

fn read(row: &Row) -> Option<Unassessed> {
    let ending = Ending { id: GameId(rows::get(row, 0)?), clock: rows::get(row, 1)? };
    let record = rows::record(row, 2);
    let bytes = row.get_ref(2).ok()?.as_blob().unwrap_or_default();
    let first_own = record.as_ref().map_or(0, |record| match record.origin {
        // It may have been taken up from a review at any move but the last.
        Origin::Retried(_) if !encoding::counts_inherited_moves(bytes) => {
            record.moves.len().saturating_sub(1)
        }
        _ => record.inherited,
    });
    Some(Unassessed { ending, record, first_own })
}

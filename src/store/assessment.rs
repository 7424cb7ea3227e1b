//! The figures of a finished game that are worked out afterwards, and kept beside it.

use rusqlite::types::Value;
use rusqlite::{Row, params};

use super::{Effort, GameId, Judgement, Store, StoreError, rows};
use crate::engine::Record;

/// Raise it when an assessment comes out differently, and every game is assessed again.
pub(super) const VERSION: i64 = 1;

/// One end of a game. A game that was given up may end anew while it is being assessed.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    id: GameId,
    clock: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    pub ending: Ending,
    /// `None` if the record cannot be read.
    pub figures: Option<(Effort, Judgement)>,
}

impl Store {
    /// Some games that have yet to be assessed, latest first, each with its record if that can be read.
    pub fn unassessed(
        &mut self,
        limit: usize,
    ) -> Result<Vec<(Ending, Option<Record>)>, StoreError> {
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(
                "SELECT id, elapsed_ms, record FROM history WHERE assessed < ?
                 ORDER BY assessed DESC, number DESC",
            )?;
            let read = |row: &Row| {
                let ending = Ending { id: GameId(rows::get(row, 0)?), clock: rows::get(row, 1)? };
                Some((ending, rows::record(row, 2)))
            };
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
            for Assessment { ending, figures } in assessments {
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

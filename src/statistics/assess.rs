//! Works out the figures that a finished game lacks, a bounded piece at a time.

use crate::engine::{Game, Record};
use crate::review::{self, Verdict};
use crate::solver::Cancel;
use crate::store::{Assessment, Effort, Ending, Judgement};

/// The most games to read for one piece.
pub const BATCH: usize = 250;
/// A piece ends once its boards have had this many cells, which is that many games of Expert.
const CELLS: usize = BATCH * 480;

/// Assesses the first of the games, as many as make one piece of work.
pub fn assess(games: Vec<(Ending, Option<Record>)>) -> Vec<Assessment> {
    let (mut assessments, mut cells) = (Vec::new(), 0);
    for (ending, record) in games {
        cells += record.as_ref().map_or(0, |record| record.params.grid().area());
        let figures = record.and_then(figures);
        if figures.is_none() {
            tracing::warn!(?ending, "a finished game cannot be read, so it has no figures");
        }
        assessments.push(Assessment { ending, figures });
        if cells >= CELLS {
            break;
        }
    }
    assessments
}

fn figures(record: Record) -> Option<(Effort, Judgement)> {
    let review = review::review(&record, &Cancel::default())?;
    let mistakes = review.mistakes_from(record.inherited) as u32;
    let fatal = review.steps.last().filter(|step| step.fatal && step.verdict != Verdict::Unknown);
    let metrics = Game::new(record).ok()?.metrics();
    Some((
        Effort {
            bbbv_cleared: metrics.bbbv_cleared as u32,
            clicks: metrics.clicks() as u32,
            no_flag: metrics.no_flag,
        },
        Judgement { mistakes, lost_by_mistake: fatal.map(|step| step.is_mistake()) },
    ))
}

//! Works out the figures and drills that a finished game lacks, a bounded piece at a time.

use crate::engine::Game;
use crate::learn;
use crate::review::{self, Review, Verdict};
use crate::solver::Cancel;
use crate::store::{Assessment, Effort, Judgement, Unassessed};

/// The most games to read for one piece.
pub const BATCH: usize = 250;
/// A piece ends once its boards have had this many cells, which is that many games of Expert.
const CELLS: usize = BATCH * 480;

/// Assesses the first of the games, as many as make one piece of work.
pub fn assess(games: Vec<Unassessed>) -> Vec<Assessment> {
    let (mut assessments, mut cells) = (Vec::new(), 0);
    for Unassessed { ending, record, first_own } in games {
        cells += record.as_ref().map_or(0, |record| record.params.grid().area());
        let reviewed = record.and_then(|record| {
            Some((review::review(&record, &Cancel::default())?, Game::new(record).ok()?))
        });
        assessments.push(match reviewed {
            Some((review, game)) => Assessment {
                ending,
                figures: Some(figures(&game, &review)),
                slips: learn::slips(game.record(), &review, first_own),
            },
            None => {
                tracing::warn!(?ending, "a finished game cannot be read, so it has no figures");
                Assessment { ending, figures: None, slips: Vec::new() }
            }
        });
        if cells >= CELLS {
            break;
        }
    }
    assessments
}

fn figures(game: &Game, review: &Review) -> (Effort, Judgement) {
    let mistakes = review.mistakes_from(game.record().inherited) as u32;
    let fatal = review.steps.last().filter(|step| step.fatal && step.verdict != Verdict::Unknown);
    let metrics = game.metrics();
    (
        Effort {
            bbbv_cleared: metrics.bbbv_cleared as u32,
            clicks: metrics.clicks() as u32,
            no_flag: metrics.no_flag,
        },
        Judgement { mistakes, lost_by_mistake: fatal.map(|step| step.is_mistake()) },
    )
}

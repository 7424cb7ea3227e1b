//! Computes the figures and drills that finished games lack, one limited batch at a time.

use std::panic::{self, AssertUnwindSafe};

use crate::career::{ClickCounts, GameId, Judgement};
use crate::engine::{Game, Record};
use crate::learn::{self, DrillCause};
use crate::review::{self, Verdict};
use crate::solver::Cancel;

/// The most games to read for one batch.
pub const BATCH: usize = 250;
/// A batch ends once its boards total this many cells, which is `BATCH` Expert boards.
const CELL_BUDGET: usize = BATCH * 480;

/// Identifies one ending of a game. A given-up game may be resumed and end again while it is being
/// assessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameEnding {
    pub id: GameId,
    pub elapsed_ms: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unassessed {
    pub ending: GameEnding,
    /// `None` if it cannot be read.
    pub record: Option<Record>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    pub ending: GameEnding,
    /// `None` if the record cannot be read or reviewed.
    pub figures: Option<(ClickCounts, Judgement)>,
    /// The moves that become drills, by index.
    pub drill_causes: Vec<(usize, DrillCause)>,
}

impl Assessment {
    /// Raise this when assessing gives different results. Every game is then assessed again.
    pub const VERSION: i64 = 3;

    fn of(ending: GameEnding, record: Record) -> Option<Self> {
        let review = review::review(&record, &Cancel::default())?;
        let game = Game::new(record).ok()?;
        let fatal =
            review.steps.last().filter(|step| step.fatal && step.verdict != Verdict::Unknown);
        let judgement = Judgement {
            mistakes: review.mistakes() as u32,
            lost_by_mistake: fatal.map(|step| step.is_mistake()),
        };
        let figures = Some((game.metrics().into(), judgement));
        Some(Self { ending, figures, drill_causes: learn::drill_causes(game.record(), &review) })
    }
}

/// Assesses games from the start of the list, until the batch's limit on cells is reached.
pub fn assess(games: Vec<Unassessed>) -> Vec<Assessment> {
    assess_by(games, Assessment::of)
}

fn assess_by(
    games: Vec<Unassessed>,
    assess_one: impl Fn(GameEnding, Record) -> Option<Assessment>,
) -> Vec<Assessment> {
    let (mut assessments, mut cells) = (Vec::new(), 0);
    for Unassessed { ending, record } in games {
        cells += record.as_ref().map_or(0, |record| record.params.grid().area());
        // A game that makes the review panic would otherwise head every batch, for ever.
        let assessed = panic::catch_unwind(AssertUnwindSafe(|| assess_one(ending, record?)));
        assessments.push(assessed.ok().flatten().unwrap_or_else(|| {
            tracing::warn!(?ending, "a finished game cannot be reviewed, so it has no figures");
            Assessment { ending, figures: None, drill_causes: Vec::new() }
        }));
        if cells >= CELL_BUDGET {
            break;
        }
    }
    assessments
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Mode, Params};

    #[test]
    fn a_panic_in_one_games_review_costs_only_that_game_its_figures() {
        let game = |id| Unassessed {
            ending: GameEnding { id: GameId(id), elapsed_ms: 0 },
            record: Some(Record::new(Params::default(), Mode::Classic)),
        };
        let assessments = assess_by([1, 2, 3].map(game).into(), |ending, record| {
            assert_ne!(ending.id, GameId(2), "a fault in the review");
            Assessment::of(ending, record)
        });
        let results = assessments.iter().map(|game| (game.ending.id.0, game.figures.is_some()));
        assert!(results.eq([(1, true), (2, false), (3, true)]));
    }
}

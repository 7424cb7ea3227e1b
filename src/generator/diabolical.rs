//! Climbs from no-guess layouts until a climb ends on a Diabolical one.

use rand_chacha::ChaCha8Rng;

use super::climb::Climb;
use super::row_bits::RowBits;
use super::work_budget::{self, Progress, WorkBudget};
use super::{GenerateError, no_guess, sample};
use crate::engine::{Cell, Grade, Layout, Params};
use crate::solver::{self, Cancel, SolveError, if_affordable};

/// The search may take this many times the work of an ungraded one.
const LIMIT_FACTOR: u64 = 2;
/// A search that gets nowhere is given up after one part in this many of its limit.
const HOPELESS_PARTS: u64 = 24;
/// A climb is left after this much work without a gain, for each cell of the board.
const PATIENCE_PER_CELL: u64 = 6_000;
/// Drawing again after each failure would favour the layouts that are easy to climb from.
const CLIMBS_PER_DRAW: usize = 8;
/// The work charged for checking a layout, for each of its hard points and cells.
const CHECKING_WORK: u64 = 200;

fn hard_points_needed(params: Params) -> usize {
    params.mines().div_ceil(10).max(2)
}

pub(super) fn diabolical<R: RowBits>(
    params: Params,
    start: Cell,
    rng: &mut ChaCha8Rng,
    cancel: &Cancel,
    progress: &Progress,
) -> Result<Layout, GenerateError> {
    let mut search = Search { params, spent: 0, highest: 0, cancel, progress };
    let (mut instead, cancelled) = (Grade::Easy, |_| GenerateError::Cancelled);
    loop {
        let draw_budget = &mut WorkBudget::new(params, cancel, progress);
        let drawn = no_guess(params, start, sample::work_limit(params), rng, draw_budget)?;
        search.spent += draw_budget.spent;
        for _ in 0..CLIMBS_PER_DRAW {
            let mut climb = Climb::<R>::new(&drawn, start, hard_points_needed(params));
            let has_arrived = search.follow(&mut climb, rng)?;
            let layout = climb.layout();
            if has_arrived && search.accepts(&layout, start).map_err(cancelled)? {
                return Ok(layout);
            }
            instead = instead.max(solver::grade(&layout, start, cancel).map_err(cancelled)?);
            if search.is_spent() {
                return Err(GenerateError::NoSuchGrade { wanted: Grade::Diabolical, instead });
            }
            // No move may be kept at all, as when the layout ends in a count of the mines.
            if layout == drawn {
                break;
            }
        }
    }
}

struct Search<'a> {
    params: Params,
    spent: u64,
    /// The greatest height of any climb.
    highest: usize,
    cancel: &'a Cancel,
    progress: &'a Progress,
}

impl Search<'_> {
    /// Steps on while the climb gains, and tells whether it reached its goal.
    fn follow(
        &mut self,
        climb: &mut Climb<impl RowBits>,
        rng: &mut ChaCha8Rng,
    ) -> Result<bool, GenerateError> {
        let needed = hard_points_needed(self.params);
        let patience = PATIENCE_PER_CELL * self.params.grid().area() as u64;
        let mut last_gain = self.spent;
        while climb.height() < needed && self.spent - last_gain < patience && !self.is_spent() {
            if self.cancel.is_cancelled() {
                return Err(GenerateError::Cancelled);
            }
            let before = climb.height();
            self.spent += climb.step(rng);
            if climb.height() > before {
                (last_gain, self.highest) = (self.spent, self.highest.max(climb.height()));
            }
            // The last part is for checking the layout.
            self.progress.advance_to(self.highest as u64, needed as u64 + 1);
            self.progress.advance_to(self.spent, self.limit());
        }
        Ok(climb.height() == needed)
    }

    fn accepts(&mut self, layout: &Layout, start: Cell) -> Result<bool, SolveError> {
        let size = hard_points_needed(self.params) * self.params.grid().area();
        self.spent += CHECKING_WORK * size as u64;
        Ok(if_affordable(is_diabolical(layout, start, self.cancel))? == Some(true))
    }

    fn limit(&self) -> u64 {
        LIMIT_FACTOR * work_budget::limit(self.params)
    }

    /// A search earns most of its work by coming near its goal, so that a hopeless one ends early.
    fn is_spent(&self) -> bool {
        let (highest, needed) = (self.highest as u64, hard_points_needed(self.params) as u64);
        let (limit, given) = (self.limit(), self.limit() / HOPELESS_PARTS);
        self.spent >= given + (limit - given) * highest.pow(2) / needed.pow(2)
    }
}

/// Whether a no-guess layout has enough hard points, each with a proof that Hint can show.
fn is_diabolical(layout: &Layout, start: Cell, cancel: &Cancel) -> Result<bool, SolveError> {
    let points = solver::hard_points(layout, start, cancel)?;
    if points.len() < hard_points_needed(layout.params()) {
        return Ok(false);
    }
    for point in points {
        if !point.has_proof(cancel)? {
            return Ok(false);
        }
    }
    Ok(true)
}

//! Draws no-guess layouts until one has the wanted grade. Rejecting the others adds no bias.

use rand_chacha::ChaCha8Rng;

use super::work_budget::{self, Progress, WorkBudget};
use super::{GenerateError, no_guess, sample};
use crate::engine::{Cell, Grade, Layout, Params};
use crate::solver::{Budget, Cancel, grade_within};

/// The work after which a grade is given up: enough for thousands of boards of any preset.
const LIMIT: u64 = 40_000_000;
/// The work charged for each step of the solver's budget that grading uses.
const GRADING_WORK: u64 = 6;
/// The work charged for setting up a draw, which on a tiny board is most of the draw's cost.
const DRAW_WORK: u64 = 200;

pub(super) fn graded(
    params: Params,
    wanted: Grade,
    start: Cell,
    rng: &mut ChaCha8Rng,
    cancel: &Cancel,
    progress: &Progress,
) -> Result<Layout, GenerateError> {
    let mut total_budget =
        WorkBudget::within(LIMIT.min(work_budget::limit(params)), cancel, progress);
    let mut nearest = None;
    loop {
        // Each draw gets the full budget of an ungraded search. Only the first draw reports its own
        // progress, because it may be the only one.
        let hidden_progress = Progress::default();
        let draw_budget = &mut WorkBudget::new(
            params,
            cancel,
            if nearest.is_none() { progress } else { &hidden_progress },
        );
        let layout = no_guess(params, start, sample::work_limit(params), rng, draw_budget)?;
        let mut grading_budget = Budget::new(usize::MAX, cancel);
        let grade = grade_within(&layout, start, &mut grading_budget)
            .map_err(|_| GenerateError::Cancelled)?;
        if grade == wanted {
            return Ok(layout);
        }
        let distance = |grade: Grade| ((grade as u8).abs_diff(wanted as u8), grade);
        let instead =
            nearest.filter(|&nearest| distance(nearest) < distance(grade)).unwrap_or(grade);
        nearest = Some(instead);
        let grading_steps = (usize::MAX - grading_budget.left()) as u64;
        match total_budget.spend(DRAW_WORK + draw_budget.spent + GRADING_WORK * grading_steps) {
            Err(GenerateError::NotFound) => {
                return Err(GenerateError::NoSuchGrade { wanted, instead });
            }
            spent => spent?,
        }
    }
}

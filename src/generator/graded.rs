//! Draws no-guess layouts until one has the grade, which adds no bias to the generator's.

use rand_chacha::ChaCha8Rng;

use super::effort::{self, Progress, WorkBudget};
use super::{GenerateError, no_guess, sample};
use crate::engine::{Cell, Grade, Layout, Params};
use crate::solver::{Budget, Cancel, grade_within};

/// The work after which a grade is given up: enough for thousands of boards of any preset.
const LIMIT: u64 = 40_000_000;
/// What a step of grading is charged.
const GRADING_WORK: u64 = 6;
/// What setting a draw up is charged, which on a tiny board is most of its cost.
const DRAW_WORK: u64 = 200;

pub(super) fn graded(
    params: Params,
    wanted: Grade,
    start: Cell,
    rng: &mut ChaCha8Rng,
    cancel: &Cancel,
    progress: &Progress,
) -> Result<Layout, GenerateError> {
    let mut effort = WorkBudget::within(LIMIT.min(effort::limit(params)), cancel, progress);
    let mut nearest = None;
    loop {
        // Each draw has the whole allowance, as if it were the only one. The first may be the only
        // one, so it shows its progress.
        let unseen = Progress::default();
        let draw = &mut WorkBudget::new(
            params,
            cancel,
            if nearest.is_none() { progress } else { &unseen },
        );
        let layout = no_guess(params, start, sample::allowance(params), rng, draw)?;
        let mut budget = Budget::new(usize::MAX, cancel);
        let grade =
            grade_within(&layout, start, &mut budget).map_err(|_| GenerateError::Cancelled)?;
        if grade == wanted {
            return Ok(layout);
        }
        let distance = |grade: Grade| ((grade as u8).abs_diff(wanted as u8), grade);
        let instead =
            nearest.filter(|&nearest| distance(nearest) < distance(grade)).unwrap_or(grade);
        nearest = Some(instead);
        let grading = (usize::MAX - budget.left()) as u64;
        match effort.spend(DRAW_WORK + draw.spent + GRADING_WORK * grading) {
            Err(GenerateError::NotFound) => {
                return Err(GenerateError::NoSuchGrade { wanted, instead });
            }
            spent => spent?,
        }
    }
}

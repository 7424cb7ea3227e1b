//! Lays the mines: at random, so that logic alone clears the board, or for the day's board.
//!
//! A no-guess layout is drawn by `sample` where enough random layouts qualify, and is made by
//! `repair` elsewhere. Both ask `judge`, which plays a layout out on bitboards. `graded` draws
//! such layouts until one has the grade that was chosen.

mod daily;
mod effort;
mod field;
mod graded;
mod judge;
mod plane;
mod probe;
mod repair;
mod sample;
mod twins;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::engine::{Cell, Grade, Layout, Mode, Params};
use crate::solver::Cancel;
pub use daily::{daily, daily_params};
pub use effort::Progress;
use effort::WorkBudget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("no board that logic alone clears was found")]
    NotFound,
    /// The start has more neighbours than the board has safe cells for. A corner has not.
    #[error("no board that logic alone clears starts at that cell")]
    NeedsCorner,
    /// Even one mine is too many.
    #[error("the board is too small for logic alone to clear it")]
    TooSmall,
    /// `instead` is the nearest grade that a board had.
    #[error("no board of that grade was found")]
    NoSuchGrade { wanted: Grade, instead: Grade },
    #[error("the search for a board was cancelled")]
    Cancelled,
}

/// A layout that keeps the mode's promise to a first click on `start`, which must be on the board.
///
/// The same arguments give the same result on any machine. Only [`Mode::NoGuess`] can fail or take
/// a noticeable time.
pub fn generate(
    params: Params,
    mode: Mode,
    start: Cell,
    seed: u64,
    cancel: &Cancel,
    progress: &Progress,
) -> Result<Layout, GenerateError> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    match mode {
        Mode::Classic => Ok(Layout::random(params, start, rng)),
        Mode::Opening => Ok(Layout::random_with_opening(params, start, rng)),
        Mode::NoGuess(Some(grade)) => graded::graded(params, grade, start, rng, cancel, progress),
        Mode::NoGuess(None) => {
            let effort = &mut WorkBudget::new(params, cancel, progress);
            no_guess(params, start, sample::allowance(params), rng, effort)
        }
    }
}

/// A no-guess layout made as those too dense to sample are, so that the bias can be measured.
pub fn generate_by_repair(params: Params, start: Cell, seed: u64) -> Result<Layout, GenerateError> {
    let (cancel, progress) = (Cancel::default(), Progress::default());
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    no_guess(params, start, 0, rng, &mut WorkBudget::new(params, &cancel, &progress))
}

/// Samples for `sampling_work` units of the budget, then repairs.
fn no_guess(
    params: Params,
    start: Cell,
    sampling_work: u64,
    rng: &mut ChaCha8Rng,
    effort: &mut WorkBudget,
) -> Result<Layout, GenerateError> {
    let grid = params.grid();
    match grid.area() - params.mines() - 1 {
        0 => return Ok(Layout::random(params, start, rng)),
        // Nothing tells the start's few safe neighbours from its mined ones.
        safe if safe < grid.neighbours(start).count() => {
            return Err(if safe >= grid.neighbours(0).count() {
                GenerateError::NeedsCorner
            } else if params.mines() == 1 {
                GenerateError::TooSmall
            } else {
                GenerateError::NotFound
            });
        }
        _ => {}
    }
    let mut dealer = sample::Dealer::new(params, start);
    let mut judge = judge::Judge::new(params, start);
    if !sample::sample(&mut dealer, &mut judge, sampling_work, rng, effort)? {
        dealer.deal(&mut judge.field, rng);
        repair::repair(&mut judge, &dealer, rng, effort)?;
    }
    Ok(judge.field.layout())
}

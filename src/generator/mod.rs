//! Lays the mines: at random, so that logic alone clears the board, or for the day's board.
//!
//! A no-guess layout is drawn by `sample` where enough random layouts qualify, and is made by
//! `repair` elsewhere. Both ask `judge`, which plays a layout out on bitboards. `graded` draws
//! such layouts until one has the grade that was chosen. `diabolical` has `climb` change one until
//! it is hard enough, by the measure of `stalls`.

mod bitboard;
mod climb;
mod coin_flips;
mod daily;
mod diabolical;
mod field;
mod graded;
mod judge;
mod pairs;
mod probe;
mod probe_cache;
mod repair;
mod row_bits;
mod sample;
mod stalls;
mod work_budget;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::engine::{Cell, Grade, Layout, Mode, Params};
use crate::solver::Cancel;
pub use daily::{daily, daily_params};
use diabolical::diabolical;
use row_bits::RowBits;
pub use work_budget::Progress;
use work_budget::WorkBudget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("no board that logic alone clears was found")]
    NotFound,
    /// The board has too few safe cells to surround this start, but enough to surround a corner.
    #[error("no board that logic alone clears starts at that cell")]
    NeedsCorner,
    /// Even one mine is too many.
    #[error("the board is too small for logic alone to clear it")]
    TooSmall,
    /// `instead` is the grade closest to `wanted` among the boards that were drawn.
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
        Mode::Opening | Mode::Fair => Ok(Layout::random_with_opening(params, start, rng)),
        Mode::NoGuess(Some(Grade::Diabolical)) => {
            if bitboard::fits::<u64>(params.grid()) {
                diabolical::<u64>(params, start, rng, cancel, progress)
            } else {
                diabolical::<u128>(params, start, rng, cancel, progress)
            }
        }
        Mode::NoGuess(Some(grade)) => graded::graded(params, grade, start, rng, cancel, progress),
        Mode::NoGuess(None) => {
            let budget = &mut WorkBudget::new(params, cancel, progress);
            no_guess(params, start, sample::work_limit(params), rng, budget)
        }
    }
}

/// Makes a no-guess layout by repair alone, as on dense boards, so that its bias can be measured.
pub fn generate_by_repair(params: Params, start: Cell, seed: u64) -> Result<Layout, GenerateError> {
    let (cancel, progress) = (Cancel::default(), Progress::default());
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    no_guess(params, start, 0, rng, &mut WorkBudget::new(params, &cancel, &progress))
}

fn no_guess(
    params: Params,
    start: Cell,
    sampling_work: u64,
    rng: &mut ChaCha8Rng,
    budget: &mut WorkBudget,
) -> Result<Layout, GenerateError> {
    let grid = params.grid();
    match grid.area() - params.mines() - 1 {
        0 => return Ok(Layout::random(params, start, rng)),
        // Some of the start's neighbours must be mines, and no number can show which.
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
    if bitboard::fits::<u64>(grid) {
        sample_or_repair::<u64>(params, start, sampling_work, rng, budget)
    } else {
        sample_or_repair::<u128>(params, start, sampling_work, rng, budget)
    }
}

/// Samples for `sampling_work` units of the budget, then repairs.
fn sample_or_repair<R: RowBits>(
    params: Params,
    start: Cell,
    sampling_work: u64,
    rng: &mut ChaCha8Rng,
    budget: &mut WorkBudget,
) -> Result<Layout, GenerateError> {
    let mut placer = sample::MinePlacer::<R>::new(params, start);
    let mut judge = judge::Judge::new(params, start);
    if !sample::sample(&mut placer, &mut judge, sampling_work, rng, budget)? {
        placer.place_mines(&mut judge.field, rng);
        repair::repair(&mut judge, &placer, rng, budget)?;
    }
    Ok(judge.field.layout())
}

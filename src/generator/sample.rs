//! Rejection sampling: draws layouts until one needs no guess. Every no-guess layout is equally
//! likely.

use rand::Rng;
use rand::seq::SliceRandom;

use super::GenerateError;
use super::bitboard::{Address, Bitboard};
use super::field::Field;
use super::judge::Judge;
use super::row_bits::RowBits;
use super::work_budget::{self, WorkBudget};
use crate::engine::{Cell, Grid, Params};

/// Places mines at random, leaving the start and its neighbours free.
pub(super) struct MinePlacer<R> {
    /// The cells that may hold a mine, in no order.
    pub addresses: Vec<Address>,
    /// The start and its neighbours.
    pub start_area: Bitboard<R>,
}

impl<R: RowBits> MinePlacer<R> {
    pub fn new(params: Params, start: Cell) -> Self {
        let grid = params.grid();
        let mut start_area = Bitboard::EMPTY;
        for cell in grid.neighbours(start).chain([start]) {
            start_area.insert(Address::of(grid, cell));
        }
        let addresses = grid.cells().map(|cell| Address::of(grid, cell));
        Self {
            addresses: addresses.filter(|&address| !start_area.has(address)).collect(),
            start_area,
        }
    }

    pub fn place_mines(&mut self, field: &mut Field<R>, rng: &mut impl Rng) {
        field.mines.clear(field.rows());
        let (mines, _) = self.addresses.partial_shuffle(rng, field.params.mines());
        for &address in &*mines {
            field.mines.insert(address);
        }
        field.work += (field.rows().len() + mines.len() / 2) as u64;
    }
}

/// The work to spend on sampling before turning to repair.
pub(super) fn work_limit(params: Params) -> u64 {
    const BRIEF_TRY: u64 = 100_000;
    let full = work_budget::limit(params) / 2;
    if params.mines() <= most_mines(params.grid()) { full } else { full.min(BRIEF_TRY) }
}

/// The most mines with which sampling takes some tens of milliseconds, fitted to measurements.
fn most_mines(grid: Grid) -> usize {
    let (short, long) = (grid.width().min(grid.height()), grid.width().max(grid.height()));
    if short == 2 {
        // Any mine without another across from it is a coin flip.
        return 0;
    }
    // 0.19 × area + 1.8 × √area, and less for a narrow board, as coin flips are common along edges.
    let compact = (19 * grid.area() + (180 * 180 * grid.area()).isqrt()) / 100;
    compact - long.saturating_sub(2 * short) * 2 / 5
}

/// Returns whether a layout was found within `work_limit`. That layout is left in `judge.field`.
pub(super) fn sample<R: RowBits>(
    placer: &mut MinePlacer<R>,
    judge: &mut Judge<R>,
    work_limit: u64,
    rng: &mut impl Rng,
    budget: &mut WorkBudget,
) -> Result<bool, GenerateError> {
    while budget.spent < work_limit {
        placer.place_mines(&mut judge.field, rng);
        let accepted = judge.accepts(budget.cancel);
        budget.spend(judge.take_work())?;
        if accepted {
            return Ok(true);
        }
    }
    Ok(false)
}

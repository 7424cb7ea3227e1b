//! Rejection sampling: deals layouts until one needs no guess, so each such is equally likely.

use rand::Rng;
use rand::seq::SliceRandom;

use super::GenerateError;
use super::effort::{self, WorkBudget};
use super::field::Field;
use super::judge::Judge;
use super::plane::{Address, Plane};
use crate::engine::{Cell, Grid, Params};

/// Deals random layouts that leave the start and its neighbours free.
pub(super) struct Dealer {
    /// The cells that may hold a mine, in no order.
    pub addresses: Vec<Address>,
    /// The other cells.
    pub opening: Plane,
}

impl Dealer {
    pub fn new(params: Params, start: Cell) -> Self {
        let grid = params.grid();
        let mut opening = Plane::EMPTY;
        for cell in grid.neighbours(start).chain([start]) {
            opening.insert(Address::of(grid, cell));
        }
        let addresses = grid.cells().map(|cell| Address::of(grid, cell));
        Self { addresses: addresses.filter(|&address| !opening.has(address)).collect(), opening }
    }

    pub fn deal(&mut self, field: &mut Field, rng: &mut impl Rng) {
        field.mines.clear(field.rows());
        let (mines, _) = self.addresses.partial_shuffle(rng, field.params.mines());
        for &address in &*mines {
            field.mines.insert(address);
        }
        field.work += (field.rows().len() + mines.len() / 2) as u64;
    }
}

/// The work to spend on sampling before turning to repair.
pub(super) fn allowance(params: Params) -> u64 {
    const BRIEF_TRY: u64 = 100_000;
    let ample = effort::limit(params) / 2;
    if params.mines() <= most_mines(params.grid()) { ample } else { ample.min(BRIEF_TRY) }
}

/// The most mines with which sampling takes some tens of milliseconds, fitted to measurements.
fn most_mines(grid: Grid) -> usize {
    let (short, long) = (grid.width().min(grid.height()), grid.width().max(grid.height()));
    if short == 2 {
        // Any mine without another across from it is a coin flip.
        return 0;
    }
    // 0.19 × area + 1.8 × √area, less for a strip, whose long edges breed coin flips.
    let compact = (19 * grid.area() + (180 * 180 * grid.area()).isqrt()) / 100;
    compact - long.saturating_sub(2 * short) * 2 / 5
}

/// Tells whether a layout was found, which is then the judge's, within the allowance of work.
pub(super) fn sample(
    dealer: &mut Dealer,
    judge: &mut Judge,
    allowance: u64,
    rng: &mut impl Rng,
    effort: &mut WorkBudget,
) -> Result<bool, GenerateError> {
    while effort.spent < allowance {
        dealer.deal(&mut judge.field, rng);
        let accepted = judge.accepts(effort.cancel);
        effort.spend(judge.take_work())?;
        if accepted {
            return Ok(true);
        }
    }
    Ok(false)
}

//! Solves a part of the board exactly, or all of it.

use super::budget::{Budget, Stop};
use super::problem::Problem;
use super::{order, reduce, sweep};
use crate::engine::{Cell, CellKinds};

const STEPS_PER_CELL: usize = 10;

/// Chooses the best chords inside the region, given those outside it. Changes nothing if stopped.
pub(super) fn solve(
    kinds: &CellKinds,
    is_chorded: &mut [bool],
    is_inside: impl Fn(Cell) -> bool,
    budget: &mut Budget,
) -> Result<(), Stop> {
    budget.spend(kinds.grid.area() * STEPS_PER_CELL)?;
    let mut problem = Problem::new(kinds, is_chorded, &is_inside);
    let kept = reduce::drop_needless(&mut problem, budget)?;
    let order = order::easiest(&problem, &kept, kinds.grid);
    let chosen = sweep::best_chords(&problem, &order, budget)?;
    for candidate in &problem.candidates {
        is_chorded[candidate.cell] = false;
    }
    for index in chosen {
        is_chorded[problem.candidates[index].cell] = true;
    }
    Ok(())
}

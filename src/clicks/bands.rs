//! Improves the chords of a board that is too much to solve whole, one narrow band at a time.

use super::budget::Budget;
use super::region;
use crate::engine::{Cell, CellKinds, Grid};

/// Narrow bands come first, so that the whole board gains before the budget runs out.
const WIDTHS: [usize; 5] = [4, 6, 8, 10, 12];

type LineOf = fn(Grid, Cell) -> usize;

/// Each band is solved exactly with the rest held still, so the clicks never rise.
pub(super) fn improve(kinds: &CellKinds, is_chorded: &mut [bool], budget: &mut Budget) {
    let grid = kinds.grid;
    let axes: [(usize, LineOf); 2] = [(grid.height(), Grid::row), (grid.width(), Grid::column)];
    for width in WIDTHS {
        for (lines, line_of) in axes {
            // Bands overlap by half, so that no seam stays in one place.
            for first in (0..lines.saturating_sub(width / 2)).step_by(width / 2) {
                let is_inside = |cell| (first..first + width).contains(&line_of(grid, cell));
                // A band that is too complex keeps its chords, and the next may still gain.
                let _ = region::solve(kinds, is_chorded, is_inside, budget);
                if budget.is_over() {
                    return;
                }
            }
        }
    }
}

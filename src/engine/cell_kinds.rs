//! Classifies a layout's cells for counting clicks: openings, and numbers that no opening uncovers.

use super::{Cell, Grid, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Mine,
    /// Holds the index of the opening that the zero belongs to.
    Zero(usize),
    /// A number that an opening uncovers.
    BesideZero,
    /// A number that touches no zero, and so takes a click of its own.
    LoneNumber,
}

pub(crate) struct CellKinds {
    pub grid: Grid,
    pub by_cell: Vec<CellKind>,
    pub openings: usize,
}

impl CellKinds {
    pub fn of(layout: &Layout) -> Self {
        let grid = layout.grid();
        let lone_or_mine =
            |cell| if layout.is_mine(cell) { CellKind::Mine } else { CellKind::LoneNumber };
        let mut by_cell: Vec<CellKind> = grid.cells().map(lone_or_mine).collect();
        let openings = groups(grid, |cell| layout.number(cell) == Some(0));
        for (number, zeros) in openings.iter().enumerate() {
            for near in zeros.iter().flat_map(|&zero| grid.neighbours(zero)) {
                by_cell[near] = CellKind::BesideZero;
            }
            for &zero in zeros {
                by_cell[zero] = CellKind::Zero(number);
            }
        }
        Self { grid, by_cell, openings: openings.len() }
    }

    pub fn islands(&self) -> usize {
        groups(self.grid, |cell| self.by_cell[cell] == CellKind::LoneNumber).len()
    }

    /// 3BV: the fewest left clicks that clear the board.
    pub fn bbbv(&self) -> usize {
        self.bbbv_cleared(|_| true)
    }

    /// The part of the 3BV that the open cells account for.
    pub fn bbbv_cleared(&self, is_open: impl Fn(Cell) -> bool) -> usize {
        let (mut is_fully_open, mut lone_numbers) = (vec![true; self.openings], 0);
        for (cell, &kind) in self.by_cell.iter().enumerate() {
            match kind {
                CellKind::Zero(opening) => is_fully_open[opening] &= is_open(cell),
                CellKind::LoneNumber => lone_numbers += usize::from(is_open(cell)),
                CellKind::Mine | CellKind::BesideZero => {}
            }
        }
        lone_numbers + is_fully_open.into_iter().filter(|&is_fully_open| is_fully_open).count()
    }
}

/// The chosen cells, in groups that are joined through neighbours.
pub(crate) fn groups(grid: Grid, is_chosen: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut is_ungrouped: Vec<bool> = grid.cells().map(is_chosen).collect();
    let mut groups = Vec::new();
    for first in grid.cells() {
        if !std::mem::take(&mut is_ungrouped[first]) {
            continue;
        }
        let (mut group, mut visited) = (vec![first], 0);
        while let Some(&cell) = group.get(visited) {
            let neighbours = grid.neighbours(cell);
            group.extend(neighbours.filter(|&near| std::mem::take(&mut is_ungrouped[near])));
            visited += 1;
        }
        groups.push(group);
    }
    groups
}

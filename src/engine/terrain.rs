//! A layout as the figures see it: openings, and the numbers that no opening uncovers.

use super::{Cell, Grid, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Mine,
    /// With the number of its opening.
    Zero(usize),
    /// A number beside a zero.
    Shore,
    Lone,
}

pub(super) struct Terrain {
    pub grid: Grid,
    pub ground: Vec<Ground>,
    pub openings: usize,
}

impl Terrain {
    pub fn of(layout: &Layout) -> Self {
        let grid = layout.grid();
        let lone_or_mine = |cell| if layout.is_mine(cell) { Ground::Mine } else { Ground::Lone };
        let mut ground: Vec<Ground> = grid.cells().map(lone_or_mine).collect();
        let openings = groups(grid, |cell| layout.number(cell) == Some(0));
        for (number, zeros) in openings.iter().enumerate() {
            for near in zeros.iter().flat_map(|&zero| grid.neighbours(zero)) {
                ground[near] = Ground::Shore;
            }
            for &zero in zeros {
                ground[zero] = Ground::Zero(number);
            }
        }
        Self { grid, ground, openings: openings.len() }
    }

    pub fn islands(&self) -> usize {
        groups(self.grid, |cell| self.ground[cell] == Ground::Lone).len()
    }

    /// 3BV: the fewest left clicks that clear the board.
    pub fn bbbv(&self) -> usize {
        self.bbbv_cleared(|_| true)
    }

    /// The part of the 3BV that the open cells account for.
    pub fn bbbv_cleared(&self, is_open: impl Fn(Cell) -> bool) -> usize {
        let (mut is_whole, mut lone_numbers) = (vec![true; self.openings], 0);
        for (cell, &ground) in self.ground.iter().enumerate() {
            match ground {
                Ground::Zero(opening) => is_whole[opening] &= is_open(cell),
                Ground::Lone => lone_numbers += usize::from(is_open(cell)),
                Ground::Mine | Ground::Shore => {}
            }
        }
        lone_numbers + is_whole.into_iter().filter(|&is_whole| is_whole).count()
    }
}

/// The chosen cells, in groups that are joined through neighbours.
fn groups(grid: Grid, is_chosen: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut is_waiting: Vec<bool> = grid.cells().map(is_chosen).collect();
    let mut groups = Vec::new();
    for first in grid.cells() {
        if !std::mem::take(&mut is_waiting[first]) {
            continue;
        }
        let (mut group, mut visited) = (vec![first], 0);
        while let Some(&cell) = group.get(visited) {
            let neighbours = grid.neighbours(cell);
            group.extend(neighbours.filter(|&near| std::mem::take(&mut is_waiting[near])));
            visited += 1;
        }
        groups.push(group);
    }
    groups
}

//! Greedy ZiNi: an estimate of the fewest clicks that clear a board with flags and chords.
//! `docs/figures.md` defines it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Cell;
use super::terrain::{Ground, Terrain};

pub(super) fn zini(terrain: &Terrain) -> usize {
    let grid = terrain.grid;
    let mut clearing = Clearing {
        terrain,
        is_done: vec![false; grid.area()],
        outdated: grid.cells().collect(),
        candidates: BinaryHeap::new(),
    };
    let mut scan = (0..grid.width())
        .flat_map(|column| (0..grid.height()).filter_map(move |row| grid.cell(column, row)));
    let mut clicks = 0;
    loop {
        if let Some(cell) = clearing.best_chord() {
            clicks += clearing.chord(cell);
        } else if let Some(cell) = scan.find(|&cell| clearing.takes_a_click(cell)) {
            clearing.settle(cell);
            clicks += 1;
        } else {
            return clicks;
        }
    }
}

struct Clearing<'a> {
    terrain: &'a Terrain,
    /// Open, or flagged if it is a mine.
    is_done: Vec<bool>,
    /// The cells whose premium may have changed.
    outdated: Vec<Cell>,
    /// Premiums of 0 or more, each with its column and cell. Some are no longer true.
    candidates: BinaryHeap<(i32, Reverse<(usize, Cell)>)>,
}

impl Clearing<'_> {
    fn takes_a_click(&self, cell: Cell) -> bool {
        !self.is_done[cell] && matches!(self.terrain.ground[cell], Ground::Zero(_) | Ground::Lone)
    }

    /// The clicks that a chord here would save. Only a number has one.
    fn premium(&self, cell: Cell) -> Option<i32> {
        let mut premium = match (self.terrain.ground[cell], self.is_done[cell]) {
            (Ground::Mine | Ground::Zero(_), _) => return None,
            (Ground::Shore, false) => -2,
            // A closed lone number pays for its own click.
            _ => -1,
        };
        let mut openings = Vec::new();
        for near in self.terrain.grid.neighbours(cell).filter(|&near| !self.is_done[near]) {
            match self.terrain.ground[near] {
                Ground::Mine => premium -= 1,
                Ground::Lone => premium += 1,
                Ground::Zero(opening) if !openings.contains(&opening) => openings.push(opening),
                Ground::Zero(_) | Ground::Shore => {}
            }
        }
        Some(premium + openings.len() as i32)
    }

    fn best_chord(&mut self) -> Option<Cell> {
        self.outdated.sort_unstable();
        self.outdated.dedup();
        while let Some(cell) = self.outdated.pop() {
            if let Some(premium @ 0..) = self.premium(cell) {
                self.candidates.push((premium, Reverse((self.terrain.grid.column(cell), cell))));
            }
        }
        loop {
            let (premium, Reverse((_, cell))) = self.candidates.pop()?;
            if self.premium(cell) == Some(premium) {
                return Some(cell);
            }
        }
    }

    /// Opens the cell, flags its mines and chords. Returns the clicks that this took.
    fn chord(&mut self, cell: Cell) -> usize {
        let mut clicks = 1 + usize::from(!self.is_done[cell]);
        self.settle(cell);
        for near in self.terrain.grid.neighbours(cell) {
            clicks += usize::from(self.terrain.ground[near] == Ground::Mine && !self.is_done[near]);
            self.settle(near);
        }
        clicks
    }

    /// Flags a mine, or opens a safe cell and spreads.
    fn settle(&mut self, cell: Cell) {
        let mut pending = vec![cell];
        while let Some(cell) = pending.pop() {
            if std::mem::replace(&mut self.is_done[cell], true) {
                continue;
            }
            let neighbours = self.terrain.grid.neighbours(cell);
            self.outdated.extend(neighbours.clone().chain([cell]));
            if let Ground::Zero(_) = self.terrain.ground[cell] {
                pending.extend(neighbours);
            }
        }
    }
}

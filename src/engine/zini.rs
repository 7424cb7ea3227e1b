//! Greedy ZiNi: an estimate of the fewest clicks that clear a board with flags and chords.
//! `docs/figures.md` defines it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Cell;
use super::terrain::{Ground, Terrain};

pub(super) fn zini(terrain: &Terrain) -> usize {
    let grid = terrain.grid;
    let mut clearing = Clearing::new(terrain);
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
    /// The clicks that a chord on each number would save, kept up to date as cells are done.
    premiums: Vec<i32>,
    /// For each cell, the opening that its premium took into account last.
    last_opening: Vec<Option<usize>>,
    /// Premiums of 0 or more, each with its column and cell. Some are no longer true.
    candidates: BinaryHeap<(i32, Reverse<(usize, Cell)>)>,
}

impl<'a> Clearing<'a> {
    fn new(terrain: &'a Terrain) -> Self {
        let (grid, ground) = (terrain.grid, &terrain.ground);
        let premium = |cell: Cell| {
            // A closed lone number pays for its own click.
            let mut premium = if ground[cell] == Ground::Shore { -2 } else { -1 };
            let (mut openings, mut count) = ([0; 8], 0);
            for near in grid.neighbours(cell) {
                match ground[near] {
                    Ground::Mine => premium -= 1,
                    Ground::Lone => premium += 1,
                    Ground::Zero(opening) if !openings[..count].contains(&opening) => {
                        (openings[count], count) = (opening, count + 1);
                    }
                    Ground::Zero(_) | Ground::Shore => {}
                }
            }
            premium + count as i32
        };
        let mut clearing = Self {
            terrain,
            is_done: vec![false; grid.area()],
            premiums: vec![0; grid.area()],
            last_opening: vec![None; grid.area()],
            candidates: BinaryHeap::new(),
        };
        for cell in grid.cells().filter(|&cell| is_number(ground[cell])) {
            clearing.change(cell, premium(cell));
        }
        clearing
    }

    fn takes_a_click(&self, cell: Cell) -> bool {
        !self.is_done[cell] && matches!(self.terrain.ground[cell], Ground::Zero(_) | Ground::Lone)
    }

    fn change(&mut self, cell: Cell, by: i32) {
        self.premiums[cell] += by;
        if self.premiums[cell] >= 0 && is_number(self.terrain.ground[cell]) {
            self.candidates
                .push((self.premiums[cell], Reverse((self.terrain.grid.column(cell), cell))));
        }
    }

    fn best_chord(&mut self) -> Option<Cell> {
        loop {
            let (premium, Reverse((_, cell))) = self.candidates.pop()?;
            if self.premiums[cell] == premium {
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
        if std::mem::replace(&mut self.is_done[cell], true) {
            return;
        }
        let grid = self.terrain.grid;
        let by = match self.terrain.ground[cell] {
            Ground::Shore => return self.change(cell, 1),
            Ground::Zero(opening) => return self.spread(cell, opening),
            Ground::Mine => 1,
            Ground::Lone => -1,
        };
        for near in grid.neighbours(cell) {
            self.change(near, by);
        }
    }

    fn spread(&mut self, first: Cell, opening: usize) {
        let mut pending = vec![first];
        while let Some(zero) = pending.pop() {
            for near in self.terrain.grid.neighbours(zero) {
                let was_done = std::mem::replace(&mut self.is_done[near], true);
                if self.terrain.ground[near] != Ground::Shore {
                    pending.extend((!was_done).then_some(near));
                } else if self.last_opening[near].replace(opening) != Some(opening) && was_done {
                    // A closed one loses the opening but no longer needs its click, which comes out even.
                    self.change(near, -1);
                }
            }
        }
    }
}

fn is_number(ground: Ground) -> bool {
    matches!(ground, Ground::Shore | Ground::Lone)
}

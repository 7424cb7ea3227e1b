//! Greedy ZiNi: an estimate of the fewest clicks that clear a board with flags and chords.
//! `docs/figures.md` defines it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Cell;
use super::cell_kinds::{CellKind, CellKinds};

pub(super) fn zini(kinds: &CellKinds) -> usize {
    count_clicks(kinds, |_| {})
}

/// Whether ZiNi chords each cell.
pub(crate) fn zini_chords(kinds: &CellKinds) -> Vec<bool> {
    let mut is_chorded = vec![false; kinds.grid.area()];
    count_clicks(kinds, |cell| is_chorded[cell] = true);
    is_chorded
}

fn count_clicks(kinds: &CellKinds, mut on_chord: impl FnMut(Cell)) -> usize {
    let grid = kinds.grid;
    let mut simulation = Simulation::new(kinds);
    let mut scan = (0..grid.width())
        .flat_map(|column| (0..grid.height()).filter_map(move |row| grid.cell(column, row)));
    let mut clicks = 0;
    loop {
        if let Some(cell) = simulation.best_chord() {
            clicks += simulation.chord(cell);
            on_chord(cell);
        } else if let Some(cell) = scan.find(|&cell| simulation.takes_a_click(cell)) {
            simulation.open_or_flag(cell);
            clicks += 1;
        } else {
            return clicks;
        }
    }
}

struct Simulation<'a> {
    kinds: &'a CellKinds,
    /// Whether each cell is open, or flagged if it is a mine.
    is_done: Vec<bool>,
    /// The clicks that a chord on each number would save, kept up to date as cells are done.
    premiums: Vec<i32>,
    /// For each cell, the opening that its premium took into account last.
    last_opening: Vec<Option<usize>>,
    /// Premiums of 0 or more, each with its column and cell. `best_chord` skips outdated entries.
    candidates: BinaryHeap<(i32, Reverse<(usize, Cell)>)>,
}

impl<'a> Simulation<'a> {
    fn new(kinds: &'a CellKinds) -> Self {
        let (grid, by_cell) = (kinds.grid, &kinds.by_cell);
        let premium = |cell: Cell| {
            // The chord and opening the cell cost a click each. A lone number needs the latter
            // anyway.
            let mut premium = if by_cell[cell] == CellKind::BesideZero { -2 } else { -1 };
            let (mut openings, mut count) = ([0; 8], 0);
            for near in grid.neighbours(cell) {
                match by_cell[near] {
                    CellKind::Mine => premium -= 1,
                    CellKind::LoneNumber => premium += 1,
                    CellKind::Zero(opening) if !openings[..count].contains(&opening) => {
                        (openings[count], count) = (opening, count + 1);
                    }
                    CellKind::Zero(_) | CellKind::BesideZero => {}
                }
            }
            premium + count as i32
        };
        let mut simulation = Self {
            kinds,
            is_done: vec![false; grid.area()],
            premiums: vec![0; grid.area()],
            last_opening: vec![None; grid.area()],
            candidates: BinaryHeap::new(),
        };
        for cell in grid.cells().filter(|&cell| is_number(by_cell[cell])) {
            simulation.add_to_premium(cell, premium(cell));
        }
        simulation
    }

    fn takes_a_click(&self, cell: Cell) -> bool {
        !self.is_done[cell]
            && matches!(self.kinds.by_cell[cell], CellKind::Zero(_) | CellKind::LoneNumber)
    }

    fn add_to_premium(&mut self, cell: Cell, by: i32) {
        self.premiums[cell] += by;
        if self.premiums[cell] >= 0 && is_number(self.kinds.by_cell[cell]) {
            self.candidates
                .push((self.premiums[cell], Reverse((self.kinds.grid.column(cell), cell))));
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
        self.open_or_flag(cell);
        for near in self.kinds.grid.neighbours(cell) {
            clicks +=
                usize::from(self.kinds.by_cell[near] == CellKind::Mine && !self.is_done[near]);
            self.open_or_flag(near);
        }
        clicks
    }

    /// Flags a mine, or opens a safe cell and spreads.
    fn open_or_flag(&mut self, cell: Cell) {
        if std::mem::replace(&mut self.is_done[cell], true) {
            return;
        }
        let grid = self.kinds.grid;
        let by = match self.kinds.by_cell[cell] {
            CellKind::BesideZero => return self.add_to_premium(cell, 1),
            CellKind::Zero(opening) => return self.spread(cell, opening),
            CellKind::Mine => 1,
            CellKind::LoneNumber => -1,
        };
        for near in grid.neighbours(cell) {
            self.add_to_premium(near, by);
        }
    }

    fn spread(&mut self, first: Cell, opening: usize) {
        let mut pending = vec![first];
        while let Some(zero) = pending.pop() {
            for near in self.kinds.grid.neighbours(zero) {
                let was_done = std::mem::replace(&mut self.is_done[near], true);
                if self.kinds.by_cell[near] != CellKind::BesideZero {
                    pending.extend((!was_done).then_some(near));
                } else if self.last_opening[near].replace(opening) != Some(opening) && was_done {
                    // Only an open number's premium drops. A closed number also loses the opening,
                    // but saves the click that would have opened it.
                    self.add_to_premium(near, -1);
                }
            }
        }
    }
}

fn is_number(kind: CellKind) -> bool {
    matches!(kind, CellKind::BesideZero | CellKind::LoneNumber)
}

//! The part of a board that one search looks at, small enough for its sets to be bits.

use std::collections::BTreeSet;

use super::known_cells::KnownCells;
use super::sorted;
use crate::engine::Cell;

/// A subset of a region's cells, with one bit for each index in `Region::cells`.
pub(super) type Mask = u128;

pub(super) struct RegionClue {
    pub number: Cell,
    pub cells: Mask,
    pub need: usize,
    pub unflagged_mines: usize,
}

/// Some numbers and all their unsettled cells. Cells that share a number get nearby indices.
#[derive(Default)]
pub(super) struct Region {
    pub cells: Vec<Cell>,
    pub clues: Vec<RegionClue>,
    seen_numbers: BTreeSet<Cell>,
}

impl Region {
    /// The numbers that a chain of up to `depth` numbers connects to a cell, nearest first.
    pub fn around(known_cells: &KnownCells, cell: Cell, depth: usize) -> Self {
        let mut region = Self::default();
        region.spread(known_cells, cell, depth);
        region
    }

    /// As many of the board's numbers as fit, beginning at a cell.
    pub fn whole(known_cells: &KnownCells, first: Cell) -> Self {
        let mut region = Self::around(known_cells, first, usize::MAX);
        for cell in known_cells.unsettled() {
            if known_cells.evidence.numbers_around(cell).next().is_some() && region.mask(cell) == 0
            {
                region.spread(known_cells, cell, usize::MAX);
            }
        }
        region
    }

    fn spread(&mut self, known_cells: &KnownCells, from: Cell, depth: usize) {
        if self.cells.len() == Mask::BITS as usize {
            return;
        }
        let mut ring = self.cells.len()..self.cells.len() + 1;
        self.cells.push(from);
        for _ in 0..depth {
            for place in ring.clone() {
                for number in known_cells.evidence.numbers_around(self.cells[place]) {
                    if self.seen_numbers.insert(number) {
                        self.add(known_cells, number);
                    }
                }
            }
            ring = ring.end..self.cells.len();
            if ring.is_empty() {
                return;
            }
        }
    }

    fn add(&mut self, known_cells: &KnownCells, number: Cell) {
        let around = known_cells.evidence.grid().neighbours(number);
        let (mut cells, mut new) = (0, Vec::new());
        for cell in around.filter(|&cell| known_cells.is_unsettled(cell)) {
            match self.mask(cell) {
                0 => new.push(cell),
                mask => cells |= mask,
            }
        }
        if self.cells.len() + new.len() > Mask::BITS as usize {
            return;
        }
        for cell in new {
            cells |= 1 << self.cells.len();
            self.cells.push(cell);
        }
        let digit = known_cells.evidence.digit(number).unwrap_or_default();
        self.clues.push(RegionClue {
            number,
            cells,
            need: digit.saturating_sub(known_cells.mines_around(number)),
            unflagged_mines: known_cells.unflagged_mines_around(number),
        });
    }

    /// The cell's bit, or 0 if the cell is outside the region.
    pub fn mask(&self, cell: Cell) -> Mask {
        self.cells.iter().position(|&other| other == cell).map_or(0, |place| 1 << place)
    }

    pub fn cells_of(&self, mask: Mask) -> Vec<Cell> {
        let places = (0..self.cells.len()).filter(|place| mask >> place & 1 == 1);
        sorted(places.map(|place| self.cells[place]))
    }
}

pub(super) fn size(mask: Mask) -> usize {
    mask.count_ones() as usize
}

use std::ops::Range;

use super::plane::{self, Address, Plane, Row, widen};
use crate::engine::{Grid, Layout, Params, Position, Square};

/// A layout, and how much of it a player has worked out.
pub(super) struct Field {
    pub params: Params,
    pub mines: Plane,
    pub open: Plane,
    /// Safe cells not yet opened.
    pub hidden_safe: Plane,
    /// Mines not yet proven.
    pub hidden_mines: Plane,
    /// The work done since the budget was last charged.
    pub work: u64,
    /// A bit for each row whose numbers may have something new to say.
    unsettled: u128,
}

impl Field {
    pub fn new(params: Params) -> Self {
        Self {
            params,
            mines: Plane::EMPTY,
            open: Plane::EMPTY,
            hidden_safe: Plane::EMPTY,
            hidden_mines: Plane::EMPTY,
            work: 0,
            unsettled: 0,
        }
    }

    pub fn grid(&self) -> Grid {
        self.params.grid()
    }

    pub fn rows(&self) -> Range<usize> {
        plane::rows(self.grid())
    }

    pub fn hidden(&self, row: usize) -> Row {
        self.hidden_safe[row] | self.hidden_mines[row]
    }

    pub fn close_all(&mut self) {
        let columns = plane::columns(self.grid());
        for row in self.rows() {
            self.open[row] = 0;
            self.hidden_mines[row] = self.mines[row];
            self.hidden_safe[row] = columns & !self.mines[row];
        }
    }

    /// Opens a cell of `hidden_safe`.
    pub fn reveal(&mut self, address: Address) {
        self.hidden_safe.toggle(address);
        self.open.insert(address);
        self.unsettle(address.row());
    }

    /// Lays or lifts a mine. A cell that was worked out stays so, though its proof may be gone.
    pub fn flip(&mut self, address: Address) {
        self.mines.toggle(address);
        if self.hidden_safe.has(address) || self.hidden_mines.has(address) {
            self.hidden_safe.toggle(address);
            self.hidden_mines.toggle(address);
        } else {
            self.open.toggle(address);
        }
        self.unsettle(address.row());
    }

    fn unsettle(&mut self, row: usize) {
        self.unsettled |= 0b111 << (row - 1);
    }

    /// Draws every conclusion that takes one number at a time.
    ///
    /// With the layout at hand nothing needs counting: a number has all its mines proven when it
    /// touches no hidden mine, and needs all its hidden cells when it touches no safe one.
    pub fn settle(&mut self) {
        while self.unsettled != 0 {
            let row = self.unsettled.trailing_zeros() as usize;
            self.unsettled &= self.unsettled - 1;
            self.work += 1;
            let numbers = self.open[row];
            let safe = widen(numbers & !self.hidden_mines.reach(row));
            let mined = widen(numbers & !self.hidden_safe.reach(row));
            let mut changed = 0;
            for (step, near) in [row - 1, row, row + 1].into_iter().enumerate() {
                let opened = self.hidden_safe[near] & safe;
                let proven = self.hidden_mines[near] & mined;
                self.hidden_safe[near] ^= opened;
                self.open[near] |= opened;
                self.hidden_mines[near] ^= proven;
                changed |= u8::from(opened | proven != 0) * (0b111 << step);
            }
            self.unsettled |= u128::from(changed) << row >> 2;
        }
    }

    /// Whether every safe cell is open, or known to be safe because every mine is proven.
    pub fn is_cleared(&self) -> bool {
        let is_empty = |plane: &Plane| self.rows().all(|row| plane[row] == 0);
        is_empty(&self.hidden_safe) || is_empty(&self.hidden_mines)
    }

    /// How many of these cells touch no number.
    pub fn count_inland(&self, cells: &Plane) -> i32 {
        self.rows().map(|row| (cells[row] & !self.open.reach(row)).count_ones() as i32).sum()
    }

    pub fn position(&self) -> Position {
        Position::from_fn(self.params, |cell| {
            let address = Address::of(self.grid(), cell);
            if self.open.has(address) {
                Square::Open(self.mines.around(address).size() as u8)
            } else {
                Square::Closed
            }
        })
    }

    pub fn layout(&self) -> Layout {
        let grid = self.grid();
        let mines = grid.cells().filter(|&cell| self.mines.has(Address::of(grid, cell)));
        Layout::new(grid, mines).expect("distinct cells, fewer than all")
    }
}

use std::ops::Range;

use super::bitboard::{self, Address, Bitboard, widen};
use super::row_bits::RowBits;
use crate::engine::{Grid, Layout, Params, Position, Square};

/// One of the bitboards that play changes.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Open,
    HiddenSafe,
    HiddenMines,
}

impl Layer {
    pub const ALL: [Self; 3] = [Self::Open, Self::HiddenSafe, Self::HiddenMines];
}

/// A layout, and how much of it a player has worked out.
pub(super) struct Field<R> {
    pub params: Params,
    pub mines: Bitboard<R>,
    pub open: Bitboard<R>,
    /// Safe cells not yet opened.
    pub hidden_safe: Bitboard<R>,
    /// Mines not yet proven.
    pub hidden_mines: Bitboard<R>,
    /// The work done since the budget was last charged.
    pub work: u64,
    /// A bit for each row whose numbers `settle` must look at again.
    rows_to_check: R,
}

impl<R: RowBits> Field<R> {
    pub fn new(params: Params) -> Self {
        Self {
            params,
            mines: Bitboard::EMPTY,
            open: Bitboard::EMPTY,
            hidden_safe: Bitboard::EMPTY,
            hidden_mines: Bitboard::EMPTY,
            work: 0,
            rows_to_check: R::NONE,
        }
    }

    pub fn grid(&self) -> Grid {
        self.params.grid()
    }

    pub fn rows(&self) -> Range<usize> {
        bitboard::rows(self.grid())
    }

    pub fn layer(&self, layer: Layer) -> &Bitboard<R> {
        match layer {
            Layer::Open => &self.open,
            Layer::HiddenSafe => &self.hidden_safe,
            Layer::HiddenMines => &self.hidden_mines,
        }
    }

    pub fn hidden(&self, row: usize) -> R {
        self.hidden_safe[row] | self.hidden_mines[row]
    }

    /// The hidden cells of a row that touch a number.
    pub fn frontier(&self, row: usize) -> R {
        self.hidden(row) & self.open.in_or_beside(row)
    }

    pub fn close_all(&mut self) {
        let columns: R = bitboard::columns(self.grid());
        for row in self.rows() {
            self.open[row] = R::NONE;
            self.hidden_mines[row] = self.mines[row];
            self.hidden_safe[row] = columns & !self.mines[row];
        }
    }

    /// Opens a cell of `hidden_safe`.
    pub fn reveal(&mut self, address: Address) {
        self.hidden_safe.toggle(address);
        self.open.insert(address);
        self.recheck_around(address.row());
    }

    /// Adds or removes a mine. A cell that was worked out stays so, even if its proof is now void.
    pub fn flip(&mut self, address: Address) {
        self.mines.toggle(address);
        if self.hidden_safe.has(address) || self.hidden_mines.has(address) {
            self.hidden_safe.toggle(address);
            self.hidden_mines.toggle(address);
        } else {
            self.open.toggle(address);
        }
        self.recheck_around(address.row());
    }

    /// Records a hidden cell as worked out: it opens if it is safe, and is a proven mine otherwise.
    pub fn work_out(&mut self, address: Address) {
        if self.mines.has(address) {
            self.hidden_mines.toggle(address);
            self.recheck_around(address.row());
        } else {
            self.reveal(address);
        }
    }

    fn recheck_around(&mut self, row: usize) {
        self.rows_to_check |= R::from(0b111) << (row - 1);
    }

    /// Draws every conclusion that takes one number at a time.
    ///
    /// The layout is known, so no counting is needed. If a number touches no hidden mine, its
    /// hidden neighbours are provably safe. If it touches no hidden safe cell, they are provably
    /// mines.
    pub fn settle(&mut self) {
        while let Some(row) = self.rows_to_check.pop_lowest() {
            self.work += 1;
            let beside_one_kind =
                self.hidden_safe.in_or_beside(row) ^ self.hidden_mines.in_or_beside(row);
            let numbers = self.open[row] & beside_one_kind;
            if numbers.is_empty() {
                continue;
            }
            let (settled, mut changed) = (widen(numbers), 0);
            for (step, near) in [row - 1, row, row + 1].into_iter().enumerate() {
                let opened = self.hidden_safe[near] & settled;
                let proven = self.hidden_mines[near] & settled;
                self.hidden_safe[near] ^= opened;
                self.open[near] |= opened;
                self.hidden_mines[near] ^= proven;
                changed |= u16::from(!(opened | proven).is_empty()) * (0b111 << step);
            }
            self.rows_to_check |= R::from(changed) << (row - 2);
        }
    }

    /// Whether every safe cell is open, or known to be safe because every mine is proven.
    pub fn is_cleared(&self) -> bool {
        let is_empty = |cells: &Bitboard<R>| self.rows().all(|row| cells[row].is_empty());
        is_empty(&self.hidden_safe) || is_empty(&self.hidden_mines)
    }

    pub fn count(&self, cells: &Bitboard<R>) -> u32 {
        self.rows().map(|row| cells[row].count()).sum()
    }

    /// How many of these cells touch no number.
    pub fn count_interior(&self, cells: &Bitboard<R>) -> i32 {
        self.rows().map(|row| (cells[row] & !self.open.in_or_beside(row)).count() as i32).sum()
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

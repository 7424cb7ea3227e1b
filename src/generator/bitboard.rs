//! Sets of cells as one bit a cell and one word a row, with an empty margin on every side.

use std::iter;
use std::ops::{Index, IndexMut, Range};

use super::row_bits::RowBits;
use crate::engine::{Cell, Grid};

/// The rows and columns before the board, so that a neighbour's neighbour always has an address.
const MARGIN: usize = 2;
const SIDE: usize = u128::BITS as usize;

/// Whether a word has a bit for each column of the board and its margins, and one for each row.
pub(super) fn fits<R: RowBits>(grid: Grid) -> bool {
    grid.width().max(grid.height()) + 2 * MARGIN <= R::BITS
}

/// The rows of a bitboard that the board lies in.
pub(super) fn rows(grid: Grid) -> Range<usize> {
    MARGIN..MARGIN + grid.height()
}

/// The bits of a row that the board lies in.
pub(super) fn columns<R: RowBits>(grid: Grid) -> R {
    !(!R::NONE << grid.width()) << MARGIN
}

/// The cells and those to their left and right.
pub(super) fn widen<R: RowBits>(row: R) -> R {
    row | row << 1 | row >> 1
}

/// A cell's index in a bitboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address(u16);

impl Address {
    const COUNT: usize = SIDE * SIDE;

    pub fn of(grid: Grid, cell: Cell) -> Self {
        Self::at(grid.row(cell) + MARGIN, grid.column(cell) + MARGIN)
    }

    pub fn cell(self, grid: Grid) -> Cell {
        (self.row() - MARGIN) * grid.width() + self.column() - MARGIN
    }

    fn at(row: usize, column: usize) -> Self {
        Self((row * SIDE + column) as u16)
    }

    pub fn all_in(row: usize, mut bits: impl RowBits) -> impl Iterator<Item = Self> {
        iter::from_fn(move || bits.pop_lowest().map(|column| Self::at(row, column)))
    }

    /// The cell that a bit of this address's [`Window`] stands for.
    pub fn in_window(self, bit: u32) -> Self {
        Self::at(self.row() + bit as usize / 8 - 3, self.column() + bit as usize % 8 - 3)
    }

    /// Where `other` is among the nine cells centred on this one, in reading order.
    pub fn place_of(self, other: Self) -> Option<usize> {
        let step = usize::from(other.0.wrapping_sub(self.0 - SIDE as u16 - 1));
        let (down, across) = (step / SIDE, step % SIDE);
        (down.max(across) < 3).then_some(3 * down + across)
    }

    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub fn row(self) -> usize {
        self.index() / SIDE
    }

    pub fn column(self) -> usize {
        self.index() % SIDE
    }
}

/// Some of the nine cells centred on an address.
#[derive(Clone, Copy)]
pub(super) struct Neighbourhood {
    corner: u16,
    bits: u16,
}

impl Neighbourhood {
    pub fn size(self) -> i8 {
        // Baseline x86-64 has no instruction that counts bits.
        const SIZES: [i8; 512] = {
            let (mut sizes, mut bits) = ([0; 512], 0);
            while bits < sizes.len() {
                sizes[bits] = bits.count_ones() as i8;
                bits += 1;
            }
            sizes
        };
        SIZES[usize::from(self.bits) % 512]
    }

    /// Removes the first cell, and returns it with its place; see [`Address::place_of`].
    pub fn pop(&mut self) -> Option<(usize, Address)> {
        const STEPS: [u16; 9] = {
            let down = SIDE as u16;
            [0, 1, 2, down, down + 1, down + 2, 2 * down, 2 * down + 1, 2 * down + 2]
        };
        let place = self.bits.trailing_zeros() as usize;
        let step = STEPS.get(place)?;
        self.bits &= self.bits - 1;
        Some((place, Address(self.corner + step)))
    }
}

impl Iterator for Neighbourhood {
    type Item = Address;

    fn next(&mut self) -> Option<Address> {
        self.pop().map(|(_, address)| address)
    }
}

#[derive(Clone)]
pub(super) struct Bitboard<R>([R; SIDE]);

impl<R: RowBits> Bitboard<R> {
    pub const EMPTY: Self = Self([R::NONE; SIDE]);

    pub fn has(&self, address: Address) -> bool {
        (self[address.row()] >> address.column()).low_bits() & 1 != 0
    }

    pub fn insert(&mut self, address: Address) {
        self[address.row()] |= R::from(1) << address.column();
    }

    pub fn toggle(&mut self, address: Address) {
        self[address.row()] ^= R::from(1) << address.column();
    }

    pub fn clear(&mut self, rows: Range<usize>) {
        self.0[rows].fill(R::NONE);
    }

    /// The cells of a row that are in this set or touch it.
    pub fn in_or_beside(&self, row: usize) -> R {
        widen(self[row - 1] | self[row] | self[row + 1])
    }

    pub fn around(&self, address: Address) -> Neighbourhood {
        let corner = Address(address.0 - SIDE as u16 - 1);
        let rows = &self.0[corner.row()..corner.row() + 3];
        let three = |down: usize| (rows[down] >> corner.column()).low_bits() & 7;
        Neighbourhood { corner: corner.0, bits: three(0) | three(1) << 3 | three(2) << 6 }
    }
}

/// Some of the 7×7 cells centred on an address, a byte a row.
pub(super) type Window = u64;

/// The bit of a window that stands for its centre.
pub(super) const WINDOW_CENTRE: u32 = 3 * 8 + 3;

impl<R: RowBits> Bitboard<R> {
    pub fn window(&self, centre: Address) -> Window {
        // The margin is one cell too narrow, but what wraps round into the window is empty too.
        let seven = |down: usize| {
            let row = self[centre.row() + SIDE + down - 3];
            Window::from((row << 1 >> (centre.column() - MARGIN)).low_bits() & 0x7f)
        };
        (0..7).fold(0, |window, down| window | seven(down) << (8 * down))
    }
}

impl<R> Index<usize> for Bitboard<R> {
    type Output = R;

    fn index(&self, row: usize) -> &R {
        // The remainder is cheaper than a bounds check.
        &self.0[row % SIDE]
    }
}

impl<R> IndexMut<usize> for Bitboard<R> {
    fn index_mut(&mut self, row: usize) -> &mut R {
        &mut self.0[row % SIDE]
    }
}

//! Spots the commonest coin flips in a layout without playing it.
//!
//! If swapping mines among some cells changes no number outside those cells, then logic can never
//! open the first of them. Every cell of each pattern here is or touches a mine, so the start,
//! which has no mine around it, is never part of one.

use super::bitboard;
use super::field::Field;
use super::row_bits::RowBits;

pub(super) fn has_coin_flip<R: RowBits>(field: &Field<R>) -> bool {
    let (mines, rows, columns) = (&field.mines, field.rows(), bitboard::columns::<R>(field.grid()));
    // Cells that never show a number: mines, and everything off the board.
    let numberless =
        |row: usize| if rows.contains(&row) { mines[row] | !columns } else { !R::NONE };
    let three_wide = |row: R| row & row << 1 & row >> 1;
    // `flanked` and `one_mine` test a horizontal pair of cells, and set the bit of its left cell.
    let flanked = |row: R| row << 1 & row >> 2;
    let one_mine = |row: R| (row ^ row >> 1) & columns & columns >> 1;
    rows.clone().any(|row| {
        let (above, below) = (numberless(row - 1), numberless(row + 1));
        let side_by_side = one_mine(mines[row]) & flanked(above & numberless(row) & below);
        if row + 1 == rows.end {
            return !side_by_side.is_empty();
        }
        let (differs_below, ends) = (mines[row] ^ mines[row + 1], above & numberless(row + 2));
        let stacked = differs_below & three_wide(ends);
        let crossed = one_mine(mines[row]) & differs_below & differs_below >> 1 & flanked(ends);
        !(side_by_side | stacked | crossed).is_empty()
    })
}

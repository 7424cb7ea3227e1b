//! Spots the commonest coin flips in a layout without playing it.
//!
//! If moving some mines changes no number outside the cells involved, then none of those cells can
//! be the first of them to be proven safe. All the cells of each pattern here touch a mine of it,
//! so the start, which touches none, is never one of them.

use super::field::Field;
use super::plane::{self, Row};

pub(super) fn has_twin(field: &Field) -> bool {
    let (mines, rows, columns) = (&field.mines, field.rows(), plane::columns(field.grid()));
    // Cells that never show a number: mines, and everything off the board.
    let mute = |row: usize| if rows.contains(&row) { mines[row] | !columns } else { Row::MAX };
    let three_wide = |row: Row| row & row << 1 & row >> 1;
    // These two mark the left cell of a pair.
    let flanked = |row: Row| row << 1 & row >> 2;
    let one_mine = |row: Row| (row ^ row >> 1) & columns & columns >> 1;
    rows.clone().any(|row| {
        let (above, below) = (mute(row - 1), mute(row + 1));
        let side_by_side = one_mine(mines[row]) & flanked(above & mute(row) & below);
        if row + 1 == rows.end {
            return side_by_side != 0;
        }
        let (unlike, ends) = (mines[row] ^ mines[row + 1], above & mute(row + 2));
        let stacked = unlike & three_wide(ends);
        let crossed = one_mine(mines[row]) & unlike & unlike >> 1 & flanked(ends);
        side_by_side | stacked | crossed != 0
    })
}

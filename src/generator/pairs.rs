//! Draws the conclusions that take two numbers together.
//!
//! The layout is known, so no counting is needed. Two numbers settle something exactly when the
//! hidden cells beside the one alone are all safe, and those beside the other alone are all mines.

use std::iter;

use super::bitboard::{Address, Bitboard, WINDOW_CENTRE, Window, widen};
use super::field::Field;
use super::row_bits::RowBits;

const WORK_PER_NUMBER: u64 = 4;
/// The cells of a window that are at most one from its centre, and at most two.
const WITHIN_ONE: Window = 0x07_07_07 << (WINDOW_CENTRE - 9);
const WITHIN_TWO: Window = 0x1f_1f_1f_1f_1f << (WINDOW_CENTRE - 18);

/// Draws every conclusion that takes one or two numbers at a time. `last_hidden` has the cells that
/// were hidden when pairs were last tried, so that only the numbers beside a change are tried again.
pub(super) fn settle_with_pairs<R: RowBits>(field: &mut Field<R>, last_hidden: &mut Bitboard<R>) {
    field.settle();
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        let mut changes = Bitboard::EMPTY;
        for row in field.rows() {
            changes[row] = last_hidden[row] ^ field.hidden(row);
            last_hidden[row] = field.hidden(row);
        }
        field.work += field.rows().len() as u64;
        for row in field.rows() {
            let numbers = field.open[row] & changes.in_or_beside(row);
            let beside_hidden =
                widen(field.hidden(row - 1) | field.hidden(row) | field.hidden(row + 1));
            for number in Address::all_in(row, numbers & beside_hidden) {
                has_changed |= settle_pairs_of(field, number);
            }
        }
    }
}

/// Tries a number with each that is near it, and tells whether that settled anything.
fn settle_pairs_of<R: RowBits>(field: &mut Field<R>, number: Address) -> bool {
    field.work += WORK_PER_NUMBER;
    let (safe, mines) = (field.hidden_safe.window(number), field.hidden_mines.window(number));
    let own = WITHIN_ONE & (safe | mines);
    let mut settled = 0;
    for other in bits(field.open.window(number) & WITHIN_TWO) {
        let others = WITHIN_ONE.rotate_left(other.wrapping_sub(WINDOW_CENTRE)) & (safe | mines);
        let (only_own, only_others) = (own & !others, others & !own);
        if only_own & mines | only_others & safe == 0 || only_own & safe | only_others & mines == 0
        {
            settled |= only_own | only_others;
        }
    }
    for bit in bits(settled) {
        field.work_out(number.in_window(bit));
    }
    field.settle();
    settled != 0
}

fn bits(mut window: Window) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let lowest = (window != 0).then(|| window.trailing_zeros());
        window &= window.wrapping_sub(1);
        lowest
    })
}

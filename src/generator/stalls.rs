//! A quick stand-in for a layout's hard points, to steer the search by.
//!
//! Play stalls where no one or two numbers settle a cell. It goes on with all that probes find
//! certain, which is often more than three clues give, so stalls seldom outnumber hard points.

use super::bitboard::{Address, Bitboard};
use super::coin_flips::has_coin_flip;
use super::field::Field;
use super::pairs::settle_with_pairs;
use super::probe::{Probe, ProbeResult};
use super::row_bits::RowBits;

/// How often play stalls before half of the safe cells are open, and how often after.
#[derive(Clone, Copy, Default)]
pub(super) struct Stalls {
    pub early: usize,
    pub late: usize,
}

/// `None` if play from `start` does not clear the board.
pub(super) fn count_stalls<R: RowBits>(
    field: &mut Field<R>,
    start: Address,
    probe: &mut Probe,
) -> Option<Stalls> {
    if has_coin_flip(field) {
        return None;
    }
    field.close_all();
    let mut last_hidden = Bitboard::EMPTY;
    for row in field.rows() {
        last_hidden[row] = field.hidden(row);
    }
    let (mut certain, mut stalls) = (vec![start], Stalls::default());
    while !certain.is_empty() {
        for address in certain {
            field.work_out(address);
        }
        settle_with_pairs(field, &mut last_hidden);
        if field.is_cleared() {
            return Some(stalls);
        }
        if field.count(&field.open) < field.count(&field.hidden_safe) {
            stalls.early += 1;
        } else {
            stalls.late += 1;
        }
        certain = probe_frontier(field, probe);
    }
    None
}

/// The hidden cells that the numbers settle, as far as probes can tell.
fn probe_frontier<R: RowBits>(field: &mut Field<R>, probe: &mut Probe) -> Vec<Address> {
    let (mut certain, mut undecided) = (Vec::new(), Bitboard::EMPTY);
    for row in field.rows() {
        for address in Address::all_in(row, field.frontier(row)) {
            if !undecided.has(address)
                && let ProbeResult::Certain = probe.ask(field, address, &mut undecided)
            {
                certain.push(address);
            }
        }
    }
    certain
}

//! Tests whether the visible numbers would allow a hidden cell to be the opposite of what it is.
//!
//! The true layout fits the numbers, so another that fits is sought close to it: flip the
//! cell, then keep flipping hidden cells beside whichever number is wrong. Most searches end,
//! one way or the other, within a few flips.

use super::bitboard::{Address, Bitboard, Neighbourhood};
use super::field::Field;
use super::row_bits::RowBits;

/// The flips that one search may try.
const MAX_FLIPS: u32 = 200;
const WORK_PER_FLIP: u64 = 4;

pub(super) enum ProbeResult {
    Certain,
    /// Another layout fits the numbers and differs in the cell. That layout has `extra_mines`
    /// more mines beside the numbers than the true one.
    MayDiffer {
        extra_mines: i32,
    },
    TooHard,
}

pub(super) struct Probe {
    /// For each number, how many more mines it touches than it shows.
    excess: Box<[i8; Address::COUNT]>,
    /// The numbers beside the flipped cells, with repeats.
    touched: Vec<Address>,
    /// The cells that differ in the layout found.
    flipped: Vec<Address>,
    flips_left: u32,
}

impl Probe {
    pub fn new() -> Self {
        let excess = Box::new([0; Address::COUNT]);
        Self { excess, touched: Vec::new(), flipped: Vec::new(), flips_left: 0 }
    }

    /// If another layout fits, adds the cells in which it differs to `undecided`. The field's cells
    /// are left as they were.
    pub fn ask<R: RowBits>(
        &mut self,
        field: &mut Field<R>,
        address: Address,
        undecided: &mut Bitboard<R>,
    ) -> ProbeResult {
        self.flips_left = MAX_FLIPS;
        let change = if field.mines.has(address) { -1 } else { 1 };
        candidates(field, change).toggle(address);
        let found = self.flip(field, address, change);
        candidates(field, change).toggle(address);
        field.work += u64::from(MAX_FLIPS - self.flips_left) * WORK_PER_FLIP;
        if !found {
            return if self.flips_left == 0 { ProbeResult::TooHard } else { ProbeResult::Certain };
        }
        let mut extra_mines = 0;
        for address in self.flipped.drain(..) {
            undecided.insert(address);
            extra_mines += if field.mines.has(address) { -1 } else { 1 };
        }
        ProbeResult::MayDiffer { extra_mines }
    }

    /// Whether the numbers can be put right once `address` has gained (1) or lost (−1) a mine.
    fn flip<R: RowBits>(&mut self, field: &mut Field<R>, address: Address, change: i8) -> bool {
        if self.flips_left == 0 {
            return false;
        }
        self.flips_left -= 1;
        let earlier = self.touched.len();
        for number in field.open.around(address) {
            self.excess[number.index()] += change;
            self.touched.push(number);
        }
        let found = self.fix_numbers(field);
        for number in self.touched.drain(earlier..) {
            self.excess[number.index()] -= change;
        }
        if found {
            self.flipped.push(address);
        }
        found
    }

    /// Picks the wrong number with the fewest spare cells, and tries each flip that brings it one
    /// mine closer to right. Returns whether all numbers could be put right.
    fn fix_numbers<R: RowBits>(&mut self, field: &mut Field<R>) -> bool {
        let mut tightest: Option<(i8, i8, Neighbourhood)> = None;
        for &number in self.touched.iter().rev() {
            let excess = self.excess[number.index()];
            if excess == 0 {
                continue;
            }
            let change = -excess.signum();
            let choices = candidates(field, change).around(number);
            let spare = choices.size() - excess.abs();
            if spare < 0 {
                return false;
            }
            if tightest.is_none_or(|(least, ..)| spare < least) {
                tightest = Some((spare, change, choices));
            }
        }
        let Some((spare, change, choices)) = tightest else {
            return true;
        };
        // A cell leaves the candidates when it is flipped, and stays out once that has failed.
        let mut tried = 0;
        let found = choices.take(spare as usize + 1).any(|address| {
            tried += 1;
            candidates(field, change).toggle(address);
            self.flip(field, address, change)
        });
        for address in choices.take(tried) {
            candidates(field, change).toggle(address);
        }
        found
    }
}

/// The cells that can gain (1) or lose (−1) a mine.
fn candidates<R: RowBits>(field: &mut Field<R>, change: i8) -> &mut Bitboard<R> {
    if change > 0 { &mut field.hidden_safe } else { &mut field.hidden_mines }
}

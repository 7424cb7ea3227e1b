//! Tests whether the visible numbers would allow a hidden cell to be the opposite of what it is.
//!
//! The true layout fits the numbers, so another that fits is sought close to it: flip the
//! cell, then keep flipping hidden cells beside whichever number is wrong. Most searches end,
//! one way or the other, within a few flips.

use std::ops::Range;

use super::bitboard::{Address, Bitboard, Neighbourhood};
use super::field::{Field, Layer};
use super::row_bits::RowBits;

/// The flips that one search may try.
const MAX_FLIPS: u32 = 200;
const WORK_PER_FLIP: u64 = 4;

#[derive(Clone, Copy)]
pub(super) enum ProbeResult {
    Certain,
    /// Another layout fits the numbers and differs in the cell. That layout has `extra_mines`
    /// more mines beside the numbers than the true one.
    MayDiffer {
        extra_mines: i32,
    },
    TooHard,
}

#[derive(Clone, Copy)]
struct WrongNumber {
    address: Address,
    /// How many more mines it touches than it shows.
    excess: i8,
}

#[derive(Default)]
pub(super) struct Probe {
    /// A stack with a list for each flip in force. A list ends with the numbers that changed last.
    wrong: Vec<WrongNumber>,
    flipped: Vec<Address>,
    reads: Vec<(Layer, Address)>,
    flips_left: u32,
}

impl Probe {
    /// If another layout fits, adds the cells in which it differs to `undecided`. The field's cells
    /// are left as they were.
    pub fn ask<R: RowBits>(
        &mut self,
        field: &mut Field<R>,
        address: Address,
        undecided: &mut Bitboard<R>,
    ) -> ProbeResult {
        self.flips_left = MAX_FLIPS;
        self.flipped.clear();
        self.reads.clear();
        let change = if field.mines.has(address) { -1 } else { 1 };
        candidates(field, change).toggle(address);
        let found = self.flip(field, address, change, 0..0);
        candidates(field, change).toggle(address);
        field.work += self.work();
        if !found {
            return if self.flips_left == 0 { ProbeResult::TooHard } else { ProbeResult::Certain };
        }
        let mut extra_mines = 0;
        for &address in &self.flipped {
            undecided.insert(address);
            extra_mines += if field.mines.has(address) { -1 } else { 1 };
        }
        ProbeResult::MayDiffer { extra_mines }
    }

    /// The work that the last search was charged.
    pub fn work(&self) -> u64 {
        u64::from(MAX_FLIPS - self.flips_left) * WORK_PER_FLIP
    }

    /// The cells that differ in the layout that the last search found.
    pub fn flipped(&self) -> &[Address] {
        &self.flipped
    }

    /// The centres of the neighbourhoods that the last search read. If its cell touches a number,
    /// it depended on nothing else.
    pub fn reads(&self) -> &[(Layer, Address)] {
        &self.reads
    }

    /// Whether the numbers can be put right once `address` has gained (1) or lost (−1) a mine.
    /// `before` is the list of those that were wrong without this flip.
    fn flip<R: RowBits>(
        &mut self,
        field: &mut Field<R>,
        address: Address,
        change: i8,
        before: Range<usize>,
    ) -> bool {
        if self.flips_left == 0 {
            return false;
        }
        self.flips_left -= 1;
        let mut excess = [change; 9];
        for index in before.clone() {
            let number = self.wrong[index];
            match address.place_of(number.address) {
                Some(place) => excess[place] += number.excess,
                None => self.wrong.push(number),
            }
        }
        self.reads.push((Layer::Open, address));
        let mut numbers = field.open.around(address);
        while let Some((place, address)) = numbers.pop() {
            if excess[place] != 0 {
                self.wrong.push(WrongNumber { address, excess: excess[place] });
            }
        }
        let found = self.fix_numbers(field, before.end..self.wrong.len());
        self.wrong.truncate(before.end);
        if found {
            self.flipped.push(address);
        }
        found
    }

    /// Picks the wrong number with the fewest spare cells, and tries each flip that brings it one
    /// mine closer to right. Returns whether all numbers could be put right.
    fn fix_numbers<R: RowBits>(&mut self, field: &mut Field<R>, list: Range<usize>) -> bool {
        let mut tightest: Option<(i8, i8, Neighbourhood)> = None;
        for &WrongNumber { address, excess } in self.wrong[list.clone()].iter().rev() {
            let (change, layer) =
                if excess > 0 { (-1, Layer::HiddenMines) } else { (1, Layer::HiddenSafe) };
            self.reads.push((layer, address));
            let choices = field.layer(layer).around(address);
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
            self.flip(field, address, change, list.clone())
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

//! The daily board. This file is its whole definition, with random numbers and rules of deduction
//! of its own, so that no other change can alter it. Players of different versions must get the
//! same board: never change what it computes.

use crate::engine::{Board, Day, Layout, Params, SizeLimit};

const SIDE: usize = 15;
const AREA: usize = SIDE * SIDE;
const MINES: usize = 40;

pub fn daily_params() -> Params {
    let params = Params::new(SIDE as i64, SIDE as i64, MINES as i64, SizeLimit::Standard);
    params.expect("the size is in range")
}

/// The no-guess board of that date: 15×15 with 40 mines, and a start cell that opens an area.
pub fn daily(day: Day) -> Board {
    let mut random = SplitMix64(i64::from(day.0) as u64);
    let start = random.below(AREA);
    let mut mines = random_mines(start, &mut random);
    while !is_cleared_by_logic(&mines, start) {
        mines = random_mines(start, &mut random);
    }
    let layout = Layout::new(daily_params().grid(), (0..AREA).filter(|&cell| mines[cell]));
    Board::new(layout.expect("distinct cells, fewer than all"), Some(start))
}

/// Steele, Lea and Flood's generator.
struct SplitMix64(u64);

impl SplitMix64 {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }
}

/// The cells at most `distance` columns and rows from this one, itself included.
fn within(distance: usize, cell: usize) -> impl Iterator<Item = usize> {
    let span =
        move |middle: usize| middle.saturating_sub(distance)..SIDE.min(middle + distance + 1);
    span(cell / SIDE).flat_map(move |row| span(cell % SIDE).map(move |column| row * SIDE + column))
}

fn random_mines(start: usize, random: &mut SplitMix64) -> [bool; AREA] {
    let mut mines = [false; AREA];
    let mut laid = 0;
    while laid < MINES {
        let cell = random.below(AREA);
        if !mines[cell] && within(1, start).all(|free| free != cell) {
            mines[cell] = true;
            laid += 1;
        }
    }
    mines
}

/// Whether these two rules clear the board. Knowing more cells never stops a rule from applying, so
/// the order in which they are tried does not matter.
///
/// 1. A number's unknown neighbours are all safe, or all mines.
/// 2. Of two numbers, one needs so many more mines than the other that the unknown cells beside it
///    alone are all mines, and those beside the other alone are all safe.
fn is_cleared_by_logic(mines: &[bool; AREA], start: usize) -> bool {
    let mut known = [false; AREA];
    known[start] = true;
    loop {
        let unknown_beside = |cell: usize| -> Vec<usize> {
            let is_open = known[cell] && !mines[cell];
            within(1, cell).filter(|&near| is_open && !known[near]).collect()
        };
        let clues: Vec<Vec<usize>> = (0..AREA).map(unknown_beside).collect();
        let needs = |clue: &[usize]| clue.iter().filter(|&&cell| mines[cell]).count();
        let mut learnt: Vec<usize> = Vec::new();
        for (cell, clue) in clues.iter().enumerate().filter(|(_, clue)| !clue.is_empty()) {
            if needs(clue) == 0 || needs(clue) == clue.len() {
                learnt.extend(clue);
                continue;
            }
            for other in within(2, cell).map(|near| &clues[near]) {
                let beside_one = clue.iter().filter(|cell| !other.contains(cell));
                if needs(clue) == needs(other) + beside_one.clone().count() {
                    learnt.extend(beside_one);
                    learnt.extend(other.iter().filter(|cell| !clue.contains(cell)));
                }
            }
        }
        if learnt.is_empty() {
            return (0..AREA).all(|cell| known[cell] || mines[cell]);
        }
        for cell in learnt {
            known[cell] = true;
        }
    }
}

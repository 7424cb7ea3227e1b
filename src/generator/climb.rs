//! Makes a no-guess layout harder, by moving a mine at a time and keeping each move that leaves it
//! no-guess and no easier.
//!
//! Left alone, that would crowd mines round the start, thin the edges and raise the 3BV. So a mine
//! stays in its region, and the lone numbers, which make up most of the 3BV, stay about as many.

use std::mem;

use rand::{Rng, RngExt};

use super::bitboard::{self, Address, Bitboard};
use super::field::Field;
use super::probe::Probe;
use super::row_bits::RowBits;
use super::stalls::count_stalls;
use crate::engine::{Cell, Grid, Layout};

/// The lone numbers may not become more, and may become fewer by two and by one in this many.
const LONE_PARTS: u32 = 50;
/// At least one stall in this many must come in the first half of the board.
const EARLY_PARTS: usize = 3;

#[derive(Clone, Copy)]
enum Region {
    Corner,
    Edge,
    NearStart,
    Elsewhere,
}

impl Region {
    const COUNT: usize = 4;

    /// `None` for the start and its neighbours, which stay as they are.
    fn of(grid: Grid, start: Cell, cell: Cell) -> Option<Self> {
        match (grid.distance(cell, start), grid.neighbours(cell).count()) {
            (0..=1, _) => None,
            (_, 3) => Some(Self::Corner),
            (_, 5) => Some(Self::Edge),
            (2..=3, _) => Some(Self::NearStart),
            _ => Some(Self::Elsewhere),
        }
    }
}

pub(super) struct Climb<R> {
    field: Field<R>,
    probe: Probe,
    start: Address,
    mines: Vec<(Address, Region)>,
    /// The safe cells of each region.
    safe: [Vec<Address>; Region::COUNT],
    first_lone_numbers: u32,
    goal: usize,
    /// How many stalls of the `goal` the layout has.
    height: usize,
}

impl<R: RowBits> Climb<R> {
    /// Sets out from a no-guess layout, for one that stalls `goal` times.
    pub fn new(layout: &Layout, start: Cell, goal: usize) -> Self {
        let grid = layout.grid();
        let mut climb = Self {
            field: Field::new(layout.params()),
            probe: Probe::default(),
            start: Address::of(grid, start),
            mines: Vec::new(),
            safe: Default::default(),
            first_lone_numbers: 0,
            goal,
            height: 0,
        };
        for cell in grid.cells() {
            let address = Address::of(grid, cell);
            if layout.is_mine(cell) {
                climb.field.mines.insert(address);
            }
            match Region::of(grid, start, cell) {
                Some(region) if layout.is_mine(cell) => climb.mines.push((address, region)),
                Some(region) => climb.safe[region as usize].push(address),
                None => {}
            }
        }
        climb.first_lone_numbers = lone_numbers(&climb.field);
        climb
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn layout(&self) -> Layout {
        self.field.layout()
    }

    /// Tries one random move, and returns the work that it took.
    pub fn step(&mut self, rng: &mut impl Rng) -> u64 {
        if let Some(mine) = random_index(&self.mines, rng)
            && let Some(safe) = random_index(&self.safe[self.mines[mine].1 as usize], rng)
        {
            self.swap(mine, safe);
            match self.measure() {
                Some(height) if height >= self.height => self.height = height,
                _ => self.swap(mine, safe),
            }
        }
        mem::take(&mut self.field.work) + self.field.rows().len() as u64
    }

    /// Swaps a mine with a safe cell of its region, both by index. Doing so again undoes it.
    fn swap(&mut self, mine: usize, safe: usize) {
        let (from, region) = &mut self.mines[mine];
        let to = &mut self.safe[*region as usize][safe];
        self.field.mines.toggle(*from);
        self.field.mines.toggle(*to);
        mem::swap(from, to);
    }

    /// The layout's height, or `None` if it needs a guess or has strayed too far from the first.
    fn measure(&mut self) -> Option<usize> {
        let lost = self.first_lone_numbers.checked_sub(lone_numbers(&self.field))?;
        if lost > 2 + self.first_lone_numbers / LONE_PARTS {
            return None;
        }
        let stalls = count_stalls(&mut self.field, self.start, &mut self.probe)?;
        // Stalls come most easily near the end, so only so many of those count.
        let most_late = self.goal - self.goal / EARLY_PARTS;
        Some(self.goal.min(stalls.early + stalls.late.min(most_late)))
    }
}

/// How many safe cells no opening reveals.
fn lone_numbers<R: RowBits>(field: &Field<R>) -> u32 {
    let (columns, mut zeros) = (bitboard::columns::<R>(field.grid()), Bitboard::EMPTY);
    for row in field.rows() {
        zeros[row] = columns & !field.mines.in_or_beside(row);
    }
    let in_row = |row: usize| columns & !field.mines[row] & !zeros.in_or_beside(row);
    field.rows().map(|row| in_row(row).count()).sum()
}

fn random_index<T>(items: &[T], rng: &mut impl Rng) -> Option<usize> {
    (!items.is_empty()).then(|| rng.random_range(0..items.len()))
}

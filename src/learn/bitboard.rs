//! A small game on bitboards, for playing thousands of them in search of an exercise.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::symmetry::Symmetry;
use crate::engine::{Board, Cell, Game, Grid, Layout, Mode, Origin, Position, Record, Square};

/// A bit for each cell.
pub(super) type CellBits = u128;

pub(super) fn cells_of(mut set: CellBits) -> impl Iterator<Item = Cell> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as Cell)?;
        set &= set - 1;
        Some(cell)
    })
}

pub(super) fn set_of(cells: impl IntoIterator<Item = Cell>) -> CellBits {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

pub(super) fn count(set: CellBits) -> usize {
    set.count_ones() as usize
}

/// Each cell's neighbours.
pub(super) fn neighbourhoods(grid: Grid) -> Vec<CellBits> {
    grid.cells().map(|cell| set_of(grid.neighbours(cell))).collect()
}

/// A number that touches unsettled cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberClue {
    pub number: Cell,
    pub cells: CellBits,
    /// How many of `cells` are mines.
    pub mines_needed: usize,
    pub flags: usize,
}

/// Two numbers that settle something together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub low: NumberClue,
    pub high: NumberClue,
    pub mines: CellBits,
    pub safe: CellBits,
}

/// A game in which every flag is a proven mine.
#[derive(Clone)]
pub(super) struct BitboardGame<'a> {
    layout: Layout,
    pub neighbours: &'a [CellBits],
    mines: CellBits,
    open: CellBits,
    flagged: CellBits,
}

impl<'a> BitboardGame<'a> {
    pub fn new(layout: Layout, neighbours: &'a [CellBits]) -> Self {
        Self { mines: set_of(layout.mines()), layout, neighbours, open: 0, flagged: 0 }
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let turn = |set| set_of(cells_of(set).map(|cell| symmetry.cell(cell)));
        let (open, flagged) = (turn(self.open), turn(self.flagged));
        Self { open, flagged, ..Self::new(symmetry.layout(&self.layout), self.neighbours) }
    }

    pub fn flagged(&self) -> CellBits {
        self.flagged
    }

    pub fn unsettled(&self) -> CellBits {
        ((1 << self.neighbours.len()) - 1) & !self.open & !self.flagged
    }

    pub fn mines_left(&self) -> usize {
        count(self.mines & !self.flagged)
    }

    pub fn open(&mut self, mut pending: CellBits) {
        while let Some(cell) = cells_of(pending).next() {
            self.open |= 1 << cell;
            if self.neighbours[cell] & self.mines == 0 {
                pending |= self.neighbours[cell];
            }
            pending &= !self.open;
        }
    }

    pub fn flag(&mut self, mines: CellBits) {
        self.flagged |= mines;
    }

    /// Opens a random safe cell, like a lucky guess. Returns false if none was left.
    pub fn open_random_safe_cell(&mut self, rng: &mut impl Rng) -> bool {
        let lucky = cells_of(self.unsettled() & !self.mines).choose(rng);
        self.open(set_of(lucky));
        lucky.is_some()
    }

    pub fn clues(&self) -> Vec<NumberClue> {
        let (unsettled, mut clues) = (self.unsettled(), Vec::new());
        for number in cells_of(self.open) {
            let cells = self.neighbours[number] & unsettled;
            if cells != 0 {
                let flags = count(self.neighbours[number] & self.flagged);
                clues.push(NumberClue {
                    number,
                    cells,
                    mines_needed: count(cells & self.mines),
                    flags,
                });
            }
        }
        clues
    }

    /// What the player sees.
    pub fn position(&self) -> Position {
        self.position_with(Square::Closed)
    }

    /// What the player sees, with the flags taken as known mines.
    pub fn settled_position(&self) -> Position {
        self.position_with(Square::Mine)
    }

    fn position_with(&self, flag: Square) -> Position {
        Position::from_fn(self.layout.params(), |cell| match self.layout.number(cell) {
            Some(number) if self.open >> cell & 1 == 1 => Square::Open(number),
            _ if self.flagged >> cell & 1 == 1 => flag,
            _ => Square::Closed,
        })
    }

    pub fn to_game(&self) -> Game {
        let board = Board {
            opened: cells_of(self.open).collect(),
            flagged: cells_of(self.flagged).collect(),
            ..Board::new(self.layout.clone(), None)
        };
        let record = Record::on_board(board, Mode::Classic, Origin::Loaded);
        Game::new(Record { win_by_flagging: false, ..record }).expect("only safe cells are open")
    }
}

/// The cells proven to be mines by a number that has no cell to spare.
pub(super) fn all_mines(clues: &[NumberClue]) -> CellBits {
    clues
        .iter()
        .filter(|clue| clue.mines_needed == count(clue.cells))
        .fold(0, |set, clue| set | clue.cells)
}

/// The cells proven safe by a number that has all its flags.
pub(super) fn all_safe(clues: &[NumberClue]) -> CellBits {
    clues.iter().filter(|clue| clue.mines_needed == 0).fold(0, |set, clue| set | clue.cells)
}

pub(super) fn pairs(clues: &[NumberClue]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for &low in clues {
        for &high in clues {
            let (mines, safe) = (high.cells & !low.cells, low.cells & !high.cells);
            if low.cells & high.cells != 0
                && mines | safe != 0
                && high.mines_needed == low.mines_needed + count(mines)
            {
                pairs.push(Pair { low, high, mines, safe });
            }
        }
    }
    pairs
}

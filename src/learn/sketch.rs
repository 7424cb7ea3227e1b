//! A small game on bitboards, for playing thousands of them in search of an exercise.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::symmetry::Symmetry;
use crate::engine::{Board, Cell, Game, Grid, Layout, Mode, Origin, Position, Record, Square};

/// A bit for each cell.
pub(super) type Cells = u128;

pub(super) fn cells_of(mut set: Cells) -> impl Iterator<Item = Cell> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as Cell)?;
        set &= set - 1;
        Some(cell)
    })
}

pub(super) fn set_of(cells: impl IntoIterator<Item = Cell>) -> Cells {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

pub(super) fn count(set: Cells) -> usize {
    set.count_ones() as usize
}

/// Each cell's neighbours.
pub(super) fn neighbourhoods(grid: Grid) -> Vec<Cells> {
    grid.cells().map(|cell| set_of(grid.neighbours(cell))).collect()
}

/// A number that touches unsettled cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clue {
    pub number: Cell,
    pub cells: Cells,
    /// How many of `cells` are mines.
    pub need: usize,
    pub flags: usize,
}

/// Two numbers that settle something together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub low: Clue,
    pub high: Clue,
    pub mines: Cells,
    pub safe: Cells,
}

/// A game in which every flag is a proven mine.
#[derive(Clone)]
pub(super) struct Sketch<'a> {
    layout: Layout,
    pub around: &'a [Cells],
    mines: Cells,
    open: Cells,
    flagged: Cells,
}

impl<'a> Sketch<'a> {
    pub fn new(layout: Layout, around: &'a [Cells]) -> Self {
        Self { mines: set_of(layout.mines()), layout, around, open: 0, flagged: 0 }
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let turn = |set| set_of(cells_of(set).map(|cell| symmetry.cell(cell)));
        let (open, flagged) = (turn(self.open), turn(self.flagged));
        Self { open, flagged, ..Self::new(symmetry.layout(&self.layout), self.around) }
    }

    pub fn flagged(&self) -> Cells {
        self.flagged
    }

    pub fn unsettled(&self) -> Cells {
        ((1 << self.around.len()) - 1) & !self.open & !self.flagged
    }

    pub fn mines_left(&self) -> usize {
        count(self.mines & !self.flagged)
    }

    pub fn open(&mut self, mut pending: Cells) {
        while let Some(cell) = cells_of(pending).next() {
            self.open |= 1 << cell;
            if self.around[cell] & self.mines == 0 {
                pending |= self.around[cell];
            }
            pending &= !self.open;
        }
    }

    pub fn flag(&mut self, mines: Cells) {
        self.flagged |= mines;
    }

    /// Opens a random safe cell, like a lucky guess. Returns false if none was left.
    pub fn open_by_luck(&mut self, rng: &mut impl Rng) -> bool {
        let lucky = cells_of(self.unsettled() & !self.mines).choose(rng);
        self.open(set_of(lucky));
        lucky.is_some()
    }

    pub fn clues(&self) -> Vec<Clue> {
        let (unsettled, mut clues) = (self.unsettled(), Vec::new());
        for number in cells_of(self.open) {
            let cells = self.around[number] & unsettled;
            if cells != 0 {
                let flags = count(self.around[number] & self.flagged);
                clues.push(Clue { number, cells, need: count(cells & self.mines), flags });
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

    pub fn game(&self) -> Game {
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
pub(super) fn all_mines(clues: &[Clue]) -> Cells {
    clues.iter().filter(|clue| clue.need == count(clue.cells)).fold(0, |set, clue| set | clue.cells)
}

/// The cells proven safe by a number that has all its flags.
pub(super) fn all_safe(clues: &[Clue]) -> Cells {
    clues.iter().filter(|clue| clue.need == 0).fold(0, |set, clue| set | clue.cells)
}

pub(super) fn pairs(clues: &[Clue]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for &low in clues {
        for &high in clues {
            let (mines, safe) = (high.cells & !low.cells, low.cells & !high.cells);
            if low.cells & high.cells != 0
                && mines | safe != 0
                && high.need == low.need + count(mines)
            {
                pairs.push(Pair { low, high, mines, safe });
            }
        }
    }
    pairs
}

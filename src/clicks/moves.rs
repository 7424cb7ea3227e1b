//! Turns a choice of chords into clicks, in an order that is easy to follow.

use crate::engine::{Cell, CellKind, CellKinds, Mark, Move};

/// Plays each group through, always with the nearest chord next, and then opens what no chord did.
/// A chord that would open nothing is left out, with its flags.
pub(super) fn with_chords(kinds: &CellKinds, is_chorded: &[bool]) -> Vec<Move> {
    let grid = kinds.grid;
    let mut player = Player {
        kinds,
        is_chorded,
        is_done: vec![false; grid.area()],
        ready: Vec::new(),
        moves: Vec::new(),
    };
    let is_zero = |&cell: &Cell| matches!(kinds.by_cell[cell], CellKind::Zero(_));
    let chords = grid.cells().filter(|&cell| is_chorded[cell]);
    let lone_numbers = grid.cells().filter(|&cell| kinds.by_cell[cell] == CellKind::LoneNumber);
    // A group with an opening begins there, as a player would.
    for cell in grid.cells().filter(is_zero).chain(chords).chain(lone_numbers) {
        if !player.is_done[cell] {
            player.play_group(cell);
        }
    }
    player.moves
}

struct Player<'a> {
    kinds: &'a CellKinds,
    is_chorded: &'a [bool],
    /// Whether each cell is open, or flagged if it is a mine.
    is_done: Vec<bool>,
    /// The open numbers that are still to be chorded.
    ready: Vec<Cell>,
    moves: Vec<Move>,
}

impl Player<'_> {
    fn play_group(&mut self, first: Cell) {
        self.moves.push(Move::Open(first));
        self.open(vec![first]);
        let mut last = first;
        while let Some(cell) = self.take_nearest(last) {
            self.chord(cell);
            last = cell;
        }
    }

    fn take_nearest(&mut self, to: Cell) -> Option<Cell> {
        let grid = self.kinds.grid;
        let distance = |cell: Cell| {
            grid.column(cell).abs_diff(grid.column(to)).pow(2)
                + grid.row(cell).abs_diff(grid.row(to)).pow(2)
        };
        let nearest = (0..self.ready.len()).min_by_key(|&index| distance(self.ready[index]))?;
        Some(self.ready.swap_remove(nearest))
    }

    fn chord(&mut self, cell: Cell) {
        let closed = self.kinds.grid.neighbours(cell).filter(|&near| !self.is_done[near]);
        let (mines, safe): (Vec<Cell>, Vec<Cell>) =
            closed.partition(|&near| self.kinds.by_cell[near] == CellKind::Mine);
        if safe.is_empty() {
            return;
        }
        for mine in mines {
            self.is_done[mine] = true;
            self.moves.push(Move::Mark(mine, Mark::Flag));
        }
        self.moves.push(Move::Chord(cell));
        self.open(safe);
    }

    /// Opens cells and spreads from the zeros.
    fn open(&mut self, mut pending: Vec<Cell>) {
        while let Some(cell) = pending.pop() {
            if std::mem::replace(&mut self.is_done[cell], true) {
                continue;
            }
            if self.is_chorded[cell] {
                self.ready.push(cell);
            } else if matches!(self.kinds.by_cell[cell], CellKind::Zero(_)) {
                pending.extend(self.kinds.grid.neighbours(cell));
            }
        }
    }
}

//! Turning and mirroring a board.

use crate::engine::{Board, Cell, Grid, Layout, Move, Pointer, Record, TimedMove};

/// A rotation or reflection that keeps the board's shape, so that it still fits the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetry {
    grid: Grid,
    /// Bit 0 mirrors the columns, bit 1 mirrors the rows, and bit 2 swaps columns with rows.
    bits: usize,
}

impl Symmetry {
    /// The first leaves the board as it is.
    pub fn all(grid: Grid) -> Vec<Self> {
        let count = if grid.width() == grid.height() { 8 } else { 4 };
        (0..count).map(|bits| Self { grid, bits }).collect()
    }

    pub fn cell(self, cell: Cell) -> Cell {
        let (grid, has_bit) = (self.grid, |bit: usize| self.bits >> bit & 1 == 1);
        let (column, row) = (grid.column(cell), grid.row(cell));
        let column = if has_bit(0) { grid.width() - 1 - column } else { column };
        let row = if has_bit(1) { grid.height() - 1 - row } else { row };
        if has_bit(2) { column * grid.width() + row } else { row * grid.width() + column }
    }

    pub fn layout(self, layout: &Layout) -> Layout {
        let mines = layout.mines().map(|mine| self.cell(mine));
        Layout::new(self.grid, mines).expect("the mines only change places")
    }

    /// The record must come from a `Game`, which ensures that its cells are all on the board.
    pub fn record(self, record: Record) -> Record {
        let cells = |cells: Vec<Cell>| cells.into_iter().map(|cell| self.cell(cell)).collect();
        let board = record.board.map(|board| Board {
            layout: self.layout(&board.layout),
            start: board.start.map(|start| self.cell(start)),
            opened: cells(board.opened),
            flagged: cells(board.flagged),
        });
        let moves = record.moves.iter().map(|&TimedMove { action, time, .. }| {
            let action = match action {
                Move::Open(cell) => Move::Open(self.cell(cell)),
                Move::Chord(cell) => Move::Chord(self.cell(cell)),
                Move::Mark(cell, mark) => Move::Mark(self.cell(cell), mark),
            };
            TimedMove::new(action, time)
        });
        Record { board, moves: moves.collect(), pointer: Pointer::default(), ..record }
    }
}

//! A grid as it stands on the screen. Cells keep their indices; only their rows and columns differ.

use super::{Cell, Grid};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    #[default]
    None,
    /// Clockwise.
    Quarter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownGrid {
    pub grid: Grid,
    pub turn: Turn,
}

impl From<Grid> for ShownGrid {
    fn from(grid: Grid) -> Self {
        Self { grid, turn: Turn::None }
    }
}

impl ShownGrid {
    pub fn width(self) -> usize {
        match self.turn {
            Turn::None => self.grid.width(),
            Turn::Quarter => self.grid.height(),
        }
    }

    pub fn height(self) -> usize {
        self.grid.area() / self.width()
    }

    pub fn column(self, cell: Cell) -> usize {
        match self.turn {
            Turn::None => self.grid.column(cell),
            Turn::Quarter => self.width() - 1 - self.grid.row(cell),
        }
    }

    pub fn row(self, cell: Cell) -> usize {
        match self.turn {
            Turn::None => self.grid.row(cell),
            Turn::Quarter => self.grid.column(cell),
        }
    }

    pub fn cell(self, column: usize, row: usize) -> Option<Cell> {
        match self.turn {
            Turn::None => self.grid.cell(column, row),
            Turn::Quarter => self.grid.cell(row, (self.width() - 1).checked_sub(column)?),
        }
    }

    /// The cell that many columns and rows away, if it is on the board.
    pub fn offset(self, cell: Cell, columns: isize, rows: isize) -> Option<Cell> {
        match self.turn {
            Turn::None => self.grid.offset(cell, columns, rows),
            Turn::Quarter => self.grid.offset(cell, rows, -columns),
        }
    }

    /// The cell at the top left.
    pub fn first_cell(self) -> Cell {
        self.cell(0, 0).unwrap_or_default()
    }

    pub fn in_reading_order(self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable_by_key(|&cell| (self.row(cell), self.column(cell)));
        cells
    }

    /// Where a point of the grid is shown. Both are in cells from the top left corner.
    pub fn point_on_screen(self, (x, y): (f32, f32)) -> (f32, f32) {
        match self.turn {
            Turn::None => (x, y),
            Turn::Quarter => (self.width() as f32 - y, x),
        }
    }

    pub fn point_on_grid(self, (x, y): (f32, f32)) -> (f32, f32) {
        match self.turn {
            Turn::None => (x, y),
            Turn::Quarter => (y, self.width() as f32 - x),
        }
    }
}

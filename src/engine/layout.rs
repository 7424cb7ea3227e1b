use rand::Rng;
use rand::seq::SliceRandom;

use super::cell_kinds::CellKinds;
use super::{Cell, Grid, Params};

/// Where the mines are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    params: Params,
    /// The number that each cell shows, or `MINE`.
    numbers: Vec<u8>,
}

const MINE: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error("a mine lies outside the board")]
    Outside,
    #[error("two mines lie in one cell")]
    Repeated(Cell),
    #[error("every cell is a mine")]
    Full,
}

/// A layout, and what the player is given of it at the outset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub layout: Layout,
    /// A cell known to be safe, to begin at.
    pub start: Option<Cell>,
    pub opened: Vec<Cell>,
    pub flagged: Vec<Cell>,
}

impl Board {
    /// A board with nothing opened or flagged.
    pub fn new(layout: Layout, start: Option<Cell>) -> Self {
        Self { layout, start, opened: Vec::new(), flagged: Vec::new() }
    }
}

impl Layout {
    pub fn new(grid: Grid, mines: impl IntoIterator<Item = Cell>) -> Result<Self, LayoutError> {
        let mut numbers = vec![0; grid.area()];
        let mut count = 0;
        for mine in mines {
            match numbers.get_mut(mine) {
                None => return Err(LayoutError::Outside),
                Some(&mut MINE) => return Err(LayoutError::Repeated(mine)),
                Some(number) => *number = MINE,
            }
            for neighbour in grid.neighbours(mine) {
                numbers[neighbour] = numbers[neighbour].saturating_add(1);
            }
            count += 1;
        }
        let params = Params::on_grid(grid, count).map_err(|_| LayoutError::Full)?;
        Ok(Self { params, numbers })
    }

    /// Any layout that leaves `start` free, each as likely as the next.
    pub fn random(params: Params, start: Cell, rng: &mut impl Rng) -> Self {
        Self::random_outside(params, &[start], rng)
    }

    /// Like [`Layout::random`], with as many of the start's neighbours free as the mines allow.
    pub fn random_with_opening(params: Params, start: Cell, rng: &mut impl Rng) -> Self {
        let mut free: Vec<Cell> = params.grid().neighbours(start).collect();
        free.shuffle(rng);
        free.truncate(params.grid().area() - params.mines() - 1);
        free.push(start);
        Self::random_outside(params, &free, rng)
    }

    fn random_outside(params: Params, free: &[Cell], rng: &mut impl Rng) -> Self {
        let grid = params.grid();
        let mut cells: Vec<Cell> = grid.cells().filter(|cell| !free.contains(cell)).collect();
        let (mines, _) = cells.partial_shuffle(rng, params.mines());
        Self::new(grid, mines.iter().copied()).expect("distinct cells, fewer than all")
    }

    pub fn params(&self) -> Params {
        self.params
    }

    pub fn grid(&self) -> Grid {
        self.params.grid()
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.numbers[cell] == MINE
    }

    /// The number that a cell shows when opened, or `None` for a mine.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        Some(self.numbers[cell]).filter(|&number| number != MINE)
    }

    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.grid().cells().filter(|&cell| self.is_mine(cell))
    }

    /// 3BV: the fewest left clicks that clear the board.
    pub fn bbbv(&self) -> usize {
        CellKinds::of(self).bbbv()
    }
}

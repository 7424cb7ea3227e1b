//! A slow solver that shares nothing with the real one.

use saper::engine::{Cell, Position, Square};

/// Every layout that fits a small position, with a bit for each mine.
pub fn layouts(position: &Position) -> Vec<u32> {
    let (grid, squares) = (position.grid(), position.squares());
    let mask = |wanted| bits(grid.cells().filter(|&cell| squares[cell] == wanted));
    let (closed, given) = (mask(Square::Closed), mask(Square::Mine));
    let numbers: Vec<(u32, u32)> = (grid.cells())
        .filter_map(|cell| match squares[cell] {
            Square::Open(number) => Some((bits(grid.neighbours(cell)), number.into())),
            _ => None,
        })
        .collect();
    std::iter::successors(Some(closed), |&subset| Some(subset.checked_sub(1)? & closed))
        .map(|subset| subset | given)
        .filter(|mines| mines.count_ones() as usize == position.params().mines())
        .filter(|mines| numbers.iter().all(|&(near, count)| (mines & near).count_ones() == count))
        .collect()
}

pub fn bits(cells: impl Iterator<Item = Cell>) -> u32 {
    cells.map(|cell| 1 << cell).sum()
}

/// Some of a position's evidence, with the rest left out.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub position: &'a Position,
    pub clues: &'a [Cell],
    /// Taken as proven, along with the position's given mines.
    pub mines: &'a [Cell],
    pub total: bool,
}

impl Claim<'_> {
    /// Whether some layout fits the evidence with a mine, or with none, in that cell.
    pub fn allows(&self, cell: Cell, is_mine: bool) -> bool {
        let (grid, squares) = (self.position.grid(), self.position.squares());
        let mut cells: Vec<Option<bool>> = (grid.cells())
            .map(|cell| match squares[cell] {
                Square::Closed if !self.mines.contains(&cell) => None,
                square => Some(!matches!(square, Square::Open(_))),
            })
            .collect();
        let mut rules: Vec<(Vec<Cell>, usize)> = (self.clues.iter())
            .map(|&clue| match squares[clue] {
                Square::Open(number) => (grid.neighbours(clue).collect(), number.into()),
                _ => panic!("a clue is a number"),
            })
            .collect();
        rules.extend(self.total.then(|| (grid.cells().collect(), self.position.params().mines())));
        *cells[cell].get_or_insert(is_mine) == is_mine && can_complete(&mut cells, &rules)
    }
}

fn can_complete(cells: &mut [Option<bool>], rules: &[(Vec<Cell>, usize)]) -> bool {
    let mut tightest: Option<(usize, Cell)> = None;
    for (members, mines) in rules {
        let count = |state| members.iter().filter(|&&cell| cells[cell] == state).count();
        let (placed, room) = (count(Some(true)), count(None));
        if !(placed..=placed + room).contains(mines) {
            return false;
        }
        let free = members.iter().find(|&&cell| cells[cell].is_none()).map(|&cell| (room, cell));
        tightest = tightest.into_iter().chain(free).min();
    }
    let Some((_, cell)) = tightest else {
        return true;
    };
    let fits = [false, true].into_iter().any(|is_mine| {
        cells[cell] = Some(is_mine);
        can_complete(cells, rules)
    });
    cells[cell] = None;
    fits
}

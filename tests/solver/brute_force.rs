//! A slow solver that shares nothing with the real one.

use saper::engine::{Cell, Position, Square};

/// Every layout that fits a small position, with a bit for each mine.
pub fn layouts(position: &Position) -> Vec<u32> {
    let (grid, squares) = (position.grid(), Vec::from_iter(position.squares()));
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

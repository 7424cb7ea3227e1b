//! `.mbf` and `.abf`: width, height, a big-endian count of mines, then each mine's column and row.

use super::Problem;
use crate::engine::{Board, Grid, Layout, Params, SizeLimit};

const HEADER: usize = 4;

/// The format has no signature, so this checks that the length matches the header.
pub fn is_likely(bytes: &[u8]) -> bool {
    split(bytes).is_ok()
}

fn split(bytes: &[u8]) -> Result<(Params, &[[u8; 2]]), Problem> {
    let wrong_length = |expected| Problem::Length { expected, found: bytes.len() };
    let (&[width, height, high, low], body) =
        bytes.split_first_chunk::<HEADER>().ok_or(wrong_length(HEADER))?;
    let mines = u16::from_be_bytes([high, low]);
    let params = Params::new(width.into(), height.into(), mines.into(), SizeLimit::Large)
        .map_err(Problem::Params)?;
    if body.len() != 2 * params.mines() {
        return Err(wrong_length(HEADER + 2 * params.mines()));
    }
    Ok((params, body.as_chunks().0))
}

pub fn read(bytes: &[u8]) -> Result<Board, Problem> {
    let (params, pairs) = split(bytes)?;
    let places = pairs.iter().map(|pair| pair.map(|index| usize::from(index) + 1).into());
    Ok(Board::new(layout(params.grid(), places).map_err(|(_, problem)| problem)?, None))
}

/// Builds a layout from each mine's column and row, counted from 1. An error includes the index of
/// the mine at fault.
pub fn layout(
    grid: Grid,
    mines: impl Iterator<Item = (usize, usize)>,
) -> Result<Layout, (usize, Problem)> {
    let mut is_mine = vec![false; grid.area()];
    for (index, (column, row)) in mines.enumerate() {
        let cell = grid.cell(column.wrapping_sub(1), row.wrapping_sub(1));
        let cell = cell.ok_or((index, Problem::MineOutside { column, row }))?;
        if std::mem::replace(&mut is_mine[cell], true) {
            return Err((index, Problem::MineRepeated { column, row }));
        }
    }
    Layout::new(grid, grid.cells().filter(|&cell| is_mine[cell]))
        .map_err(|_| (0, Problem::AllMines))
}

pub fn write(layout: &Layout) -> Vec<u8> {
    let grid = layout.grid();
    let mut bytes = vec![grid.width() as u8, grid.height() as u8];
    bytes.extend((layout.params().mines() as u16).to_be_bytes());
    bytes.extend(layout.mines().flat_map(|mine| [grid.column(mine) as u8, grid.row(mine) as u8]));
    bytes
}

//! Names cells by their rows and columns.

use gettextrs::{gettext, ngettext};

use super::Fill;
use crate::engine::{Cell, Grid, ShownGrid};
use crate::solver::sketch::is_seen;

/// A longer list is given as its length and its bounds.
const MOST_LISTED: usize = 24;

fn place(grid: ShownGrid, cell: Cell) -> String {
    with_place(&gettext("row {row}, column {column}"), grid, cell)
}

/// Fills `{row}` and `{column}`, and leaves any other placeholder.
pub fn with_place(message: &str, grid: impl Into<ShownGrid>, cell: Cell) -> String {
    let grid = grid.into();
    message.fill(&[("row", &(grid.row(cell) + 1)), ("column", &(grid.column(cell) + 1))])
}

/// The subject of a sentence.
pub(super) fn number_in_words(digit: usize, place: Option<(ShownGrid, Cell)>) -> String {
    let name = match place {
        // Translators: an open cell that shows {digit}. It is always the subject of a sentence, and begins it.
        Some((grid, cell)) => {
            with_place(&gettext("The {digit} in row {row}, column {column}"), grid, cell)
        }
        // Translators: an open cell that shows {digit}. It is always the subject of a sentence, and begins it.
        None => gettext("The {digit}"),
    };
    name.fill(&[("digit", &digit)])
}

/// The cells in sight, and the count of those that lie past a side that goes on.
pub(super) fn split_unseen(grid: Grid, cells: &[Cell]) -> (&[Cell], usize) {
    let (seen, unseen) = cells.split_at(cells.partition_point(|&cell| is_seen(grid, cell)));
    (seen, unseen.len())
}

/// Cells in reading order, a row at a time.
pub fn cells_in_words(grid: impl Into<ShownGrid>, cells: &[Cell]) -> String {
    let grid = grid.into();
    let cells = &grid.in_reading_order(cells.iter().copied())[..];
    if let [first, .., last] = *cells
        && cells.len() > MOST_LISTED
    {
        let count = cells.len() as u32;
        return ngettext(
            "{count} cell from row {first} to row {last}",
            "{count} cells from row {first} to row {last}",
            count,
        )
        .fill(&[
            ("count", &count),
            ("first", &(grid.row(first) + 1)),
            ("last", &(grid.row(last) + 1)),
        ]);
    }
    let columns = |cells: &[Cell]| list(cells.iter().map(|&cell| grid.column(cell) + 1));
    if let [first, _, ..] = *cells
        && cells.iter().all(|&cell| grid.column(cell) == grid.column(first))
    {
        let rows = list(cells.iter().map(|&cell| grid.row(cell) + 1));
        // Translators: {rows} is a list such as “3, 4 and 5”.
        return with_place(&gettext("column {column}, rows {rows}"), grid, first)
            .fill(&[("rows", &rows)]);
    }
    let rows =
        cells.chunk_by(|&one, &next| grid.row(one) == grid.row(next)).map(|row| match *row {
            [cell] => place(grid, cell),
            // Translators: {columns} is a list such as “3, 4 and 5”.
            _ => with_place(&gettext("row {row}, columns {columns}"), grid, row[0])
                .fill(&[("columns", &columns(row))]),
        });
    rows.collect::<Vec<_>>().join("; ")
}

/// Like [`cells_in_words`], however many they are.
pub fn every_cell_in_words(grid: Grid, cells: &[Cell]) -> String {
    Vec::from_iter(cells.chunks(MOST_LISTED).map(|cells| cells_in_words(grid, cells))).join("; ")
}

pub(super) fn list(items: impl Iterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    // Translators: the end of a list of numbers or letters, such as “3, 4 and 5”.
    gettext("{items} and {last}").fill(&[("items", &items.join(", ")), ("last", &last)])
}

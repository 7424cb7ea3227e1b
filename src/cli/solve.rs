use std::io::{self, Write};
use std::path::Path;

use gettextrs::gettext;
use saper::engine::{Cell, Position, Square};
use saper::solver::{self, Analysis, Cancel, Chance, Hint, SolveError};
use saper::text::{Fill, Worded};
use serde_json::json;

use crate::failure::Failure;
use crate::files;

pub fn run(file: &Path, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let position = files::read(file)?.position();
    let (grid, cancel) = (position.grid(), Cancel::default());
    let failure = |error: SolveError| Failure::in_file(file, &error.worded());
    let analysis = solver::analyse(&position, &cancel);
    if json {
        let analysis = analysis.map_err(failure)?;
        let chances: Vec<_> =
            grid.cells().map(|cell| analysis.chance(cell).map(Chance::probability)).collect();
        let rows: Vec<_> = chances.chunks(grid.width()).collect();
        return Ok(writeln!(out, "{}", json!({ "probabilities": rows }))?);
    }

    // A position too complex to count may still have a safe cell with a simple proof.
    let analysis = match analysis {
        Err(SolveError::OverBudget) => None,
        analysis => Some(analysis.map_err(failure)?),
    };
    let hint = solver::hint(&position, &[], &cancel).map_err(failure)?;
    writeln!(out, "{}\n", position.params().worded())?;
    draw(&position, analysis.as_ref(), hint.as_ref(), out)?;
    let Some(hint) = hint else {
        return Ok(writeln!(out, "\n{}", gettext("Every safe cell is open."))?);
    };
    // Translators: the key to a board drawn in a terminal; leave the signs as they are.
    let key = gettext("# closed   + safe   * mine   ( ) look here   [ ] next move");
    let first = hint.cells[0];
    let next = gettext("Next move: open row {row}, column {column}.")
        .fill(&[("row", &(grid.row(first) + 1)), ("column", &(grid.column(first) + 1))]);
    Ok(writeln!(out, "\n{key}\n\n{}\n{next}", hint.worded())?)
}

fn draw(
    position: &Position,
    analysis: Option<&Analysis>,
    hint: Option<&Hint>,
    out: &mut impl Write,
) -> io::Result<()> {
    let grid = position.grid();
    let sign = |cell: Cell| match (
        position.squares()[cell],
        analysis.and_then(|found| found.chance(cell)),
    ) {
        (Square::Open(0), _) => '.',
        (Square::Open(number), _) => char::from(b'0' + number),
        (Square::Mine, _) | (_, Some(Chance::Mine)) => '*',
        (_, Some(Chance::Safe)) => '+',
        _ => '#',
    };
    // What the hint proves is shown even when there is no analysis.
    let framed = |cell: Cell| match hint {
        Some(hint) if hint.cells.contains(&cell) && !hint.is_guess() => "[+]".into(),
        Some(hint) if hint.cells.contains(&cell) => "[#]".into(),
        Some(hint) if hint.mines.contains(&cell) => " * ".into(),
        Some(hint) if hint.clues.contains(&cell) => format!("({})", sign(cell)),
        _ => format!(" {} ", sign(cell)),
    };
    let columns: String = (1..=grid.width()).map(|column| format!("{column:>3}")).collect();
    writeln!(out, "   {columns}")?;
    for row in 0..grid.height() {
        let cells: String =
            grid.cells().skip(row * grid.width()).take(grid.width()).map(framed).collect();
        writeln!(out, "{:>3} {}", row + 1, cells.trim_end())?;
    }
    Ok(())
}

use std::io::{self, Write};
use std::path::Path;

use gettextrs::gettext;
use saper::engine::{Cell, Position, Square};
use saper::solver::proof::Proof;
use saper::solver::{self, Analysis, Cancel, Chance, Explanation, SolveError};
use saper::text::{ExplanationWords, Worded, with_place};
use serde_json::json;

use crate::drawing::{BoardArea, open_sign};
use crate::failure::Failure;
use crate::files;

pub fn run(file: &Path, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let position = files::read_to_analyse(file, json, out)?.position();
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
    writeln!(out, "\n{key}\n")?;
    let words = ExplanationWords::of(&hint);
    for step in &words.steps {
        writeln!(out, "{}", step.text.spoken)?;
    }
    if words.steps.is_empty() {
        writeln!(out, "{}", words.closing.spoken)?;
    }
    let next = with_place(&gettext("Next move: open row {row}, column {column}."), grid, hint.cell);
    Ok(writeln!(out, "{next}")?)
}

fn draw(
    position: &Position,
    analysis: Option<&Analysis>,
    hint: Option<&Explanation>,
    out: &mut impl Write,
) -> io::Result<()> {
    let sign = |cell: Cell| {
        let chance = analysis.and_then(|analysis| analysis.chance(cell));
        open_sign(position.square(cell)).unwrap_or(match (position.square(cell), chance) {
            (Square::Mine, _) | (_, Some(Chance::Mine)) => '*',
            (_, Some(Chance::Safe)) => '+',
            _ => '#',
        })
    };
    let proof = hint.and_then(Explanation::proof);
    let numbers = proof.map(Proof::numbers).unwrap_or_default();
    // What the hint proves is shown even when there is no analysis.
    let framed = |cell: Cell| match (hint.filter(|hint| hint.cell == cell), proof) {
        (Some(hint), _) if hint.chance() == Chance::Safe => "[+]".into(),
        (Some(_), _) => "[#]".into(),
        (_, Some(proof)) if proof.cells().contains(&cell) => "[+]".into(),
        (_, Some(proof)) if proof.taken_as_mines.contains(&cell) => " * ".into(),
        _ if numbers.contains(&cell) => format!("({})", sign(cell)),
        _ => format!(" {} ", sign(cell)),
    };
    BoardArea::whole(position.grid()).draw(framed, out)
}

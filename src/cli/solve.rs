use std::io::{self, Write};
use std::path::Path;

use gettextrs::gettext;
use saper::engine::{Cell, Face, Sketch};
use saper::solver::proof::Proof;
use saper::solver::sketch::{Answer, Outcome, answer, assumed_flags, chances, check_flags};
use saper::solver::{Analysis, Cancel, Chance, Explanation, SolveError};
use saper::text::{AnswerWords, ExplanationWords, Fill, Worded, cells_in_words, with_place};
use serde_json::json;

use crate::arguments::SketchOptions;
use crate::drawing::{BoardArea, open_sign};
use crate::failure::Failure;
use crate::files;
use crate::sketch::{add_cells, print_json, print_remarks};

pub fn run(
    file: &Path,
    options: SketchOptions,
    json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let sketch = files::read_sketch(file, options)?;
    let (grid, cancel) = (sketch.grid, Cancel::default());
    let failure = |error: SolveError| Failure::in_file(file, &error.worded());
    let analysis = match chances(&sketch, &cancel) {
        Ok(analysis) if json => {
            let chances: Vec<_> =
                grid.cells().map(|cell| analysis.chance(cell).map(Chance::probability)).collect();
            let mut result =
                json!({ "probabilities": Vec::from_iter(chances.chunks(grid.width())) });
            let flags = check_flags(&sketch, &[], &cancel).map_err(failure)?;
            let assumed = assumed_flags(&sketch, &flags, &cancel).map_err(failure)?;
            add_cells(&mut result, "assumed_flags", grid, &assumed);
            return Ok(print_json(file, result, &sketch, &flags, out)?);
        }
        Err(error @ SolveError::OverBudget) if json => return Err(failure(error)),
        // A position too complex to count may still have a safe cell with a simple proof. Of one
        // that is impossible, the answer says why.
        analysis => analysis.ok(),
    };
    let answer = answer(&sketch, None, &cancel).map_err(failure)?;
    if let Outcome::Clash(_) = answer.outcome {
        return Err(Failure::in_file(file, &AnswerWords::of(&answer).spoken()));
    }
    print_remarks(&sketch, &answer.flags, out)?;
    writeln!(out, "{}\n", sketch.worded())?;
    draw(&sketch, analysis.as_ref(), answer.explanation(), out)?;
    if answer.outcome != Outcome::AlreadyOpen {
        // Translators: the key to a board drawn in a terminal; leave the signs as they are.
        let key = gettext("# closed   + safe   * mine   ( ) look here   [ ] next move");
        writeln!(out, "\n{key}")?;
    }
    let assumed = assumed_flags(&sketch, &answer.flags, &cancel).map_err(failure)?;
    if assumed != answer.assumed_flags {
        // Translators: {cells} is a list such as “row 2, columns 3, 4; row 5, column 1”.
        let remark =
            gettext("The drawing takes these flags as mines, though nothing proves them: {cells}.");
        writeln!(out, "{}", remark.fill(&[("cells", &cells_in_words(grid, &assumed))]))?;
    }
    writeln!(out)?;
    Ok(print_move(&answer, out)?)
}

fn print_move(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    let words = AnswerWords::of(answer);
    let Some(hint) = answer.explanation() else {
        return writeln!(out, "{}", words.spoken());
    };
    let steps = ExplanationWords::of(hint).steps;
    let verdict = steps.is_empty().then_some(words.verdict);
    for phrase in steps.into_iter().map(|step| step.text).chain(verdict).chain(words.detail) {
        writeln!(out, "{}", phrase.spoken)?;
    }
    let next = gettext("Next move: open row {row}, column {column}.");
    writeln!(out, "{}", with_place(&next, answer.grid, hint.cell))
}

fn draw(
    sketch: &Sketch,
    analysis: Option<&Analysis>,
    hint: Option<&Explanation>,
    out: &mut impl Write,
) -> io::Result<()> {
    let sign = |cell: Cell| {
        let chance = analysis.and_then(|analysis| analysis.chance(cell));
        let is_trusted_flag = sketch.trusts_flags && sketch.faces[cell] == Face::Flag;
        open_sign(sketch.faces[cell]).unwrap_or(match chance {
            Some(Chance::Mine) => '*',
            Some(Chance::Safe) => '+',
            None if is_trusted_flag && analysis.is_none() => '*',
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
    BoardArea::whole(sketch.grid).draw(framed, out)
}

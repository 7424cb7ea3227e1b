use std::io::{self, Write};
use std::path::Path;

use gettextrs::gettext;
use saper::engine::{Cell, Grid, Position};
use saper::solver::proof::{ProofStep, StepKind};
use saper::solver::{self, Cancel, Chance, Explanation, SolveError};
use saper::text::{ExplanationWords, Fill, Worded};
use serde_json::{Value, json};

use crate::drawing::{BoardArea, step_sign};
use crate::failure::Failure;
use crate::files;

pub fn run(
    file: &Path,
    place: Option<(usize, usize)>,
    json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (position, flags) = files::position_of(&files::read_to_analyse(file, json, out)?);
    let cancel = &Cancel::default();
    let failure = |error: SolveError| Failure::in_file(file, &error.worded());
    let explanation = if let Some((column, row)) = place {
        let cell = cell_at(position.grid(), column, row)?;
        solver::explain(&position, &flags, cell, cancel).map_err(failure)?.ok_or_else(|| {
            let cause = gettext("The cell in row {row}, column {column} is already open.");
            Failure::in_file(file, &cause.fill(&[("row", &row), ("column", &column)]))
        })?
    } else {
        let hint = solver::hint(&position, &flags, cancel).map_err(failure)?;
        hint.ok_or_else(|| Failure::in_file(file, &gettext("Every safe cell is open.")))?
    };
    if json {
        return Ok(writeln!(out, "{}", to_json(&explanation))?);
    }
    Ok(describe(&position, &flags, &explanation, out)?)
}

fn cell_at(grid: Grid, column: usize, row: usize) -> Result<Cell, Failure> {
    grid.cell(column.wrapping_sub(1), row.wrapping_sub(1)).ok_or_else(|| {
        Failure::Usage(
            gettext("The cell must be in a column from 1 to {width} and a row from 1 to {height}.")
                .fill(&[("width", &grid.width()), ("height", &grid.height())]),
        )
    })
}

fn to_json(explanation: &Explanation) -> Value {
    let (grid, proof) = (explanation.grid, explanation.proof());
    let places = |cells: &[Cell]| -> Value {
        cells.iter().map(|&cell| json!([grid.column(cell) + 1, grid.row(cell) + 1])).collect()
    };
    let steps = proof.iter().flat_map(|proof| &proof.steps);
    let steps = steps.zip(ExplanationWords::of(explanation).steps).map(|(step, words)| {
        json!({
            "kind": match step.kind {
                StepKind::Deduce => "deduce",
                StepKind::Suppose => "suppose",
                StepKind::Refute => "refute",
            },
            "numbers": places(&step.numbers()),
            "count": step.counter().is_some(),
            "earlier": step.earlier(),
            "cells": places(&step.statement.cells),
            "min": step.statement.min,
            "max": step.statement.max,
            "text": words.text.spoken,
        })
    });
    json!({
        "column": grid.column(explanation.cell) + 1,
        "row": grid.row(explanation.cell) + 1,
        "answer": match explanation.chance() {
            Chance::Safe => "safe",
            Chance::Mine => "mine",
            Chance::Risk(_) => "unknown",
        },
        "risk": explanation.chance().probability(),
        "pattern": proof.and_then(|proof| Some(proof.pattern?.id())),
        "taken_as_mines": places(proof.map_or(&[], |proof| &proof.taken_as_mines)),
        "steps": steps.collect::<Value>(),
    })
}

/// Draws and words each step, then says what the cell is.
pub fn describe(
    position: &Position,
    flags: &[Cell],
    explanation: &Explanation,
    out: &mut impl Write,
) -> io::Result<()> {
    let words = ExplanationWords::of(explanation);
    if let Some(proof) = explanation.proof() {
        if let Some(name) = &words.pattern {
            writeln!(out, "{}", gettext("Pattern: {name}").fill(&[("name", name)]))?;
        }
        // Translators: the key to a board drawn in a terminal; leave the signs as they are.
        let key = gettext("# closed   ! flag   * mine   + safe   ? supposed   ( ) look here");
        writeln!(out, "{key}\n")?;
        let shown: Vec<Cell> = proof.steps.iter().flat_map(cells_shown).collect();
        let area = BoardArea::around(position.grid(), &shown);
        for (number, (step, words)) in (1..).zip(proof.steps.iter().zip(&words.steps)) {
            let heading = gettext("Step {number} of {total}");
            writeln!(
                out,
                "{}",
                heading.fill(&[("number", &number), ("total", &proof.steps.len())])
            )?;
            area.draw(|cell| step_sign(position, flags, step, cell), out)?;
            writeln!(out, "{}\n", words.text.spoken)?;
        }
    }
    writeln!(out, "{}", words.closing.spoken)
}

fn cells_shown(step: &ProofStep) -> Vec<Cell> {
    let sets = step.picture.sets.iter().flat_map(|set| &set.statement.cells);
    sets.chain(&step.statement.cells).copied().chain(step.numbers()).collect()
}

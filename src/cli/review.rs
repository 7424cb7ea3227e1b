use std::io::{self, Write};
use std::path::Path;

use gettextrs::gettext;
use saper::engine::{Game, Move, Status};
use saper::formats::{Document, FormatError};
use saper::review::{self, Lesson, Review, Step, Verdict};
use saper::solver::Cancel;
use saper::text::{Fill, Worded, seconds};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::{explain, files};

pub fn run(file: &Path, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let Document::Replay(replay) = files::read(file)? else {
        return Err(Failure::in_file(
            file,
            &gettext("This file is not a replay: it has no moves."),
        ));
    };
    let game = Game::new(replay.record)
        .map_err(|error| Failure::in_file(file, &FormatError::from(error).worded()))?;
    let review = review::review(game.record(), &Cancel::default());
    let review = review.expect("the record is valid, and nothing cancels its review");
    if json {
        writeln!(out, "{}", to_json(&game, &review))?;
    } else {
        describe(&game, replay.player.as_deref(), &review, out)?;
    }
    Ok(())
}

/// A step's column and row, counted from 1.
fn place(game: &Game, step: &Step) -> (usize, usize) {
    let cell = game.record().moves[step.index].action.cell();
    (game.grid().column(cell) + 1, game.grid().row(cell) + 1)
}

fn to_json(game: &Game, review: &Review) -> Value {
    let outcome = match game.status() {
        Status::Won => "won",
        Status::Lost => "lost",
        Status::Ready | Status::Playing => "unfinished",
    };
    json!({
        "width": game.grid().width(),
        "height": game.grid().height(),
        "mines": game.record().params.mines(),
        "bbbv": game.metrics().bbbv,
        "seconds": game.record().time().as_millis() as f64 / 1000.0,
        "outcome": outcome,
        "moves": review.steps.iter().map(|step| step_to_json(game, step)).collect::<Value>(),
    })
}

fn step_to_json(game: &Game, step: &Step) -> Value {
    let timed = game.record().moves[step.index];
    let (column, row) = place(game, step);
    let (verdict, risk, best_risk) = match step.verdict {
        Verdict::Start => ("start", None, None),
        Verdict::Safe => ("safe", None, None),
        Verdict::ProvenMine => ("proven-mine", None, None),
        Verdict::NeedlessGuess { risk } => ("needless-guess", Some(risk), Some(0.0)),
        Verdict::ForcedGuess { risk, best, .. } => ("forced-guess", Some(risk), Some(best)),
        Verdict::Unknown => ("unknown", None, None),
    };
    json!({
        "seconds": timed.time.as_millis() as f64 / 1000.0,
        "action": if matches!(timed.action, Move::Chord(_)) { "chord" } else { "open" },
        "column": column,
        "row": row,
        "verdict": verdict,
        "risk": risk,
        "best_risk": best_risk,
        "fatal": step.fatal,
    })
}

fn describe(
    game: &Game,
    player: Option<&str>,
    review: &Review,
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(name) = player {
        writeln!(out, "{}", gettext("Player: {name}").fill(&[("name", &name)]))?;
    }
    let outcome = match game.status() {
        Status::Won => gettext("Won in {time}, with a 3BV of {bbbv}."),
        Status::Lost => gettext("Lost after {time}, with a 3BV of {bbbv}."),
        _ => gettext("Left unfinished after {time}, with a 3BV of {bbbv}."),
    };
    let metrics = game.metrics();
    let outcome = outcome.fill(&[("time", &seconds(metrics.time)), ("bbbv", &metrics.bbbv)]);
    writeln!(out, "{}\n{outcome}\n{}\n", game.record().params.worded(), review.worded())?;
    for step in &review.steps {
        let (column, row) = place(game, step);
        let place =
            gettext("row {row}, column {column}").fill(&[("row", &row), ("column", &column)]);
        let time = seconds(game.record().moves[step.index].time);
        writeln!(out, "{time:>9}  {place:<19}  {}", step.worded())?;
    }
    describe_loss(game, out)
}

fn describe_loss(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let Some(loss) = review::explain_loss(game.record(), &Cancel::default()) else {
        return Ok(());
    };
    writeln!(out, "\n{}\n{}", gettext("The move that lost the game:"), loss.worded())?;
    if let Some(Lesson::Certain(proven) | Lesson::SafeElsewhere { safe: proven, .. }) = &loss.lesson
    {
        let (position, flags) = files::before_any_loss(game.clone());
        writeln!(out)?;
        explain::describe(&position, &flags, proven, out)?;
    }
    Ok(())
}

use saper::engine::{Cell, Position};
use saper::solver::{Cancel, Explanation, explain, hint};

use crate::measure::Times;
use crate::stuck::{StuckPoint, stuck_points};
use crate::{Outcome, board, table};

const BOARDS: u64 = 1000;

pub fn proofs() -> Outcome {
    let points: Vec<StuckPoint> =
        (0..BOARDS).flat_map(|seed| stuck_points(board("expert"), seed)).collect();
    let cancel = &Cancel::default();
    for (name, is_flagging) in [("flags", true), ("no flags", false)] {
        let flags = |point: &StuckPoint| if is_flagging { point.flags.clone() } else { Vec::new() };
        let easy =
            points.iter().flat_map(|point| point.easy_cells.iter().map(move |&cell| (point, cell)));
        measure(&format!("Up to three clues, {name}"), easy, (4, 99.0), |(point, cell)| {
            Ok(explain(&point.position, &flags(point), cell, cancel)?)
        })?;
        let hard = points.iter().filter(|point| point.easy_cells.is_empty());
        measure(&format!("Hint past three clues, {name}"), hard, (12, 95.0), |point| {
            Ok(hint(&point.position, &flags(point), cancel)?)
        })?;
    }
    largest_boards()
}

/// Prints the share of proofs that take up to `most_steps`, and their times.
fn measure<I>(
    work: &str,
    inputs: impl Iterator<Item = I>,
    (most_steps, target): (usize, f64),
    prove: impl Fn(I) -> Outcome<Option<Explanation>>,
) -> Outcome {
    let mut lengths = Vec::new();
    let times = Times::of(inputs, |input| {
        let explanation = prove(input)?.ok_or("there was nothing to explain")?;
        lengths.push(explanation.proof().map_or(usize::MAX, |proof| proof.steps.len()));
        Ok(())
    })?;
    lengths.sort_unstable();
    let short = lengths.partition_point(|&length| length <= most_steps);
    let share = 100.0 * short as f64 / lengths.len() as f64;
    let figure = format!("{share:.2}% of {}, median {}", lengths.len(), lengths[lengths.len() / 2]);
    table::alone(
        &format!("{work}, ≤ {most_steps} steps"),
        &figure,
        &format!("{target}%"),
        share >= target,
    );
    table::within(&format!("{work}, median"), times.median(), 5.0);
    table::within(&format!("{work}, p99"), times.percentile(99), 100.0);
    Ok(())
}

/// The hardest points of some 100×100 games, where the budget is what bounds the time.
fn largest_boards() -> Outcome {
    let points = (0..3).flat_map(|seed| stuck_points(board("100x100x2000"), seed));
    let hard: Vec<(Position, Vec<Cell>)> = points
        .filter(|point| point.easy_cells.is_empty())
        .map(|point| (point.position, point.flags))
        .collect();
    let times =
        Times::of(&hard, |(position, flags)| Ok(hint(position, flags, &Cancel::default())?))?;
    let work = format!("Hint on 100×100/2000, slowest of {}", hard.len());
    table::within(&work, times.longest(), 1000.0);
    Ok(())
}

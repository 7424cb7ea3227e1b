//! Which moves of a game become drills, and the exercise that one of them makes.

use std::cmp::Reverse;
use std::time::Duration;

use super::symmetry::Symmetry;
use super::{Exercise, Goal, JudgedMove, Schedule};
use crate::career::GameId;
use crate::engine::{Cell, Game, Mark, Move, Origin, Record};
use crate::review::{Review, Verdict};
use crate::solver::{self, Cancel, Chance};

/// A shorter pause is no sign of trouble.
const SHORTEST_PAUSE: Duration = Duration::from_secs(3);
/// How many of a game's longest pauses are looked at, and how many become drills.
const PAUSES_TRIED: usize = 8;
const PAUSES_KEPT: usize = 3;

/// Why a move is a drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrillCause {
    /// A mistake that lost the game.
    Fatal,
    /// A mistake that did not.
    Lucky,
    /// A provable move that took this long.
    Pause(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrillId {
    pub game: GameId,
    /// The move's place in the record.
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drill {
    pub id: DrillId,
    pub cause: DrillCause,
    pub schedule: Schedule,
    /// `None` if it cannot be read.
    pub record: Option<Record>,
}

/// The moves to practise, by index. Moves inherited from another game are that game's drills.
pub fn drill_causes(record: &Record, review: &Review) -> Vec<(usize, DrillCause)> {
    // An archive's thousands of old mistakes would bury those that the player makes now.
    if matches!(record.origin, Origin::Imported(_)) {
        return Vec::new();
    }
    // A move made before any cell is open cannot be a drill, even if it ignored the marked start.
    let has_position = |index: usize| {
        review.steps.first().is_some_and(|first| first.index < index)
            || record.board.as_ref().is_some_and(|board| !board.opened.is_empty())
    };
    let is_own = |index: usize| index >= record.inherited && has_position(index);
    let mistakes =
        review.steps.iter().filter(|step| step.is_mistake_of_reasoning() && is_own(step.index));
    let mistakes = mistakes
        .map(|step| (step.index, if step.fatal { DrillCause::Fatal } else { DrillCause::Lucky }));

    let gaps = record.moves.windows(2).map(|pair| pair[1].time.saturating_sub(pair[0].time));
    let mut pauses: Vec<(usize, Duration)> = (1..)
        .zip(gaps)
        .filter(|&(index, pause)| pause >= SHORTEST_PAUSE && is_own(index))
        .collect();
    pauses.sort_by_key(|&(_, pause)| Reverse(pause));
    let pauses = (pauses.into_iter().take(PAUSES_TRIED))
        .filter(|&(index, _)| is_provable(record, review, index))
        .map(|(index, pause)| (index, DrillCause::Pause(pause)));
    mistakes.chain(pauses.take(PAUSES_KEPT)).collect()
}

fn is_provable(record: &Record, review: &Review, index: usize) -> bool {
    match record.moves[index].action {
        // A review has no verdict on flags.
        action @ Move::Mark(_, Mark::Flag) => {
            let judged = Game::new(record.retried_from(index)).ok().and_then(|game| {
                let analysis = solver::analyse(&game.position(), &Cancel::default()).ok()?;
                JudgedMove::of(&game, &analysis, action)
            });
            judged.is_some_and(|judged| judged.is_provable())
        }
        _ => review.step_at(index).is_some_and(|step| step.verdict == Verdict::Safe),
    }
}

/// The exercise for the position before move `index`, and the move that was made. Showing 0 has the
/// original board, and later showings rotate or mirror it. `None` if nothing can be proven.
pub(super) fn exercise(
    record: &Record,
    index: usize,
    showing: usize,
    cancel: &Cancel,
) -> Option<(Exercise, JudgedMove)> {
    let played = Game::new(record.retried_from(index.checked_add(1)?)).ok()?;
    let symmetries = Symmetry::all(played.grid());
    let symmetry = showing.checked_sub(1).map_or(0, |repeat| 1 + repeat % (symmetries.len() - 1));
    let turned = symmetries[symmetry].record(played.record().clone());
    let action = turned.moves.get(index)?.action;
    let game = Game::new(Record { win_by_flagging: false, ..turned.retried_from(index) }).ok()?;
    let (position, flags) = (game.position(), game.flagged());
    let analysis = solver::analyse(&position, cancel).ok()?;
    let made = JudgedMove::of(&game, &analysis, action)?;
    let goal = if analysis.safe_cells().next().is_some() {
        Goal::OpenSafe
    } else if made.chance == Chance::Mine {
        Goal::FlagMine(solver::explain(&position, &flags, made.cell, cancel).ok()??)
    } else {
        return None;
    };
    let is_mine = |&cell: &Cell| game.layout().is_some_and(|layout| layout.is_mine(cell));
    let place = game.targets(action).into_iter().find(is_mine).unwrap_or(made.cell);
    Some((Exercise::new(game, analysis, goal, vec![place]), made))
}

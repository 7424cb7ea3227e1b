//! Tells whether a position needs exactly one pattern. The solver's proof decides the pattern's
//! name, so that a lesson, a hint and a review agree.

use super::Goal;
use super::bitboard::{self, BitboardGame, CellBits, NumberClue, Pair, cells_of, count, set_of};
use super::found_exercise::{FoundExercise, Level};
use crate::engine::{Cell, Grade};
use crate::solver::proof::{Pattern, Proof};
use crate::solver::{self, Cancel, Chance, Explanation};

/// A pattern that settles more cells than this at once can hardly be missed.
const MOST_ANSWERS: usize = 3;
/// The most mines that a counting exercise asks the player to add up.
const MOST_MINES_COUNTED: usize = 6;

pub(super) fn find(
    pattern: Pattern,
    level: Level,
    game: &BitboardGame,
    clues: &[NumberClue],
) -> Option<FoundExercise> {
    use Pattern::*;
    match (pattern, bitboard::all_mines(clues), bitboard::all_safe(clues)) {
        (AllMines, settled @ 1.., 0) | (AllSafe, 0, settled @ 1..) => {
            (count(settled) <= MOST_ANSWERS).then(|| find_if_proven_by(pattern, game, settled))?
        }
        (OneOne | OneTwo | Reduction | Hole, 0, 0) => {
            find_pair(pattern, level, game, &bitboard::pairs(clues))
        }
        (OneTwoOne | OneTwoTwoOne, 0, 0) => find_wall(pattern, game, &bitboard::pairs(clues)),
        (Corner | Chain | Counting, 0, 0) if bitboard::pairs(clues).is_empty() => {
            find_beyond_pairs(pattern, level, game)
        }
        _ => None,
    }
}

/// A worked example in which the pattern proves `cells`. Other deductions may be possible too.
pub(super) fn example(
    pattern: Pattern,
    game: &BitboardGame,
    cells: CellBits,
) -> Option<FoundExercise> {
    if matches!(pattern, Pattern::OneTwoOne | Pattern::OneTwoTwoOne) {
        let mut halves = bitboard::pairs(&game.clues());
        halves.retain(|pair| pair.mines & cells != 0);
        return find_wall(pattern, game, &halves);
    }
    let explanation = explain(game, cells_of(cells).next()?)?;
    let proof = proof_from_visible(&explanation).filter(|proof| proof.pattern == Some(pattern))?;
    let numbers = set_of(proof.numbers());
    Some(FoundExercise { goal: Goal::Follow(explanation), numbers, answers: cells })
}

fn explain(game: &BitboardGame, cell: Cell) -> Option<Explanation> {
    let flags: Vec<Cell> = cells_of(game.flagged()).collect();
    solver::explain(&game.position(), &flags, cell, &Cancel::default()).ok()?
}

/// The proof, unless it relies on mines that are known but not flagged.
fn proof_from_visible(explanation: &Explanation) -> Option<&Proof> {
    explanation.proof().filter(|proof| proof.unflagged_mines().is_empty())
}

/// An exercise, if every settled cell is proven by this pattern. For `AllMines` and `OneTwo` the
/// goal is to flag a mine, and for the others to open a safe cell.
fn find_if_proven_by(
    pattern: Pattern,
    game: &BitboardGame,
    settled: CellBits,
) -> Option<FoundExercise> {
    let wants_mine = matches!(pattern, Pattern::AllMines | Pattern::OneTwo);
    let mut found = None;
    for cell in cells_of(settled) {
        let explanation = explain(game, cell)?;
        let proof =
            proof_from_visible(&explanation).filter(|proof| proof.pattern == Some(pattern))?;
        if proof.is_mine == wants_mine && found.is_none() {
            let numbers = set_of(proof.numbers());
            let goal = if wants_mine { Goal::FlagMine(explanation) } else { Goal::OpenSafe };
            found = Some(FoundExercise { goal, numbers, answers: settled });
        }
    }
    found
}

/// The board must have only one deciding pair, so that no other pair leads to an answer.
fn find_pair(
    pattern: Pattern,
    level: Level,
    game: &BitboardGame,
    pairs: &[Pair],
) -> Option<FoundExercise> {
    let &[Pair { low, high, mines, safe }] = pairs else {
        return None;
    };
    let (has_flags, is_even) = (low.flags + high.flags > 0, mines == 0);
    // Each pattern is taught with the numbers that it is named after.
    let fits = match pattern {
        Pattern::OneOne => is_even && !has_flags,
        Pattern::OneTwo => high.mines_needed == 2 && !has_flags,
        Pattern::Hole => is_even && (!has_flags || level == Level::Crowded),
        _ => high.mines_needed <= 2 && has_flags,
    };
    (fits && low.mines_needed == 1).then(|| find_if_proven_by(pattern, game, mines | safe))?
}

/// A wall (1-2-1 or 1-2-2-1) is two 1-2s back to back, so the goal is to flag both mines.
fn find_wall(pattern: Pattern, game: &BitboardGame, pairs: &[Pair]) -> Option<FoundExercise> {
    let &[first, last] = pairs else {
        return None;
    };
    let numbers = set_of([first.low, first.high, last.high, last.low].map(|clue| clue.number));
    let is_half =
        |pair: &Pair| (pair.low.mines_needed, pair.high.mines_needed, pair.high.flags) == (1, 2, 0);
    let length = if pattern == Pattern::OneTwoOne { 3 } else { 4 };
    if !pairs.iter().all(is_half) || count(numbers) != length || first.mines == last.mines {
        return None;
    }
    let has_name = |cell| {
        let explanation = explain(game, cell);
        explanation.as_ref().and_then(proof_from_visible).is_some_and(|proof| {
            let ends = set_of([first.low.number, last.low.number]);
            let cited = set_of(proof.numbers());
            proof.pattern == Some(pattern) && cited & ends == ends && cited & !numbers == 0
        })
    };
    let answers = first.mines | last.mines;
    cells_of(first.low.cells & first.high.cells & !answers).find(|&cell| has_name(cell))?;
    let halves = cells_of(answers).map(|mine| explain(game, mine)).collect::<Option<_>>()?;
    let safe = cells_of((first.high.cells | last.high.cells) & !answers).collect();
    Some(FoundExercise { goal: Goal::FlagWall { halves, safe }, numbers, answers })
}

fn find_beyond_pairs(pattern: Pattern, level: Level, game: &BitboardGame) -> Option<FoundExercise> {
    let (position, cancel) = (game.settled_position(), &Cancel::default());
    let analysis = solver::analyse_without_count(&position, cancel).ok()?;
    let is_certain =
        |&cell: &Cell| matches!(analysis.chance(cell), Some(Chance::Safe | Chance::Mine));
    let by_numbers = set_of(cells_of(game.unsettled()).filter(is_certain));
    let is_needed = match pattern {
        Pattern::Counting => by_numbers == 0 && game.mines_left() <= MOST_MINES_COUNTED,
        _ if by_numbers == 0 => false,
        Pattern::Corner => solver::next_step(&position, cancel) == Ok(Grade::Hard),
        _ => solver::next_step(&position, cancel) == Ok(Grade::Fiendish),
    };
    if !is_needed {
        return None;
    }
    let flags: Vec<Cell> = cells_of(game.flagged()).collect();
    let hint = solver::hint(&game.position(), &flags, cancel).ok()??;
    let proof = proof_from_visible(&hint).filter(|proof| proof.pattern == Some(pattern))?;
    let most_steps = match (pattern, level) {
        (Pattern::Chain, Level::Plain) => 3,
        (Pattern::Chain, Level::Crowded) => 4,
        (Pattern::Counting, Level::Crowded) => 3,
        _ => 2,
    };
    let numbers = set_of(proof.numbers());
    // Three numbers may settle a cell in a way that has no name, and is no harder than a corner.
    let is_other = |cell| {
        let explanation = explain(game, cell);
        let proof = explanation.as_ref().and_then(Explanation::proof);
        proof.is_some_and(|proof| proof.pattern != Some(pattern) && proof.numbers().len() <= 3)
    };
    let is_clean = proof.steps.len() <= most_steps
        && numbers != 0
        && (pattern != Pattern::Corner || !cells_of(by_numbers).any(is_other));
    let answers = set_of(proof.cells().iter().copied());
    is_clean.then_some(FoundExercise { goal: Goal::OpenSafe, numbers, answers })
}

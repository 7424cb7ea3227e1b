//! A slow reading of a position, which shares nothing with the code that composes exercises.

use std::collections::BTreeSet;

use saper::engine::{Cell, CellState, Game};

#[derive(Clone, Debug)]
pub struct Clue {
    pub at: Cell,
    pub digit: usize,
    /// Closed, and without a flag.
    pub cells: BTreeSet<Cell>,
    pub need: usize,
}

pub fn clues(game: &Game) -> Vec<Clue> {
    let grid = game.grid();
    let clue = |at| {
        let CellState::Open(digit) = game.cell(at) else {
            return None;
        };
        let around = |state| grid.neighbours(at).filter(move |&near| game.cell(near) == state);
        let need = usize::from(digit) - around(CellState::Flag).count();
        Some(Clue { at, digit: digit.into(), cells: around(CellState::Hidden).collect(), need })
    };
    grid.cells().filter_map(clue).filter(|clue| !clue.cells.is_empty()).collect()
}

/// The cells that are the same in every layout that fits these clues, and whether each is a mine.
pub fn settled(clues: &[&Clue]) -> Vec<(Cell, bool)> {
    let cells: BTreeSet<Cell> = clues.iter().flat_map(|clue| clue.cells.iter().copied()).collect();
    let cells: Vec<Cell> = cells.into_iter().collect();
    let mut found = Vec::new();
    for &cell in &cells {
        for is_mine in [false, true] {
            let others: Vec<Cell> = cells.iter().copied().filter(|&other| other != cell).collect();
            if !can_hold(clues, &mut vec![(cell, !is_mine)], &others) {
                found.push((cell, is_mine));
            }
        }
    }
    found
}

fn can_hold(clues: &[&Clue], chosen: &mut Vec<(Cell, bool)>, rest: &[Cell]) -> bool {
    let fits = |clue: &&Clue| {
        let count = |kind| {
            chosen
                .iter()
                .filter(|choice| choice.1 == kind && clue.cells.contains(&choice.0))
                .count()
        };
        count(true) <= clue.need && count(false) <= clue.cells.len() - clue.need
    };
    if !clues.iter().all(fits) {
        return false;
    }
    let Some((&cell, rest)) = rest.split_first() else {
        return true;
    };
    [false, true].into_iter().any(|is_mine| {
        chosen.push((cell, is_mine));
        let holds = can_hold(clues, chosen, rest);
        chosen.pop();
        holds
    })
}

/// Every set of so many clues that hang together and settle something.
pub fn settling(clues: &[Clue], size: usize) -> Vec<Vec<&Clue>> {
    let mut sets: BTreeSet<BTreeSet<usize>> = (0..clues.len()).map(|one| [one].into()).collect();
    for _ in 1..size {
        let mut grown = BTreeSet::new();
        for set in &sets {
            for next in (0..clues.len()).filter(|next| !set.contains(next)) {
                if set.iter().any(|&one| !clues[one].cells.is_disjoint(&clues[next].cells)) {
                    grown.insert(set.iter().copied().chain([next]).collect());
                }
            }
        }
        sets = grown;
    }
    let sets = sets.iter().map(|set| set.iter().map(|&one| &clues[one]).collect::<Vec<_>>());
    sets.filter(|set| !settled(set).is_empty()).collect()
}

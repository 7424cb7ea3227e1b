//! Finds the clicks that gained nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::Habit;
use crate::engine::{Cell, CellState, Game, Mark, Move};

#[derive(Default)]
pub(super) struct WasteFinder {
    /// By the move's index.
    wasted: BTreeMap<usize, Habit>,
    /// The marks that stand and that no chord has needed yet, each with the move that made it.
    unneeded_marks: BTreeMap<Cell, usize>,
    /// The cells that a chord would have opened too, in place of an earlier single click.
    passed_over: BTreeSet<Cell>,
    /// The cells that moves have changed. A win by flagging opens others by itself.
    opened: BTreeSet<Cell>,
}

impl WasteFinder {
    /// Takes the move that is about to be made.
    pub fn look_at(&mut self, game: &Game, index: usize, action: Move) {
        let (grid, targets) = (game.grid(), game.targets(action));
        match action {
            Move::Mark(cell, _) if matches!(game.cell(cell), CellState::Open(_)) => {}
            Move::Mark(cell, mark) => {
                if mark != Mark::Flag && game.cell(cell) != CellState::Hidden {
                    let clicks = self.unneeded_marks.remove(&cell).into_iter().chain([index]);
                    self.wasted.extend(clicks.map(|click| (click, Habit::IdleClicks)));
                } else {
                    self.unneeded_marks.insert(cell, index);
                }
            }
            _ if targets.is_empty() => {}
            Move::Chord(number) => {
                for near in grid.neighbours(number) {
                    self.unneeded_marks.remove(&near);
                }
            }
            Move::Open(cell) if self.passed_over.contains(&cell) => {
                self.wasted.insert(index, Habit::MissedChords);
            }
            Move::Open(cell) => self.passed_over.extend(best_chord_over(cell, game)),
        }
    }

    /// Takes the cells that the move has changed.
    pub fn note_result(&mut self, index: usize, action: Move, changed: &[Cell]) {
        match (action, changed) {
            (_, []) => _ = self.wasted.insert(index, Habit::IdleClicks),
            // Only the flag that wins the game changes more than its own cell.
            (Move::Mark(cell, _), [_, _, ..]) => _ = self.unneeded_marks.remove(&cell),
            (Move::Mark(..), _) => {}
            _ => self.opened.extend(changed),
        }
    }

    /// A flag that a chord could still have used when the game ended is not held against it.
    pub fn finish(mut self, game: &Game) -> BTreeMap<usize, Habit> {
        let (grid, Some(board)) = (game.grid(), &game.record().board) else {
            return self.wasted;
        };
        self.opened.extend(&board.opened);
        let is_safe = |&cell: &Cell| !board.layout.is_mine(cell);
        for (&cell, &index) in &self.unneeded_marks {
            let numbers = grid.neighbours(cell).filter(is_safe);
            let mut in_reach = numbers.flat_map(|number| grid.neighbours(number)).filter(is_safe);
            if game.record().moves[index].action == Move::Mark(cell, Mark::Flag)
                && !is_safe(&cell)
                && in_reach.all(|near| self.opened.contains(&near))
            {
                self.wasted.insert(index, Habit::UnusedFlags);
            }
        }
        self.wasted
    }
}

/// The most cells that one safe chord would open along with this one.
fn best_chord_over(cell: Cell, game: &Game) -> Vec<Cell> {
    let is_safe = |cells: &Vec<Cell>| {
        game.layout().is_some_and(|layout| cells.iter().all(|&cell| !layout.is_mine(cell)))
    };
    let numbers =
        game.grid().neighbours(cell).filter(|&near| game.cell(near) != CellState::Open(0));
    let chords = numbers.map(|number| game.targets(Move::Chord(number)));
    chords.filter(is_safe).max_by_key(Vec::len).unwrap_or_default()
}

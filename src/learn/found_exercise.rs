//! The input and the result of the search for an exercise.

use super::bitboard::{BitboardGame, CellBits, cells_of};
use super::{Exercise, Goal};
use crate::solver::{self, Cancel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// A small board, with few numbers beyond those that matter.
    Plain,
    /// A larger one, on which most numbers lead nowhere.
    Crowded,
}

/// What makes a position an exercise.
pub(super) struct FoundExercise {
    pub goal: Goal,
    /// The numbers that the player should look at.
    pub numbers: CellBits,
    pub answers: CellBits,
}

impl FoundExercise {
    pub fn into_exercise(self, game: &BitboardGame, cancel: &Cancel) -> Option<Exercise> {
        let analysis = solver::analyse(&game.position(), cancel).ok()?;
        Some(Exercise::new(game.to_game(), analysis, self.goal, cells_of(self.numbers).collect()))
    }
}

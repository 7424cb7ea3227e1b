//! The input and the result of the search for an exercise.

use super::sketch::{Cells, Sketch, cells_of};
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
pub(super) struct Find {
    pub goal: Goal,
    /// The numbers that the player should look at.
    pub numbers: Cells,
    pub answers: Cells,
}

impl Find {
    pub fn on(self, sketch: &Sketch, cancel: &Cancel) -> Option<Exercise> {
        let analysis = solver::analyse(&sketch.position(), cancel).ok()?;
        Some(Exercise::new(sketch.game(), analysis, self.goal, cells_of(self.numbers).collect()))
    }
}

//! What the player can ask, and the slides that answer it.

use gettextrs::gettext;
use saper::engine::{Cell, Position};
use saper::solver::{self, Cancel, Chance, Explanation, SolveError};
use saper::text::slides::{self, Slide};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// With its cell once that is known to be safe, so that a new flag does not change the hint.
    Hint(Option<Cell>),
    Why(Cell),
}

impl Question {
    pub fn solve(
        self,
        position: &Position,
        flags: &[Cell],
        cancel: &Cancel,
    ) -> Result<Option<Explanation>, SolveError> {
        match self {
            Self::Hint(None) => solver::hint(position, flags, cancel),
            Self::Hint(Some(cell)) | Self::Why(cell) => {
                solver::explain(position, flags, cell, cancel)
            }
        }
    }

    /// The slides, with the question to ask again when the flags change.
    pub fn answer(self, solution: Result<Option<Explanation>, String>) -> (Self, Vec<Slide>) {
        let message = match (self, solution) {
            (Self::Hint(_), Ok(Some(hint))) => {
                let safe = (hint.chance() == Chance::Safe).then_some(hint.cell);
                return (Self::Hint(safe), slides::of_hint(&hint));
            }
            (Self::Why(_), Ok(Some(answer))) => return (self, slides::of_answer(&answer)),
            (Self::Hint(_), Ok(None)) => gettext("Every safe cell is open."),
            (Self::Why(_), Ok(None)) => gettext("That cell is open. Choose a closed one."),
            (_, Err(problem)) => problem,
        };
        (self, vec![Slide::saying(message)])
    }
}

//! What the player can ask, and the slides that answer it.

use gettextrs::gettext;
use saper::engine::{Cell, Mode, Turn};
use saper::solver::{self, Analysis, Cancel, Chance, Conclusion, Explanation, SolveError, sketch};
use saper::text::misreading;
use saper::text::slides::{self, Slide};

use crate::ui::board::scene::Seen;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// With its cell once that is known to be safe, so that a new flag does not change the hint.
    Hint(Option<Cell>),
    Why(Cell),
}

pub enum Solution {
    InGame {
        /// `None` if there is no such closed cell.
        explanation: Option<Explanation>,
        is_strict: bool,
    },
    InSketch {
        answer: sketch::Answer,
        is_doubted: bool,
    },
}

impl Question {
    pub fn solve(self, seen: &Seen, cancel: &Cancel) -> Result<Solution, SolveError> {
        let asked = match self {
            Self::Hint(cell) => cell,
            Self::Why(cell) => Some(cell),
        };
        Ok(match *seen {
            Seen::Game { ref position, ref flags, mode, is_strict } => {
                let found = match asked {
                    Some(cell) => solver::explain(position, flags, cell, cancel)?,
                    None => solver::hint(position, flags, cancel)?,
                };
                let explanation = match found {
                    Some(found) if mode == Mode::Fair => {
                        Some(solver::under_fair_rules(found, position, cancel)?)
                    }
                    found => found,
                };
                Solution::InGame { explanation, is_strict }
            }
            Seen::Sketch { ref sketch, is_doubted } => {
                Solution::InSketch { answer: sketch::answer(sketch, asked, cancel)?, is_doubted }
            }
        })
    }

    /// The slides, with the question to ask again when a game's flags change.
    pub fn answer(self, solution: Result<Solution, String>, turn: Turn) -> (Self, Vec<Slide>) {
        let message = match (self, solution) {
            (_, Ok(Solution::InSketch { answer, is_doubted })) => {
                let mut slides = slides::of_sketch(&answer);
                if is_doubted {
                    misreading::hedge(&mut slides);
                }
                return (self, slides);
            }
            (Self::Hint(_), Ok(Solution::InGame { explanation: Some(hint), .. })) => {
                let safe = (hint.chance() == Chance::Safe).then_some(hint.cell);
                return (Self::Hint(safe), slides::of_hint(&hint, turn));
            }
            (Self::Why(_), Ok(Solution::InGame { explanation: Some(answer), is_strict })) => {
                let mut slides = slides::of_answer(&answer, turn);
                // The risk alone would promise a chance that Strict does not give.
                if let (true, Conclusion::Undecided { .. }, [slide]) =
                    (is_strict, &answer.answer, &mut slides[..])
                {
                    slide.text = gettext("This guess is needless, so Strict would make it a mine.");
                    slide.spoken = format!("{} {}", slide.spoken, slide.text);
                }
                return (self, slides);
            }
            (Self::Hint(_), Ok(Solution::InGame { explanation: None, .. })) => {
                gettext("Every safe cell is open.")
            }
            (Self::Why(_), Ok(Solution::InGame { explanation: None, .. })) => {
                gettext("That cell is open. Choose a closed one.")
            }
            (_, Err(problem)) => problem,
        };
        (self, vec![Slide::saying(message)])
    }
}

pub fn chances(seen: &Seen, cancel: &Cancel) -> Result<Analysis, SolveError> {
    match seen {
        Seen::Game { position, .. } => solver::analyse(position, cancel),
        Seen::Sketch { sketch, .. } => sketch::chances(sketch, cancel),
    }
}

//! A position with a task, and the rules for answering it.

use super::{Estimate, JudgedMove};
use crate::engine::{Cell, CellState, Game, Move};
use crate::solver::{self, Analysis, Cancel, Chance, Explanation, SolveError};

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// A worked example.
    Follow(Explanation),
    OpenSafe,
    /// With the proof of one. A provably safe cell is as good an answer.
    FlagMine(Explanation),
    /// Both mines of a 1-2-1 or a 1-2-2-1, each with its proof; and the other cells that face it.
    FlagWall {
        halves: Vec<Explanation>,
        safe: Vec<Cell>,
    },
    OpenSafest {
        cells: Vec<Cell>,
        best: Estimate,
        worst: Estimate,
    },
    /// No other cell is as safe as these two.
    OpenFiftyFifty {
        pair: Vec<Cell>,
    },
}

impl Goal {
    /// In any other task, flags are the player's own notes.
    pub fn judges_flags(&self) -> bool {
        matches!(self, Self::FlagMine(_) | Self::FlagWall { .. })
    }

    pub fn is_guess(&self) -> bool {
        matches!(self, Self::OpenSafest { .. } | Self::OpenFiftyFifty { .. })
    }
}

/// What a move came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    /// It was a note, or nothing.
    NoAnswer,
    /// It was provable, and more is asked for.
    GoOn(JudgedMove),
    Right(JudgedMove),
    Wrong(JudgedMove),
}

#[derive(Clone, Debug)]
pub struct Exercise {
    /// With the player's flags. An answer opens nothing in it.
    game: Game,
    analysis: Analysis,
    goal: Goal,
    /// In a lesson the numbers that matter, and in a drill the cell of the move that was made.
    place: Vec<Cell>,
}

impl Exercise {
    pub(super) fn new(game: Game, analysis: Analysis, goal: Goal, place: Vec<Cell>) -> Self {
        Self { game, analysis, goal, place }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    pub fn place(&self) -> &[Cell] {
        &self.place
    }

    pub fn play(&mut self, action: Move) -> Reply {
        let attempt = JudgedMove::of(&self.game, &self.analysis, action);
        let Some(attempt) =
            attempt.filter(|attempt| !attempt.is_flag() || self.goal.judges_flags())
        else {
            // Or a flag that was given could be taken off, and put back as the answer.
            if !self.goal.judges_flags() || self.game.cell(action.cell()) != CellState::Flag {
                self.game.play(action, self.game.record().time());
            }
            return Reply::NoAnswer;
        };
        let is_good = match &self.goal {
            Goal::OpenSafest { cells, .. } | Goal::OpenFiftyFifty { pair: cells } => {
                self.game.targets(action).iter().all(|cell| cells.contains(cell))
            }
            _ => attempt.is_provable(),
        };
        if !is_good {
            return Reply::Wrong(attempt);
        } else if attempt.is_flag() {
            self.game.play(action, self.game.record().time());
        }
        let lacks_flag = |half: &Explanation| self.game.cell(half.cell) != CellState::Flag;
        match &self.goal {
            Goal::FlagWall { halves, .. } if halves.iter().any(lacks_flag) => Reply::GoOn(attempt),
            _ => Reply::Right(attempt),
        }
    }

    /// The board once a right answer has opened its cells. A guess opens none, so that luck has no say.
    pub fn after(&self, attempt: JudgedMove) -> Game {
        let mut game = self.game.clone();
        if attempt.chance == Chance::Safe {
            game.play(attempt.action, game.record().time());
        }
        game
    }

    /// The proof of an attempt's cell or, failing that, of the easiest safe one. `None` where it
    /// is the task that holds the solution.
    pub fn proof(
        &self,
        attempt: Option<JudgedMove>,
        cancel: &Cancel,
    ) -> Result<Option<Explanation>, SolveError> {
        let (position, flags) = (self.game.position(), self.game.flagged());
        match attempt {
            _ if self.goal.is_guess() => Ok(None),
            Some(JudgedMove { cell, chance: Chance::Safe | Chance::Mine, .. }) => {
                solver::explain(&position, &flags, cell, cancel)
            }
            _ if self.goal == Goal::OpenSafe => solver::hint(&position, &flags, cancel),
            _ => Ok(None),
        }
    }
}

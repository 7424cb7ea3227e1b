//! A position with a goal, and the rules for answering it.

use super::{Estimate, JudgedMove};
use crate::engine::{Cell, CellState, Game, Move};
use crate::solver::{self, Analysis, Cancel, Chance, Explanation, SolveError};

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// A worked example.
    Follow(Explanation),
    OpenSafe,
    /// Holds the proof of one mine. Opening a provably safe cell is also a right answer.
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
    /// With any other goal, flags are only the player's notes.
    pub fn judges_flags(&self) -> bool {
        matches!(self, Self::FlagMine(_) | Self::FlagWall { .. })
    }

    pub fn is_guess(&self) -> bool {
        matches!(self, Self::OpenSafest { .. } | Self::OpenFiftyFifty { .. })
    }
}

/// The exercise's response to a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    /// The move only changed a mark, or did nothing.
    NoAnswer,
    /// The move was provable, but the goal needs more.
    GoOn(JudgedMove),
    Right(JudgedMove),
    Wrong(JudgedMove),
}

#[derive(Clone, Debug)]
pub struct Exercise {
    /// Includes the player's flags. Answers never open cells in this game.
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
        let judged = JudgedMove::of(&self.game, &self.analysis, action);
        let Some(judged) = judged.filter(|judged| !judged.is_flag() || self.goal.judges_flags())
        else {
            // Flags cannot be removed here, or a given flag could be put back as the answer.
            if !self.goal.judges_flags() || self.game.cell(action.cell()) != CellState::Flag {
                self.game.play(action, self.game.record().time());
            }
            return Reply::NoAnswer;
        };
        let is_good = match &self.goal {
            Goal::OpenSafest { cells, .. } | Goal::OpenFiftyFifty { pair: cells } => {
                self.game.targets(action).iter().all(|cell| cells.contains(cell))
            }
            _ => judged.is_provable(),
        };
        if !is_good {
            return Reply::Wrong(judged);
        } else if judged.is_flag() {
            self.game.play(action, self.game.record().time());
        }
        let lacks_flag = |half: &Explanation| self.game.cell(half.cell) != CellState::Flag;
        match &self.goal {
            Goal::FlagWall { halves, .. } if halves.iter().any(lacks_flag) => Reply::GoOn(judged),
            _ => Reply::Right(judged),
        }
    }

    /// The board after a right answer. A guess opens nothing, since even the best may hit a mine.
    pub fn after(&self, judged: JudgedMove) -> Game {
        let mut game = self.game.clone();
        if judged.chance == Chance::Safe {
            game.play(judged.action, game.record().time());
        }
        game
    }

    /// The proof for the move's cell or, failing that, for the easiest safe cell. `None` if the
    /// goal itself holds the solution.
    pub fn proof(
        &self,
        judged: Option<JudgedMove>,
        cancel: &Cancel,
    ) -> Result<Option<Explanation>, SolveError> {
        let (position, flags) = (self.game.position(), self.game.flagged());
        match judged {
            _ if self.goal.is_guess() => Ok(None),
            Some(JudgedMove { cell, chance: Chance::Safe | Chance::Mine, .. }) => {
                solver::explain(&position, &flags, cell, cancel)
            }
            _ if self.goal == Goal::OpenSafe => solver::hint(&position, &flags, cancel),
            _ => Ok(None),
        }
    }
}

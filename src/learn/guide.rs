//! The guided first game: five moves that it asks for one by one, and then the rest of the board.
//! It cannot be lost, since a move that cannot be proven is explained in place of being made.

use std::time::Duration;

use super::JudgedMove;
use super::drawing::Drawing;
use super::{LearningProgress, LessonProgress};
use crate::career::Category;
use crate::engine::{Board, Cell, Game, Grade, Mark, Mode, Move, Origin, Preset, Record, Status};
use crate::solver::{self, Cancel, Explanation};

#[rustfmt::skip]
const BOARD: Drawing = Drawing(&[
    "###**###",
    "########",
    "####*###",
    "##*#####",
    "######**",
    "##*####*",
]);

const SCRIPT: [Instruction; 5] = [
    Instruction { skill: Skill::Open, number: None, action: Move::Open(at(0, 1)) },
    Instruction { skill: Skill::Flag, number: Some(at(1, 2)), action: flag(2, 3) },
    Instruction { skill: Skill::OpenSafe, number: Some(at(1, 3)), action: Move::Open(at(2, 4)) },
    Instruction { skill: Skill::FlagAgain, number: Some(at(1, 4)), action: flag(2, 5) },
    Instruction { skill: Skill::Chord, number: Some(at(2, 4)), action: Move::Chord(at(2, 4)) },
];

const fn at(column: usize, row: usize) -> Cell {
    row * BOARD.0[0].len() + column
}

const fn flag(column: usize, row: usize) -> Move {
    Move::Mark(at(column, row), Mark::Flag)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Open,
    /// A 1 with one closed cell.
    Flag,
    /// A 1 that has its flag.
    OpenSafe,
    /// A 2 with one flag and one closed cell.
    FlagAgain,
    Chord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub skill: Skill,
    /// The number that proves the move.
    pub number: Option<Cell>,
    pub action: Move,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GuideReply {
    Made,
    /// Another move was asked for.
    NotAsked,
    /// The move is not provable. Holds the proof for its cell, or else for a safe cell.
    Refused(JudgedMove, Option<Explanation>),
}

#[derive(Clone, Debug)]
pub struct Guide {
    game: Game,
    /// How many instructions were followed.
    followed: usize,
}

impl Default for Guide {
    fn default() -> Self {
        let board = Board::new(BOARD.layout(), Some(SCRIPT[0].action.cell()));
        let record = Record::on_board(board, Mode::Classic, Origin::Loaded);
        Self { game: Game::new(record).expect("the start is safe"), followed: 0 }
    }
}

impl Guide {
    /// The guide's progress is stored under this id, like a lesson's.
    pub const ID: &str = "first-game";
    /// The game to offer after it.
    pub fn next_game() -> Category {
        Category { params: Preset::Beginner.params(), mode: Mode::NoGuess(Some(Grade::Easy)) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// `None` once the player is on their own.
    pub fn instruction(&self) -> Option<Instruction> {
        SCRIPT.get(self.followed).copied()
    }

    /// The steps done, and the total.
    pub fn progress(&self) -> (usize, usize) {
        (self.followed + usize::from(self.is_won()), SCRIPT.len() + 1)
    }

    pub fn is_won(&self) -> bool {
        self.game.status() == Status::Won
    }

    /// The progress to store, once the game is won.
    pub fn achievement(&self) -> Option<LearningProgress> {
        self.is_won().then_some(LearningProgress::Lesson(Self::ID, LessonProgress::solved(1)))
    }

    pub fn play(&mut self, action: Move) -> GuideReply {
        match self.instruction() {
            Some(instruction) if instruction.action == action => self.followed += 1,
            Some(_) => return GuideReply::NotAsked,
            None => {
                if let Some(refusal) = self.refusal(action) {
                    return refusal;
                }
            }
        }
        self.game.play(action, Duration::ZERO);
        GuideReply::Made
    }

    /// Runs the solver directly, since this board is small enough to solve between two frames.
    fn refusal(&self, action: Move) -> Option<GuideReply> {
        let (position, flags, cancel) =
            (self.game.position(), self.game.flagged(), Cancel::default());
        let analysis = solver::analyse(&position, &cancel).ok()?;
        let judged =
            JudgedMove::of(&self.game, &analysis, action).filter(|judged| !judged.is_provable())?;
        let proof = match judged.chance {
            solver::Chance::Risk(_) => solver::hint(&position, &flags, &cancel),
            _ => solver::explain(&position, &flags, judged.cell, &cancel),
        };
        Some(GuideReply::Refused(judged, proof.ok().flatten()))
    }
}

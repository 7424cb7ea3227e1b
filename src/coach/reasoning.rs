//! Classes each move by the simplest reasoning that proved it.

use super::{Habit, Thought};
use crate::engine::{Cell, Game, Mark, Move, Status};
use crate::review::Verdict;
use crate::solver::proof::Pattern;
use crate::solver::{self, Cancel, SolveError, Tracker};

/// A move farther than this from the last is a jump, if a safe cell lay within `NEAR` of the last.
const FAR: usize = 5;
const NEAR: usize = 2;
/// Each proof analyses the whole board, so a game gets proofs until they total this many cells.
const CELL_BUDGET: usize = 10_000_000;

pub(super) struct Reasoner {
    /// What follows from one number at a time, and from the patterns that earlier moves used.
    known: Tracker,
    last_cell: Option<Cell>,
    proofs_left: usize,
}

impl Reasoner {
    pub fn new(game: &Game) -> Option<Self> {
        let known = Tracker::new(&game.position()).ok()?;
        Some(Self { known, last_cell: None, proofs_left: CELL_BUDGET / game.grid().area() })
    }

    pub fn open(&mut self, cells: &[(Cell, u8)]) -> Option<()> {
        self.known.open(cells).ok()
    }

    /// Classes the move that is about to be made. `None` if the work was cancelled.
    pub fn think(
        &mut self,
        game: &Game,
        action: Move,
        verdict: Option<Verdict>,
        cancel: &Cancel,
    ) -> Option<Thought> {
        let is_jump = self.is_jump(game, action.cell());
        self.last_cell = Some(action.cell());
        let is_new_mine = |cell| {
            game.cell(cell).can_open() && game.layout().is_some_and(|layout| layout.is_mine(cell))
        };
        let cells = match (action, verdict) {
            _ if game.status() != Status::Playing => return Some(Thought::Other),
            (_, Some(Verdict::Safe)) => game.targets(action),
            (_, Some(Verdict::ForcedGuess { .. })) => return Some(Thought::Extra(Habit::Guessing)),
            (Move::Mark(cell, Mark::Flag), _) if is_new_mine(cell) => vec![cell],
            _ => return Some(Thought::Other),
        };
        let mut hardest = None;
        for cell in cells {
            if self.known.is_undecided(cell) {
                match self.prove(game, cell, cancel) {
                    Ok(Some(pattern)) => hardest = hardest.max(Some(pattern)),
                    Err(SolveError::Cancelled) => return None,
                    Ok(None) | Err(_) => return Some(Thought::Other),
                }
            }
        }
        Some(match hardest {
            Some(pattern) if pattern > Pattern::AllSafe => Thought::Extra(Habit::Pattern(pattern)),
            _ if is_jump => Thought::Extra(Habit::Jumps),
            _ => Thought::Routine,
        })
    }

    fn is_jump(&self, game: &Game, cell: Cell) -> bool {
        self.last_cell.is_some_and(|last| {
            let is_at_hand = |safe| game.grid().distance(safe, last) <= NEAR;
            game.grid().distance(cell, last) > FAR && self.known.safe_cells().any(is_at_hand)
        })
    }

    /// The pattern that settles the cell. What it shows is known from then on, so it is charged once.
    fn prove(
        &mut self,
        game: &Game,
        cell: Cell,
        cancel: &Cancel,
    ) -> Result<Option<Pattern>, SolveError> {
        self.proofs_left = self.proofs_left.checked_sub(1).ok_or(SolveError::OverBudget)?;
        let mines: Vec<Cell> = self.known.mines().collect();
        let explained = solver::explain(&game.position(), &mines, cell, cancel)
            // The later positions of such a game are as hard, and each would take the whole budget.
            .inspect_err(|_| self.proofs_left = 0)?;
        let Some(proof) = explained.as_ref().and_then(|explained| explained.proof()) else {
            return Ok(None);
        };
        self.known.learn(proof)?;
        Ok(proof.pattern)
    }
}

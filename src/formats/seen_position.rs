//! A position from a file, whose flags may be wrong: JSMinesweeper saves a lost game's wrong flags
//! just like right ones.

use crate::engine::{Cell, Position, Square};
use crate::solver::{self, Cancel, Chance, SolveError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenPosition {
    /// Wrong and doubtful flags are closed cells in this position.
    pub position: Position,
    pub wrong_flags: Vec<Cell>,
    /// At least one of these flags is wrong, but nothing shows which.
    pub doubtful_flags: Vec<Cell>,
}

impl From<Position> for SeenPosition {
    fn from(position: Position) -> Self {
        Self { position, wrong_flags: Vec::new(), doubtful_flags: Vec::new() }
    }
}

impl SeenPosition {
    pub(super) fn has_bad_flags(&self) -> bool {
        !(self.wrong_flags.is_empty() && self.doubtful_flags.is_empty())
    }

    /// Trusts the flags unless they cannot all be right. `hidden_mines` are used only to check the
    /// flags, and do not appear in the result.
    pub(super) fn checked(position: Position, hidden_mines: &[Cell]) -> Self {
        let params = position.params();
        let is_flag = |&cell: &Cell| position.square(cell) == Square::Mine;
        let flags: Vec<Cell> = position.grid().cells().filter(is_flag).collect();
        let with_mines = |mines: &[Cell]| {
            let unflag = |square| if square == Square::Mine { Square::Closed } else { square };
            let mut squares: Vec<Square> = position.squares().map(unflag).collect();
            for &mine in mines {
                squares[mine] = Square::Mine;
            }
            Position::from_fn(params, |cell| squares[cell])
        };
        let analyse = |mines: &[Cell]| solver::analyse(&with_mines(mines), &Cancel::default());
        let can_all_be_right = |flags: &[Cell]| {
            flags.is_empty()
                || (flags.len() + hidden_mines.len() <= params.mines()
                    && !matches!(analyse(flags), Err(SolveError::Impossible)))
        };
        if can_all_be_right(&flags) {
            return position.into();
        }
        // If the numbers cannot be analysed by themselves, the flags are not what is wrong.
        let Ok(analysis) = analyse(hidden_mines).or_else(|_| analyse(&[])) else {
            return position.into();
        };
        let is = |chance, cell: &Cell| analysis.chance(*cell) == Some(chance);
        let (wrong_flags, mut kept): (Vec<_>, Vec<_>) =
            flags.iter().partition(|flag| is(Chance::Safe, flag));
        let mut doubtful_flags = Vec::new();
        if !can_all_be_right(&kept) {
            (kept, doubtful_flags) = kept.iter().partition(|flag| is(Chance::Mine, flag));
        }
        Self { position: with_mines(&kept), wrong_flags, doubtful_flags }
    }
}

//! A move, judged by what the board showed and never by where the mines are.

use crate::engine::{Cell, Game, Mark, Move};
use crate::solver::{Analysis, Chance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JudgedMove {
    pub action: Move,
    /// The cell that the move flags, or the riskiest cell that it opens.
    pub cell: Cell,
    pub chance: Chance,
}

impl JudgedMove {
    /// `None` for a move that neither opens nor flags anything.
    pub(super) fn of(game: &Game, analysis: &Analysis, action: Move) -> Option<Self> {
        let cells = match action {
            Move::Mark(cell, Mark::Flag) if game.cell(cell).can_open() => vec![cell],
            _ => game.targets(action),
        };
        let risk = |judged: &Self| judged.chance.probability();
        (cells.into_iter())
            .filter_map(|cell| Some(Self { action, cell, chance: analysis.chance(cell)? }))
            .max_by(|one, other| risk(one).total_cmp(&risk(other)))
    }

    pub fn is_flag(&self) -> bool {
        matches!(self.action, Move::Mark(..))
    }

    pub fn is_provable(&self) -> bool {
        self.chance == if self.is_flag() { Chance::Mine } else { Chance::Safe }
    }
}

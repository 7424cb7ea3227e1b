//! Chooses the cell to open when none is safe.

mod coin_flip;
mod endgame;
mod look_ahead;

use super::budget::{Budget, if_affordable};
use super::knowledge::{Knowledge, Spot};
use super::odds::Odds;
use super::{Cancel, Chance, SolveError};
use crate::engine::{Cell, Position};

/// The cell that gives the best prospect of winning, which need not be the safest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub cell: Cell,
    /// The exact chance that it is a mine.
    pub risk: f64,
}

/// The cell to open next: a safe one, with a risk of 0, if there is any. `None` when every closed
/// cell is a mine.
pub fn best_guess(position: &Position, cancel: &Cancel) -> Result<Option<Guess>, SolveError> {
    let mut knowledge = Knowledge::new(position);
    knowledge.settle()?;
    Odds::new(&knowledge, &mut Budget::full(cancel))?.teach(&mut knowledge)?;
    match knowledge.safe().first() {
        Some(&spot) => Ok(Some(Guess { cell: knowledge.cell(spot), risk: 0.0 })),
        None => choose(&knowledge, &|_| false, cancel),
    }
}

/// Whether the player has flagged a cell. Among equal guesses, one without a flag is taken.
type IsFlagged<'a> = &'a dyn Fn(Spot) -> bool;

/// Every certain cell must be decided, and none of them safe.
pub(super) fn choose(
    knowledge: &Knowledge,
    is_flagged: IsFlagged,
    cancel: &Cancel,
) -> Result<Option<Guess>, SolveError> {
    let odds = Odds::new(knowledge, &mut Budget::full(cancel))?;
    let mut spot = if_affordable(endgame::best(knowledge, &odds, is_flagged, cancel))?.flatten();
    spot = spot.or_else(|| coin_flip::unavoidable(knowledge, &odds, is_flagged));
    if spot.is_none() {
        spot = look_ahead::best(knowledge, &odds, is_flagged, &mut Budget::full(cancel))?;
    }
    Ok(spot.and_then(|spot| {
        Some(Guess {
            cell: knowledge.cell(spot),
            risk: odds.chance(spot).map(Chance::probability)?,
        })
    }))
}

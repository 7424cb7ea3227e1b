//! Chooses the cell to open when none is safe.

mod coin_flip;
mod endgame;
mod layouts;
mod look_ahead;
mod outlook;
mod traps;
mod weights;

pub use self::weights::GuessWeights;
use super::budget::{Budget, if_affordable};
use super::knowledge::{Knowledge, Spot};
use super::odds::Odds;
use super::{Cancel, SolveError};
use crate::engine::{Cell, Position};

/// How many of the best-rated cells are played out, where that is in reach.
const SHORTLIST: usize = 5;

/// Whether the player has flagged a cell. Among equal guesses, one without a flag is taken.
type IsFlagged<'a> = &'a dyn Fn(Spot) -> bool;

/// The cell that gives the best prospect of winning, which need not be the safest, and its risk.
/// Every certain cell must be decided, and none of them safe. `None` if no cell is undecided.
pub(super) fn choose(
    knowledge: &Knowledge,
    is_flagged: IsFlagged,
    cancel: &Cancel,
) -> Result<Option<(Spot, f64)>, SolveError> {
    let odds = Odds::new(knowledge, &mut Budget::full(cancel))?;
    let mut spot = if_affordable(endgame::perfect(knowledge, &odds, is_flagged, cancel))?.flatten();
    spot = spot.or_else(|| coin_flip::unavoidable(knowledge, &odds, is_flagged));
    if spot.is_none() {
        let count = if endgame::is_in_reach(knowledge, &odds) { SHORTLIST } else { 1 };
        let rated =
            look_ahead::best(knowledge, &odds, is_flagged, &GuessWeights::FITTED, count, cancel)?;
        let shortlist: Vec<_> = rated.into_iter().map(|(spot, _)| spot).collect();
        if shortlist.len() > 1 {
            spot = if_affordable(endgame::best_of(knowledge, &shortlist, cancel))?.flatten();
        }
        spot = spot.or(shortlist.first().copied());
    }
    Ok(spot.map(|spot| (spot, odds.risks(knowledge)[spot])))
}

/// Up to `count` guesses with their ratings, the best first, for fitting the weights. There are none
/// where ratings do not decide: with a safe cell, a sure coin flip, or an endgame that is played out.
pub fn rate_guesses(
    position: &Position,
    weights: &GuessWeights,
    count: usize,
    cancel: &Cancel,
) -> Result<Vec<(Cell, f64)>, SolveError> {
    let mut knowledge = Knowledge::settled(position)?;
    Odds::new(&knowledge, &mut Budget::full(cancel))?.decide_certain(&mut knowledge)?;
    let odds = Odds::new(&knowledge, &mut Budget::full(cancel))?;
    if !knowledge.safe().is_empty()
        || endgame::is_in_reach(&knowledge, &odds)
        || coin_flip::unavoidable(&knowledge, &odds, &|_| false).is_some()
    {
        return Ok(Vec::new());
    }
    let rated = look_ahead::best(&knowledge, &odds, &|_| false, weights, count, cancel)?;
    Ok(rated.into_iter().map(|(spot, rating)| (knowledge.cell(spot), rating)).collect())
}

//! Chooses the cell to open when none is safe.

mod coin_flip;
mod endgame;
mod layouts;
mod look_ahead;
mod outlook;
mod traps;

use super::budget::{Budget, if_affordable};
use super::knowledge::{Knowledge, Spot};
use super::odds::Odds;
use super::{Cancel, SolveError};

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
        let shortlist = look_ahead::best(knowledge, &odds, is_flagged, count, cancel)?;
        if shortlist.len() > 1 {
            spot = if_affordable(endgame::best_of(knowledge, &shortlist, cancel))?.flatten();
        }
        spot = spot.or(shortlist.first().copied());
    }
    Ok(spot.map(|spot| (spot, odds.risks(knowledge)[spot])))
}

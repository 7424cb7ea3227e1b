//! Chooses the cell to open when none is safe.

mod coin_flip;
mod endgame;
mod features;
mod layouts;
mod look_ahead;
mod network;
mod outcome;
mod outlook;
mod prospect;
mod region;
mod sequel;
mod traps;

pub use self::features::GuessFeatures;
use self::look_ahead::Shortlist;
pub use self::network::GuessNetwork;
use self::prospect::Prospect;
use super::budget::{Budget, if_affordable};
use super::knowledge::{Knowledge, Spot};
use super::{Cancel, SolveError};
use crate::engine::{Cell, Position};

/// Whether the player has flagged a cell. Among equal guesses, one without a flag is taken.
type IsFlagged<'a> = &'a dyn Fn(Spot) -> bool;

/// The cell that gives the best prospect of winning, which need not be the safest, and its risk.
/// Every certain cell must be decided, and none of them safe. `None` if no cell is undecided.
pub(super) fn choose(
    knowledge: &Knowledge,
    is_flagged: IsFlagged,
    cancel: &Cancel,
) -> Result<Option<(Spot, f64)>, SolveError> {
    let now = Prospect::new(knowledge.clone(), &mut Budget::full(cancel))?;
    let odds = &now.odds;
    let mut spot = if_affordable(endgame::perfect(knowledge, odds, is_flagged, cancel))?.flatten();
    spot = spot.or_else(|| coin_flip::unavoidable(knowledge, odds, is_flagged));
    if spot.is_none() {
        let ranked = ranked(&now, is_flagged, cancel)?;
        if ranked.len() > 1 && endgame::is_in_reach(knowledge, odds) {
            spot = if_affordable(endgame::best_of(knowledge, &ranked, cancel))?.flatten();
        }
        spot = spot.or(ranked.first().copied());
    }
    Ok(spot.map(|spot| (spot, now.risk(spot))))
}

/// The likely guesses, the best first. There are none only if no cell is undecided.
fn ranked(now: &Prospect, is_flagged: IsFlagged, cancel: &Cancel) -> Result<Vec<Spot>, SolveError> {
    let shortlist = Shortlist::new(now, is_flagged, cancel)?;
    let Some(described) = features::describe(now, &shortlist, cancel)? else {
        return Ok(shortlist.spots());
    };
    let ratings = described.iter().map(|guess| GuessNetwork::fitted().rate(guess));
    let mut ranked: Vec<_> = shortlist.spots().into_iter().zip(ratings).collect();
    ranked.sort_by(|left, right| right.1.total_cmp(&left.1));
    Ok(ranked.into_iter().map(|(spot, _)| spot).collect())
}

/// The guesses that the network ranks, for fitting its weights. There are none with a safe cell, a
/// sure coin flip, or a guess that has no rival.
pub fn rival_guesses(
    position: &Position,
    cancel: &Cancel,
) -> Result<Vec<(Cell, GuessFeatures)>, SolveError> {
    let settled = Prospect::new(Knowledge::settled(position)?, &mut Budget::full(cancel))?;
    let now = Prospect::new(settled.knowledge, &mut Budget::full(cancel))?;
    let knowledge = &now.knowledge;
    if !knowledge.safe().is_empty()
        || coin_flip::unavoidable(knowledge, &now.odds, &|_| false).is_some()
    {
        return Ok(Vec::new());
    }
    let shortlist = Shortlist::new(&now, &|_| false, cancel)?;
    let cells = shortlist.spots().into_iter().map(|spot| knowledge.cell(spot));
    Ok(cells.zip(features::describe(&now, &shortlist, cancel)?.unwrap_or_default()).collect())
}

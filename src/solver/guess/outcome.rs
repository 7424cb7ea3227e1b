//! Tries each number that a closed cell can show.

use super::outlook::Outlook;
use super::prospect::Prospect;
use crate::solver::SolveError;
use crate::solver::budget::Budget;
use crate::solver::knowledge::Spot;

/// The order in which the mines around a cell are tried. One or two are likely and settle little, so
/// they show soonest that a guess is poor.
const ORDER: [i8; 9] = [1, 2, 0, 3, 4, 5, 6, 7, 8];

pub(super) struct Outcome {
    pub number: u8,
    pub chance: f64,
    pub prospect: Prospect,
    pub outlook: Outlook,
}

/// Each outcome is worked out only when it is asked for.
pub(super) fn outcomes(
    now: &Prospect,
    spot: Spot,
    budget: &mut Budget,
) -> impl Iterator<Item = Result<Outcome, SolveError>> {
    let mut unseen = 1.0 - now.risk(spot);
    let possible = ORDER.into_iter().filter(move |&mines| mines <= now.knowledge.room(spot));
    possible.filter_map(move |mines| {
        if unseen < 1e-9 {
            return None;
        }
        let number = (mines - now.knowledge.need(spot)) as u8;
        let mut knowledge = now.knowledge.clone();
        knowledge.open(spot, number);
        match Prospect::new(knowledge, budget) {
            Ok(prospect) => {
                let chance = prospect.odds.layouts.share_of(now.odds.layouts);
                unseen -= chance;
                Some(Ok(Outcome { number, chance, outlook: Outlook::of(&prospect), prospect }))
            }
            Err(SolveError::Impossible) => None,
            Err(error) => Some(Err(error)),
        }
    })
}

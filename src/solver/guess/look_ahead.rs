//! Rates a guess by the chance of surviving both it and the move after it.

use super::IsFlagged;
use crate::solver::SolveError;
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, State};
use crate::solver::odds::Odds;

/// The weight of the second safest cell in a position's worth: it is good to have a choice.
const RUNNER_UP: f64 = 0.2;
/// How many of the cells that touch no number are tried.
const MOST_INTERIOR: usize = 12;
/// What a flagged cell loses: more than rounding does, and less than any real difference.
const FLAG_HANDICAP: f64 = 1e-9;

/// `None` if no cell is undecided. When the budget runs out, the best cell so far is taken.
pub(super) fn best(
    knowledge: &Knowledge,
    odds: &Odds,
    is_flagged: IsFlagged,
    budget: &mut Budget,
) -> Result<Option<Spot>, SolveError> {
    let handicapped = |spot, worth| if is_flagged(spot) { worth - FLAG_HANDICAP } else { worth };
    let mut candidates = candidates(knowledge, odds, is_flagged);
    candidates.sort_by(|left, right| {
        handicapped(right.0, right.1).total_cmp(&handicapped(left.0, left.1))
    });
    let (mut best, mut to_beat) = (candidates.first().map(|&(spot, _)| spot), 0.0);
    for (spot, safety) in candidates {
        if safety <= to_beat {
            break;
        }
        let rating = if_affordable(rate(knowledge, odds, (spot, safety), to_beat, budget))?;
        match rating.map(|rating| handicapped(spot, rating)) {
            Some(rating) if rating > to_beat + 1e-12 => (best, to_beat) = (Some(spot), rating),
            Some(_) => {}
            None => break,
        }
    }
    Ok(best)
}

/// The cells worth trying with their chances of being safe.
fn candidates(knowledge: &Knowledge, odds: &Odds, is_flagged: IsFlagged) -> Vec<(Spot, f64)> {
    let mut candidates = Vec::new();
    if let Some(chance) = odds.interior {
        let safety = 1.0 - chance.probability();
        candidates
            .extend(promising_interior(knowledge, odds, is_flagged).map(|spot| (spot, safety)));
    }
    candidates
        .extend(odds.frontier.iter().map(|&(spot, chance)| (spot, 1.0 - chance.probability())));
    candidates
}

/// A number is likeliest to decide something where it has few neighbours that nothing is known of.
fn promising_interior(
    knowledge: &Knowledge,
    odds: &Odds,
    is_flagged: IsFlagged,
) -> impl Iterator<Item = Spot> {
    let mut is_frontier = vec![false; knowledge.size()];
    for &(spot, _) in &odds.frontier {
        is_frontier[spot] = true;
    }
    // Cells far from the frontier differ only in how many neighbours they have.
    let mut has_far_cell = [[false; 2]; 9];
    let mut cells = Vec::new();
    for spot in knowledge.spots_in(State::Undecided).filter(|&spot| !is_frontier[spot]) {
        let room = knowledge.room(spot) as usize;
        let unknown = knowledge.undecided_around(spot).filter(|&near| !is_frontier[near]).count();
        let is_flagged = is_flagged(spot);
        if unknown < room
            || !std::mem::replace(&mut has_far_cell[room][usize::from(is_flagged)], true)
        {
            cells.push((unknown, room, is_flagged, spot));
        }
    }
    cells.sort_unstable();
    cells.into_iter().take(MOST_INTERIOR).map(|(.., spot)| spot)
}

/// The worth of what a cell may show, weighted by its chance. It is 0 for a cell that cannot reach
/// `to_beat`, and for one that can show only one number, which would be a risk for nothing.
fn rate(
    knowledge: &Knowledge,
    odds: &Odds,
    (spot, safety): (Spot, f64),
    to_beat: f64,
    budget: &mut Budget,
) -> Result<f64, SolveError> {
    let (mut rating, mut unseen, mut outcomes) = (0.0, safety, 0);
    let fewest = -knowledge.need(spot);
    for number in fewest..=fewest + knowledge.room(spot) {
        let mut next = knowledge.clone();
        next.open(spot, number as u8);
        let next_odds = match next.settle().and_then(|()| Odds::new(&next, budget)) {
            Err(SolveError::Impossible) => continue,
            next_odds => next_odds?,
        };
        let chance = next_odds.layouts.share_of(odds.layouts);
        rating += chance * worth(&next, &next_odds);
        unseen -= chance;
        outcomes += 1;
        if rating + unseen < to_beat {
            return Ok(0.0);
        } else if outcomes > 1 && unseen < 1e-9 {
            break;
        }
    }
    Ok(if outcomes > 1 { rating } else { 0.0 })
}

/// Roughly, the chance of surviving the next move.
fn worth(knowledge: &Knowledge, odds: &Odds) -> f64 {
    let (mut lowest, mut second) = (1.0f64, 1.0f64);
    // The interior counts twice, as it is seldom a single cell.
    for risk in odds.chances().chain(odds.interior).map(|chance| chance.probability()) {
        (lowest, second) = (lowest.min(risk), second.min(lowest.max(risk)));
    }
    let is_won = lowest == 1.0;
    if is_won || lowest == 0.0 || !knowledge.safe().is_empty() {
        1.0
    } else {
        1.0 - lowest - RUNNER_UP * (second - lowest)
    }
}

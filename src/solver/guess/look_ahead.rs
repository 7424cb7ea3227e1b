//! Rates a guess by its safety, by the positions that it may lead to, and by the coin flips that it
//! may spare.

use super::weights::GuessWeights;
use super::{IsFlagged, outlook, traps};
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, SpotState};
use crate::solver::odds::Odds;
use crate::solver::{Cancel, SolveError};

/// How many of the cells that touch no number are tried.
const MOST_INTERIOR: usize = 12;
/// What a flagged cell loses: more than rounding does, and less than any real difference.
const FLAG_HANDICAP: f64 = 1e-9;
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy)]
struct Candidate {
    spot: Spot,
    safety: f64,
    /// The rating if every number led to a position with plenty of safe cells.
    ceiling: f64,
}

/// Up to `count` cells with their ratings, the best first. There are none only if no cell is undecided. When the
/// budget runs out, the best so far are taken.
pub(super) fn best(
    knowledge: &Knowledge,
    odds: &Odds,
    is_flagged: IsFlagged,
    weights: &GuessWeights,
    count: usize,
    cancel: &Cancel,
) -> Result<Vec<(Spot, f64)>, SolveError> {
    let candidates = candidates(knowledge, odds, is_flagged, weights, cancel)?;
    let budget = &mut Budget::full(cancel);
    let mut leaders: Vec<(Spot, f64)> = Vec::new();
    for &candidate in &candidates {
        let to_beat = leaders.get(count - 1).map_or(0.0, |&(_, rating)| rating);
        if candidate.ceiling <= to_beat {
            break;
        }
        match if_affordable(rate(knowledge, odds, candidate, to_beat, weights, budget))? {
            Some(Some(rating)) => {
                let place = leaders.partition_point(|&(_, other)| rating <= other + ROUNDING);
                leaders.insert(place, (candidate.spot, rating));
                leaders.truncate(count);
            }
            Some(None) => {}
            None => break,
        }
    }
    if leaders.is_empty() {
        return Ok(candidates
            .first()
            .map(|first| (first.spot, first.ceiling))
            .into_iter()
            .collect());
    }
    Ok(leaders)
}

/// The cells worth trying, the highest ceiling first.
fn candidates(
    knowledge: &Knowledge,
    odds: &Odds,
    is_flagged: IsFlagged,
    weights: &GuessWeights,
    cancel: &Cancel,
) -> Result<Vec<Candidate>, SolveError> {
    let relief = traps::relief(knowledge, odds, &mut Budget::new(Budget::FULL / 4, cancel))?;
    let risks = odds.risks(knowledge);
    let candidate = |spot: Spot| {
        let safety = 1.0 - risks[spot];
        let isolation =
            if knowledge.is_interior(spot) { weights.touching_no_number * safety } else { 0.0 };
        let handicap = if is_flagged(spot) { FLAG_HANDICAP } else { 0.0 };
        Candidate {
            spot,
            safety,
            ceiling: safety + weights.spared_coin_flips * relief[spot] - isolation - handicap,
        }
    };
    let mut candidates: Vec<_> = promising_interior(knowledge, odds, candidate);
    candidates.extend(odds.frontier.iter().map(|&(spot, _)| candidate(spot)));
    candidates.sort_by(|left, right| right.ceiling.total_cmp(&left.ceiling));
    Ok(candidates)
}

/// A number is likeliest to decide something where it has few neighbours that nothing is known of.
fn promising_interior(
    knowledge: &Knowledge,
    odds: &Odds,
    candidate: impl Fn(Spot) -> Candidate,
) -> Vec<Candidate> {
    let mut is_frontier = vec![false; knowledge.size()];
    for &(spot, _) in &odds.frontier {
        is_frontier[spot] = true;
    }
    // Cells far from the frontier lead to the same if they have as many neighbours.
    let mut far: [Option<Candidate>; 9] = [None; 9];
    let mut cells = Vec::new();
    for spot in knowledge.spots_in(SpotState::Undecided).filter(|&spot| !is_frontier[spot]) {
        let (room, candidate) = (knowledge.room(spot) as usize, candidate(spot));
        let unknown = knowledge.undecided_around(spot).filter(|&near| !is_frontier[near]).count();
        if unknown < room {
            cells.push((unknown, room, candidate));
        } else if far[room].is_none_or(|other| candidate.ceiling > other.ceiling + ROUNDING) {
            far[room] = Some(candidate);
        }
    }
    cells.extend((0..far.len()).filter_map(|room| Some((room, room, far[room]?))));
    cells.sort_by_key(|&(unknown, room, _)| (unknown, room));
    cells.into_iter().take(MOST_INTERIOR).map(|(.., candidate)| candidate).collect()
}

/// The ceiling less what each number that the cell may show falls short, weighted by its chance.
/// `None` for a cell that cannot reach `to_beat`, and for one that can show only one number, which
/// would be a risk for nothing.
fn rate(
    knowledge: &Knowledge,
    odds: &Odds,
    Candidate { spot, safety, ceiling }: Candidate,
    to_beat: f64,
    weights: &GuessWeights,
    budget: &mut Budget,
) -> Result<Option<f64>, SolveError> {
    let (mut rating, mut unseen, mut outcomes) = (ceiling, safety, 0);
    let fewest = -knowledge.need(spot);
    for number in fewest..=fewest + knowledge.room(spot) {
        let mut next = knowledge.clone();
        next.open(spot, number as u8);
        let next_odds = match next.settle().and_then(|()| Odds::new(&next, budget)) {
            Err(SolveError::Impossible) => continue,
            next_odds => next_odds?,
        };
        next_odds.decide_certain(&mut next)?;
        let chance = next_odds.layouts.share_of(odds.layouts);
        rating -= chance * (1.0 - outlook::value(&next, &next_odds, weights));
        unseen -= chance;
        outcomes += 1;
        if rating < to_beat {
            return Ok(None);
        } else if outcomes > 1 && unseen < 1e-9 {
            break;
        }
    }
    Ok((outcomes > 1).then_some(rating))
}

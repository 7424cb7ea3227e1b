//! Rates a guess by its safety, by the positions that it may lead to, and by the coin flips that it
//! may spare.

use super::IsFlagged;
use super::outcome::{Outcome, outcomes};
use super::prospect::Prospect;
use super::traps::Traps;
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Spot, SpotState};
use crate::solver::{Cancel, SolveError};

/// The cost of touching no number, so that what the cell shows helps none of them.
const TOUCHING_NO_NUMBER: f64 = 0.015;
/// The gain from coin flips that the guess may make needless.
const SPARED_COIN_FLIPS: f64 = 0.71;
/// How long a shortlist may be.
const MOST_GUESSES: usize = 5;
/// How many of the cells that touch no number are tried.
const MOST_INTERIOR: usize = 12;
/// What a flagged cell loses: more than rounding does, and less than any real difference.
const FLAG_HANDICAP: f64 = 1e-9;
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub spot: Spot,
    /// The rating if every number led to a position with plenty of safe cells.
    ceiling: f64,
}

pub(super) struct RatedGuess {
    pub spot: Spot,
    pub rating: f64,
    pub outcomes: Vec<Outcome>,
}

/// The guesses whose ratings are too close to tell which is best.
pub(super) struct Shortlist {
    pub traps: Traps,
    pub candidates: Vec<Candidate>,
    /// The best first.
    pub guesses: Vec<RatedGuess>,
}

impl Shortlist {
    pub fn new(now: &Prospect, is_flagged: IsFlagged, cancel: &Cancel) -> Result<Self, SolveError> {
        let traps = Traps::new(now, &mut Budget::new(Budget::FULL / 4, cancel))?;
        let candidates = candidates(now, &traps, is_flagged);
        let guesses = leaders(now, &candidates, &mut Budget::full(cancel))?;
        Ok(Self { traps, candidates, guesses })
    }

    /// The guesses' cells, or the first candidate if none could be rated.
    pub fn spots(&self) -> Vec<Spot> {
        if self.guesses.is_empty() {
            return self.candidates.iter().take(1).map(|first| first.spot).collect();
        }
        self.guesses.iter().map(|guess| guess.spot).collect()
    }
}

/// When the budget runs out, the best so far are taken.
fn leaders(
    now: &Prospect,
    candidates: &[Candidate],
    budget: &mut Budget,
) -> Result<Vec<RatedGuess>, SolveError> {
    // Ratings are less sure where few cells are left.
    let margin = 0.02 + 1.6 / (now.knowledge.undecided() + 10) as f64;
    let mut leaders: Vec<RatedGuess> = Vec::new();
    let mut to_beat = 0.0;
    for &candidate in candidates {
        if candidate.ceiling <= to_beat {
            break;
        }
        let Some(rated) = if_affordable(rate(now, candidate, to_beat, budget))? else {
            break;
        };
        let Some(rated) = rated else {
            continue;
        };
        let place = leaders.partition_point(|other| rated.rating <= other.rating + ROUNDING);
        leaders.insert(place, rated);
        // Equal ratings come from mirror images, of which one is enough.
        leaders.dedup_by(|worse, better| better.rating - worse.rating < 2.0 * FLAG_HANDICAP);
        leaders.truncate(MOST_GUESSES);
        let last = leaders.get(MOST_GUESSES - 1).map_or(0.0, |last| last.rating);
        to_beat = last.max(leaders[0].rating - margin);
        leaders.retain(|leader| leader.rating >= to_beat);
    }
    Ok(leaders)
}

/// The cells worth trying, the highest ceiling first. There are none only if no cell is undecided.
fn candidates(now: &Prospect, traps: &Traps, is_flagged: IsFlagged) -> Vec<Candidate> {
    let candidate = |spot: Spot| {
        let safety = 1.0 - now.risk(spot);
        let isolation = if now.is_interior(spot) { TOUCHING_NO_NUMBER * safety } else { 0.0 };
        let handicap = if is_flagged(spot) { FLAG_HANDICAP } else { 0.0 };
        let ceiling = safety + SPARED_COIN_FLIPS * traps.relief[spot] - isolation - handicap;
        Candidate { spot, ceiling }
    };
    let mut candidates = promising_interior(now, candidate);
    candidates.extend(now.frontier().map(|(spot, _)| candidate(spot)));
    candidates.sort_by(|left, right| right.ceiling.total_cmp(&left.ceiling));
    candidates
}

/// A number is likeliest to decide something where it has few neighbours that nothing is known of.
fn promising_interior(now: &Prospect, candidate: impl Fn(Spot) -> Candidate) -> Vec<Candidate> {
    let knowledge = &now.knowledge;
    let mut on_frontier = vec![0_u8; knowledge.size()];
    for near in now.frontier().flat_map(|(spot, _)| knowledge.around(spot)) {
        on_frontier[near] += 1;
    }
    // Cells far from the frontier lead to the same if they have as many neighbours.
    let mut far: [Option<Candidate>; 9] = [None; 9];
    let mut cells = Vec::new();
    for spot in knowledge.spots_in(SpotState::Undecided).filter(|&spot| now.is_interior(spot)) {
        let (room, candidate) = (knowledge.room(spot) as usize, candidate(spot));
        if on_frontier[spot] > 0 {
            cells.push((room - usize::from(on_frontier[spot]), room, candidate));
        } else if far[room].is_none_or(|other| candidate.ceiling > other.ceiling + ROUNDING) {
            far[room] = Some(candidate);
        }
    }
    cells.extend((0..far.len()).filter_map(|room| Some((room, room, far[room]?))));
    cells.sort_by_key(|&(unknown, room, _)| (unknown, room));
    cells.into_iter().take(MOST_INTERIOR).map(|(.., candidate)| candidate).collect()
}

/// The ceiling less the cost of each number that the cell may show, weighted by its chance. `None`
/// for a cell that cannot reach `to_beat`, and for one that can show only one number, which would be
/// a risk for nothing.
fn rate(
    now: &Prospect,
    Candidate { spot, ceiling }: Candidate,
    to_beat: f64,
    budget: &mut Budget,
) -> Result<Option<RatedGuess>, SolveError> {
    let (mut rating, mut seen) = (ceiling, Vec::new());
    for outcome in outcomes(now, spot, budget) {
        let outcome = outcome?;
        rating -= outcome.chance * outcome.outlook.cost;
        if rating < to_beat {
            return Ok(None);
        }
        seen.push(outcome);
    }
    Ok((seen.len() > 1).then_some(RatedGuess { spot, rating, outcomes: seen }))
}

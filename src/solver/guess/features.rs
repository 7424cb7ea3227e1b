//! Describes a guess to the network. Every feature is scaled to a size of about 1. The weights must
//! be fitted anew after any change here, or to what the features are made from.

use super::look_ahead::{RatedGuess, Shortlist};
use super::outcome::Outcome;
use super::prospect::Prospect;
use super::region::Region;
use super::sequel::{Follower, saturating};
use super::traps::Traps;
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, SpotState};
use crate::solver::{Cancel, SolveError};

pub(super) const GUESS_FEATURES: usize = 32;
pub(super) const OUTCOME_FEATURES: usize = 40;

/// No feature goes further from 0, however unusual the board.
const LIMIT: f64 = 3.0;
const BUDGET: usize = Budget::FULL / 10;

#[derive(Clone, Debug)]
pub struct GuessFeatures {
    pub rating: f64,
    /// Those of the position and of the cell, which all the outcomes share.
    pub shared: [f32; GUESS_FEATURES],
    pub outcomes: Vec<OutcomeFeatures>,
}

#[derive(Clone, Debug)]
pub struct OutcomeFeatures {
    /// What the cell shows.
    pub number: u8,
    pub chance: f32,
    pub own: [f32; OUTCOME_FEATURES],
}

/// The features of each guess. `None` if there is no choice, or the budget runs out.
pub(super) fn describe(
    now: &Prospect,
    shortlist: &Shortlist,
    cancel: &Cancel,
) -> Result<Option<Vec<GuessFeatures>>, SolveError> {
    let [best, _, ..] = &shortlist.guesses[..] else {
        return Ok(None);
    };
    let budget = &mut Budget::new(BUDGET, cancel);
    let position = position_features(now, &shortlist.traps, best.rating);
    let mut region = Region::of(now, best.spot);
    let described = shortlist.guesses.iter().map(|guess| {
        if !region.contains[guess.spot] {
            region = Region::of(now, guess.spot);
        }
        let setting = Setting::new(now, shortlist, guess, &region);
        let mut shared = [0.0; GUESS_FEATURES];
        shared[..position.len()].copy_from_slice(&position);
        shared[position.len()..].copy_from_slice(&setting.cell_features(best.rating));
        let outcomes = guess.outcomes.iter().map(|next| setting.outcome_features(next, budget));
        let outcomes = outcomes.collect::<Result<_, _>>()?;
        Ok(GuessFeatures { rating: guess.rating, shared: limited(shared), outcomes })
    });
    if_affordable(described.collect())
}

fn position_features(now: &Prospect, traps: &Traps, best_rating: f64) -> [f64; 12] {
    let knowledge = &now.knowledge;
    let (undecided, frontier) = (knowledge.undecided(), now.frontier().count());
    let mines = knowledge.mines_left().unwrap_or(0);
    let is_corner = |&spot: &Spot| now.is_interior(spot) && knowledge.room(spot) <= 3;
    let corners = knowledge.spots_in(SpotState::Undecided).filter(is_corner).count();
    let lowest_risk = now.frontier().map(|(_, risk)| risk).fold(0.5, f64::min);
    [
        saturating(undecided, 40),
        share(undecided.min(480), 480),
        5.0 * share(mines, undecided),
        saturating(mines, 4),
        share(frontier, undecided),
        saturating(frontier, 20),
        5.0 * lowest_risk,
        5.0 * (1.0 - best_rating),
        2.0 * (1.0 - traps.survival),
        5.0 * now.interior_risk(),
        share(corners.min(4), 3),
        saturating(knowledge.grid().area() - undecided, 20),
    ]
}

/// A guess and what lies around it.
struct Setting<'a> {
    now: &'a Prospect,
    traps: &'a Traps,
    guess: &'a RatedGuess,
    region: &'a Region,
    /// The undecided cells within two steps,
    nearby: Vec<Spot>,
    /// and the coin flips to be expected among them.
    flips: f64,
    follower: Follower<'a>,
}

impl<'a> Setting<'a> {
    fn new(
        now: &'a Prospect,
        Shortlist { traps, candidates, .. }: &'a Shortlist,
        guess: &'a RatedGuess,
        region: &'a Region,
    ) -> Self {
        let nearby = within_two_steps(&now.knowledge, guess.spot);
        let spots = candidates.iter().map(|candidate| candidate.spot).chain(nearby.iter().copied());
        let interior = spots.filter(|&spot| now.is_interior(spot)).collect();
        let follower = Follower { now, traps, region: region.cells, interior };
        let flips = traps.expected_among(&nearby, now);
        Self { now, traps, guess, region, nearby, flips, follower }
    }

    fn cell_features(&self, best_rating: f64) -> [f64; 20] {
        let Self { now, traps, guess, region, nearby, .. } = self;
        let (knowledge, spot) = (&now.knowledge, guess.spot);
        let (risk, room) = (now.risk(spot), knowledge.room(spot) as usize);
        let touching = |state| knowledge.around_in(spot, state).count();
        let is_interior = |&near: &Spot| now.is_interior(near);
        let mines_around: f64 = knowledge.undecided_around(spot).map(|near| now.risk(near)).sum();
        let fruitful = guess.outcomes.iter().filter(|outcome| outcome.outlook.informative > 0);
        let elsewhere = now.frontier().filter(|&(other, _)| !region.contains[other]);
        [
            5.0 * risk,
            30.0 * (best_rating - guess.rating),
            (10.0 * traps.own_loss[spot]).sqrt(),
            15.0 * traps.relief[spot],
            f64::from(now.is_interior(spot)),
            share(room, 5),
            share(knowledge.undecided_around(spot).filter(is_interior).count(), 4),
            share(touching(SpotState::Open), 3),
            share(touching(SpotState::Border), 4),
            share(touching(SpotState::Mine), 3),
            1.0 - saturating(region.cells, 10),
            share(region.cells, knowledge.undecided()),
            saturating(region.interior, 4),
            (4.0 * traps.exposure(spot, now)).sqrt(),
            (4.0 * self.flips).sqrt(),
            3.0 * mines_around / room.max(1) as f64,
            fruitful.map(|outcome| outcome.chance).sum::<f64>() / (1.0 - risk),
            share(nearby.len(), 16),
            share(nearby.iter().copied().filter(is_interior).count(), 12),
            3.0 * elsewhere.map(|(_, risk)| risk).fold(0.5, f64::min),
        ]
    }

    fn outcome_features(
        &self,
        outcome: &Outcome,
        budget: &mut Budget,
    ) -> Result<OutcomeFeatures, SolveError> {
        let Self { now, traps, guess, region, .. } = *self;
        let Outcome { number, chance, prospect: next, outlook } = outcome;
        let (before, after, spot) = (&now.knowledge, &next.knowledge, guess.spot);
        let mines_left = after.mines_left()?;
        let mines_found = before.mines_left()? - mines_left;
        let settled = before.undecided() - after.undecided();
        // What the safe cells will tell of.
        let mut reached: Vec<Spot> =
            after.safe().iter().take(12).flat_map(|&safe| after.undecided_around(safe)).collect();
        reached.sort_unstable();
        reached.dedup();
        let sum = |prospect: &Prospect, term: fn(f64) -> f64| -> f64 {
            prospect.frontier().map(|(_, risk)| term(risk)).sum()
        };
        let change = |term| sum(next, term) - sum(now, term);
        let in_region = next.frontier().filter(|&(other, _)| region.contains[other]);
        let relieved = next.frontier().map(|(other, risk)| risk - traps.own_loss[other]);
        let best_step = self.follower.likely_guess(next).map_or(0.0, |(_, step)| step);
        let sequel = self.follower.follow(outcome, budget)?;
        let own = [
            // The progress that is made.
            chance / (1.0 - now.risk(spot)),
            f64::from(outlook.informative == 0),
            f64::from(outlook.informative == 1),
            f64::from(outlook.informative == 2),
            share(outlook.informative, 6),
            outlook.stall,
            saturating(after.safe().len(), 4),
            saturating(mines_found, 2),
            // The guesses that are on offer.
            5.0 * outlook.lowest_risk.min(0.5),
            5.0 * outlook.second_risk.min(0.5),
            4.0 * (1.0 - best_step).min(0.6),
            4.0 * in_region.map(|(_, risk)| risk).fold(0.5, f64::min),
            4.0 * relieved.fold(0.5, f64::min).max(-0.1),
            // How the rest of the board has changed.
            (next.interior_risk() - now.interior_risk()) * next.interior() as f64,
            saturating(reached.iter().filter(|&&near| next.is_interior(near)).count(), 4),
            saturating(reached.iter().filter(|&&near| !next.is_interior(near)).count(), 4),
            change(|_| 1.0) / 6.0,
            f64::from(after.need(spot)) / 2.0,
            f64::from(after.room(spot)) / 5.0,
            3.0 * (traps.expected_among(&self.nearby, next) - self.flips),
            8.0 * outlook.cost,
            change(|risk| (1.0 - risk / 0.15).max(0.0)) / 2.0,
            change(|risk| risk * (1.0 - risk)),
            1.0 - saturating(region.cells.saturating_sub(settled), 5),
            1.0 - saturating(mines_left, 2),
            saturating(settled, 6),
            // The moves that follow, with their costs set against what the outlook foresaw.
            f64::from(sequel.is_followed),
            if sequel.is_followed { 20.0 * (sequel.next_cost - outlook.cost) } else { 0.0 },
            sequel.next_progress,
            20.0 * (sequel.risk + sequel.stuck_cost + sequel.other_cost - outlook.cost),
            sequel.guesses,
            6.0 * sequel.risk,
            20.0 * sequel.relief,
            6.0 * sequel.exposure,
            sequel.stuck,
            6.0 * sequel.stuck_cost,
            20.0 * sequel.other_cost,
            2.0 * sequel.settled,
            2.0 * sequel.advanced,
            sequel.cleared,
        ];
        Ok(OutcomeFeatures { number: *number, chance: *chance as f32, own: limited(own) })
    }
}

fn within_two_steps(knowledge: &Knowledge, spot: Spot) -> Vec<Spot> {
    let (grid, cell) = (knowledge.grid(), knowledge.cell(spot));
    let offsets = (-2..=2).flat_map(|rows| (-2..=2).map(move |columns| (columns, rows)));
    let cells = offsets.filter_map(|(columns, rows)| grid.offset(cell, columns, rows));
    let spots = cells.map(|cell| knowledge.spot(cell));
    spots.filter(|&near| knowledge.state(near) == SpotState::Undecided).collect()
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole as f64
}

fn limited<const N: usize>(features: [f64; N]) -> [f32; N] {
    features.map(|feature| feature.clamp(-LIMIT, LIMIT) as f32)
}

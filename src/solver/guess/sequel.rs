//! Follows the moves that would most likely come after a guess, through every number that they may
//! show, for as long as that may matter.

use super::outcome::{Outcome, outcomes};
use super::outlook::{self, Outlook};
use super::prospect::Prospect;
use super::traps::Traps;
use crate::solver::SolveError;
use crate::solver::budget::Budget;
use crate::solver::knowledge::Spot;

/// A line of play ends once its chance times the doubt about its cost is below this.
const LEAST_STAKE: f64 = 0.002;
/// An outlook's cost may be wrong by as much as itself, up to this.
const MOST_DOUBT: f64 = 0.06;
const MOST_MOVES: usize = 5;

/// Sums over the lines of play, each weighted by its chance.
#[derive(Default)]
pub(super) struct Sequel {
    /// Whether the next move was followed at all,
    pub is_followed: bool,
    /// its risk and the cost of the outlook after it,
    pub next_cost: f64,
    /// and the chance that it leaves a safe cell to learn from.
    pub next_progress: f64,
    /// The guesses on the way, with their risks and what they have to do with coin flips.
    pub guesses: f64,
    pub risk: f64,
    pub relief: f64,
    pub exposure: f64,
    /// The lines that end with no safe cell to learn from, their cost, and the cost of the others.
    pub stuck: f64,
    pub stuck_cost: f64,
    pub other_cost: f64,
    /// Whether many cells are decided by the end, many have left the interior, and all of the region.
    pub settled: f64,
    pub advanced: f64,
    pub cleared: f64,
}

pub(super) struct Follower<'a> {
    /// The position before the guess.
    pub now: &'a Prospect,
    pub traps: &'a Traps,
    /// The size of the guess's region.
    pub region: usize,
    /// The cells off the frontier that a later guess may take.
    pub interior: Vec<Spot>,
}

impl Follower<'_> {
    pub fn follow(&self, outcome: &Outcome, budget: &mut Budget) -> Result<Sequel, SolveError> {
        let mut sequel = Sequel::default();
        let line = Line { first: outcome.chance, rest: 1.0, moves: 0 };
        self.add(&mut sequel, outcome, line, budget)?;
        Ok(sequel)
    }

    fn add(
        &self,
        sequel: &mut Sequel,
        outcome: &Outcome,
        line: Line,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let Outcome { prospect, outlook, .. } = outcome;
        let stake = line.first * line.rest * outlook.cost.min(MOST_DOUBT);
        let goes_on = stake >= LEAST_STAKE && line.moves < MOST_MOVES;
        let Some(spot) = goes_on.then(|| self.likely_move(prospect, outlook)).flatten() else {
            self.add_end(sequel, outcome, line.rest);
            return Ok(());
        };
        let risk = prospect.risk(spot);
        if outlook.informative == 0 {
            sequel.guesses += line.rest;
            sequel.risk += line.rest * risk;
            sequel.relief += line.rest * self.traps.relief[spot];
            sequel.exposure += line.rest * self.traps.exposure(spot, prospect);
        }
        if line.moves == 0 {
            (sequel.is_followed, sequel.next_cost) = (true, risk);
        }
        for next in outcomes(prospect, spot, budget).collect::<Result<Vec<_>, _>>()? {
            if line.moves == 0 {
                sequel.next_cost += next.chance * next.outlook.cost;
                sequel.next_progress +=
                    if next.outlook.informative > 0 { next.chance } else { 0.0 };
            }
            let line = Line { rest: line.rest * next.chance, moves: line.moves + 1, ..line };
            self.add(sequel, &next, line, budget)?;
        }
        Ok(())
    }

    fn add_end(&self, sequel: &mut Sequel, outcome: &Outcome, chance: f64) {
        let Outcome { prospect: end, outlook, .. } = outcome;
        if outlook.informative == 0 && end.knowledge.undecided() > 0 {
            sequel.stuck += chance;
            sequel.stuck_cost += chance * outlook.cost;
        } else {
            sequel.other_cost += chance * outlook.cost;
        }
        let settled = self.now.knowledge.undecided() - end.knowledge.undecided();
        sequel.settled += chance * saturating(settled, 10);
        sequel.advanced += chance * saturating(self.now.interior() - end.interior(), 8);
        sequel.cleared += if settled >= self.region { chance } else { 0.0 };
    }

    /// The safe cell that promises the most, or else the guess that does.
    fn likely_move(&self, prospect: &Prospect, outlook: &Outlook) -> Option<Spot> {
        if outlook.informative == 0 {
            return self.likely_guess(prospect).map(|(spot, _)| spot);
        }
        let promise = |&spot: &Spot| Some((spot, outlook::chance_to_settle(prospect, spot)?));
        let safe = prospect.knowledge.safe().iter().filter_map(promise);
        safe.max_by(|left, right| left.1.total_cmp(&right.1)).map(|(spot, _)| spot)
    }

    /// The guess with the best [`outlook::step`], and that step.
    pub fn likely_guess(&self, prospect: &Prospect) -> Option<(Spot, f64)> {
        let interior = self.interior.iter().filter(|&&spot| prospect.is_interior(spot));
        let interior = interior.map(|&spot| (spot, prospect.interior_risk()));
        let (mut best, mut best_step) = (None, 0.0);
        for (spot, risk) in prospect.frontier().chain(interior) {
            if 1.0 - risk > best_step
                && let Some(chance) = outlook::chance_to_settle(prospect, spot)
                && outlook::step(risk, chance) > best_step
            {
                (best, best_step) = (Some(spot), outlook::step(risk, chance));
            }
        }
        best.map(|spot| (spot, best_step))
    }
}

#[derive(Clone, Copy)]
struct Line {
    /// The chance of the guess's outcome, and of the numbers since.
    first: f64,
    rest: f64,
    moves: usize,
}

/// Rises from 0 towards 1, and is halfway there at `half`.
pub(super) fn saturating(count: usize, half: usize) -> f64 {
    count as f64 / (count + half) as f64
}

//! A position that has arisen or may arise, with its odds.

use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, Spot, SpotState};
use crate::solver::odds::Odds;
use crate::solver::{Chance, SolveError};

/// Every certain cell is decided.
pub(super) struct Prospect {
    pub knowledge: Knowledge,
    pub odds: Odds,
    /// For each spot, its place in the frontier counted from 1, or else 0.
    places: Vec<u16>,
}

impl Prospect {
    pub fn new(mut knowledge: Knowledge, budget: &mut Budget) -> Result<Self, SolveError> {
        knowledge.settle()?;
        let odds = Odds::new(&knowledge, budget)?;
        odds.decide_certain(&mut knowledge)?;
        let mut places = vec![0; knowledge.size()];
        for (&(spot, _), place) in odds.frontier.iter().zip(1..) {
            places[spot] = place;
        }
        Ok(Self { knowledge, odds, places })
    }

    pub fn is_undecided(&self, spot: Spot) -> bool {
        self.knowledge.state(spot) == SpotState::Undecided
    }

    /// Whether the cell is undecided and touches no number.
    pub fn is_interior(&self, spot: Spot) -> bool {
        self.is_undecided(spot) && self.places[spot] == 0
    }

    /// A spot's chance of showing no number: 1 for the border too.
    pub fn risk(&self, spot: Spot) -> f64 {
        match (self.knowledge.state(spot), self.places[spot]) {
            (SpotState::Undecided, 0) => self.interior_risk(),
            (SpotState::Undecided, place) => {
                self.odds.frontier[usize::from(place) - 1].1.probability()
            }
            (SpotState::Mine | SpotState::Border, _) => 1.0,
            (SpotState::Open | SpotState::Safe, _) => 0.0,
        }
    }

    /// How many undecided cells touch no number.
    pub fn interior(&self) -> usize {
        self.knowledge.undecided() - self.frontier().count()
    }

    pub fn interior_risk(&self) -> f64 {
        self.odds.interior.map_or(0.0, Chance::probability)
    }

    /// The undecided cells that touch a number, with their risks.
    pub fn frontier(&self) -> impl Iterator<Item = (Spot, f64)> {
        self.odds.frontier.iter().filter_map(|&(spot, chance)| match chance {
            Chance::Risk(risk) => Some((spot, risk)),
            Chance::Safe | Chance::Mine => None,
        })
    }
}

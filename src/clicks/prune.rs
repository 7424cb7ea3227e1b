//! Drops the states that another dominates.
//!
//! Comparing all pairs would take too long. The states were pruned a step ago, so what is new is
//! mostly between those that differ only around the step's candidate, and only those are compared.
//! A dominated state that slips through costs time, and never the answer.

use std::cmp::Reverse;
use std::mem;

use super::bits::Bits;
use super::budget::{Budget, Stop};
use super::dominance::dominates;
use super::frontier::{Frontier, Step};
use super::states::{State, States};

/// With more states than this, it pays to compare those that differ a little further off.
const MANY_STATES: usize = 100;

/// Holds the buffers from step to step.
#[derive(Default)]
pub(super) struct Pruner {
    ranks: Vec<Rank>,
    kept: Vec<State>,
    /// `Rank::floor` of the kept states that are being compared.
    floors: Vec<i32>,
}

/// Sorts comparable states together, and a state before those that it may dominate.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The rebates and the reach away from the candidate.
    distant: (Bits, Bits),
    clicks: i32,
    /// The clicks, if each rebate and each group gave one back.
    floor: i32,
    reach: Reverse<u32>,
    index: u32,
}

impl Pruner {
    pub fn prune(
        &mut self,
        states: &mut States,
        frontier: &Frontier,
        step: &Step,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let is_crowded = states.all.len() > MANY_STATES;
        let nearby = if is_crowded { frontier.joined_to(step.nearby) } else { step.nearby };
        self.rank(states, nearby, frontier.rebates_of(nearby));
        self.kept.clear();
        for comparable in self.ranks.chunk_by(|one, other| one.distant == other.distant) {
            let start = self.kept.len();
            self.floors.clear();
            for rank in comparable {
                let state = &states.all[rank.index as usize];
                budget.spend(self.floors.len() * (1 + states.groups(state).len()))?;
                let mut rivals = self.kept[start..].iter().zip(&self.floors);
                if !rivals.any(|(rival, &floor)| {
                    floor <= rank.floor && dominates(rival, state, states, frontier)
                }) {
                    self.kept.push(*state);
                    self.floors.push(rank.floor);
                }
            }
        }
        mem::swap(&mut states.all, &mut self.kept);
        Ok(())
    }

    fn rank(&mut self, states: &States, nearby_slots: Bits, nearby_rebates: Bits) {
        self.ranks.clear();
        for (index, state) in (0..).zip(&states.all) {
            let groups = states.groups(state);
            let reach = groups.iter().fold(0, |reach, group| reach | group);
            self.ranks.push(Rank {
                distant: (state.rebates & !nearby_rebates, reach & !nearby_slots),
                clicks: state.clicks,
                floor: state.clicks - state.rebates.count_ones() as i32 - groups.len() as i32,
                reach: Reverse(reach.count_ones()),
                index,
            });
        }
        self.ranks.sort_unstable();
    }
}

//! The border between the decided candidates and the undecided, and the bits that stand for it.
//!
//! A *slot* is the bit of an undecided candidate that the decided ones bear on. A hub has a slot
//! too, which stands for those of its candidates that have none yet.
//!
//! A *rebate* is the bit of a mine or a lone number. It is set while a chord that touches the
//! feature would get a click back: the mine has its flag already, or the lone number is still
//! counted as a click of its own.

use smallvec::SmallVec;

use super::bits::{self, Bits, CAPACITY};
use super::budget::Stop;
use super::problem::{Kind, Problem};

pub(super) struct Frontier<'a> {
    problem: &'a Problem,
    /// For each slot, the slots whose chords would be in its group, itself among them.
    pub joined: [Bits; CAPACITY],
    /// For each rebate, the slots that can claim it.
    pub claimants: [Bits; CAPACITY],
    slots: Bits,
    rebates: Bits,
    is_decided: Vec<bool>,
    /// By candidate, or 0.
    slot_of: Vec<Bits>,
    features: Vec<FeatureBits>,
    /// The hubs that have a slot.
    open_hubs: Vec<usize>,
}

#[derive(Clone, Copy)]
struct FeatureBits {
    /// Its rebate, or a hub's slot. It is 0 until the frontier gets there.
    own: Bits,
    /// The slots of its candidates.
    candidates: Bits,
    undecided: usize,
}

/// What deciding one candidate does to the bits.
#[derive(Default)]
pub(super) struct Step {
    /// The slots of the candidate and its hubs. A chord joins the groups that reach any of them.
    pub joins: Bits,
    /// The slots beside the candidate.
    pub neighbours: Bits,
    pub mines: Bits,
    pub lone_numbers: Bits,
    pub new_lone_numbers: Bits,
    /// The slots of the hubs that the frontier gets to. Each is a new group.
    pub new_hubs: Bits,
    /// Each hub's slot, and the slots of its candidates.
    pub hubs: SmallVec<[(Bits, Bits); 8]>,
    pub ended_slots: Bits,
    pub ended_rebates: Bits,
    /// The slots that the candidate bears on.
    pub nearby: Bits,
}

impl<'a> Frontier<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let features = (problem.features.iter()).map(|feature| FeatureBits {
            own: 0,
            candidates: 0,
            undecided: feature.candidates.len(),
        });
        Self {
            problem,
            joined: [0; CAPACITY],
            claimants: [0; CAPACITY],
            slots: 0,
            rebates: 0,
            is_decided: vec![false; problem.candidates.len()],
            slot_of: vec![0; problem.candidates.len()],
            features: features.collect(),
            open_hubs: Vec::new(),
        }
    }

    /// Moves past a candidate. Fails if the frontier no longer fits its bits.
    pub fn advance(&mut self, candidate: usize) -> Result<Step, Stop> {
        let problem = self.problem;
        let own = self.slot_of[candidate];
        let mut step = Step { joins: own, ended_slots: own, ..Step::default() };
        self.is_decided[candidate] = true;
        for &near in &problem.candidates[candidate].neighbours {
            step.neighbours |= self.slot_if_undecided(near)?;
        }
        step.nearby = step.neighbours;
        for &feature in &problem.candidates[candidate].features {
            let is_new = self.features[feature].own == 0;
            if is_new {
                self.add_feature(feature)?;
            }
            self.features[feature].undecided -= 1;
            self.features[feature].candidates &= !own;
            let FeatureBits { own, candidates, undecided } = self.features[feature];
            let (new, ended) = (if is_new { own } else { 0 }, if undecided == 0 { own } else { 0 });
            match problem.features[feature].kind {
                Kind::Mine => step.mines |= own,
                Kind::LoneNumber => {
                    step.lone_numbers |= own;
                    step.new_lone_numbers |= new;
                }
                Kind::Hub => {
                    step.joins |= own;
                    step.new_hubs |= new;
                    step.ended_slots |= ended;
                    step.nearby |= own;
                    continue;
                }
            }
            step.ended_rebates |= ended;
            step.nearby |= candidates;
        }
        self.open_hubs.retain(|&hub| self.features[hub].undecided > 0);
        let hubs = self.open_hubs.iter().map(|&hub| self.features[hub]);
        step.hubs = hubs.map(|hub| (hub.own, hub.candidates)).collect();

        self.slots &= !step.ended_slots;
        self.rebates &= !step.ended_rebates;
        self.slot_of[candidate] = 0;
        for slots in self.joined.iter_mut().chain(&mut self.claimants) {
            *slots &= !step.ended_slots;
        }
        Ok(step)
    }

    /// These slots, and those joined to any of them.
    pub fn joined_to(&self, slots: Bits) -> Bits {
        bits::positions(slots).fold(slots, |all, slot| all | self.joined[slot])
    }

    /// The rebates that any of these slots can claim.
    pub fn rebates_of(&self, slots: Bits) -> Bits {
        let rebates = bits::positions(self.rebates);
        rebates.map(|rebate| Bits::from(self.claimants[rebate] & slots != 0) << rebate).sum()
    }

    fn add_feature(&mut self, feature: usize) -> Result<(), Stop> {
        let problem = self.problem;
        if problem.features[feature].kind == Kind::Hub {
            self.features[feature].own = self.add_slot(self.features[feature].candidates)?;
            self.open_hubs.push(feature);
            return Ok(());
        }
        let mut claimants = 0;
        for &candidate in &problem.features[feature].candidates {
            claimants |= self.slot_if_undecided(candidate)?;
        }
        let rebate = take_free_bit(&mut self.rebates)?;
        self.features[feature].own = 1 << rebate;
        self.claimants[rebate] = claimants;
        Ok(())
    }

    /// An undecided candidate's slot, which is added if need be, or else 0.
    fn slot_if_undecided(&mut self, candidate: usize) -> Result<Bits, Stop> {
        if self.is_decided[candidate] {
            return Ok(0);
        } else if self.slot_of[candidate] == 0 {
            let problem = self.problem;
            let neighbours = problem.candidates[candidate].neighbours.iter();
            let mut joined = neighbours.fold(0, |joined, &near| joined | self.slot_of[near]);
            for hub in problem.touched(candidate, Kind::Hub) {
                joined |= self.features[hub].own | self.features[hub].candidates;
            }
            self.slot_of[candidate] = self.add_slot(joined)?;
            for &feature in &problem.candidates[candidate].features {
                self.features[feature].candidates |= self.slot_of[candidate];
            }
        }
        Ok(self.slot_of[candidate])
    }

    fn add_slot(&mut self, joined: Bits) -> Result<Bits, Stop> {
        let position = take_free_bit(&mut self.slots)?;
        let slot = 1 << position;
        self.joined[position] = joined | slot;
        for other in bits::positions(joined) {
            self.joined[other] |= slot;
        }
        Ok(slot)
    }
}

fn take_free_bit(taken: &mut Bits) -> Result<usize, Stop> {
    let position = bits::positions(!*taken).next().ok_or(Stop::OverBudget)?;
    *taken |= 1 << position;
    Ok(position)
}

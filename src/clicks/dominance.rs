//! Proves that one state ends with no more clicks than another, whatever is chorded next.
//!
//! Later chords win clicks back from a state in two ways: by claiming its rebates, and by joining
//! its groups. The rival must answer each such chance with one of its own that the same chords
//! would take, or else with a click of its lead.

use super::bits::{self, Bits, CAPACITY, is_subset};
use super::frontier::Frontier;
use super::states::{State, States};

/// The answers are chosen greedily, so `false` proves nothing.
pub(super) fn dominates(
    rival: &State,
    state: &State,
    states: &States,
    frontier: &Frontier,
) -> bool {
    let (groups, rival_groups) = (states.groups(state), states.groups(rival));
    if rival.clicks > state.clicks || groups.len().max(rival_groups.len()) >= CAPACITY {
        return false;
    }
    let mut answers = Answers {
        lead: state.clicks - rival.clicks,
        spare_rebates: rival.rebates & !state.rebates,
        spare_groups: (1 << rival_groups.len()) - 1,
        groups: rival_groups,
        frontier,
    };
    // Equal groups are paired first, so that none is spent on something else.
    let mut unpaired: Bits = 0;
    for (index, &reach) in groups.iter().enumerate() {
        unpaired |= Bits::from(!answers.spend_group(|own| own == reach)) << index;
    }
    bits::positions(unpaired).all(|index| answers.answer_group(groups[index]))
        && bits::positions(state.rebates & !rival.rebates)
            .all(|rebate| answers.answer_click(frontier.claimants[rebate]))
}

/// What the rival has left to answer with.
struct Answers<'a> {
    lead: i32,
    spare_rebates: Bits,
    /// By their positions in `groups`.
    spare_groups: Bits,
    groups: &'a [Bits],
    frontier: &'a Frontier<'a>,
}

impl Answers<'_> {
    fn spend_group(&mut self, fits: impl Fn(Bits) -> bool) -> bool {
        let found = bits::positions(self.spare_groups).find(|&index| fits(self.groups[index]));
        if let Some(index) = found {
            self.spare_groups &= !(1 << index);
        }
        found.is_some()
    }

    /// Answers a group, which may win back a click for each later group that it reaches.
    fn answer_group(&mut self, mut reach: Bits) -> bool {
        if self.spend_group(|own| is_subset(reach, own)) {
            return true;
        }
        // Several groups win back at least as much as one that reaches all their slots.
        for index in bits::positions(self.spare_groups) {
            if reach & self.groups[index] != 0 {
                reach &= !self.groups[index];
                self.spare_groups &= !(1 << index);
            }
        }
        while reach != 0 {
            let part = self.part_worth_a_click(reach);
            if !self.answer_click(part) {
                return false;
            }
            reach &= !part;
        }
        true
    }

    /// Some of these slots, whose chords the rival would have in a single group: they are all
    /// joined to each other, or one of its groups reaches them.
    fn part_worth_a_click(&self, slots: Bits) -> Bits {
        let (mut part, mut joined) = (0, slots);
        while let Some(slot) = bits::positions(joined).next() {
            part |= 1 << slot;
            joined &= self.frontier.joined[slot] & !part;
        }
        self.groups.iter().find(|&&own| is_subset(part, own)).map_or(part, |own| own & slots)
    }

    /// Answers one click that a chord on any of these slots would win back.
    fn answer_click(&mut self, slots: Bits) -> bool {
        let claimants = &self.frontier.claimants;
        if let Some(rebate) =
            bits::positions(self.spare_rebates).find(|&own| is_subset(slots, claimants[own]))
        {
            self.spare_rebates &= !(1 << rebate);
            return true;
        } else if self.spend_group(|own| is_subset(slots, own)) {
            return true;
        }
        let mut left = slots;
        let rebates = take_overlapping(&mut left, self.spare_rebates, claimants);
        let groups = take_overlapping(&mut left, self.spare_groups, self.groups);
        if left == 0 {
            self.spare_rebates &= !rebates;
            self.spare_groups &= !groups;
        } else {
            self.lead -= 1;
        }
        self.lead >= 0
    }
}

/// Takes each spare set out of `slots`, and returns the positions of those that took any.
fn take_overlapping(slots: &mut Bits, spare: Bits, sets: &[Bits]) -> Bits {
    let mut overlapping = 0;
    for position in bits::positions(spare) {
        overlapping |= Bits::from(*slots & sets[position] != 0) << position;
        *slots &= !sets[position];
    }
    overlapping
}

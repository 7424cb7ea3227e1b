//! The ways of deciding the candidates so far, as far as they matter to the undecided ones.

use super::bits::{self, Bits};
use super::frontier::Step;

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    /// The clicks so far, less those that all states share. A group is counted when it begins, and
    /// gives its click back when it joins another.
    pub clicks: i32,
    pub rebates: Bits,
    pub origin: Origin,
    /// Its part of `States::groups`.
    start: u32,
    end: u32,
}

/// Which state of the step before this one came from, and whether by a chord.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin(u32);

impl Origin {
    fn new(parent: usize, is_chord: bool) -> Self {
        Self((parent as u32) << 1 | u32::from(is_chord))
    }

    pub fn parent(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_chord(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Default)]
pub(super) struct States {
    pub all: Vec<State>,
    /// For each group that can still grow, the slots that it reaches.
    groups: Vec<Bits>,
}

impl States {
    /// The one state in which nothing is decided.
    pub fn first() -> Self {
        Self { all: vec![State::default()], groups: Vec::new() }
    }

    pub fn groups(&self, state: &State) -> &[Bits] {
        &self.groups[state.start as usize..state.end as usize]
    }

    pub fn bytes(&self) -> usize {
        self.all.iter().map(|state| size_of::<State>() + size_of_val(self.groups(state))).sum()
    }

    /// Replaces these states by two for each parent: without the step's chord, and with it.
    pub fn follow(&mut self, parents: &Self, step: &Step) {
        self.all.clear();
        self.groups.clear();
        let mut apart = Vec::new();
        for (index, parent) in parents.all.iter().enumerate() {
            let start = self.groups.len();
            let new_hubs = bits::positions(step.new_hubs).map(|slot| 1 << slot);
            let (mut chord_reach, mut joined) = (step.neighbours, 0);
            for group in parents.groups(parent).iter().copied().chain(new_hubs) {
                let reach = reach_after(group, step);
                self.add_group(reach);
                if group & step.joins == 0 {
                    apart.push(reach);
                } else {
                    chord_reach |= reach;
                    joined += 1;
                }
            }
            let rebates = parent.rebates | step.new_lone_numbers;
            self.add(
                parent.clicks,
                rebates & !step.ended_rebates,
                Origin::new(index, false),
                start,
            );

            let start = self.groups.len();
            self.groups.append(&mut apart);
            self.add_group(chord_reach);
            let flags = (step.mines & !rebates).count_ones() as i32;
            let opened = (step.lone_numbers & rebates).count_ones() as i32;
            // One click is the chord, and one begins its group.
            let clicks = parent.clicks + 2 + flags - opened - joined;
            let rebates = (rebates | step.mines) & !step.lone_numbers;
            self.add(clicks, rebates & !step.ended_rebates, Origin::new(index, true), start);
        }
    }

    fn add_group(&mut self, reach: Bits) {
        if reach != 0 {
            self.groups.push(reach);
        }
    }

    /// Adds a state that has the groups from `start` on.
    fn add(&mut self, clicks: i32, rebates: Bits, origin: Origin, start: usize) {
        let (start, end) = (start as u32, self.groups.len() as u32);
        self.all.push(State { clicks, rebates, origin, start, end });
    }
}

/// A group that holds a hub reaches all of the hub's candidates, also those that just got a slot.
fn reach_after(group: Bits, step: &Step) -> Bits {
    let hubs = step.hubs.iter().map(|&(hub, slots)| if group & hub != 0 { slots } else { 0 });
    hubs.fold(group & !step.ended_slots, |group, slots| group | slots)
}

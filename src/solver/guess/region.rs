//! Finds the part of the board that a guess can bear on.

use super::prospect::Prospect;
use crate::solver::knowledge::{Spot, SpotState};

/// Undecided cells that hang together, as they touch each other or the same number.
pub(super) struct Region {
    /// By spot.
    pub contains: Vec<bool>,
    pub cells: usize,
    /// How many of them touch no number.
    pub interior: usize,
}

impl Region {
    pub fn of(now: &Prospect, first: Spot) -> Self {
        let knowledge = &now.knowledge;
        let mut region = Self { contains: vec![false; knowledge.size()], cells: 0, interior: 0 };
        region.contains[first] = true;
        let mut pending = vec![first];
        while let Some(spot) = pending.pop() {
            let mut add_around = |centre| {
                for near in knowledge.undecided_around(centre) {
                    if !std::mem::replace(&mut region.contains[near], true) {
                        pending.push(near);
                    }
                }
            };
            add_around(spot);
            if now.is_interior(spot) {
                region.interior += 1;
            } else {
                knowledge.around_in(spot, SpotState::Open).for_each(add_around);
            }
            region.cells += 1;
        }
        region
    }
}

use std::collections::BTreeMap;

use super::Counter;
use super::evidence::Evidence;
use crate::engine::Cell;

/// What the proof of `target` knows so far: its premises, which are the mines that it takes for
/// granted, and the cells that it has settled.
#[derive(Clone)]
pub(super) struct KnownCells<'a> {
    pub evidence: &'a Evidence,
    pub target: Cell,
    /// Whether flags that only the mine count proves may be premises. Such a proof leaves out the
    /// hard part, so it is a last resort.
    pub trusts_counted_flags: bool,
    /// The cells settled so far, with `true` for a mine.
    pub settled: BTreeMap<Cell, bool>,
}

impl<'a> KnownCells<'a> {
    pub fn new(evidence: &'a Evidence, target: Cell) -> Self {
        Self { evidence, target, trusts_counted_flags: false, settled: BTreeMap::new() }
    }

    pub fn is_premise(&self, cell: Cell) -> bool {
        let Self { evidence, target, .. } = *self;
        if !evidence.can_be_premise(cell) {
            return false;
        }
        // If the target is never a premise, no flag's proof depends on it, so there is no circle.
        let is_trusted_flag = evidence.is_flagged(cell)
            && !evidence.can_be_premise(target)
            && (self.trusts_counted_flags || !evidence.needs_count(cell));
        is_trusted_flag || evidence.follows_before(cell, target)
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.is_premise(cell) || self.settled.get(&cell) == Some(&true)
    }

    pub fn is_unsettled(&self, cell: Cell) -> bool {
        self.evidence.digit(cell).is_none()
            && !self.is_premise(cell)
            && !self.settled.contains_key(&cell)
    }

    pub fn unsettled(&self) -> impl Iterator<Item = Cell> {
        self.evidence.grid().cells().filter(|&cell| self.is_unsettled(cell))
    }

    pub fn mines_around(&self, number: Cell) -> usize {
        self.evidence.grid().neighbours(number).filter(|&near| self.is_mine(near)).count()
    }

    pub fn unflagged_mines_around(&self, number: Cell) -> usize {
        let is_unflagged = |&near: &Cell| self.is_premise(near) && !self.evidence.is_flagged(near);
        self.evidence.grid().neighbours(number).filter(is_unflagged).count()
    }

    pub fn counter(&self) -> Counter {
        let shown = self.evidence.mines() as i64;
        let mut counter = Counter { shown, unproven_flags: 0, unflagged_mines: 0 };
        for cell in self.evidence.grid().cells() {
            let (is_mine, is_flagged) = (self.is_mine(cell), self.evidence.is_flagged(cell));
            counter.shown -= i64::from(is_flagged);
            counter.unproven_flags += usize::from(is_flagged && !is_mine);
            counter.unflagged_mines += usize::from(is_mine && !is_flagged);
        }
        counter
    }
}

use std::collections::BTreeMap;

use super::Counter;
use super::evidence::Evidence;
use crate::engine::Cell;

/// What the proof of one cell knows at some point: the mines that it takes, and what it has settled.
#[derive(Clone)]
pub(super) struct KnownCells<'a> {
    pub evidence: &'a Evidence,
    pub target: Cell,
    /// Whether it takes flags that only the mine count proves, and so skips the real lesson.
    pub takes_counted_flags: bool,
    /// Whether each is a mine.
    pub settled: BTreeMap<Cell, bool>,
}

impl<'a> KnownCells<'a> {
    pub fn new(evidence: &'a Evidence, target: Cell) -> Self {
        Self { evidence, target, takes_counted_flags: false, settled: BTreeMap::new() }
    }

    pub fn takes(&self, cell: Cell) -> bool {
        let Self { evidence, target, .. } = *self;
        if !evidence.can_be_taken(cell) {
            return false;
        }
        // No proof leans on a target that cannot be taken, so no flag can lead back to it.
        let is_trusted_flag = evidence.is_flagged(cell)
            && !evidence.can_be_taken(target)
            && (self.takes_counted_flags || !evidence.needs_count(cell));
        is_trusted_flag || evidence.follows_before(cell, target)
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.takes(cell) || self.settled.get(&cell) == Some(&true)
    }

    pub fn is_unsettled(&self, cell: Cell) -> bool {
        self.evidence.digit(cell).is_none()
            && !self.takes(cell)
            && !self.settled.contains_key(&cell)
    }

    pub fn unsettled(&self) -> impl Iterator<Item = Cell> {
        self.evidence.grid().cells().filter(|&cell| self.is_unsettled(cell))
    }

    pub fn mines_around(&self, number: Cell) -> usize {
        self.evidence.grid().neighbours(number).filter(|&near| self.is_mine(near)).count()
    }

    pub fn unflagged_mines_around(&self, number: Cell) -> usize {
        let is_unflagged = |&near: &Cell| self.takes(near) && !self.evidence.is_flagged(near);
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

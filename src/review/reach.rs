//! How far logic alone would have led, which tells an early guess from one that waiting would have
//! spared.

use crate::engine::{Cell, Layout};
use crate::solver::{Budget, SolveError, Tracker};

/// A position with more of its provably safe cells opened. What logic reaches from one position it
/// also reaches from every later one, so one `Reach` serves a whole game.
#[derive(Clone)]
pub(super) struct Reach(Tracker);

impl Reach {
    pub fn from(tracker: &Tracker) -> Self {
        Self(tracker.clone())
    }

    /// Takes in the cells that the player has opened.
    pub fn open(&mut self, cells: &[(Cell, u8)]) -> Result<(), SolveError> {
        self.0.open(cells)
    }

    /// Opens safe cells until one of `cells` is decided, and tells whether any is.
    pub fn decides_any(
        &mut self,
        cells: &[Cell],
        layout: &Layout,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let mut is_analysed = false;
        while cells.iter().all(|&cell| self.0.is_undecided(cell)) {
            let safe: Vec<_> =
                self.0.safe_cells().filter_map(|cell| Some((cell, layout.number(cell)?))).collect();
            if !safe.is_empty() {
                self.0.open(&safe)?;
            } else if is_analysed {
                return Ok(false);
            } else {
                self.0.analyse(budget)?;
            }
            is_analysed = safe.is_empty();
        }
        Ok(true)
    }
}

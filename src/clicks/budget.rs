use crate::solver::Cancel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// The work needs too many steps, too much memory or too wide a frontier.
    OverBudget,
    Cancelled,
}

/// The work that is still allowed. It counts steps and not time, so that results repeat.
///
/// A step takes a few nanoseconds, like comparing one group of two states.
pub(super) struct Budget<'a> {
    left: usize,
    cancel: &'a Cancel,
}

impl<'a> Budget<'a> {
    pub fn new(steps: usize, cancel: &'a Cancel) -> Self {
        Self { left: steps, cancel }
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        self.left = self.left.saturating_sub(steps);
        if self.left == 0 { Err(Stop::OverBudget) } else { Ok(()) }
    }

    pub fn is_over(&self) -> bool {
        self.left == 0 || self.cancel.is_cancelled()
    }
}

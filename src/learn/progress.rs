//! What a player has learnt, as it is stored.

use super::{DrillId, Schedule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearningProgress {
    /// The number of right answers. Storing it never lowers the stored number.
    Lesson {
        id: &'static str,
        solved: usize,
    },
    Drill(DrillId, Schedule),
}

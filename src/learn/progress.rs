//! What a player has learnt, as it is stored.

use super::{DrillId, Schedule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearningProgress {
    /// So many right answers. It never takes any away.
    Lesson {
        id: &'static str,
        solved: usize,
    },
    Drill(DrillId, Schedule),
}

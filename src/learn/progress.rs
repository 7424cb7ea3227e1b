//! What a player has learnt, as it is stored.

use std::time::Duration;

use super::{DrillId, Schedule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearningProgress {
    /// With the lesson's id. It is joined to the progress that is known.
    Lesson(&'static str, LessonProgress),
    Drill(DrillId, Schedule),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LessonProgress {
    /// The number of right answers.
    pub solved: usize,
    /// The best pace of a timed sitting.
    pub pace: Option<Duration>,
}

impl LessonProgress {
    pub fn solved(solved: usize) -> Self {
        Self { solved, pace: None }
    }

    /// The better of each, so that progress is never lost.
    pub fn join(self, other: Self) -> Self {
        let pace = self.pace.into_iter().chain(other.pace).min();
        Self { solved: self.solved.max(other.solved), pace }
    }
}

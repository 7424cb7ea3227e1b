//! A lesson's exercises against the clock.

use std::time::Duration;

use super::{LearningProgress, Lesson, LessonProgress};

#[derive(Clone, Debug)]
pub struct Timed {
    pub lesson: Lesson,
    /// The player's best pace before this sitting.
    pub best: Option<Duration>,
    /// Those of the right answers that had no help.
    times: Vec<Duration>,
    is_helped: bool,
}

impl Timed {
    /// The timed answers that complete a sitting.
    pub const LENGTH: usize = 10;

    pub fn new(lesson: Lesson, best: Option<Duration>) -> Self {
        Self { lesson, best, times: Vec::new(), is_helped: false }
    }

    /// Another sitting, which has this one's pace to beat too.
    pub fn again(&self) -> Self {
        Self::new(self.lesson, self.best.into_iter().chain(self.pace()).min())
    }

    pub fn times(&self) -> &[Duration] {
        &self.times
    }

    /// The median time of a complete sitting, which one distraction cannot spoil.
    pub fn pace(&self) -> Option<Duration> {
        let mut times = self.times.clone();
        times.sort_unstable();
        let middle = Self::LENGTH / 2;
        (times.len() == Self::LENGTH).then(|| (times[middle - 1] + times[middle]) / 2)
    }

    pub(super) fn set_helped(&mut self, is_helped: bool) {
        self.is_helped = is_helped;
    }

    pub(super) fn note_right_answer(&mut self, time: Duration) -> Option<LearningProgress> {
        self.times.extend((!self.is_helped).then_some(time));
        let progress = LessonProgress { solved: 0, pace: Some(self.pace()?) };
        Some(LearningProgress::Lesson(self.lesson.id(), progress))
    }
}

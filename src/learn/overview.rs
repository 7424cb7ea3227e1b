//! Where a player stands in the lessons and the drills.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Drill, Guide, LearningProgress, Lesson, LessonProgress};
use crate::engine::Day;

#[derive(Clone, Debug, Default)]
pub struct Overview {
    /// By a lesson's id.
    pub lessons: BTreeMap<String, LessonProgress>,
    /// The drills of the next sitting.
    pub due: Vec<Drill>,
    /// The next day after today on which a drill is due.
    pub next_day: Option<Day>,
}

impl Overview {
    /// Applies progress that has not reached the store yet.
    pub fn note(&mut self, progress: &LearningProgress, today: Day) {
        match *progress {
            LearningProgress::Lesson(id, progress) => {
                let known = self.lessons.entry(id.to_owned()).or_default();
                *known = known.join(progress);
            }
            LearningProgress::Drill(id, schedule) => {
                for drill in self.due.iter_mut().filter(|drill| drill.id == id) {
                    drill.schedule = schedule;
                }
                self.due.retain(|drill| drill.schedule.is_due(today));
                self.next_day =
                    self.next_day.into_iter().chain(schedule.comes_back_after(today)).min();
            }
        }
    }

    pub fn has_played_guide(&self) -> bool {
        self.lessons.contains_key(Guide::ID)
    }

    pub fn solved(&self, lesson: Lesson) -> usize {
        self.lessons.get(lesson.id()).map_or(0, |progress| progress.solved.min(Lesson::LENGTH))
    }

    /// The best pace of a timed sitting.
    pub fn pace(&self, lesson: Lesson) -> Option<Duration> {
        self.lessons.get(lesson.id())?.pace
    }
}

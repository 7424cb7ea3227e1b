//! Where a player stands in the lessons and the drills.

use std::collections::BTreeMap;

use super::{Drill, Guide, LearningProgress, Lesson};
use crate::engine::Day;

#[derive(Clone, Debug, Default)]
pub struct Overview {
    /// Right answers, by a lesson's id.
    pub solved: BTreeMap<String, usize>,
    /// The drills of the next sitting.
    pub due: Vec<Drill>,
    /// The next day after today on which a drill is due.
    pub next_day: Option<Day>,
    /// The drills of the latest games, latest first.
    pub recent: Vec<Drill>,
}

impl Overview {
    /// Weaknesses come from this many recent games, so that they follow the player's progress.
    pub const RECENT_GAMES: usize = 50;

    /// Applies progress that has not reached the store yet.
    pub fn note(&mut self, progress: &LearningProgress, today: Day) {
        match *progress {
            LearningProgress::Lesson { id, solved } => {
                let known = self.solved.entry(id.to_owned()).or_default();
                *known = solved.max(*known);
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
        self.solved.contains_key(Guide::ID)
    }

    pub fn solved(&self, lesson: Lesson) -> usize {
        self.solved.get(lesson.id()).map_or(0, |&solved| solved.min(Lesson::LENGTH))
    }
}

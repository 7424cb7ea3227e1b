//! Where a player stands in the lessons and the drills.

use std::collections::BTreeMap;

use super::{Guide, Lesson, Sitting};
use crate::engine::Day;
use crate::store::{Drill, Due, Progress, Store, StoreError};

/// Weaknesses are those of so many latest games, so that they follow the player's progress.
const RECENT_GAMES: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Overview {
    /// Right answers, by a lesson's id.
    solved: BTreeMap<String, usize>,
    /// The drills of the next sitting.
    pub due: Vec<Drill>,
    /// The next day after today on which a drill is due.
    pub next_day: Option<Day>,
    /// The drills of the latest games, latest first.
    pub recent: Vec<Drill>,
}

impl Overview {
    pub fn read(store: &mut Store, player: &str, today: Day) -> Result<Self, StoreError> {
        Ok(Self {
            solved: store.lessons(player)?,
            due: store.due_drills(player, today, Sitting::DRILLS)?,
            next_day: store.next_drill_day(player, today)?,
            recent: store.recent_drills(player, RECENT_GAMES)?,
        })
    }

    /// Takes in progress that the store has yet to take.
    pub fn note(&mut self, progress: &Progress, today: Day) {
        match *progress {
            Progress::Lesson { id, solved } => {
                let known = self.solved.entry(id.to_owned()).or_default();
                *known = solved.max(*known);
            }
            Progress::Drill(id, schedule) => {
                for drill in self.due.iter_mut().filter(|drill| drill.id == id) {
                    drill.schedule = schedule;
                }
                self.due.retain(|drill| drill.schedule.due <= Due::On(today));
                if let Due::On(day) = schedule.due
                    && day > today
                {
                    self.next_day = Some(self.next_day.map_or(day, |next| next.min(day)));
                }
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

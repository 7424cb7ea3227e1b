//! A few exercises in a row: a lesson, a timed sitting, the drills that are due, or one mistake
//! from a review.

use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::schedule::DrillAnswer;
use super::{
    Drill, Due, Exercise, JudgedMove, LearningProgress, Lesson, LessonProgress, Level, Reply,
    Schedule, Timed, compose, drill, example,
};
use crate::engine::{Day, Move, Record};
use crate::solver::Cancel;

/// A lesson's exercises are plain until the player has this many right answers.
const PLAIN_EXERCISES: usize = 3;

#[derive(Clone, Debug)]
pub enum Subject {
    Lesson(Lesson),
    Timed(Timed),
    Drills(Vec<Drill>),
    /// The move at this index. The review has just shown its answer, so no schedule is updated.
    Mistake(Record, usize),
}

impl Subject {
    /// The lesson that its exercises come from.
    pub fn lesson(&self) -> Option<Lesson> {
        match *self {
            Self::Lesson(lesson) | Self::Timed(Timed { lesson, .. }) => Some(lesson),
            Self::Drills(_) | Self::Mistake(..) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// The [`ExerciseRequest`] is being worked on.
    Preparing,
    Example,
    /// Holds the latest move, if it was provable but only part of the answer.
    Asking(Option<JudgedMove>),
    Right(JudgedMove),
    Wrong(JudgedMove),
    /// The drill cannot be made: its game cannot be read, or is too complex.
    Unavailable,
    Finished,
}

/// Work for another thread, whose result goes to [`Sitting::receive`].
#[derive(Clone, Debug)]
pub enum ExerciseRequest {
    Example(Lesson),
    Lesson { lesson: Lesson, level: Level, facing: usize, seed: u64 },
    Drill { record: Option<Box<Record>>, index: usize, showing: usize },
}

impl ExerciseRequest {
    pub fn prepare(&self, cancel: &Cancel) -> Option<Exercise> {
        match *self {
            Self::Example(lesson) => example(lesson, cancel),
            Self::Lesson { lesson, level, facing, seed } => {
                compose(lesson, level, facing, &mut ChaCha8Rng::seed_from_u64(seed), cancel)
            }
            Self::Drill { ref record, index, showing } => {
                Some(drill::exercise(record.as_ref()?, index, showing, cancel)?.0)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sitting {
    subject: Subject,
    stage: Stage,
    /// The exercise that was received last.
    exercise: Option<Exercise>,
    /// How many exercises are done, counting a lesson's example.
    passed: usize,
    /// Right answers. A lesson goes on from those of earlier sittings.
    right: usize,
    wrong: usize,
    is_dismissed: bool,
}

impl Sitting {
    /// The most drills in one sitting.
    pub const DRILLS: usize = 5;

    pub fn new(subject: Subject) -> Self {
        let is_empty = matches!(&subject, Subject::Drills(drills) if drills.is_empty());
        Self {
            subject,
            stage: if is_empty { Stage::Finished } else { Stage::Preparing },
            exercise: None,
            passed: 0,
            right: 0,
            wrong: 0,
            is_dismissed: false,
        }
    }

    /// Resumes a lesson after `solved` right answers. A completed lesson starts again.
    pub fn of_lesson(lesson: Lesson, solved: usize) -> Self {
        let right = if solved < Lesson::LENGTH { solved } else { 0 };
        Self { right, ..Self::new(Subject::Lesson(lesson)) }
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        self.exercise.as_ref()
    }

    /// The right answers, and the wrong ones.
    pub fn score(&self) -> (usize, usize) {
        (self.right, self.wrong)
    }

    /// The exercises done, and the total.
    pub fn progress(&self) -> (usize, usize) {
        match &self.subject {
            Subject::Lesson(_) => (self.right, Lesson::LENGTH),
            Subject::Timed(timed) => (timed.times().len(), Timed::LENGTH),
            Subject::Drills(drills) => (self.passed, drills.len()),
            Subject::Mistake(..) => (self.right, 1),
        }
    }

    /// The current drill.
    pub fn drill(&self) -> Option<&Drill> {
        match &self.subject {
            Subject::Drills(drills) => drills.get(self.passed),
            Subject::Lesson(_) | Subject::Timed(_) | Subject::Mistake(..) => None,
        }
    }

    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed
    }

    /// The exercise to prepare next. `None` unless the stage is `Preparing`.
    pub fn request(&self, seed: u64) -> Option<ExerciseRequest> {
        Some(match self.subject {
            _ if self.stage != Stage::Preparing => return None,
            Subject::Lesson(lesson) if self.passed == 0 => ExerciseRequest::Example(lesson),
            Subject::Lesson(lesson) | Subject::Timed(Timed { lesson, .. }) => {
                let is_plain = self.right < PLAIN_EXERCISES;
                let level = if is_plain { Level::Plain } else { Level::Crowded };
                ExerciseRequest::Lesson { lesson, level, facing: self.passed, seed }
            }
            Subject::Drills(_) => {
                let Drill { id, record, schedule, .. } = self.drill()?;
                let showing = schedule.answers as usize;
                let record = record.clone().map(Box::new);
                ExerciseRequest::Drill { record, index: id.index, showing }
            }
            Subject::Mistake(ref record, index) => {
                let record = Some(record.clone().into());
                ExerciseRequest::Drill { record, index, showing: self.passed }
            }
        })
    }

    /// A drill that cannot be made is put off, so that it holds up no other.
    pub fn receive(&mut self, exercise: Option<Exercise>, today: Day) -> Option<LearningProgress> {
        self.stage = match (&exercise, &self.subject) {
            (None, _) => Stage::Unavailable,
            (_, Subject::Lesson(_)) if self.passed == 0 => Stage::Example,
            _ => Stage::Asking(None),
        };
        self.exercise = exercise;
        self.exercise
            .is_none()
            .then(|| self.reschedule(|schedule| schedule.after(DrillAnswer::Skipped, today)))?
    }

    /// A drill remembers help until it is answered, even in another sitting.
    pub fn note_help(&mut self) -> Option<LearningProgress> {
        let is_asking = matches!(self.stage, Stage::Asking(_)) && !self.is_dismissed;
        if let Subject::Timed(timed) = &mut self.subject {
            timed.set_helped(true);
        }
        is_asking.then(|| self.reschedule(|schedule| Schedule { helped: true, ..schedule }))?
    }

    /// Only the first answer to an exercise counts.
    pub fn play(&mut self, action: Move, today: Day) -> Option<LearningProgress> {
        let is_asking = matches!(self.stage, Stage::Asking(_)) && !self.is_dismissed;
        let answer = match self.exercise.as_mut().filter(|_| is_asking)?.play(action) {
            Reply::NoAnswer => return None,
            Reply::GoOn(judged) => {
                self.stage = Stage::Asking(Some(judged));
                return None;
            }
            Reply::Right(judged) => {
                (self.stage, self.right) = (Stage::Right(judged), self.right + 1);
                DrillAnswer::Right
            }
            Reply::Wrong(judged) => {
                (self.stage, self.wrong) = (Stage::Wrong(judged), self.wrong + 1);
                DrillAnswer::Wrong
            }
        };
        match self.subject {
            Subject::Lesson(lesson) if answer != DrillAnswer::Wrong => {
                let progress = LessonProgress::solved(self.right.min(Lesson::LENGTH));
                Some(LearningProgress::Lesson(lesson.id(), progress))
            }
            _ => self.reschedule(|schedule| schedule.after(answer, today)),
        }
    }

    /// In a timed sitting, takes the time of a right answer and goes straight on.
    pub fn time_answer(&mut self, time: Duration) -> Option<LearningProgress> {
        let (Subject::Timed(timed), Stage::Right(_)) = (&mut self.subject, self.stage) else {
            return None;
        };
        let progress = timed.note_right_answer(time);
        self.go_on();
        progress
    }

    fn reschedule(
        &mut self,
        change: impl FnOnce(Schedule) -> Schedule,
    ) -> Option<LearningProgress> {
        let Subject::Drills(drills) = &mut self.subject else {
            return None;
        };
        let drill = drills.get_mut(self.passed)?;
        drill.schedule = change(drill.schedule);
        Some(LearningProgress::Drill(drill.id, drill.schedule))
    }

    /// Keeps the current drill from ever coming back, or undoes that.
    pub fn set_dismissed(&mut self, is_dismissed: bool) -> Option<LearningProgress> {
        let &Drill { id, schedule, .. } = self.drill()?;
        self.is_dismissed = is_dismissed;
        let due = if is_dismissed { Due::Never } else { schedule.due };
        Some(LearningProgress::Drill(id, Schedule { due, ..schedule }))
    }

    /// Moves to the next exercise, or finishes. A finished lesson goes on with extra exercises, and a
    /// finished timed sitting with another.
    pub fn go_on(&mut self) {
        let is_over = match &mut self.subject {
            Subject::Timed(timed) if self.stage == Stage::Finished => {
                return *self = Self::new(Subject::Timed(timed.again()));
            }
            Subject::Timed(timed) => {
                timed.set_helped(false);
                timed.pace().is_some()
            }
            Subject::Lesson(_) => {
                self.right == Lesson::LENGTH && matches!(self.stage, Stage::Right(_))
            }
            Subject::Drills(drills) => self.passed + 1 >= drills.len(),
            Subject::Mistake(..) => false,
        };
        self.stage = if is_over { Stage::Finished } else { Stage::Preparing };
        (self.passed, self.is_dismissed) = (self.passed + 1, false);
    }
}

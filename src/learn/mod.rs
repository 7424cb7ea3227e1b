//! Teaching: a guided first game, lessons with exercises, and drills made from a player's own
//! mistakes. It is handed its date and randomness, and hands back the progress to store.
//!
//! A [`Sitting`] asks one [`Exercise`] after another. `compose` finds a [`Lesson`]'s exercises by
//! playing random boards on a `bitboard`, and `drill` makes exercises from past games.

mod bitboard;
mod compose;
mod course;
mod drawing;
mod drill;
mod examples;
mod exercise;
mod found_exercise;
mod guessing;
mod guide;
mod judged_move;
mod overview;
mod patterns;
mod progress;
mod schedule;
mod sitting;
mod symmetry;
mod timed;

pub use compose::compose;
pub use course::Lesson;
pub use drill::{Drill, DrillCause, DrillId, drill_causes};
pub use examples::example;
pub use exercise::{Exercise, Goal, Reply};
pub use found_exercise::Level;
pub use guessing::Estimate;
pub use guide::{Guide, GuideReply, Instruction, Skill};
pub use judged_move::JudgedMove;
pub use overview::Overview;
pub use progress::{LearningProgress, LessonProgress};
pub use schedule::{Due, Schedule};
pub use sitting::{ExerciseRequest, Sitting, Stage, Subject};
pub use timed::Timed;

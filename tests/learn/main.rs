//! Lessons, the guided game and drills, without a window.

mod clues;
mod drills;
mod exercises;
mod guide;
mod lessons;
mod progress;
#[path = "../common/seeded.rs"]
mod seeded;
#[path = "../common/storing.rs"]
mod storing;
mod support;
mod timed;

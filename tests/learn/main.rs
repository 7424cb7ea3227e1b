//! Lessons, the guided game and drills, without a window.

mod clues;
mod drills;
mod exercises;
mod guide;
mod lessons;
mod progress;
#[path = "../common/seeded.rs"]
mod seeded;
mod support;

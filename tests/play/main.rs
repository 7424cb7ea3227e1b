//! The life of games, without a display: commands go in, and a real store takes what comes out.

mod daily;
mod lives;
mod moves;
mod properties;
mod saving;
#[path = "../common/seeded.rs"]
mod seeded;
mod table;

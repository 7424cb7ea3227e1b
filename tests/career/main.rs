//! The rules about players, ranking, daily attempts and the order of play, on their own.

mod daily;
mod order;
mod players;
mod ranking;
#[path = "../common/seeded.rs"]
mod seeded;

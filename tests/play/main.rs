//! The life of games, without a display: commands go in, and a real store takes what comes out.

#[path = "../solver/brute_force.rs"]
mod brute_force;
mod counting;
mod daily;
mod days;
mod fair;
mod fair_guesses;
mod hand;
mod lives;
mod mouse;
mod moves;
mod players;
mod properties;
mod restart;
mod saving;
#[path = "../common/seeded.rs"]
mod seeded;
#[path = "../common/storing.rs"]
mod storing;
mod table;

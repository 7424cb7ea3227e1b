//! Exact reasoning about a [`Position`](crate::engine::Position), which holds only what a player
//! sees: probabilities, hints that explain themselves, and the best guess.

#![allow(dead_code)]

mod analysis;
mod budget;
mod count;
mod frontier;
mod knowledge;
mod odds;
mod trellis;

pub use analysis::{Analysis, Chance, analyse};
pub use budget::{Cancel, SolveError};

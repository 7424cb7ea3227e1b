//! Exact reasoning about a [`Position`](crate::engine::Position), which holds only what a player
//! sees: probabilities, hints that explain themselves, and the best guess.
//!
//! `knowledge` applies the cheap rules, `frontier` groups and orders what they leave, `trellis`
//! counts each component's layouts, and `odds` combines the components by their numbers of mines.

mod analysis;
mod autoplay;
mod budget;
mod count;
mod frontier;
mod guess;
mod hint;
mod knowledge;
mod odds;
mod tracker;
mod trellis;

pub use analysis::{Analysis, Chance, analyse};
pub use autoplay::autoplay;
pub(crate) use budget::{Budget, if_affordable};
pub use budget::{Cancel, SolveError};
pub use guess::{Guess, best_guess};
pub use hint::{Hint, Reason, hint};
pub(crate) use tracker::Tracker;

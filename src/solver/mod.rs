//! Exact reasoning about a [`Position`](crate::engine::Position), which holds only what a player
//! sees: probabilities, proofs that a person can follow, and the best guess.
//!
//! `knowledge` applies the cheap rules, `frontier` groups and orders what they leave, `trellis`
//! counts each component's layouts, and `odds` combines the components by their numbers of mines.

mod analysis;
mod autoplay;
mod budget;
mod count;
mod draw;
mod explain;
mod fair;
mod frontier;
mod grade;
mod guess;
mod hard_points;
mod judge;
mod knowledge;
mod odds;
mod planes;
pub mod proof;
mod sealed;
pub mod sketch;
mod tracker;
mod trellis;

pub(crate) use analysis::analyse_without_count;
pub use analysis::{Analysis, Chance, analyse};
pub use autoplay::{autoplay, autoplay_fair};
pub(crate) use budget::{Budget, if_affordable};
pub use budget::{Cancel, SolveError};
pub use explain::{Conclusion, Explanation, explain, hint};
pub use fair::{FairMove, Ruling, under_fair_rules};
pub use grade::grade;
pub(crate) use grade::{grade_within, next_step};
pub use guess::{GuessFeatures, GuessNetwork, rival_guesses};
pub use hard_points::{HardPoint, hard_points};
pub use judge::Cause;
pub(crate) use judge::{Opening, judge};
pub(crate) use tracker::Tracker;

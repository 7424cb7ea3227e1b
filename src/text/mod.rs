//! Words for what the core reports, in the player's language, shared by both binaries.

mod fill;
mod formats;
mod locale;
mod numbers;

mod generator;
mod params;
mod store;

mod review;
mod solver;

pub use fill::Fill;
pub use locale::init;
pub use numbers::{clock, decimal, percent, risk, seconds};

/// A value that can be put to a player in whole sentences.
pub trait Worded {
    fn worded(&self) -> String;
}

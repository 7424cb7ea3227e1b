//! Where a player's time and clicks went. `docs/coaching.md` defines it all.
//!
//! A [`Breakdown`] gives each move of one game its time, the `reasoning` that it took, and whether
//! it was `waste`. [`Costs`] adds up any number of them by [`Habit`], and picks the [`Advice`]. A
//! [`Report`] is that advice for a player's latest games, with its trend.

mod breakdown;
mod costs;
mod habit;
mod reasoning;
mod report;
mod typical;
mod waste;

pub use breakdown::{Breakdown, MoveTime, Thought};
pub use costs::{Advice, Costs};
pub use habit::Habit;
pub use report::{Finding, Report, Trend};

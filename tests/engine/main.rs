//! The rules of the game: examples, properties of random games, and the fairness of the layouts.

mod aids;
mod clock;
mod figures;
mod model;
mod params;
mod placement;
mod properties;
mod records;
mod rules;
#[path = "../common/seeded.rs"]
mod seeded;
mod support;
mod turning;

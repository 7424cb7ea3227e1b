//! The rules of the game: examples, properties of random games, and the fairness of the layouts.

mod clock;
mod model;
mod params;
mod placement;
mod properties;
mod records;
mod rules;
mod support;

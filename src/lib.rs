//! The core of Saper, a Minesweeper. It knows no toolkit.
//!
//! Imports point one way, down this list: `engine`; `career`, `solver`; `generator`, `review`,
//! `clicks`, `formats`; `learn`; `coach`, `play`, `statistics`; `store`. `text` words their results,
//! and the two binaries sit on top.

pub mod bundled;
pub mod career;
pub mod clicks;
pub mod coach;
pub mod engine;
pub mod formats;
pub mod generator;
pub mod learn;
pub mod play;
pub mod review;
pub mod solver;
pub mod statistics;
pub mod store;
pub mod text;

//! The core of Saper, a Minesweeper. It knows no toolkit.
//!
//! Imports point one way: `engine` ← `solver` ← `generator`, `review`, `formats`; `engine` ←
//! `store`; `generator`, `store` ← `play`; `review`, `store` ← `learn` ← `statistics`. `text`
//! words their results, and the two binaries sit on top.

pub mod bundled;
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

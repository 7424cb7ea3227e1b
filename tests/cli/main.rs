//! `saper-cli`, run as a user runs it.

mod autoplay;
mod convert;
mod explain;
mod generate;
mod history;
mod review;
mod run;
mod solve;
mod usage;

//! The real program in a real window, with real input, read back through AT-SPI and pixels.

mod acceptance;
mod daily;
mod darkening;
mod database;
mod driver;
mod files;
mod hints;
mod installed;
mod languages;
mod launching;
mod no_guess;
mod review;
mod rules;
mod setup_dialog;
mod sharing;
mod start_page;
mod stress;

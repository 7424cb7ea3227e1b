//! The real program in a real window, with real input, read back through AT-SPI and pixels.

mod acceptance;
mod darkening;
mod database;
mod driver;
mod installed;
mod launching;
mod rules;
mod setup_dialog;
mod start_page;
mod stress;

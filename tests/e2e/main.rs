//! The real program in a real window, with real input, read back through AT-SPI and pixels.

mod driver;
mod installed;
mod stress;

//! The real program in a real window, with real input, read back through AT-SPI and pixels.

mod acceptance;
#[path = "../common/archive.rs"]
mod archive;
mod coaching;
mod comfort;
mod controls;
mod daily;
mod darkening;
mod database;
mod display;
mod drills;
mod driver;
mod editor;
mod escape;
mod fair_mode;
mod fair_play;
mod files;
mod finalising;
mod fixtures;
mod hints;
mod import;
mod installed;
mod keyboard;
mod languages;
mod launching;
mod learning;
mod mouse;
mod no_guess;
mod pausing;
#[path = "../common/permissions.rs"]
mod permissions;
mod pictures;
mod players;
mod pointer;
mod preferences;
#[path = "../formats/recorders.rs"]
mod recorders;
mod replays;
mod results;
mod review;
mod rules;
mod saving;
mod screen_reader;
#[path = "../coach/scripted.rs"]
mod scripted;
mod setup_dialog;
mod sharing;
mod sounds;
mod start_page;
mod statistics;
#[path = "../common/storing.rs"]
mod storing;
mod stress;
mod themes;
mod touch;
mod turning;

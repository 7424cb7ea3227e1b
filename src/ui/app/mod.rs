//! What the whole program shares: its start, actions, settings, games and worker threads.

pub mod actions;
pub mod application;
pub mod arguments;
pub mod assessor;
pub mod board_keys;
pub mod dates;
pub mod games;
pub mod keyboard;
pub mod settings;
pub mod signal;
pub mod sound;
mod storage;
pub mod task;
pub mod theme;
pub mod toolkit_language;
pub mod words;

use tracing::level_filters::LevelFilter;

pub const APP_ID: &str = "io.github.saper_game.Saper";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Logs to standard error, from the level that `SAPER_LOG` names.
pub fn start_logging() {
    let level = std::env::var("SAPER_LOG").ok().and_then(|level| level.parse().ok());
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(level.unwrap_or(LevelFilter::WARN))
        // It would report a full disk under the log by a panic.
        .log_internal_errors(false)
        .init();
}

//! The widgets. They coordinate and draw; every rule is the library's.
//!
//! ```text
//! MinesApplication
//! └─ MinesWindow                  games, files and keys
//!    └─ AdwNavigationView
//!       ├─ MinesStartPage         MinesBestTimes
//!       ├─ MinesGamePage          MinesCounters, MinesBoard, MinesAssistant, MinesResultBar
//!       ├─ MinesReviewPage        MinesBoard, MinesAssistant, MinesTimeline
//!       ├─ MinesAnalysisPage      MinesBoard, MinesAssistant
//!       └─ MinesStatisticsPage    MinesChart
//!
//! MinesBoard
//! └─ GtkScrolledWindow ─ MinesViewport ─ MinesGrid ─ MineButton …
//! ```

mod actions;
mod analysis_page;
mod application;
mod arguments;
mod assistant;
mod board;
mod category_chooser;
mod dialogs;
mod focus;
mod game_page;
mod keyboard;
mod menu;
mod review_page;
mod session;
mod settings;
mod start_page;
mod statistics_page;
mod storage;
mod task;
mod toolkit_language;
mod widgets;
mod window;
mod words;

use adw::prelude::*;
use gtk::{gio, glib};

const APP_ID: &str = "io.github.saper_game.Saper";
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn run() -> glib::ExitCode {
    gio::resources_register_include!("saper.gresource").expect("the embedded resources are valid");
    glib::set_application_name(&gettextrs::gettext("Saper"));
    toolkit_language::mend_glib();
    application::MinesApplication::new().run()
}

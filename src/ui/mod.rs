//! The window. It draws, and turns input into commands for `saper::play`, which decides what becomes
//! of a game. Imports point one way: `window` → `pages` → `dialogs` → `board` → `widgets` → `app`.
//!
//! ```text
//! MinesApplication
//! └─ MinesWindow                  navigation, toasts, files
//!    └─ AdwNavigationView
//!       ├─ MinesStartPage         MinesPlayerButton, MinesOtherGames, MinesBestTimes
//!       ├─ MinesGamePage          MinesBoardView, MinesCounters, MinesResultBar
//!       ├─ MinesReviewPage        MinesBoardView, MinesTimeline
//!       ├─ MinesAnalysisPage      MinesBoardView, MinesRemarks
//!       ├─ MinesLearnPage
//!       ├─ MinesPracticePage      MinesBoardView, MinesCounters
//!       ├─ MinesStatisticsPage    MinesOverview
//!       └─ MinesPastGamesPage
//!
//! MinesBoardView
//! ├─ MinesBoard ─ GtkScrolledWindow ─ MinesViewport ─ MinesGrid ─ MineButton …
//! └─ MinesAssistant
//! ```

mod app;
mod board;
mod dialogs;
mod pages;
mod widgets;
mod window;

use adw::prelude::*;
use gtk::{gio, glib};

use self::app::application::{MinesApplication, REQUESTED};
use self::window::MinesWindow;

/// GIO would copy resources that are not aligned.
#[repr(align(8))]
struct Aligned<Bytes: ?Sized>(Bytes);

static RESOURCES: &Aligned<[u8]> =
    &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/saper.gresource")));

pub fn run() -> glib::ExitCode {
    app::start_logging();
    let resources = gio::Resource::from_data(&glib::Bytes::from_static(&RESOURCES.0));
    gio::resources_register(&resources.expect("the embedded resources are valid"));
    glib::set_application_name(&gettextrs::gettext("Saper"));
    app::toolkit_language::translate_glib();
    let application = MinesApplication::new();
    REQUESTED.connect(&application, &application, |application, request| {
        let existing = application.windows().into_iter().find_map(|window| window.downcast().ok());
        existing.unwrap_or_else(|| MinesWindow::new(application)).serve(request);
    });
    application.run()
}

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
mod game_page;
mod keyboard;
mod review_page;
mod session;
mod settings;
mod start_page;
mod statistics_page;
mod storage;
mod task;
mod toolkit_language;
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

/// Has a screen reader say something.
fn announce(widget: &impl IsA<gtk::Widget>, message: &str) {
    if let Some(window) = widget.root().and_downcast::<gtk::Window>() {
        window.announce(message, gtk::AccessibleAnnouncementPriority::Medium);
    }
}

fn set_accessible_name(widget: &impl IsA<gtk::Accessible>, name: &str) {
    widget.update_property(&[gtk::accessible::Property::Label(name)]);
}

fn set_css_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on { widget.add_css_class(class) } else { widget.remove_css_class(class) }
}

/// A breakpoint hides its page for a frame, and so would send the focus to the header bar.
fn keep_focus_across_breakpoints(page: &impl IsA<adw::NavigationPage>) {
    let Some(bin) = page.child().and_downcast::<adw::BreakpointBin>() else {
        return;
    };
    bin.connect_current_breakpoint_notify(|bin| {
        if let Some(focus) =
            bin.root().and_then(|root| root.focus()).filter(|it| it.is_ancestor(bin))
        {
            bin.add_tick_callback(move |_, _| {
                focus.grab_focus();
                glib::ControlFlow::Break
            });
        }
    });
}

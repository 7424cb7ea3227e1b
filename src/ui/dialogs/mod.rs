//! The dialogs. Each is made when it is wanted.

mod how_to_play;
mod setup;
mod shortcuts;

use adw::prelude::*;
use gettextrs::gettext;
use gtk::glib;

pub use self::how_to_play::how_to_play;
pub use self::setup::MinesSetupDialog;
pub use self::shortcuts::shortcuts;
use super::settings::Settings;
use super::{APP_ID, VERSION, task, words};

/// Shows any dialog, out of the way of two faults that libadwaita 1.7 has when the window is resized.
pub fn present(dialog: &impl IsA<adw::Dialog>, parent: &impl IsA<gtk::Widget>) {
    use adw::DialogPresentationMode::{Auto, BottomSheet, Floating};
    let dialog = dialog.as_ref();
    // Left to itself it swaps sheets in the middle of a layout, which moves the focus.
    if dialog.presentation_mode() == Auto {
        let is_small = parent.width() <= 450 || parent.height() <= 360;
        dialog.set_presentation_mode(if is_small { BottomSheet } else { Floating });
    }
    // A layout can end a closing dialog's animation, which frees what is being laid out. It is
    // held no longer than that, since its scrolling timers expect it on the screen or freed.
    dialog.connect_unmap(|dialog| {
        let held = dialog.clone();
        task::before_next_event(move || drop(held));
    });
    dialog.present(Some(parent));
}

pub fn preferences() -> adw::Dialog {
    let builder = gtk::Builder::from_resource("/io/github/saper_game/Saper/dialogs/preferences.ui");
    for row in builder.objects().iter().filter_map(|it| it.downcast_ref::<adw::SwitchRow>()) {
        Settings::get().bind(&row.widget_name(), row, "active");
    }
    builder.object("dialog").expect("the template has a dialog")
}

pub fn about() -> adw::AboutDialog {
    // The stock sentence has a link, after which GTK 4.22 aborts when a screen reader starts.
    let licence = gettext(
        "Saper is free software under the GNU General Public License, version 3 or later. It comes with no warranty.",
    );
    adw::AboutDialog::builder()
        .application_name(gettext("Saper"))
        .application_icon(APP_ID)
        .developer_name(words::tagline())
        .version(VERSION)
        .license(glib::markup_escape_text(&licence))
        .build()
}

/// Reports a problem. `body` is plain text.
pub fn alert(parent: &impl IsA<gtk::Widget>, heading: &str, body: &str) {
    let dialog = adw::AlertDialog::new(Some(heading), Some(body));
    dialog.add_response("close", &gettext("_Close"));
    dialog.set_default_response(Some("close"));
    present(&dialog, parent);
}

/// A dialog that is there to be read, by scrolling or by key.
fn reading_dialog(title: &str, page: &adw::PreferencesPage) -> adw::Dialog {
    let view = adw::ToolbarView::builder().content(page).build();
    view.add_top_bar(&adw::HeaderBar::new());
    adw::Dialog::builder().title(title).content_width(520).content_height(620).child(&view).build()
}

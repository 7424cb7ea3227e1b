//! The plain kinds of dialog: an alert, a question, and a page to read.

use adw::prelude::*;
use futures_util::StreamExt;
use gettextrs::gettext;

use crate::ui::widgets::workarounds::present;

pub const GO_AHEAD: &str = "go-ahead";

/// Reports a problem. `body` is plain text.
pub fn alert(parent: &impl IsA<gtk::Widget>, heading: &str, body: &str) -> adw::AlertDialog {
    let dialog = adw::AlertDialog::new(Some(heading), Some(body));
    dialog.add_response("close", &gettext("_Close"));
    dialog.set_default_response(Some("close"));
    present(&dialog, parent);
    dialog
}

/// Asks before something that cannot be undone, and tells whether to go ahead.
pub async fn confirm(
    parent: &impl IsA<gtk::Widget>,
    heading: &str,
    body: &str,
    verb: &str,
) -> bool {
    ask(warning(heading, body, verb), parent).await
}

/// A [`question`] about something that cannot be undone.
pub fn warning(heading: &str, body: &str, verb: &str) -> adw::AlertDialog {
    let dialog = question(heading, body, verb);
    dialog.set_response_appearance(GO_AHEAD, adw::ResponseAppearance::Destructive);
    dialog.set_default_response(Some("close"));
    dialog
}

pub fn question(heading: &str, body: &str, verb: &str) -> adw::AlertDialog {
    let dialog = adw::AlertDialog::new(Some(heading), Some(body));
    dialog.add_responses(&[("close", &gettext("_Cancel")), (GO_AHEAD, verb)]);
    dialog.set_response_appearance(GO_AHEAD, adw::ResponseAppearance::Suggested);
    dialog.set_default_response(Some(GO_AHEAD));
    dialog
}

/// Shows a [`question`], and tells whether to go ahead.
pub async fn ask(dialog: adw::AlertDialog, parent: &impl IsA<gtk::Widget>) -> bool {
    let (answer, mut answers) = futures_channel::mpsc::unbounded();
    dialog.connect_response(None, move |_, response| {
        let _ = answer.unbounded_send(response == GO_AHEAD);
    });
    present(&dialog, parent);
    // A dialog that is closed by force gives no response, and is then freed.
    drop(dialog);
    answers.next().await == Some(true)
}

/// A dialog that is there to be read, by scrolling or by key.
pub fn reading_dialog(title: &str, page: &adw::PreferencesPage) -> adw::Dialog {
    let view = adw::ToolbarView::builder().content(page).build();
    view.add_top_bar(&adw::HeaderBar::new());
    adw::Dialog::builder().title(title).content_width(520).content_height(620).child(&view).build()
}

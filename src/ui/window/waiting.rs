//! What the window shows while another Saper has the saved games.

use gettextrs::gettext;
use gtk::glib;

use crate::ui::app::APP_ID;

/// `whereabouts` is a sentence that says where the other one runs.
pub fn view(whereabouts: &str) -> adw::ToolbarView {
    let outlook = gettext("This window will open by itself once that one has quit.");
    let description = format!("{whereabouts} {outlook}");
    let status = adw::StatusPage::builder()
        .icon_name(APP_ID)
        .css_classes(["compact"])
        .title(gettext("Saper Is Already Open"))
        .description(glib::markup_escape_text(&description))
        .build();
    let view = adw::ToolbarView::builder().content(&status).build();
    view.add_top_bar(&adw::HeaderBar::new());
    view
}

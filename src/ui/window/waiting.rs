//! What the window shows while another Saper has the saved games.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;

use super::MinesWindow;
use crate::ui::app::APP_ID;
use crate::ui::app::games::Games;

impl MinesWindow {
    pub(super) fn is_waiting(&self) -> bool {
        !Games::get().waiting_for().is_empty()
    }

    pub(super) fn follow_waiting(&self) {
        if !self.is_waiting() {
            self.set_content(Some(&*self.imp().toasts));
            self.page().enter();
            return Games::get().assess();
        }
        let outlook = gettext("This window will open by itself once that one has quit.");
        let description = format!("{} {outlook}", Games::get().waiting_for());
        let status = adw::StatusPage::builder()
            .icon_name(APP_ID)
            .title(gettext("Saper Is Already Open"))
            .description(glib::markup_escape_text(&description))
            .build();
        let view = adw::ToolbarView::builder().content(&status).build();
        view.add_top_bar(&adw::HeaderBar::new());
        self.set_content(Some(&view));
    }
}

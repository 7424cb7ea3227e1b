//! Toasts. One shows at a time, and none is queued, since it would be stale by its turn.

use adw::subclass::prelude::*;
use gettextrs::gettext;
use saper::play::Command;

use super::MinesWindow;
use crate::ui::app::games::Games;

const NOTICE_SECONDS: u32 = 3;
const UNDO_SECONDS: u32 = 8;

impl MinesWindow {
    pub(super) fn toast(&self, message: &str) {
        let toast = adw::Toast::builder().use_markup(false).title(message).timeout(NOTICE_SECONDS);
        self.dismiss_toasts();
        self.imp().toasts.add_toast(toast.build());
    }

    /// On the start page. The game page makes the offer in its panel, where it covers no cell.
    pub(super) fn offer_take_back(&self) {
        let toast = adw::Toast::builder()
            .title(gettext("Game discarded"))
            .button_label(gettext("Undo"))
            .timeout(UNDO_SECONDS)
            .build();
        toast.connect_button_clicked(|_| Games::get().send(Command::TakeBack));
        self.dismiss_toasts();
        self.imp().offers_take_back.set(true);
        self.imp().toasts.add_toast(toast);
    }

    pub(super) fn withdraw_take_back(&self) {
        if self.imp().offers_take_back.get() {
            self.dismiss_toasts();
        }
    }

    pub(super) fn dismiss_toasts(&self) {
        self.imp().offers_take_back.set(false);
        self.imp().toasts.dismiss_all();
    }
}

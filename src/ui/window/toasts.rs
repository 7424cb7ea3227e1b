//! Toasts: notices, and the way back to a game that was given up. One shows at a time, and none is
//! queued, since it would be stale by its turn.

use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::play::Command;

use super::MinesWindow;
use crate::ui::app::games::Games;
use crate::ui::app::task;

const NOTICE_SECONDS: u32 = 3;
const UNDO_SECONDS: u32 = 8;

/// The toast that is showing.
pub struct Shown {
    toast: adw::Toast,
    /// It is the Undo toast, or has taken that one's place for a while.
    leads_back: bool,
}

impl MinesWindow {
    pub(super) fn toast(&self, message: &str) {
        let toast = adw::Toast::builder().use_markup(false).title(message).timeout(NOTICE_SECONDS);
        let leads_back = self.imp().toast.take().is_some_and(|shown| shown.leads_back);
        self.show_toast(toast.build(), leads_back);
    }

    pub(super) fn offer_take_back(&self) {
        let toast = adw::Toast::builder()
            .title(gettext("Game discarded"))
            .button_label(gettext("Undo"))
            .timeout(UNDO_SECONDS)
            .build();
        toast.connect_button_clicked(|_| Games::get().send(Command::TakeBack));
        self.show_toast(toast, true);
    }

    pub(super) fn dismiss_toasts(&self) {
        self.imp().toast.take();
        self.imp().toasts.dismiss_all();
    }

    fn show_toast(&self, toast: adw::Toast, leads_back: bool) {
        self.dismiss_toasts();
        toast.connect_dismissed(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |toast| {
                let toast = toast.clone();
                task::spawn(&window, async move |window| window.follow_toast(&toast));
            }
        ));
        self.imp().toast.replace(Some(Shown { toast: toast.clone(), leads_back }));
        self.imp().toasts.add_toast(toast);
    }

    /// A notice does not cost the player the way back.
    fn follow_toast(&self, gone: &adw::Toast) {
        let shown = self.imp().toast.borrow_mut().take_if(|shown| shown.toast == *gone);
        if shown.is_some_and(|shown| shown.leads_back) && gone.button_label().is_none() {
            self.offer_take_back();
        }
    }
}

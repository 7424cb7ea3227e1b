//! Quitting, which waits only briefly and drops nothing unasked.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use saper::play::Command;

use super::MinesWindow;
use crate::ui::app::games::Games;
use crate::ui::app::task;
use crate::ui::dialogs;

impl MinesWindow {
    pub(super) fn quit(&self) {
        if self.imp().is_quitting.replace(true) {
            return;
        }
        self.remember_size();
        Games::get().send(Command::Pause);
        task::spawn(self, async |window| {
            let is_quitting = &window.imp().is_quitting;
            let is_saved = Games::get().settle().await;
            if is_quitting.get()
                && (is_saved || window.may_drop_unsaved().await)
                && let Some(application) = window.application()
            {
                application.quit();
            }
            is_quitting.set(false);
        });
    }

    async fn may_drop_unsaved(&self) -> bool {
        let warning = gettext(
            "Your latest moves are not saved yet, and will be lost if you quit now. Saper keeps trying for as long as it is open.",
        );
        dialogs::confirm(self, &gettext("Quit Without Saving?"), &warning, &gettext("_Quit Anyway"))
            .await
    }
}

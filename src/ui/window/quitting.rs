//! Quitting, which asks before anything is lost.

use std::cell::Cell;

use gettextrs::gettext;

use crate::ui::app::games::Games;
use crate::ui::dialogs;

#[derive(Default)]
pub struct Quitting {
    is_under_way: Cell<bool>,
}

impl Quitting {
    pub fn call_off(&self) {
        self.is_under_way.set(false);
    }

    /// Waits for the last saves, and tells whether to quit now.
    pub async fn prepare(&self, window: &gtk::Window, games: &Games, has_edits: bool) -> bool {
        if self.is_under_way.replace(true) {
            return false;
        }
        let warning = if !games.save_before_quitting().await {
            Some(gettext(
                "Your latest moves are not saved yet, and will be lost if you quit now. Saper keeps trying for as long as it is open.",
            ))
        } else {
            has_edits.then(|| gettext("Your changes to the position will be lost if you quit now."))
        };
        let (heading, verb) = (gettext("Quit Without Saving?"), gettext("_Quit Anyway"));
        let may_quit = match warning {
            _ if !self.is_under_way.get() => false,
            Some(warning) => dialogs::confirm(window, &heading, &warning, &verb).await,
            None => true,
        };
        self.call_off();
        may_quit
    }
}

//! Shortcuts. GTK's own accelerators miss letter keys on a Cyrillic layout, take keys such as Ctrl+Z
//! away from a dialog's text fields, and repeat while a key is held.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gdk, glib};

use super::MinesWindow;
use crate::ui::app::actions::*;
use crate::ui::app::keyboard::{Stroke, is_enter};
use crate::ui::widgets::is_in_popover;

/// These work over a dialog too.
const ALWAYS: &[Action] = &[QUIT, CLOSE];
const ON_EVERY_PAGE: &[Action] =
    &[PREFERENCES, SHORTCUTS, HOW_TO_PLAY, NEW_GAME, SETUP, DAILY, LEARN, STATISTICS, OPEN];

impl MinesWindow {
    pub(super) fn set_up_keys(&self) {
        let controller = gtk::EventControllerKey::new();
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        // A dialog would otherwise keep Quit and Close from the window.
        controller.set_propagation_limit(gtk::PropagationLimit::None);
        controller.connect_key_pressed(|controller, _, code, _| {
            let press = controller.widget().and_downcast::<Self>().zip(Stroke::pressed(controller));
            glib::Propagation::from(press.is_some_and(|(window, stroke)| {
                let is_repeat = window.imp().held_key.replace(Some(code)) == Some(code);
                window.handle_key(stroke, is_repeat)
            }))
        });
        controller.connect_key_released(|controller, _, code, _| {
            if let Some(window) = controller.widget().and_downcast::<Self>() {
                window.imp().held_key.update(|held| held.filter(|&held| held != code));
            }
        });
        self.add_controller(controller);

        // The release then goes to another window, or to the menu.
        self.connect_is_active_notify(|window| window.imp().held_key.set(None));
        self.connect_focus_widget_notify(|window| {
            if is_in_popover(window) {
                window.imp().held_key.set(None);
            }
        });
    }

    /// Tells whether the key goes no further.
    fn handle_key(&self, stroke: Stroke, is_repeat: bool) -> bool {
        let page = self.page();
        let mut actions = ALWAYS.to_vec();
        if self.visible_dialog().is_none() && !is_in_popover(self) && !self.is_waiting() {
            actions.extend(ON_EVERY_PAGE.iter().chain(&page.keys()));
            if !is_repeat {
                page.typed(stroke.character());
            }
        }
        let Some(action) =
            actions.iter().find(|action| action.keys.iter().any(|key| stroke.is(key)))
        else {
            return is_repeat && !self.may_repeat(stroke);
        };
        if is_repeat && !action.repeats {
            return true;
        }
        let page = self.imp().navigation.visible_page().filter(|_| !self.is_waiting());
        let target: gtk::Widget = page.map_or_else(|| self.clone().upcast(), Cast::upcast);
        target.activate_action(action.name, None).is_ok()
    }

    fn may_repeat(&self, stroke: Stroke) -> bool {
        let is_in_text = GtkWindowExt::focus(self).is_some_and(|focus| focus.is::<gtk::Editable>());
        let edits = is_in_text && !is_enter(stroke.key) && stroke.key != gdk::Key::Escape;
        edits || stroke.is_movement()
    }
}

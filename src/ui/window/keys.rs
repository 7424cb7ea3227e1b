//! Shortcuts. GTK's own accelerators miss letter keys on a Cyrillic layout, and take keys such as
//! Ctrl+Z away from a dialog's text fields.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::MinesWindow;
use crate::ui::actions::Action;
use crate::ui::game_page::MinesGamePage;
use crate::ui::keyboard::Stroke;

impl MinesWindow {
    pub(super) fn key_controller(&self) -> gtk::EventControllerKey {
        let controller = gtk::EventControllerKey::new();
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        // A dialog would otherwise keep Quit and Close from the window.
        controller.set_propagation_limit(gtk::PropagationLimit::None);
        controller.connect_key_pressed(|controller, _, _, _| {
            let press = controller.widget().and_downcast::<Self>().zip(Stroke::pressed(controller));
            glib::Propagation::from(press.is_some_and(|(window, stroke)| window.handle_key(stroke)))
        });
        controller
    }

    fn handle_key(&self, stroke: Stroke) -> bool {
        let Some(page) = self.imp().navigation.visible_page() else {
            return false;
        };
        let page_has_keys = self.visible_dialog().is_none() && !self.is_in_popover();
        if let Some(game) = page.downcast_ref::<MinesGamePage>().filter(|_| page_has_keys) {
            game.typed(stroke.character());
        }
        Action::ALL
            .iter()
            .filter(|action| page_has_keys || matches!(action, Action::Quit | Action::Close))
            .filter(|action| action.keys().iter().any(|key| stroke.is(key)))
            .any(|action| page.activate_action(action.name(), None).is_ok())
    }
}

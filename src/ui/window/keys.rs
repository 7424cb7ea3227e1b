//! Shortcuts. GTK's own accelerators miss letter keys on a Cyrillic layout, take keys such as Ctrl+Z
//! away from a dialog's text fields, and repeat while a key is held.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::{gdk, glib};

use crate::ui::app::actions::{Action, Scope};
use crate::ui::app::board_keys::{BoardCommand, BoardKeys};
use crate::ui::app::keyboard::{Stroke, is_enter};
use crate::ui::pages;
use crate::ui::widgets::is_in_popover;

pub fn listen(window: &adw::ApplicationWindow, navigation: &adw::NavigationView) {
    let controller = gtk::EventControllerKey::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    // A dialog would otherwise keep Quit and Close from the window.
    controller.set_propagation_limit(gtk::PropagationLimit::None);
    let held_key = Rc::new(Cell::new(None));
    let (held, navigation) = (held_key.clone(), navigation.clone());
    controller.connect_key_pressed(move |controller, _, code, _| {
        let press = controller.widget().and_downcast().zip(Stroke::pressed(controller));
        glib::Propagation::from(press.is_some_and(|(window, stroke)| {
            let is_repeat = held.replace(Some(code)) == Some(code);
            // The pages are out of the window while it waits for another Saper.
            let page = navigation.visible_page().filter(|page| page.root().is_some());
            handle(&window, page, stroke, is_repeat)
        }))
    });
    let held = held_key.clone();
    controller.connect_key_released(move |_, _, code, _| {
        held.update(|key| key.filter(|&key| key != code))
    });
    window.add_controller(controller);

    // In these two cases the release goes to another window, or to the menu.
    let held = held_key.clone();
    window.connect_is_active_notify(move |_| held.set(None));
    window.connect_focus_widget_notify(move |window| {
        if is_in_popover(window) {
            held_key.set(None);
        }
    });
}

/// Tells whether the key goes no further.
fn handle(
    window: &adw::ApplicationWindow,
    page: Option<adw::NavigationPage>,
    stroke: Stroke,
    is_repeat: bool,
) -> bool {
    let has_keys = window.visible_dialog().is_none() && !is_in_popover(window);
    let listener = page.clone().filter(|_| has_keys).and_then(pages::interface);
    if let Some(listener) = listener.as_ref().filter(|_| !is_repeat) {
        listener.typed(stroke.character());
        if stroke.is("Escape") && listener.close_innermost() {
            return true;
        }
    }
    let scope = listener.map_or(Scope::Dialog, |page| page.scope());
    match Action::all_in(scope).find(|action| action.has_key(stroke)) {
        Some(Action::Paste) if is_in_text(window) => false,
        Some(action) if is_repeat && !action.repeats() => true,
        Some(action) => {
            let target: gtk::Widget = page.map_or_else(|| window.clone().upcast(), Cast::upcast);
            target.activate_action(action.name(), None).is_ok()
        }
        None => is_repeat && !may_repeat(window, stroke),
    }
}

fn is_in_text(window: &adw::ApplicationWindow) -> bool {
    GtkWindowExt::focus(window).is_some_and(|focus| focus.is::<gtk::Editable>())
}

fn may_repeat(window: &adw::ApplicationWindow, stroke: Stroke) -> bool {
    let edits = is_in_text(window) && !is_enter(stroke.key) && stroke.key != gdk::Key::Escape;
    edits
        || stroke.is_movement()
        || BoardKeys::present().command(stroke).and_then(BoardCommand::step).is_some()
}

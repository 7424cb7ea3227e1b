//! The primary menu of a page.

use gtk::gio;
use gtk::prelude::*;

use super::{presses, workarounds};
use crate::ui::app::actions::{ABOUT, Action, HOW_TO_PLAY, PREFERENCES, SHORTCUTS};

/// Gives a page its primary menu: its own sections, then the one that every page ends with. It is
/// made when it is first opened, so that the page shows sooner.
pub fn offer(button: &gtk::MenuButton, sections: fn() -> Vec<gio::Menu>) {
    let focus = workarounds::FocusBeforeMenu::default();
    button.set_focus_on_click(false);
    button.set_create_popup_func(move |button| {
        focus.note(button);
        if button.menu_model().is_some() {
            return;
        }
        let menu = gio::Menu::new();
        for items in sections() {
            menu.append_section(None, &items);
        }
        menu.append_section(None, &section(&[PREFERENCES, SHORTCUTS, HOW_TO_PLAY, ABOUT]));
        button.set_menu_model(Some(&menu));
        if let Some(popover) = button.popover() {
            focus.restore_after(&popover);
            presses::watch(&popover);
        }
    });
}

pub fn section(actions: &[Action]) -> gio::Menu {
    let section = gio::Menu::new();
    for action in actions {
        let item = gio::MenuItem::new(Some(&(action.label)()), Some(action.name));
        item.set_attribute_value("accel", action.keys.first().map(|key| key.to_variant()).as_ref());
        section.append_item(&item);
    }
    section
}

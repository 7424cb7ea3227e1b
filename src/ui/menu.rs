//! The primary menu of a page.

use std::rc::Rc;

use gettextrs::gettext;
use gtk::prelude::*;
use gtk::{gio, glib};

use super::actions::Action;

/// Gives a page its primary menu, made when it is first opened so that the page shows sooner.
pub fn offer(button: &gtk::MenuButton, sections: &'static [&'static [Action]]) {
    let focus_before = Rc::new(glib::WeakRef::<gtk::Widget>::new());
    button.set_focus_on_click(false);
    button.set_create_popup_func(move |button| {
        focus_before.set(button.root().and_then(|root| root.focus()).as_ref());
        if button.menu_model().is_some() {
            return;
        }
        button.set_menu_model(Some(&primary_menu(sections)));
        if let Some((menu, window)) = button.popover().zip(button.root().and_downcast()) {
            return_focus(&menu, &window, focus_before.clone());
        }
    });
}

/// Once a menu has closed GTK focuses its button, where the player's next Space would reopen it.
fn return_focus(menu: &gtk::Popover, window: &gtk::Window, to: Rc<glib::WeakRef<gtk::Widget>>) {
    let pass_on = glib::closure_local!(
        #[watch]
        menu,
        move |window: gtk::Window, _: glib::ParamSpec| {
            let focus = GtkWindowExt::focus(&window);
            if !menu.is_visible()
                && focus.is_some_and(|it| it.parent() == menu.parent())
                && let Some(widget) = to.upgrade()
            {
                to.set(None);
                widget.grab_focus();
            }
        }
    );
    window.connect_closure("notify::focus-widget", false, pass_on);
}

/// A page's primary menu: its own sections, then those that every page ends with. The section
/// that offers probabilities is about the board's view, so it offers zooming too.
fn primary_menu(sections: &[&[Action]]) -> gio::Menu {
    use Action::*;
    let menu = gio::Menu::new();
    for actions in sections {
        let items = section(actions);
        if actions.contains(&Probabilities) {
            items.append_submenu(Some(&gettext("_Zoom")), &section(&[ZoomIn, ZoomOut, ZoomToFit]));
        }
        menu.append_section(None, &items);
    }
    menu.append_section(None, &section(&[Preferences, Shortcuts, HowToPlay, About]));
    menu
}

fn section(actions: &[Action]) -> gio::Menu {
    let section = gio::Menu::new();
    for action in actions {
        let item = gio::MenuItem::new(Some(&action.label()), Some(action.name()));
        item.set_attribute_value("accel", action.keys().first().map(|it| it.to_variant()).as_ref());
        section.append_item(&item);
    }
    section
}

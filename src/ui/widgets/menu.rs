//! The primary menu of a page.

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;

use super::{presses, workarounds};
use crate::ui::app::actions::{Action, Scope};

/// Gives a page its primary menu. It is made when it is first opened, so that the page shows sooner.
pub fn offer(button: &gtk::MenuButton, scope: Scope) {
    let focus = workarounds::FocusBeforeMenu::default();
    button.set_focus_on_click(false);
    button.set_create_popup_func(move |button| {
        focus.note(button);
        if button.menu_model().is_some() {
            return;
        }
        let menu = gio::Menu::new();
        for items in sections(scope) {
            menu.append_section(None, &items);
        }
        button.set_menu_model(Some(&menu));
        if let Some(popover) = button.popover() {
            focus.restore_after(&popover);
            presses::watch(&popover);
        }
    });
}

fn sections(scope: Scope) -> Vec<gio::Menu> {
    use Action::*;
    let board = section(&[Probabilities]);
    board.append_submenu(Some(&gettext("_Zoom")), &section(&[ZoomIn, ZoomOut, ZoomToFit]));
    let files = |actions| {
        let files = section(actions);
        files.prepend_submenu(Some(&gettext("_Open")), &section(&[Open, Paste, NewPosition]));
        files
    };
    let game_files = files(&[]);
    game_files
        .append_submenu(Some(&gettext("_Share")), &section(&[SaveAs, CopyCode, CopyTathamId]));
    let mut sections = match scope {
        Scope::Start => vec![files(&[Statistics])],
        Scope::Game => {
            game_files.append_item(&item(Statistics));
            vec![section(&[Undo, Retry, Setup]), board, game_files]
        }
        Scope::Review => vec![section(&[PlayFromHere]), board, game_files],
        Scope::Analysis => vec![board, files(&[SaveAs])],
        Scope::Practice => vec![board],
        Scope::Dialog | Scope::OtherPage => Vec::new(),
    };
    sections.push(section(&[Preferences, Shortcuts, HowToPlay, About]));
    sections
}

fn section(actions: &[Action]) -> gio::Menu {
    let section = gio::Menu::new();
    for &action in actions {
        section.append_item(&item(action));
    }
    section
}

fn item(action: Action) -> gio::MenuItem {
    let item = gio::MenuItem::new(Some(&action.label()), Some(action.name()));
    item.set_attribute_value("accel", action.keys().next().map(|key| key.to_variant()).as_ref());
    item
}

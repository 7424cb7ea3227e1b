//! The list of the board's keys, and the question that changes one.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use gtk::gdk::{Key, ModifierType};
use gtk::glib;
use saper::text::Fill;

use crate::ui::app::actions::Action;
use crate::ui::app::board_keys::{BoardCommand, BoardKeys, can_be_chosen};
use crate::ui::app::keyboard::{Stroke, is_enter};
use crate::ui::app::settings::{BOARD_KEYS, Settings};
use crate::ui::widgets::announce;
use crate::ui::widgets::workarounds::present;

const REPLACE: &str = "replace";

pub fn fill(group: &adw::PreferencesGroup, reset: &gtk::Button) {
    for command in BoardCommand::ALL {
        let key = gtk::Label::builder().valign(gtk::Align::Center).css_classes(["keycap"]).build();
        Settings::get().follow(BOARD_KEYS, &key, "label", move || {
            let chosen = BoardKeys::present().chosen(command);
            chosen.map_or_else(|| gettext("No Key"), label).into()
        });
        let row = adw::ActionRow::builder().title(command.label()).activatable(true).build();
        row.add_suffix(&key);
        row.upcast_ref::<gtk::Widget>()
            .update_relation(&[gtk::accessible::Relation::DescribedBy(&[key.upcast_ref()])]);
        row.connect_activated(move |row| present(&question(command), row));
        group.add(&row);
    }
    Settings::get().follow(BOARD_KEYS, reset, "sensitive", || {
        (!Settings::get().board_keys().is_empty()).into()
    });
    reset.connect_clicked(|_| Settings::get().set_board_keys(Default::default()));
}

fn question(command: BoardCommand) -> adw::AlertDialog {
    let body = gettext("Press the new key.");
    let dialog = adw::AlertDialog::new(Some(&command.label()), Some(&body));
    dialog.add_responses(&[("close", &gettext("_Cancel")), (REPLACE, &gettext("_Replace"))]);
    dialog.set_response_appearance(REPLACE, adw::ResponseAppearance::Suggested);
    dialog.set_response_enabled(REPLACE, false);
    let clashing = Rc::new(Cell::new(None));
    dialog.connect_response(Some(REPLACE), {
        let clashing = clashing.clone();
        move |_, _| {
            if let Some(key) = clashing.get() {
                BoardKeys::present().choose(command, key);
            }
        }
    });
    let controller = gtk::EventControllerKey::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.connect_key_pressed(move |controller, _, _, _| {
        let stroke = Stroke::pressed(controller).filter(|&stroke| !works_the_dialog(stroke));
        let press = controller.widget().and_downcast().zip(stroke);
        if let Some((dialog, stroke)) = &press {
            clashing.set(try_key(dialog, command, *stroke));
        }
        glib::Propagation::from(press.is_some())
    });
    dialog.add_controller(controller);
    dialog
}

fn works_the_dialog(stroke: Stroke) -> bool {
    matches!(stroke.key, Key::Escape | Key::Tab | Key::ISO_Left_Tab)
        || is_enter(stroke.key)
        || stroke.modifiers == ModifierType::ALT_MASK
}

/// Takes the key or says why not. Returns it if something else has it.
fn try_key(dialog: &adw::AlertDialog, command: BoardCommand, stroke: Stroke) -> Option<Key> {
    let is_possible = stroke.modifiers.is_empty() && can_be_chosen(stroke.key);
    let owners = if is_possible { other_owners(command, stroke) } else { Vec::new() };
    if is_possible && owners.is_empty() {
        BoardKeys::present().choose(command, stroke.key);
        dialog.close();
        return None;
    }
    let problem = if is_possible {
        // Translators: {key} is a key such as H, and {commands} lists what it does now.
        gettext("{key} is already the key for {commands}. Replace that, or press another key.")
            .fill(&[("key", &label(stroke.key)), ("commands", &owners.join(", "))])
    } else {
        gettext("That key cannot be used. Press a letter, a digit, a sign or Space on its own.")
    };
    dialog.set_body(&problem);
    announce(dialog, &problem);
    dialog.set_response_enabled(REPLACE, is_possible);
    is_possible.then_some(stroke.key)
}

/// The quoted names of all else that the key does.
fn other_owners(command: BoardCommand, stroke: Stroke) -> Vec<String> {
    let mut names = match BoardKeys::present().command(stroke) {
        Some(owner) => Vec::from_iter((owner != command).then(|| owner.label())),
        None => Action::all().filter(|action| action.has_key(stroke)).map(Action::title).collect(),
    };
    names.dedup();
    // Translators: puts the name of a command in your language's quotation marks.
    names.iter().map(|name| gettext("“{name}”").fill(&[("name", name)])).collect()
}

fn label(key: Key) -> String {
    gtk::accelerator_get_label(key, ModifierType::empty()).into()
}

//! The practice page's actions, keys and menu.

use gettextrs::gettext;
use gtk::gio;

use crate::ui::app::actions::Action;
use crate::ui::board;

pub const NEXT: Action = Action::new("practice.next", &["n"], || gettext("_Next"));
pub const SHOW_PROOF: Action = Action::new("practice.show-proof", &[], || gettext("Show _Why"));
pub const DISMISS: Action =
    Action::new("practice.dismiss", &["Delete"], || gettext("_Dismiss Drill"));
pub const KEEP: Action = Action::new("practice.keep", &["<Control>z"], || gettext("Undo"));
pub const NEXT_LESSON: Action =
    Action::new("practice.next-lesson", &[], || gettext("Next _Lesson"));
pub const PLAY: Action = Action::new("practice.play", &[], || gettext("_Play a Game"));
pub const DONE: Action = Action::new("navigation.pop", &[], || gettext("D_one"));
pub const READ_COUNTERS: Action =
    Action::new("practice.read-counters", &["c"], || gettext("Read Out Counters and Clock"));

pub const START_EXERCISES: Action = Action { label: || gettext("_Exercises"), ..NEXT };
pub const MORE_EXERCISES: Action = Action { label: || gettext("_More Exercises"), ..NEXT };
pub const AGAIN: Action = Action { label: || gettext("Try _Again"), ..NEXT };

/// Those that are on only while a scene offers them.
pub const OFFERED: &[Action] = &[NEXT, SHOW_PROOF, DISMISS, KEEP, NEXT_LESSON, PLAY];

pub fn keys() -> Vec<Action> {
    [&[NEXT, DISMISS, KEEP, READ_COUNTERS], board::actions::ALL].concat()
}

pub fn menu() -> Vec<gio::Menu> {
    vec![board::actions::menu_section()]
}

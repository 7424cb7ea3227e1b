//! The game page's actions, keys and menu.

use gettextrs::gettext;
use gtk::gio;

use crate::ui::app::actions::{
    self, Action, COPY_CODE, COPY_TATHAM_ID, FIGURES, OPEN, PASTE_CODE, SAVE_AS, SETUP, STATISTICS,
};
use crate::ui::board;
use crate::ui::widgets::menu::section;

/// Only here is a bare N a new game.
pub const NEW_GAME: Action = Action { keys: &["<Control>n", "F2", "n"], ..actions::NEW_GAME };
pub const PAUSE: Action =
    Action::new("game.pause", &["<Control>p", "p", "Pause"], || gettext("Pause"));
pub const UNDO: Action = Action::new("game.undo", &["<Control>z"], || gettext("_Undo Move"));
pub const RETRY: Action =
    Action::new("game.retry", &["<Control>r"], || gettext("_Retry This Board"));
pub const REVIEW: Action = Action::new("game.review", &["<Control>e"], || gettext("Review"));
pub const READ_COUNTERS: Action =
    Action::new("game.read-counters", &["c"], || gettext("Read Out Counters and Clock"));

pub fn keys() -> Vec<Action> {
    let own = [
        NEW_GAME,
        PAUSE,
        UNDO,
        RETRY,
        REVIEW,
        FIGURES,
        READ_COUNTERS,
        SAVE_AS,
        COPY_CODE,
        PASTE_CODE,
    ];
    [&own, board::actions::ALL].concat()
}

pub fn menu() -> Vec<gio::Menu> {
    vec![
        section(&[UNDO, RETRY, SETUP]),
        board::actions::menu_section(),
        section(&[OPEN, SAVE_AS, COPY_CODE, COPY_TATHAM_ID]),
        section(&[STATISTICS]),
    ]
}

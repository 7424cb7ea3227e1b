//! The review page's actions, keys and menu.

use gettextrs::gettext;
use gtk::gio;

use crate::ui::app::actions::{Action, COPY_CODE, COPY_TATHAM_ID, FIGURES, OPEN, SAVE_AS};
use crate::ui::board;
use crate::ui::widgets::menu::section;

pub const PLAY_BACK: Action = Action::new("review.play", &["p"], || gettext("Play or Pause"));
pub const PREVIOUS_MOVE: Action =
    Action::new("review.previous", &["comma"], || gettext("Previous Move")).repeating();
pub const NEXT_MOVE: Action =
    Action::new("review.next", &["period"], || gettext("Next Move")).repeating();
pub const NEXT_MISTAKE: Action =
    Action::new("review.next-mistake", &["m"], || gettext("Next Mistake"));
pub const PLAY_FROM_HERE: Action =
    Action::new("review.play-from-here", &["<Control>Return"], || gettext("Play _From Here"));
pub const PRACTISE: Action = Action::new("review.practise", &["t"], || gettext("Practise _This"));

pub const ALL: &[Action] =
    &[PLAY_BACK, PREVIOUS_MOVE, NEXT_MOVE, NEXT_MISTAKE, PRACTISE, PLAY_FROM_HERE];

pub fn keys() -> Vec<Action> {
    [ALL, &[FIGURES, SAVE_AS, COPY_CODE], board::actions::ALL].concat()
}

pub fn menu() -> Vec<gio::Menu> {
    vec![
        section(&[PRACTISE, PLAY_FROM_HERE]),
        board::actions::menu_section(),
        section(&[OPEN, SAVE_AS, COPY_CODE, COPY_TATHAM_ID]),
    ]
}

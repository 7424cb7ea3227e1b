//! The actions of the board and its assistant, which every page with a board offers.

use gettextrs::gettext;
use gtk::gio;

use crate::ui::app::actions::Action;
use crate::ui::widgets::menu;

pub const READ_NEIGHBOURS: Action =
    Action::new("board.read-neighbours", &["e"], || gettext("Read Out Neighbours"));
pub const ZOOM_IN: Action =
    Action::new("board.zoom-in", &["<Control>plus", "<Control>equal", "<Control>KP_Add"], || {
        gettext("Zoom _In")
    })
    .repeating();
pub const ZOOM_OUT: Action =
    Action::new("board.zoom-out", &["<Control>minus", "<Control>KP_Subtract"], || {
        gettext("Zoom _Out")
    })
    .repeating();
pub const ZOOM_TO_FIT: Action =
    Action::new("board.zoom-to-fit", &["<Control>0", "<Control>KP_0"], || gettext("Best _Fit"));
pub const HINT: Action = Action::new("assistant.hint", &["<Control>h", "h"], || gettext("Hint"));
pub const PROBABILITIES: Action =
    Action::new("assistant.probabilities", &["<Control>b"], || gettext("Show Probab_ilities"));

pub const NEXT_STEP: Action = Action::new("assistant.next", &[], || gettext("Next Step"));
pub const PREVIOUS_STEP: Action =
    Action::new("assistant.previous", &["<Shift>h"], || gettext("Previous Step"));
pub const HIDE_HINT: Action = Action::new("assistant.hide", &[], || gettext("Hide Hint"));
pub const WHY: Action =
    Action::new("assistant.why", &["q", "question"], || gettext("Ask Why of a Cell"));

pub const ALL: &[Action] =
    &[READ_NEIGHBOURS, ZOOM_IN, ZOOM_OUT, ZOOM_TO_FIT, HINT, PREVIOUS_STEP, WHY, PROBABILITIES];

pub fn menu_section() -> gio::Menu {
    let section = menu::section(&[PROBABILITIES]);
    let zoom = menu::section(&[ZOOM_IN, ZOOM_OUT, ZOOM_TO_FIT]);
    section.append_submenu(Some(&gettext("_Zoom")), &zoom);
    section
}

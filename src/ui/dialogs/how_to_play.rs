//! The rules in short lessons, illustrated with the board's own cells.

use adw::prelude::*;
use gettextrs::gettext;
use saper::engine::CellState;

use crate::ui::board::{Highlight, MineButton};

const CELL_SIZE: i32 = 28;

pub fn how_to_play() -> adw::Dialog {
    let page = adw::PreferencesPage::new();
    let group = adw::PreferencesGroup::builder()
        .description(gettext("Mines hide under some of the cells. Open all the others to win."))
        .build();
    for (picture, title, text) in [
        (
            ["01#", "02#", "01#"],
            gettext("Open Cells"),
            gettext(
                "Click a cell to open it. Your first click is never a mine, and an empty cell opens those around it.",
            ),
        ),
        (
            ["m##", "#2#", "##m"],
            gettext("Read the Numbers"),
            gettext("A number tells how many of the eight cells around it hide a mine."),
        ),
        (
            ["F#?", "121", "000"],
            gettext("Flag the Mines"),
            gettext(
                "Right-click or hold a cell to flag it, and again for a question mark. Flagging every mine also wins.",
            ),
        ),
        (
            ["Fss", "11s", "01s"],
            gettext("Chord"),
            gettext(
                "When a number touches as many flags as it says, click it to open its other neighbours at once.",
            ),
        ),
        (
            ["msm", "1c1", "000"],
            gettext("Ask for a Hint"),
            gettext(
                "Hint shows where to look, and then proves a cell safe, a step at a time. In No Guess mode there always is such a cell.",
            ),
        ),
        (
            ["XW*", "121", "000"],
            gettext("Learn From a Loss"),
            gettext(
                "Opening a mine ends the game. Review shows whether it was a mistake or bad luck.",
            ),
        ),
    ] {
        let row =
            adw::ActionRow::builder().title(title).subtitle(text).css_classes(["lesson"]).build();
        row.add_prefix(&illustration(picture));
        group.add(&row);
    }
    page.add(&group);
    super::reading_dialog(&gettext("How to Play"), &page)
}

fn illustration(rows: [&str; 3]) -> gtk::Grid {
    let grid = gtk::Grid::builder().valign(gtk::Align::Center).build();
    grid.update_state(&[gtk::accessible::State::Hidden(true)]);
    for (row, signs) in (0..).zip(rows) {
        for (column, sign) in (0..).zip(signs.bytes()) {
            let (state, highlight) = match sign {
                b'0'..=b'8' => (CellState::Open(sign - b'0'), None),
                b'c' => (CellState::Open(2), Some(Highlight::Clue)),
                b's' => (CellState::Hidden, Some(Highlight::Safe)),
                b'm' => (CellState::Hidden, Some(Highlight::Mine)),
                b'F' => (CellState::Flag, None),
                b'?' => (CellState::Question, None),
                b'*' => (CellState::Mine, None),
                b'X' => (CellState::Exploded, None),
                b'W' => (CellState::WrongFlag, None),
                _ => (CellState::Hidden, None),
            };
            let cell = MineButton::illustration();
            cell.set_size_request(CELL_SIZE, CELL_SIZE);
            cell.change(|look| (look.face, look.marking.highlight) = (state.into(), highlight));
            grid.attach(&cell, column, row, 1, 1);
        }
    }
    grid
}

//! The rules in short lessons, illustrated with the board's own cells.

use adw::prelude::*;
use gettextrs::gettext;

use crate::ui::app::settings::Settings;
use crate::ui::board::illustration;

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
                "Right-click a cell to flag it, and again for a question mark. On a touch screen, hold your finger on it. Flagging every mine also wins.",
            ),
        ),
        (
            ["Fss", "11s", "01s"],
            gettext("Chord"),
            if Settings::get().chord_by_click() {
                gettext(
                    "When a number touches as many flags as it says, click it to open its other neighbours at once.",
                )
            } else {
                gettext(
                    "When a number touches as many flags as it says, middle-click it or hold your finger on it to open its other neighbours at once.",
                )
            },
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
        row.add_prefix(&illustration(&picture, CELL_SIZE));
        group.add(&row);
    }
    page.add(&group);
    super::common::reading_dialog(&gettext("How to Play"), &page)
}

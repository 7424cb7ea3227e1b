//! The prompts of the guided game.

use gettextrs::gettext;
use saper::engine::{Game, Move, ShownGrid, Turn};
use saper::learn::{Guide, Instruction, Skill};
use saper::text::marking::Highlight;
use saper::text::slides::Slide;
use saper::text::{self, Fill};

use super::prompt::{Hint, Prompt};
use crate::ui::app::actions::Action;
use crate::ui::app::board_keys::BoardCommand;
use crate::ui::app::settings::Settings;
use crate::ui::app::words::{hint_key, with_key};
use crate::ui::widgets::device::Device;

pub fn prompt(guide: &Guide, device: Device, turn: Turn, was_not_asked: bool) -> Prompt {
    let (done, total) = guide.progress();
    let step = gettext("Step {number} of {total}")
        .fill(&[("number", &total.min(done + 1)), ("total", &total)]);
    let prompt = Prompt {
        title: gettext("Your First Game"),
        subtitle: step,
        progress: (done, total),
        game: Some(guide.game().clone()),
        is_playable: !guide.is_won(),
        ..Prompt::default()
    };
    match guide.instruction() {
        Some(instruction) => {
            let words = instruct(instruction, guide.game(), device, turn, was_not_asked);
            Prompt { hint: Hint::Slides([words.clone()].into()), words, ..prompt }
        }
        None if guide.is_won() => {
            let text = gettext(
                "Every safe cell is open, and you never had to guess. Play a real game now, or go on with the lessons.",
            );
            let words = Slide::headed(gettext("You Won"), text);
            Prompt { words, choices: vec![Action::FirstLesson, Action::PlayAfterLesson], ..prompt }
        }
        None => {
            let hint = match device {
                Device::Keyboard => gettext("If you are stuck, press {key} for a hint.")
                    .fill(&[("key", &hint_key())]),
                _ => gettext("If you are stuck, the light bulb at the top gives a hint."),
            };
            let text = gettext(
                "Flag the mines and open the safe cells in the same way. You win when every safe cell is open.",
            );
            let words = Slide::headed(gettext("Clear the Rest"), format!("{text} {hint}"));
            Prompt { words, hint: Hint::EasiestSafeCell, ..prompt }
        }
    }
}

fn instruct(
    instruction: Instruction,
    game: &Game,
    device: Device,
    turn: Turn,
    was_not_asked: bool,
) -> Slide {
    let Instruction { skill, number, action } = instruction;
    let (heading, reason) = match skill {
        Skill::Open => (
            gettext("Open a Cell"),
            gettext(
                "Mines hide under some of these cells, and your task is to open all the others. The first one is always safe.",
            ),
        ),
        Skill::Flag => (
            gettext("Read a Number"),
            gettext(
                "A number counts the mines in the cells that touch it, corners too. The outlined 1 touches only one closed cell, so that is its mine.",
            ),
        ),
        Skill::OpenSafe => (
            gettext("Find a Safe Cell"),
            gettext(
                "The outlined 1 touches the mine that you flagged. It has no other, so its last closed cell is safe.",
            ),
        ),
        Skill::FlagAgain => (
            gettext("Find Another Mine"),
            gettext(
                "The outlined 2 touches two mines. One has your flag, and only one closed cell is left for the other.",
            ),
        ),
        Skill::Chord => (
            gettext("Open Several at Once"),
            gettext(
                "The outlined 2 has both its flags, so all its other cells are safe. One move, called a chord, opens them all.",
            ),
        ),
    };
    let how = how(action, device);
    let text = if was_not_asked {
        // Translators: a sentence follows that says which move to make.
        format!("{} {how}", gettext("This step needs another move."))
    } else {
        format!("{reason} {how}")
    };
    let mut slide = Slide::headed(heading, text);
    let grid = ShownGrid { grid: game.grid(), turn };
    if let Some(number) = number {
        slide.highlight([&number], Highlight::Clue);
        let message = gettext("The outlined number is in row {row}, column {column}.");
        slide.spoken += &format!(" {}", text::with_place(&message, grid, number));
    }
    match action {
        Move::Chord(number) => {
            let closed = game.grid().neighbours(number).filter(|&near| game.cell(near).can_open());
            slide.highlight(&closed.collect::<Vec<_>>(), Highlight::Safe);
        }
        Move::Open(cell) | Move::Mark(cell, _) => {
            let message = gettext("The marked cell is in row {row}, column {column}.");
            slide.spoken += &format!(" {}", text::with_place(&message, grid, cell));
            // The start has a mark of its own.
            if skill != Skill::Open {
                let is_flag = matches!(action, Move::Mark(..));
                slide.highlight([&cell], if is_flag { Highlight::Mine } else { Highlight::Safe });
            }
        }
    }
    slide
}

fn how(action: Move, device: Device) -> String {
    let clicks_chord = Settings::get().chord_by_click();
    match (action, device) {
        (Move::Open(_), Device::Mouse) => gettext("Click the marked cell to open it."),
        (Move::Open(_), Device::Touch) => gettext("Tap the marked cell to open it."),
        (Move::Open(_), Device::Keyboard) => with_key(
            &gettext("Go to the marked cell with the arrow keys, and press {key} to open it."),
            BoardCommand::Open,
        ),
        (Move::Mark(..), Device::Mouse) => gettext("Right-click the marked cell to flag it."),
        (Move::Mark(..), Device::Touch) => gettext("Touch and hold the marked cell to flag it."),
        (Move::Mark(..), Device::Keyboard) => with_key(
            &gettext("Go to the marked cell with the arrow keys, and press {key} to flag it."),
            BoardCommand::Mark,
        ),
        (Move::Chord(_), Device::Mouse) if clicks_chord => gettext("Click the outlined 2 itself."),
        (Move::Chord(_), Device::Mouse) => gettext("Middle-click the outlined 2 itself."),
        (Move::Chord(_), Device::Touch) if clicks_chord => gettext("Tap the outlined 2 itself."),
        (Move::Chord(_), Device::Touch) => gettext("Touch and hold the outlined 2 itself."),
        (Move::Chord(_), Device::Keyboard) => {
            with_key(&gettext("Go to the outlined 2 itself, and press {key}."), BoardCommand::Open)
        }
    }
}

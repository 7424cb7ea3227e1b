use gettextrs::{gettext, ngettext};

use super::{Fill, Worded, risk};
use crate::solver::{Hint, Reason, SolveError};

impl Worded for SolveError {
    fn worded(&self) -> String {
        match self {
            Self::Impossible => gettext("No layout of mines fits this position."),
            Self::OverBudget => gettext("This position is too complex to analyse exactly."),
            Self::Cancelled => gettext("The analysis was cancelled."),
        }
    }
}

impl Worded for Hint {
    fn worded(&self) -> String {
        let mut sentences = match self.reason {
            Reason::OneNumber { number } => vec![one_number(number)],
            Reason::TwoNumbers { giver, taker, shared } => vec![two_numbers(giver, taker, shared)],
            Reason::Group => vec![every_way(self)],
            Reason::MinesUsedUp { left: 0 } => vec![gettext(
                "The mine count decides: every mine is accounted for, so the other cells are safe.",
            )],
            Reason::MinesUsedUp { left } => vec![
                mines_left(left),
                gettext("The highlighted numbers leave none for the cells that they do not touch."),
            ],
            Reason::MineCount { left } => vec![mines_left(left), every_way(self)],
            Reason::Guess { risk: chance } => vec![
                // Translators: {risk} is a percentage, such as “12.5%”.
                gettext("No cell is certainly safe. This is the best guess, at a risk of {risk}.")
                    .fill(&[("risk", &risk(chance))]),
            ],
        };
        if self.wrong_flag.is_some() {
            sentences.push(gettext("The marked flag is wrong: its cell is safe."));
        }
        sentences.join(" ")
    }
}

fn one_number(number: u8) -> String {
    match number {
        0 => gettext("This cell is empty, so all its neighbours are safe."),
        1 => gettext("This 1 already touches a mine, so its other neighbours are safe."),
        2 => gettext("This 2 already touches two mines, so its other neighbours are safe."),
        3 => gettext("This 3 already touches three mines, so its other neighbours are safe."),
        _ => ngettext(
            "This {number} already touches {number} mine, so its other neighbours are safe.",
            "This {number} already touches {number} mines, so its other neighbours are safe.",
            number.into(),
        )
        .fill(&[("number", &number)]),
    }
}

fn two_numbers(giver: u8, taker: u8, shared: u8) -> String {
    let sentence = if giver == taker {
        // Translators: {first} is the digit that two cells show.
        ngettext(
            "One {first} needs {count} mine in the cells that it shares with the other. That completes the other {first}, so its remaining neighbours are safe.",
            "One {first} needs {count} mines in the cells that it shares with the other. That completes the other {first}, so its remaining neighbours are safe.",
            shared.into(),
        )
    } else {
        // Translators: {first} and {second} are the digits that two cells show.
        ngettext(
            "The {first} needs {count} mine in the cells that it shares with the {second}. That completes the {second}, so its remaining neighbours are safe.",
            "The {first} needs {count} mines in the cells that it shares with the {second}. That completes the {second}, so its remaining neighbours are safe.",
            shared.into(),
        )
    };
    sentence.fill(&[("first", &giver), ("second", &taker), ("count", &shared)])
}

fn mines_left(count: usize) -> String {
    ngettext(
        "The mine count decides: {count} mine is unaccounted for.",
        "The mine count decides: {count} mines are unaccounted for.",
        count as u32,
    )
    .fill(&[("count", &count)])
}

fn every_way(hint: &Hint) -> String {
    if hint.cells.len() == 1 {
        gettext("Every way to satisfy the highlighted numbers leaves the marked cell safe.")
    } else {
        gettext("Every way to satisfy the highlighted numbers leaves the marked cells safe.")
    }
}

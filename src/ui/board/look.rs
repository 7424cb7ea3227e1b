//! The one place where a cell's state becomes CSS classes, a glyph and a description.

use gettextrs::gettext;
use saper::engine::{Cell, CellState, Game};
use saper::solver::Chance;
use saper::text::{self, Fill};

use super::glyph::Glyph;
use crate::ui::app::settings::Settings;

/// A cell as the game has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub state: CellState,
    pub note: Option<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    Start,
    Darkened,
    TooManyFlags,
    Finished,
}

/// A cell's part in a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Clue,
    Support,
    Mine,
    Safe,
    Guess,
    WrongFlag,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub face: Face,
    pub highlight: Option<Highlight>,
    pub chance: Option<Chance>,
    /// Where the move under review is made.
    pub played: bool,
}

/// Which notes on numbers the player wants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aids {
    too_many_flags: bool,
    finished: bool,
}

impl Aids {
    pub fn preferred() -> Self {
        let settings = Settings::get();
        Self {
            too_many_flags: settings.warn_too_many_flags(),
            finished: settings.dim_finished_numbers(),
        }
    }

    /// Whether a cell's face depends on its neighbours.
    pub fn any(self) -> bool {
        self.too_many_flags || self.finished
    }
}

impl Default for Face {
    fn default() -> Self {
        CellState::Hidden.into()
    }
}

impl From<CellState> for Face {
    fn from(state: CellState) -> Self {
        Self { state, note: None }
    }
}

impl Face {
    pub fn of(game: &Game, cell: Cell, aids: Aids) -> Self {
        let note = if game.status().is_over() {
            None
        } else if aids.too_many_flags && game.has_too_many_flags(cell) {
            Some(Note::TooManyFlags)
        } else if aids.finished && game.is_finished(cell) {
            Some(Note::Finished)
        } else if game.start_cell() == Some(cell) {
            Some(Note::Start)
        } else {
            game.is_darkened(cell).then_some(Note::Darkened)
        };
        Self { state: game.cell(cell), note }
    }
}

impl Look {
    /// A plain closed cell has none.
    pub fn css_classes(&self) -> impl Iterator<Item = &'static str> + Clone {
        const NUMBERS: [&str; 8] = ["n1", "n2", "n3", "n4", "n5", "n6", "n7", "n8"];
        let (ground, figure) = match self.face.state {
            CellState::Hidden => (None, None),
            CellState::Flag => (None, Some("flag")),
            CellState::Question => (None, Some("question")),
            CellState::Open(number) => {
                (Some("open"), NUMBERS.get(usize::from(number).wrapping_sub(1)).copied())
            }
            CellState::Mine => (None, Some("mine")),
            CellState::Exploded => (None, Some("exploded")),
            CellState::WrongFlag => (None, Some("wrong-flag")),
        };
        let note = self.face.note.map(|note| match note {
            Note::Start => "start",
            Note::Darkened => "darkened",
            Note::TooManyFlags => "too-many-flags",
            Note::Finished => "finished",
        });
        let highlight = self.highlight.map(|highlight| match highlight {
            Highlight::Clue => "clue",
            Highlight::Support => "support",
            Highlight::Mine => "proven-mine",
            Highlight::Safe => "safe",
            Highlight::Guess => "guess",
            Highlight::WrongFlag => "refuted",
        });
        let chance = match self.chance.filter(|_| self.face.state.can_open()) {
            Some(Chance::Safe) => Some("safe"),
            Some(Chance::Mine) => Some("proven-mine"),
            _ => None,
        };
        let played = self.played.then_some("played");
        [ground, figure, note, highlight.or(chance), played].into_iter().flatten()
    }

    pub fn glyph(&self) -> Option<Glyph> {
        let icon = |name| Some(Glyph::Icon(name));
        match (self.face.state, self.highlight, self.chance) {
            (CellState::Open(0), ..) => None,
            (CellState::Open(number), ..) => Some(Glyph::Digit(number)),
            (CellState::WrongFlag, ..) | (CellState::Flag, Some(Highlight::WrongFlag), _) => {
                icon("saper-wrong-flag-symbolic")
            }
            (CellState::Flag, ..) => icon("saper-flag-symbolic"),
            (CellState::Exploded, ..) => icon("saper-explosion-symbolic"),
            (CellState::Mine, ..) | (_, Some(Highlight::Mine), _) | (.., Some(Chance::Mine)) => {
                icon("saper-mine-symbolic")
            }
            (_, Some(Highlight::Safe), _) | (.., Some(Chance::Safe)) => icon("saper-safe-symbolic"),
            _ if self.face.note == Some(Note::Start) => icon("saper-start-symbolic"),
            (.., Some(Chance::Risk(risk))) => {
                Some(Glyph::Percent((risk * 100.0).round().clamp(1.0, 99.0) as u8))
            }
            (CellState::Question, ..) | (_, Some(Highlight::Guess), _) => {
                icon("saper-question-symbolic")
            }
            (CellState::Hidden, ..) => None,
        }
    }

    /// What the screen shows beyond the state, and no more than that.
    pub fn description(&self) -> String {
        let note = self.face.note.map(|note| match note {
            Note::Start => gettext("Start here."),
            Note::Darkened => gettext("Darkened."),
            Note::TooManyFlags => gettext("Too many flags."),
            Note::Finished => gettext("Finished."),
        });
        let highlight = self.highlight.map(|highlight| match highlight {
            Highlight::Clue | Highlight::Support => gettext("Part of the hint."),
            Highlight::Mine => gettext("Certainly a mine."),
            Highlight::Safe | Highlight::WrongFlag => gettext("Certainly safe."),
            Highlight::Guess => gettext("The best guess."),
        });
        let chance =
            self.chance.filter(|_| self.face.state.can_open()).map(|chance| match chance {
                Chance::Safe => gettext("Certainly safe."),
                Chance::Mine => gettext("Certainly a mine."),
                Chance::Risk(risk) => {
                    gettext("The chance of a mine is {risk}.").fill(&[("risk", &text::risk(risk))])
                }
            });
        let played = self.played.then(|| gettext("The move is made here."));
        let mut sentences: Vec<_> =
            [note, highlight, chance, played].into_iter().flatten().collect();
        sentences.dedup();
        sentences.join(" ")
    }
}

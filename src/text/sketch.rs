//! Words for a sketch and for the solver's answer to it.

use gettextrs::{gettext, ngettext, pgettext};

use super::proof_places::{cells_in_words, with_place};
use super::{ExplanationWords, Fill, Phrase, Worded};
use crate::engine::{Cell, Grid, Sides, Sketch};
use crate::formats;
use crate::solver::sketch::{Answer, Clash, FlagCheck, Missing, Outcome};
use crate::solver::{Conclusion, SolveError};

/// Its size and total.
impl Worded for Sketch {
    fn worded(&self) -> String {
        match self.mines {
            Some(mines) => super::params::size_and_mines(self.grid, mines),
            None => gettext("{width}×{height}, total of mines unknown")
                .fill(&[("width", &self.grid.width()), ("height", &self.grid.height())]),
        }
    }
}

/// Which sides are taken to go on. Empty if none is.
pub fn sides_remark(goes_on: Sides) -> String {
    let names = [
        // Translators: an item in a list of a board’s sides.
        (goes_on.top, pgettext("side", "top")),
        (goes_on.right, pgettext("side", "right")),
        (goes_on.bottom, pgettext("side", "bottom")),
        (goes_on.left, pgettext("side", "left")),
    ];
    let names: Vec<String> =
        names.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)).collect();
    if names.is_empty() {
        return String::new();
    }
    // Translators: {sides} is a list such as “top, left”.
    gettext("Sides past which the board may go on: {sides}.").fill(&[("sides", &names.join(", "))])
}

/// What is amiss with the flags. Empty if nothing is.
pub fn flag_remark(answer: &Answer) -> String {
    flags_in_words(answer.grid, &answer.flags)
}

pub fn flags_in_words(grid: Grid, flags: &FlagCheck) -> String {
    let listing =
        |message: String, cells: &[Cell]| message.fill(&[("cells", &cells_in_words(grid, cells))]);
    let wrong = match (&flags.wrong[..], flags.are_trusted) {
        ([], _) => None,
        (&[flag], true) => {
            let message = gettext(
                "The flag in row {row}, column {column} is wrong, so that cell counts as closed.",
            );
            Some(with_place(&message, grid, flag))
        }
        (&[flag], false) => Some(with_place(
            &gettext("The flag in row {row}, column {column} is wrong."),
            grid,
            flag,
        )),
        (cells, true) => {
            // Translators: {cells} is a list such as “row 2, columns 3, 4; row 5, column 1”.
            let message =
                gettext("These flags are wrong, so their cells count as closed: {cells}.");
            Some(listing(message, cells))
        }
        (cells, false) => Some(listing(gettext("Wrong flags: {cells}."), cells)),
    };
    let doubtful = (!flags.doubtful.is_empty()).then(|| {
        let message = if flags.are_trusted {
            // Translators: {cells} is a list such as “row 2, columns 3, 4; row 5, column 1”.
            gettext("These flags cannot all be right, so their cells count as closed: {cells}.")
        } else {
            // Translators: {cells} is a list such as “row 2, columns 3, 4; row 5, column 1”.
            gettext("These flags cannot all be right: {cells}.")
        };
        listing(message, &flags.doubtful)
    });
    Vec::from_iter(wrong.into_iter().chain(doubtful)).join(" ")
}

/// What an answer comes to, without the steps of its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnswerWords {
    pub verdict: Phrase,
    /// What it rests on, what could help, or what clashes.
    pub detail: Option<Phrase>,
}

impl AnswerWords {
    pub fn of(answer: &Answer) -> Self {
        let (verdict, detail) = match (&answer.outcome, answer.asked) {
            (Outcome::Explained(found), _) => {
                let says_so = found.answer == Conclusion::Given;
                (ExplanationWords::of(found).closing, assumption(answer).filter(|_| !says_so))
            }
            (Outcome::Unsettled(missing), None) => {
                (plain(gettext("No cell is certainly safe.")), Some(plain(remedy(*missing))))
            }
            (Outcome::Unsettled(missing), Some(cell)) => {
                // Translators: {cell} is a subject such as “This cell”.
                let message = gettext("{cell} could be either: nothing in sight settles it.");
                (
                    super::proof::about_cell(&message, answer.grid.into(), cell),
                    Some(plain(remedy(*missing))),
                )
            }
            (Outcome::AlreadyOpen, None) => {
                (plain(gettext("Every safe cell is open.")), assumption(answer))
            }
            (Outcome::AlreadyOpen, Some(cell)) => {
                let spoken = gettext("The cell in row {row}, column {column} is already open.");
                let shown = gettext("That cell is open. Choose a closed one.");
                (Phrase { shown, spoken: with_place(&spoken, answer.grid, cell) }, None)
            }
            (Outcome::Clash(clash), _) => {
                (plain(SolveError::Impossible.worded()), Some(clash_in_words(answer.grid, clash)))
            }
        };
        Self { verdict, detail }
    }

    /// All of it, with rows and columns.
    pub fn spoken(&self) -> String {
        match &self.detail {
            Some(detail) => format!("{} {}", self.verdict.spoken, detail.spoken),
            None => self.verdict.spoken.clone(),
        }
    }
}

fn plain(sentence: String) -> Phrase {
    Phrase { shown: sentence.clone(), spoken: sentence }
}

fn remedy(missing: Option<Missing>) -> String {
    match missing {
        Some(Missing::Total) => gettext("Knowing the total of mines could help."),
        Some(Missing::Surroundings) => gettext("Seeing more of the board could help."),
        None => gettext("Knowing the total of mines would not change that."),
    }
}

fn assumption(answer: &Answer) -> Option<Phrase> {
    let count = u32::try_from(answer.assumed_flags.len()).ok().filter(|&count| count > 0)?;
    let shown = ngettext(
        "This rests on {count} flag that nothing proves.",
        "This rests on {count} flags that nothing proves.",
        count,
    )
    .fill(&[("count", &count)]);
    // Translators: {cells} is a list such as “row 2, columns 3, 4; row 5, column 1”.
    let list = gettext("Unproven flags: {cells}.")
        .fill(&[("cells", &cells_in_words(answer.grid, &answer.assumed_flags))]);
    Some(Phrase { spoken: format!("{shown} {list}"), shown })
}

fn clash_in_words(grid: Grid, clash: &Clash) -> Phrase {
    match clash {
        Clash::Total(total) => plain(
            ngettext(
                "The numbers agree with each other, but not with a total of {count} mine.",
                "The numbers agree with each other, but not with a total of {count} mines.",
                u32::try_from(*total).unwrap_or(u32::MAX),
            )
            .fill(&[("count", total)]),
        ),
        Clash::Numbers(cells) => plain(match cells[..] {
            [cell] => {
                let message = gettext(
                    "The number in row {row}, column {column} has too few closed neighbours.",
                );
                with_place(&message, grid, cell)
            }
            // Translators: {cells} is a list such as “row 2, columns 3, 4; row 5, column 1”.
            _ => gettext("These numbers cannot all be right: {cells}.")
                .fill(&[("cells", &cells_in_words(grid, cells))]),
        }),
    }
}

/// The position, fenced so that a chat keeps its columns straight, and then the answer. Pasting
/// it into Saper opens the position.
pub fn for_chat(sketch: &Sketch, answer: Option<&Answer>) -> String {
    let mut lines = vec![format!("```\n{}```", formats::sketch_as_text(sketch))];
    if let Some(answer) = answer {
        lines.extend([flag_remark(answer), AnswerWords::of(answer).spoken()]);
        let steps =
            answer.explanation().into_iter().flat_map(|found| ExplanationWords::of(found).steps);
        lines.extend(steps.map(|step| step.text.spoken));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n") + "\n"
}

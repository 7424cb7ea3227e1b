//! Words for an explanation: where to look, its steps, and what it comes to.

use gettextrs::{gettext, ngettext, pgettext};

use super::proof_places::{cells_in_words, number_in_words, with_place};
use super::proof_step::StepWords;
use super::{Fill, Phrase, Worded, risk};
use crate::engine::{Cell, ShownGrid, Turn};
use crate::solver::proof::{Pattern, Proof, Source, Statement};
use crate::solver::{Chance, Conclusion, Explanation};

/// An explanation in words, from gentle to full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExplanationWords {
    /// Where to look, without the answer. `None` when there is no proof.
    pub look: Option<Phrase>,
    /// The pattern's name.
    pub pattern: Option<String>,
    pub steps: Vec<StepWords>,
    /// What the cell is, and what is amiss with flags.
    pub closing: Phrase,
}

impl ExplanationWords {
    pub fn of(explanation: &Explanation) -> Self {
        Self::turned(explanation, Turn::None)
    }

    /// With the rows and columns of a board that is turned so.
    pub fn turned(explanation: &Explanation, turn: Turn) -> Self {
        let (grid, proof) = (ShownGrid { grid: explanation.grid, turn }, explanation.proof());
        let steps = proof.map_or(&[][..], |proof| &proof.steps);
        Self {
            look: proof.map(|proof| look(grid, proof)),
            pattern: proof.and_then(|proof| proof.pattern).map(|pattern| pattern.worded()),
            steps: steps.iter().map(|step| StepWords::of(grid, steps, step)).collect(),
            closing: closing(grid, explanation),
        }
    }
}

fn look(grid: ShownGrid, proof: &Proof) -> Phrase {
    let cited: Vec<_> = proof.steps.iter().flat_map(|step| step.argument.cited()).collect();
    let numbers = proof.numbers();
    let shown = match (numbers.len(), proof.uses_counter()) {
        (0, _) => gettext("Look at the mine counter."),
        (1, false) => gettext("Look at the outlined number."),
        (_, false) => gettext("Look at the outlined numbers."),
        (_, true) => gettext("Look at the mine counter and at what is outlined."),
    };
    let names: Vec<String> = (numbers.into_iter())
        .filter_map(|cell| {
            let number = cited.iter().find(|cited| cited.source == Source::Number(cell))?;
            Some(format!("{}.", number_in_words(number.stated.0, Some((grid, cell)))))
        })
        .collect();
    let mut spoken =
        Vec::from_iter(proof.uses_counter().then(|| gettext("Look at the mine counter.")));
    // Translators: a list follows, such as “The 1 in row 2, column 3.”
    spoken.extend((!names.is_empty()).then(|| gettext("Look here:")));
    spoken.extend(names);
    Phrase { shown, spoken: spoken.join(" ") }
}

fn verdict(answer: &Conclusion) -> String {
    match *answer {
        // Translators: {cell} is a subject: “This cell” or “The cell in row 2, column 3”.
        Conclusion::Proven(Proof { is_mine: true, .. }) => gettext("{cell} is a mine."),
        // Translators: {cell} is a subject: “This cell” or “The cell in row 2, column 3”.
        Conclusion::Proven(_) => gettext("{cell} is safe."),
        Conclusion::TooLong { is_mine: true } => {
            gettext("{cell} is a mine, but the proof is too long to show.")
        }
        Conclusion::TooLong { .. } => gettext("{cell} is safe, but the proof is too long to show."),
        Conclusion::Given => gettext("{cell} is a mine only because the file says so."),
        Conclusion::Undecided { risk: chance } => {
            // Translators: {cell} is a subject such as “This cell”, and {risk} a percentage.
            gettext("{cell} could be either: nothing on the board settles it. Its risk of a mine is {risk}.").fill(&[("risk", &risk(chance))])
        }
        Conclusion::BestGuess { risk: chance } => {
            // Translators: {cell} is a subject such as “This cell”, and {risk} a percentage.
            gettext("No cell is certainly safe. {cell} is the best guess, at a risk of {risk}.")
                .fill(&[("risk", &risk(chance))])
        }
        Conclusion::ForcedGuess { .. } => {
            // Translators: {cell} is a subject such as “This cell”, and Fair is the mode.
            gettext("{cell} is a forced guess, and in Fair a forced guess is always safe.")
        }
    }
}

/// Fills `{cell}`.
pub(super) fn about_cell(message: &str, grid: ShownGrid, cell: Cell) -> Phrase {
    let about = |subject: String| message.fill(&[("cell", &subject)]);
    // Translators: it is always the subject of a sentence, and begins it.
    let shown = about(gettext("This cell"));
    // Translators: it is always the subject of a sentence, and begins it.
    let spoken = about(with_place(&gettext("The cell in row {row}, column {column}"), grid, cell));
    Phrase { shown, spoken }
}

fn closing(grid: ShownGrid, explanation: &Explanation) -> Phrase {
    let Explanation { cell, ref answer, is_flagged, ref wrong_flags, .. } = *explanation;
    let mut sentences = vec![verdict(answer)];
    if wrong_flags.contains(&cell) {
        sentences.push(gettext("Its flag is wrong."));
    } else if is_flagged && matches!(explanation.chance(), Chance::Risk(_)) {
        sentences.push(gettext("Its flag is only a guess."));
    }
    let Phrase { shown, spoken } = about_cell(&sentences.join(" "), grid, cell);
    let others: Vec<_> = wrong_flags.iter().copied().filter(|&flag| flag != cell).collect();
    if others.is_empty() {
        return Phrase { shown, spoken };
    }
    let count = others.len() as u32;
    let warning =
        ngettext("{count} wrong flag is in the way.", "{count} wrong flags are in the way.", count)
            .fill(&[("count", &count)]);
    // Translators: {cells} is a list such as “row 2, columns 3, 4; row 5, column 1”.
    let list = gettext("Wrong flags: {cells}.").fill(&[("cells", &cells_in_words(grid, &others))]);
    Phrase { shown: format!("{shown} {warning}"), spoken: format!("{spoken} {list}") }
}

impl Worded for Pattern {
    fn worded(&self) -> String {
        match self {
            Self::AllMines => pgettext("pattern", "All mines"),
            Self::AllSafe => pgettext("pattern", "All safe"),
            Self::OneOne | Self::OneTwo | Self::OneTwoOne | Self::OneTwoTwoOne => self.id().into(),
            Self::Reduction => pgettext("pattern", "Reduction"),
            Self::Hole => pgettext("pattern", "Hole"),
            Self::Corner => pgettext("pattern", "Corner"),
            Self::Chain => pgettext("pattern", "Chain"),
            Self::Counting => pgettext("pattern", "Counting"),
        }
    }
}

/// A short label for its bounds.
impl Worded for Statement {
    fn worded(&self) -> String {
        let (label, count) = match (self.min, self.max) {
            (_, 0) => return gettext("no mines"),
            (min, max) if min == max => {
                (ngettext("{count} mine", "{count} mines", min as u32), min)
            }
            // Translators: a label for some cells; {count} is a number of mines.
            (0, max) => (gettext("at most {count}"), max),
            // Translators: a label for some cells; {count} is a number of mines.
            (min, _) => (gettext("at least {count}"), min),
        };
        label.fill(&[("count", &count)])
    }
}

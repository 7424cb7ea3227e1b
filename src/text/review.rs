use gettextrs::{gettext, ngettext};

use super::proof_places::{cells_in_words, with_place};
use super::{Fill, Worded, risk};
use crate::engine::{Record, Redraw, Rules, ShownGrid, Turn};
use crate::review::{Cause, ExplainedMove, Reason, Review, Step, Verdict};

impl Worded for Step {
    fn worded(&self) -> String {
        let verdict = match self.verdict {
            _ if self.meant.is_some() => {
                gettext("A slip of the hand: the click just missed a safe cell.")
            }
            Verdict::Start => gettext("The first move is free of risk."),
            Verdict::Safe => gettext("This move was provably safe."),
            Verdict::ProvenMine => gettext("A mistake: the cell was provably a mine."),
            Verdict::NeedlessGuess { risk: taken } => {
                // Translators: {risk} is a percentage, such as “12.5%”.
                gettext(
                    "A mistake: this was a guess, at a risk of {risk}, while a safe cell existed.",
                )
                .fill(&[("risk", &risk(taken))])
            }
            Verdict::EarlyGuess { risk } => {
                let why = gettext(
                    "An early guess, but no mistake: opening the safe cells first would not have settled this one.",
                );
                fair_guess(why, risk, self.fatal)
            }
            Verdict::ForcedGuess { cause, .. } if self.is_rescued() => cause.worded(),
            Verdict::ForcedGuess { risk, cause, .. } => {
                fair_guess(cause.worded(), risk, self.fatal)
            }
            Verdict::Unknown => gettext("The position was too complex to judge this move."),
            Verdict::OtherRules => gettext("Under this game’s rules the move cannot be judged."),
        };
        match self.redraw {
            Some(redraw) => format!("{verdict} {}", redraw.worded()),
            None => verdict,
        }
    }
}

impl Worded for Redraw {
    fn worded(&self) -> String {
        match self {
            Self::Rescued => gettext("The guess was rescued: a mine lay there, and was moved."),
            // Translators: Strict is the name of a switch.
            Self::MadeFatal => gettext("Strict made the guess fatal."),
        }
    }
}

impl Worded for Cause {
    fn worded(&self) -> String {
        match self {
            Self::NothingSafe => gettext("No cell was certainly safe, so a guess was needed."),
            Self::WaitingCannotHelp => {
                gettext("Nothing could ever have settled this cell, so a guess was needed.")
            }
        }
    }
}

fn fair_guess(why: String, taken: f64, fatal: bool) -> String {
    let luck = if fatal {
        // Translators: “its” is a guess's, and {risk} is a percentage.
        gettext("Bad luck: its risk was {risk}.")
    } else {
        // Translators: “it” is a guess, and {risk} is a percentage.
        gettext("It came off, at a risk of {risk}.")
    };
    format!("{why} {}", luck.fill(&[("risk", &risk(taken))]))
}

impl Worded for ExplainedMove {
    fn worded(&self) -> String {
        verdict_on(self, Turn::None)
    }
}

/// The verdict and what goes with it, but not the steps of a proof.
pub(super) fn verdict_on(explained: &ExplainedMove, turn: Turn) -> String {
    let shown = ShownGrid { grid: explained.grid, turn };
    let at = |message: String, cell| with_place(&message, shown, cell);
    let mut sentences = Vec::new();
    for &flag in &explained.wrong_flags {
        sentences.push(at(gettext("The flag in row {row}, column {column} was wrong."), flag));
    }
    if !explained.wrong_flags.is_empty() {
        let message =
            gettext("So opening around the number hit the mine in row {row}, column {column}.");
        sentences.push(at(message, explained.cell));
    }
    // A chord is judged by its riskiest cell, which need not be the one that is explained.
    let mut step = explained.step;
    if let Verdict::NeedlessGuess { risk }
    | Verdict::EarlyGuess { risk }
    | Verdict::ForcedGuess { risk, .. } = &mut step.verdict
        && let Some(
            Reason::SafeElsewhere { risk: own, .. }
            | Reason::NothingSafe { risk: own, .. }
            | Reason::OutOfReach { risk: own }
            | Reason::Sealed { risk: own, .. },
        ) = explained.reason
    {
        *risk = own;
    }
    sentences.push(step.worded());
    let safe_cell = |cell| at(gettext("The cell in row {row}, column {column} was safe."), cell);
    sentences.extend(match &explained.reason {
        None => step.meant.map(safe_cell),
        Some(Reason::Certain(_) | Reason::OutOfReach { .. }) => None,
        Some(Reason::SafeElsewhere { safe, .. }) => Some(safe_cell(safe.cell)),
        Some(Reason::MissedStart { start }) => {
            Some(at(gettext("The start cell, in row {row}, column {column}, was safe."), *start))
        }
        Some(Reason::NothingSafe { advice, .. }) if advice.cell == explained.cell => {
            Some(gettext("Hint would have made the same guess."))
        }
        Some(Reason::NothingSafe { advice, .. }) => {
            // Translators: {risk} is a percentage, such as “12.5%”.
            let message =
                gettext("Hint would have tried row {row}, column {column}, at a risk of {risk}.");
            Some(at(message, advice.cell).fill(&[("risk", &risk(advice.chance().probability()))]))
        }
        Some(Reason::Sealed { group, .. }) => {
            let count = group.len() as u32;
            let message = ngettext(
                "No safe move could have told more about its group of {count} cell.",
                "No safe move could have told more about its group of {count} cells.",
                count,
            );
            Some(message.fill(&[("count", &count)]))
        }
    });
    sentences.join(" ")
}

impl Worded for Review {
    fn worded(&self) -> String {
        let count =
            |is: fn(&Step) -> bool| self.steps.iter().filter(|step| is(step)).count() as u32;
        let mut sentences = vec![match self.mistakes() as u32 {
            0 => gettext("No mistakes."),
            count => {
                ngettext("{count} mistake.", "{count} mistakes.", count).fill(&[("count", &count)])
            }
        }];
        sentences.push(match count(Step::is_lucky_guess) {
            0 => gettext("No lucky guesses."),
            count => ngettext("{count} lucky guess.", "{count} lucky guesses.", count)
                .fill(&[("count", &count)]),
        });
        sentences.extend(count_of_rescues(count(Step::is_rescued)));
        let unknown = count(|step| step.verdict == Verdict::Unknown);
        if unknown > 0 {
            sentences.push(
                ngettext(
                    "{count} move was too complex to judge.",
                    "{count} moves were too complex to judge.",
                    unknown,
                )
                .fill(&[("count", &unknown)]),
            );
        }
        sentences.join(" ")
    }
}

fn count_of_rescues(count: u32) -> Option<String> {
    let message = ngettext("{count} guess was rescued.", "{count} guesses were rescued.", count);
    (count > 0).then(|| message.fill(&[("count", &count)]))
}

/// How many guesses Fair rescued, if any.
pub fn rescues(record: &Record) -> Option<String> {
    count_of_rescues(record.rescues().count() as u32)
}

/// Which guesses Fair rescued, if any.
pub fn rescued_cells(record: &Record, turn: Turn) -> Option<String> {
    let mut cells: Vec<_> = record.rescues().map(|(_, cell)| cell).collect();
    cells.sort_unstable();
    cells.dedup();
    let shown = ShownGrid { grid: record.params.grid(), turn };
    let list = (!cells.is_empty()).then(|| cells_in_words(shown, &cells))?;
    // Translators: {cells} is a list of guesses, such as “row 2, columns 3, 4; row 5, column 1”.
    Some(gettext("Rescued: {cells}.").fill(&[("cells", &list)]))
}

/// Empty for the ordinary rules.
impl Worded for Rules {
    fn worded(&self) -> String {
        match self {
            Self::Ordinary => String::new(),
            Self::MovingMines => {
                gettext("Other rules: mines moved during this game, so guesses are not judged.")
            }
            Self::AddedMines => {
                gettext("Other rules: mines were added during this game, so no move is judged.")
            }
            // Translators: {settings} is a list of English names, such as “Lives, Autoflag”.
            Self::Cheats(settings) => gettext(
                "Other rules: this game had cheat settings ({settings}), so no move is judged.",
            )
            .fill(&[("settings", &settings.names().join(", "))]),
        }
    }
}

/// A review's summary. Under other rules it names the rules, as a count of mistakes would be wrong.
pub fn summary(review: &Review, rules: &Rules, record: &Record) -> String {
    let verdict = if review.holds_under(rules) { review.worded() } else { rules.worded() };
    if record.help.is_empty() {
        verdict
    } else {
        format!("{verdict} {}", gettext("Played with help."))
    }
}

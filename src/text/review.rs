use gettextrs::{gettext, ngettext};

use super::{Fill, Worded, risk};
use crate::review::{Review, Step, Verdict};

impl Worded for Step {
    fn worded(&self) -> String {
        match self.verdict {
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
            Verdict::ForcedGuess { risk: taken, best } => {
                forced_guess(&risk(taken), &risk(best), self.fatal)
            }
            Verdict::Unknown => gettext("The position was too complex to judge this move."),
        }
    }
}

fn forced_guess(taken: &str, best: &str, fatal: bool) -> String {
    let luck = if fatal {
        gettext("Bad luck: a guess was forced.")
    } else {
        gettext("A guess was forced, and it came off.")
    };
    let odds = if taken == best {
        // Translators: “it” is a guess, and {risk} a percentage.
        gettext("Its risk was {risk}, the lowest available.")
    } else {
        // Translators: “it” is a guess; {risk} and {best} are percentages.
        gettext("Its risk was {risk}, and the lowest available was {best}.")
    };
    format!("{luck} {}", odds.fill(&[("risk", &taken), ("best", &best)]))
}

impl Worded for Review {
    fn worded(&self) -> String {
        let count =
            |is: fn(&Step) -> bool| self.steps.iter().filter(|step| is(step)).count() as u32;
        let mut sentences = vec![match count(Step::is_mistake) {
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

//! The coach's words.

use gettextrs::{gettext, ngettext};

use super::{Fill, Worded, rough_seconds};
use crate::coach::{Advice, Habit, MoveTime, Thought, Trend};

/// What a habit cost in a single game.
pub fn in_this_game(advice: &Advice) -> String {
    let count = advice.moves as u32;
    let sentence = match advice.habit {
        // Translators: {name} is a name that players have for a proof, such as “1-2-1” or “Chain”.
        Habit::Pattern(_) => gettext("You stopped for {time} in all at the pattern “{name}”."),
        Habit::Guessing => gettext("You stopped for {time} in all at forced guesses."),
        Habit::Jumps => gettext("You lost {time} by going far away from safe cells."),
        Habit::IdleClicks => ngettext(
            "You spent {time} on {count} click that gained nothing.",
            "You spent {time} on {count} clicks that gained nothing.",
            count,
        ),
        Habit::UnusedFlags => ngettext(
            "You spent {time} on {count} flag that no chord needed.",
            "You spent {time} on {count} flags that no chord needed.",
            count,
        ),
        Habit::MissedChords => ngettext(
            "You spent {time} on {count} click that a chord would have saved.",
            "You spent {time} on {count} clicks that chords would have saved.",
            count,
        ),
    };
    fill(&sentence, advice)
}

/// What a habit costs in an average game.
pub fn in_each_game(advice: &Advice) -> String {
    let sentence = match advice.habit {
        // Translators: {name} is a name that players have for a proof, such as “1-2-1” or “Chain”.
        Habit::Pattern(_) => gettext("Stopping at the pattern “{name}” costs you {time} a game."),
        Habit::Guessing => gettext("Stopping at forced guesses costs you {time} a game."),
        Habit::Jumps => gettext("Going far away from safe cells costs you {time} a game."),
        Habit::IdleClicks => gettext("Clicks that gain nothing cost you {time} a game."),
        Habit::UnusedFlags => gettext("Flags that no chord needs cost you {time} a game."),
        Habit::MissedChords => gettext("Clicks that chords would save cost you {time} a game."),
    };
    fill(&sentence, advice)
}

fn fill(sentence: &str, advice: &Advice) -> String {
    let name = match advice.habit {
        Habit::Pattern(pattern) => pattern.worded(),
        _ => String::new(),
    };
    let (time, count) = (rough_seconds(advice.time), advice.moves as u32);
    sentence.fill(&[("time", &time), ("count", &count), ("name", &name)])
}

/// How to practise it away.
pub fn remedy(habit: Habit) -> String {
    match habit {
        Habit::Pattern(_) => gettext("Practise it until you see it at a glance."),
        Habit::Guessing => gettext("Practise finding the safest cell quickly."),
        Habit::Jumps => gettext("For a few games, clear all that is near before you move on."),
        Habit::IdleClicks => gettext("For a few games, click only once you know what will open."),
        Habit::UnusedFlags => gettext("For a few games, flag a mine only to chord next to it."),
        Habit::MissedChords => gettext("For a few games, chord each number that has its flags."),
    }
}

impl Worded for Trend {
    fn worded(&self) -> String {
        let (sentence, from, to) = match *self {
            Self::Better { from, to } => (
                gettext("It fell from {from} in the earlier games to {to} in the later."),
                from,
                to,
            ),
            Self::Worse { from, to } => (
                gettext("It rose from {from} in the earlier games to {to} in the later."),
                from,
                to,
            ),
            Self::Steady => return gettext("That has not changed lately."),
            Self::TooFewGames => return gettext("A few more games will show the trend."),
        };
        sentence.fill(&[("from", &rough_seconds(from)), ("to", &rough_seconds(to))])
    }
}

/// The time of one move, and what is to be said of it.
impl Worded for MoveTime {
    fn worded(&self) -> String {
        let waste = self.waste.map(|waste| match waste {
            Habit::UnusedFlags => gettext("No chord needed this flag."),
            Habit::MissedChords => gettext("A chord would have saved this click."),
            _ => gettext("This click gained nothing."),
        });
        let thought = match self.thought {
            // Translators: “it” is a move, and {name} a name such as “1-2-1” or “Chain”.
            Thought::Extra(Habit::Pattern(pattern)) => Some(
                gettext("It needed the pattern “{name}”.").fill(&[("name", &pattern.worded())]),
            ),
            Thought::Extra(Habit::Jumps) => {
                Some(gettext("It was far from the last move, which had a safe cell near it."))
            }
            _ => None,
        };
        let time = match self.resting.filter(|&resting| resting * 2 >= self.time) {
            // Translators: “it” is a move.
            Some(resting) => gettext("It took {time}, with the pointer at rest for {resting}.")
                .fill(&[("resting", &super::seconds(resting))]),
            // Translators: “it” is a move.
            None => gettext("It took {time}."),
        };
        let time =
            (!self.time.is_zero()).then(|| time.fill(&[("time", &super::seconds(self.time))]));
        [waste, thought, time].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

pub fn nothing_to_say() -> String {
    gettext("No habit stands out: your time is evenly spent.")
}

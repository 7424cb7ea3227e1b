//! What the calendar says of a day.

use std::collections::BTreeSet;

use gettextrs::pgettext;
use saper::career::{Attempt, Attempts, Outcome};
use saper::engine::Day;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DayMark {
    Won,
    Lost,
    Missed,
    GivenUp,
    WonWithHelp,
    Unfinished,
    WonLater,
}

impl DayMark {
    /// These are always in the legend, and the others once a day has them.
    pub const USUAL: [Self; 3] = [Self::Won, Self::Lost, Self::Missed];
    pub const RARE: [Self; 4] =
        [Self::GivenUp, Self::WonWithHelp, Self::Unfinished, Self::WonLater];

    pub fn name(self) -> String {
        match self {
            Self::Won => pgettext("day", "Won"),
            Self::Lost => pgettext("day", "Lost"),
            Self::Missed => pgettext("day", "Missed"),
            Self::GivenUp => pgettext("day", "Given up"),
            Self::WonWithHelp => pgettext("day", "Won with help"),
            Self::Unfinished => pgettext("day", "Unfinished"),
            Self::WonLater => pgettext("day", "Cleared later"),
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Won => "saper-safe-symbolic",
            Self::Lost => "saper-mine-symbolic",
            Self::Missed => "list-remove-symbolic",
            Self::GivenUp => "user-trash-symbolic",
            Self::WonWithHelp => "saper-hint-symbolic",
            Self::Unfinished => "saper-clock-symbolic",
            Self::WonLater => "saper-flag-symbolic",
        }
    }

    pub fn css_class(self) -> Option<&'static str> {
        match self {
            Self::Won => Some("won"),
            Self::Lost | Self::GivenUp => Some("lost"),
            Self::Missed => Some("missed"),
            Self::WonWithHelp | Self::Unfinished | Self::WonLater => None,
        }
    }
}

/// One player's days.
#[derive(Default)]
pub struct Days {
    pub attempts: Attempts,
    pub won_later: BTreeSet<Day>,
}

impl Days {
    /// Nobody has missed the days before their first attempt.
    pub fn mark(&self, day: Day, today: Day) -> Option<DayMark> {
        let has_begun = self.attempts.first_day().is_some_and(|first| first <= day);
        match self.attempts.on(day) {
            _ if day > today => None,
            Attempt::Ended(result) => Some(match result.outcome {
                Outcome::Won if result.helped => DayMark::WonWithHelp,
                Outcome::Won => DayMark::Won,
                Outcome::Lost => DayMark::Lost,
                Outcome::GivenUp => DayMark::GivenUp,
            }),
            _ if self.won_later.contains(&day) => Some(DayMark::WonLater),
            Attempt::Started { .. } => Some(DayMark::Unfinished),
            Attempt::Untouched | Attempt::Seen => {
                (has_begun && day < today).then_some(DayMark::Missed)
            }
        }
    }
}

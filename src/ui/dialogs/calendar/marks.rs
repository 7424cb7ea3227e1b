//! What the calendar says of a day.

use std::collections::BTreeSet;

use gettextrs::pgettext;
use saper::engine::Day;
use saper::store::{Attempt, Attempts, Store, StoreError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Won,
    Lost,
    Missed,
    WonWithHelp,
    Unfinished,
    WonLater,
}

impl Mark {
    /// These are always in the legend, and the others once a day has them.
    pub const USUAL: [Self; 3] = [Self::Won, Self::Lost, Self::Missed];
    pub const RARE: [Self; 3] = [Self::WonWithHelp, Self::Unfinished, Self::WonLater];

    pub fn name(self) -> String {
        match self {
            Self::Won => pgettext("day", "Won"),
            Self::Lost => pgettext("day", "Lost"),
            Self::Missed => pgettext("day", "Missed"),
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
            Self::WonWithHelp => "saper-hint-symbolic",
            Self::Unfinished => "saper-clock-symbolic",
            Self::WonLater => "saper-flag-symbolic",
        }
    }

    pub fn css_class(self) -> Option<&'static str> {
        match self {
            Self::Won => Some("won"),
            Self::Lost => Some("lost"),
            Self::Missed => Some("missed"),
            Self::WonWithHelp | Self::Unfinished | Self::WonLater => None,
        }
    }
}

/// One player's days.
#[derive(Default)]
pub struct Days {
    pub attempts: Attempts,
    won_later: BTreeSet<Day>,
}

impl Days {
    pub fn read(store: &mut Store, player: &str) -> Result<Self, StoreError> {
        Ok(Self { attempts: store.attempts(player)?, won_later: store.days_won_later(player)? })
    }

    /// Nobody has missed the days before their first attempt.
    pub fn mark(&self, day: Day, today: Day) -> Option<Mark> {
        let has_begun = self.attempts.first_day().is_some_and(|first| first <= day);
        match self.attempts.on(day) {
            _ if day > today => None,
            Attempt::Won { helped: false, .. } => Some(Mark::Won),
            Attempt::Won { helped: true, .. } => Some(Mark::WonWithHelp),
            Attempt::Lost { .. } => Some(Mark::Lost),
            _ if self.won_later.contains(&day) => Some(Mark::WonLater),
            Attempt::Unfinished => Some(Mark::Unfinished),
            Attempt::None | Attempt::Helped => (has_begun && day < today).then_some(Mark::Missed),
        }
    }
}

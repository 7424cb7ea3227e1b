//! When a drill comes back.

use crate::engine::Day;

const LONGEST_INTERVAL: u16 = 3650;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Due {
    #[default]
    AtOnce,
    On(Day),
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    pub answers: u32,
    /// In days, from the last answer until it is due.
    pub interval: u16,
    pub due: Due,
    /// Whether help was taken since the last answer.
    pub helped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DrillAnswer {
    Right,
    Wrong,
    /// The drill's exercise could not be made.
    Skipped,
}

impl Schedule {
    /// A drill is also due if its last answer seems to be in the future, since the clock was wrong.
    pub fn is_due(self, today: Day) -> bool {
        match self.due {
            Due::AtOnce => true,
            Due::On(day) => day <= today || day.0.saturating_sub(self.interval.into()) > today.0,
            Due::Never => false,
        }
    }

    /// The day on which it is next due, unless it is due now or never.
    pub fn comes_back_after(self, today: Day) -> Option<Day> {
        match self.due {
            Due::On(day) if !self.is_due(today) => Some(day),
            _ => None,
        }
    }

    /// Merges two copies: keeps the dismissed one, or else the one with more answers.
    #[must_use]
    pub fn join(self, other: Self) -> Self {
        let progress = |copy: Self| (copy.due == Due::Never, copy.answers, copy.helped);
        if progress(other) > progress(self) { other } else { self }
    }

    /// Right answers make the interval 1, 3, 7, 15 days and so on, but not those given with help. A
    /// wrong one cuts it to a third, which may leave the drill due today.
    pub(super) fn after(self, answer: DrillAnswer, today: Day) -> Self {
        let interval = match answer {
            DrillAnswer::Right if !self.helped => self.interval.saturating_mul(2).saturating_add(1),
            DrillAnswer::Right | DrillAnswer::Skipped => self.interval.max(1),
            DrillAnswer::Wrong => self.interval / 3,
        };
        let interval = interval.min(LONGEST_INTERVAL);
        Self {
            answers: self.answers.saturating_add(1),
            interval,
            due: Due::On(Day(today.0.saturating_add(interval.into()))),
            helped: false,
        }
    }
}

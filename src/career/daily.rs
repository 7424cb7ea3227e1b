//! The one attempt that each player has at each day's board.
//!
//! ```text
//! Untouched ──▶ Seen ──▶ Started ──▶ Ended
//!     └────────────────────▲ ▲─────────┘ only if it was given up, and is taken back
//! ```

use std::collections::BTreeMap;
use std::time::Duration;

use super::{GameId, Outcome, StoredGame};
use crate::engine::{Day, Game, Origin, Status};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attempt {
    #[default]
    Untouched,
    /// The board was seen elsewhere first, so the attempt will count as helped.
    Seen,
    Started {
        game: GameId,
        helped: bool,
    },
    Ended(DayResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DayResult {
    pub game: GameId,
    pub outcome: Outcome,
    pub time: Duration,
    pub helped: bool,
    /// Seconds since 1970.
    pub ended_at: i64,
}

impl Attempt {
    /// The day and the state of the attempt that a game represents. `None` unless it is a daily
    /// attempt that has opened a cell or taken help. With `ended_at`, the game counts as ended.
    pub fn of(stored: &StoredGame, ended_at: Option<i64>) -> Option<(Day, Self)> {
        let Origin::Daily(day) = stored.record.origin else {
            return None;
        };
        let played = Game::new(stored.record.clone()).ok()?;
        let (game, helped, outcome) =
            (stored.id, !stored.record.help.is_empty(), Outcome::of(&played));
        let time = Duration::from_millis(stored.time(outcome).as_millis() as u64);
        let attempt = match ended_at {
            _ if played.status() == Status::Ready && !helped => return None,
            Some(ended_at) => Self::Ended(DayResult { game, outcome, time, helped, ended_at }),
            None => Self::Started { game, helped },
        };
        Some((day, attempt))
    }

    /// The state after an update. Only the game that started the attempt can advance it, a win or a
    /// loss is final, and help is never forgotten.
    #[must_use]
    pub fn after(self, update: Self) -> Self {
        match (self, update) {
            (_, Self::Untouched) => self,
            (Self::Untouched, _) => update,
            (Self::Seen, _) => update.with_help(true),
            (Self::Started { .. }, Self::Seen) => self.with_help(true),
            _ if self.is_final() || self.game() != update.game() => self,
            _ => update.with_help(self.is_helped()),
        }
    }

    /// Combines two attempts at one day when players or databases are merged. The earlier result is
    /// kept, and `self` wins a tie.
    #[must_use]
    pub fn join(self, other: Self) -> Self {
        if self.game().is_some() && self.game() == other.game() {
            // Either copy may be outdated, so neither may give the game up or resume it.
            let goes_on = other.is_final() || self.result().or(other.result()).is_none();
            return if goes_on { self.after(other) } else { self };
        }
        match (self.result(), other.result()) {
            (Some(ours), Some(theirs)) if theirs.ended_at < ours.ended_at => other,
            (None, Some(_)) => other,
            (Some(_), _) => self,
            (None, None) => self.after(other).with_help(other.is_helped()),
        }
    }

    pub fn game(self) -> Option<GameId> {
        match self {
            Self::Untouched | Self::Seen => None,
            Self::Started { game, .. } | Self::Ended(DayResult { game, .. }) => Some(game),
        }
    }

    pub fn result(self) -> Option<DayResult> {
        if let Self::Ended(result) = self { Some(result) } else { None }
    }

    pub fn is_helped(self) -> bool {
        match self {
            Self::Untouched => false,
            Self::Seen => true,
            Self::Started { helped, .. } | Self::Ended(DayResult { helped, .. }) => helped,
        }
    }

    fn is_final(self) -> bool {
        self.result().is_some_and(|result| result.outcome.is_final())
    }

    fn with_help(mut self, has_help: bool) -> Self {
        if let Self::Started { helped, .. } | Self::Ended(DayResult { helped, .. }) = &mut self {
            *helped |= has_help;
        }
        self
    }
}

/// One player's attempts, by day.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempts(BTreeMap<Day, Attempt>);

impl Attempts {
    pub const NONE: Self = Self(BTreeMap::new());

    pub fn on(&self, day: Day) -> Attempt {
        self.0.get(&day).copied().unwrap_or_default()
    }

    pub fn note(&mut self, day: Day, update: Attempt) {
        self.0.insert(day, self.on(day).after(update));
    }

    pub fn first_day(&self) -> Option<Day> {
        self.0.keys().next().copied()
    }

    /// The origin that an unfinished game has today. A game on a daily board is `Daily` only while
    /// it is that day's attempt and is still in time. Otherwise it is `Retried`.
    pub fn origin_of(&self, game: GameId, origin: Origin, today: Day) -> Origin {
        let Some(day) = origin.day() else {
            return origin;
        };
        let is_days_attempt = match self.on(day).game() {
            Some(attempt) => attempt == game,
            None => origin == Origin::Daily(day),
        };
        if is_days_attempt && is_in_time(day, today) {
            Origin::Daily(day)
        } else {
            Origin::Retried(Some(day))
        }
    }

    /// The days in a row won without help, up to today. The streak is not broken by today having no
    /// result yet, nor by an attempt in progress that can still be won without help.
    pub fn streak(&self, today: Day) -> usize {
        let mut streak = 0;
        for day in (i32::MIN..=today.0).rev().map(Day) {
            match self.on(day) {
                Attempt::Ended(DayResult { outcome: Outcome::Won, helped: false, .. }) => {
                    streak += 1
                }
                Attempt::Started { helped: false, .. } if is_in_time(day, today) => {}
                attempt if day == today && attempt.result().is_none() => {}
                _ => break,
            }
        }
        streak
    }
}

/// An attempt may run past midnight, but not past the next one.
fn is_in_time(day: Day, today: Day) -> bool {
    day.0 >= today.0.saturating_sub(1)
}

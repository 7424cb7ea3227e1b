//! A game as a file has it: its record, who played it and when.

use std::fmt;
use std::sync::Arc;

use jiff::tz::TimeZone;
use jiff::{Timestamp, civil};

use super::recording::Recording;
use crate::engine::{Game, Metrics, Mode, Origin, Record, Rules, Status};

const MAX_NAME_LENGTH: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub record: Record,
    pub player: Option<String>,
    /// The recording program's name and version.
    pub program: Option<String>,
    pub date: Option<Date>,
    pub rules: Rules,
    pub setup: Setup,
    /// `None` for a game of Saper's.
    pub(super) recording: Option<Arc<Recording>>,
    /// The path's length before the file's positions were rounded to smaller cells.
    pub(super) stated_path: Option<f64>,
    /// The lines of a RAWVF header that do not bear on the events, so that saving keeps them.
    pub(super) notes: Vec<String>,
}

/// What the recording program promised of the board, or had shown of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub is_board_known: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Date {
    Moment(Timestamp),
    /// On the player's clock, in no known zone.
    Local(civil::DateTime),
    /// In a form that Saper does not know.
    Stated(String),
}

impl Replay {
    /// The replay of a game played in Saper. `played_at` is in seconds since 1970.
    pub fn of_game(record: Record, player: Option<String>, played_at: i64) -> Self {
        let notes =
            vec!["Program: Saper".into(), format!("Version: {}", env!("CARGO_PKG_VERSION"))];
        let is_board_known =
            matches!(record.origin, Origin::Seeded(_) | Origin::Loaded | Origin::Retried(_));
        let setup = Setup { mode: record.mode, is_board_known };
        Self { player, date: Date::at(played_at), notes, setup, ..Self::from_record(record) }
    }

    pub(super) fn from_record(record: Record) -> Self {
        Self {
            rules: record.rules(),
            record,
            player: None,
            program: None,
            date: None,
            setup: Setup::default(),
            recording: None,
            stated_path: None,
            notes: Vec::new(),
        }
    }

    /// A file's name without its extension, such as `expert_49.25s_2026-12-31`.
    pub fn file_stem(&self) -> String {
        let (params, time) = (self.record.params, self.record.time());
        let board =
            params.preset().map_or_else(|| params.to_string(), |preset| preset.name().into());
        let time = format!("{}.{:02}s", time.as_secs(), time.subsec_millis() / 10);
        let moment = self
            .date
            .as_ref()
            .and_then(Date::timestamp)
            .and_then(|at| Timestamp::from_second(at).ok());
        let date = moment.map(|moment| TimeZone::system().to_datetime(moment).date().to_string());
        [board, time].into_iter().chain(date).collect::<Vec<_>>().join("_")
    }

    /// With cheat settings, replaying the clicks may not give the real result. A win is trusted.
    pub fn has_known_end(&self) -> bool {
        self.rules.can_be_followed()
            || Game::new(self.record.clone()).is_ok_and(|game| game.status() == Status::Won)
    }

    pub fn metrics(&self) -> Option<Metrics> {
        match &self.recording {
            _ if !self.has_known_end() => None,
            Some(recording) => Some(recording.metrics),
            None => Some(Game::new(self.record.clone()).ok()?.metrics()),
        }
    }

    /// The pointer's travel, in pixels of a 16 px cell.
    pub fn path(&self) -> Option<f64> {
        (self.stated_path)
            .or_else(|| self.record.pointer.path(self.record.params.grid()))
            .or_else(|| self.recording.is_some().then_some(0.0))
            .filter(|_| self.has_known_end())
    }
}

impl Date {
    /// In seconds since 1970. A date in no known zone is taken to be in this computer's.
    pub fn timestamp(&self) -> Option<i64> {
        match self {
            Self::Moment(moment) => Some(moment.as_second()),
            Self::Local(local) => Some(TimeZone::system().to_timestamp(*local).ok()?.as_second()),
            Self::Stated(_) => None,
        }
    }

    /// Takes seconds since 1970. Programs write 0 when there is no date.
    pub(super) fn at(seconds: i64) -> Option<Self> {
        Timestamp::from_second(seconds).ok().filter(|_| seconds > 0).map(Self::Moment)
    }

    pub(crate) fn local([year, month, day, hour, minute, second]: [u16; 6]) -> Option<Self> {
        let small = |value: u16| i8::try_from(value).ok();
        let date = civil::Date::new(year.try_into().ok()?, small(month)?, small(day)?).ok()?;
        let time = civil::Time::new(small(hour)?, small(minute)?, small(second)?, 0).ok()?;
        Some(Self::Local(date.to_datetime(time)))
    }

    /// Reads seconds since 1970, ISO 8601, and Arbiter's `day.month.year.hour:minute:second:…`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let arbiter = || {
            let mut numbers = text.split(['.', ':']).map(|number| number.parse().ok());
            let [day, month, year, hour, minute, second] =
                std::array::from_fn(|_| numbers.next().flatten());
            Self::local([year.filter(|&year| year > 999)?, month?, day?, hour?, minute?, second?])
        };
        (text.parse().ok().and_then(Self::at))
            .or_else(|| text.parse().ok().map(Self::Moment))
            .or_else(|| text.parse().ok().map(Self::Local))
            .or_else(arbiter)
            .or_else(|| one_line(text).map(Self::Stated))
    }
}

/// ISO 8601, if its form is known.
impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moment(moment) => moment.fmt(formatter),
            Self::Local(local) => local.fmt(formatter),
            Self::Stated(text) => text.fmt(formatter),
        }
    }
}

/// A name as one line of bounded length, if anything is left of it.
pub(super) fn one_line(name: &str) -> Option<String> {
    let name: String = name.trim_start().chars().take(MAX_NAME_LENGTH).collect();
    Some(name.replace(char::is_control, " ").trim().to_owned()).filter(|name| !name.is_empty())
}

//! Finished games as lists show them, read without their records.

use std::collections::BTreeMap;
use std::time::Duration;

use rusqlite::{Row, params};

use super::assessment::VERSION;
use super::{Category, GameId, Store, StoreError, rows};
use crate::engine::{Origin, Record, ratio};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Won,
    Lost,
    GivenUp,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::Won, Self::Lost, Self::GivenUp];

    /// Its name in exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::GivenUp => "given-up",
        }
    }
}

/// What a game was played for, however it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stake {
    /// Without help on an unseen board.
    Ranked,
    /// A day's attempt without help.
    Daily,
    Unranked,
    /// A day's board, other than as its attempt.
    LaterDaily,
}

impl Stake {
    pub fn of(record: &Record) -> Self {
        match record.origin {
            _ if record.ranks() => Self::Ranked,
            _ if record.counts() => Self::Daily,
            Origin::Retried(Some(_)) => Self::LaterDaily,
            _ => Self::Unranked,
        }
    }

    /// Its values in the columns `ranked` and `daily`.
    pub(super) fn columns(self) -> (bool, u8) {
        match self {
            Self::Ranked => (true, 0),
            Self::Unranked => (false, 0),
            Self::Daily => (false, 1),
            Self::LaterDaily => (false, 2),
        }
    }

    fn from_columns(columns: (bool, u8)) -> Option<Self> {
        let all = [Self::Ranked, Self::Unranked, Self::Daily, Self::LaterDaily];
        all.into_iter().find(|stake| stake.columns() == columns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: GameId,
    pub category: Category,
    /// Seconds since 1970.
    pub finished_at: i64,
    pub outcome: Outcome,
    pub stake: Stake,
    pub time: Duration,
    pub bbbv: u32,
    /// `None` for a game of an earlier version, until it is assessed.
    pub effort: Option<Effort>,
    pub judgement: Option<Judgement>,
    /// Whether all is known of it that can be.
    pub is_assessed: bool,
}

/// The part of a game's metrics that lists need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub bbbv_cleared: u32,
    pub clicks: u32,
    pub no_flag: bool,
}

/// The gist of a game's review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub mistakes: u32,
    /// `Some(false)` is bad luck. `None` unless a move lost the game and could be judged.
    pub lost_by_mistake: Option<bool>,
}

impl Entry {
    /// Reads the column `entry`.
    pub(super) fn from_row(row: &Row, categories: &mut Categories) -> Option<Self> {
        let mut values = row.get_ref(0).ok()?.as_bytes().ok()?.split(|&byte| byte == b',');
        let id = GameId(number(values.next()?)?);
        let category = categories.read(values.next()?)?;
        let [
            finished_at,
            won,
            given_up,
            ranked,
            daily,
            time,
            bbbv,
            no_flag,
            bbbv_cleared,
            clicks,
            mistakes,
            lost_by_mistake,
            assessed,
        ] = std::array::from_fn(|_| number(values.next()?));
        let flag = |value: Option<i64>| Some(value? != 0);
        let count = |value: Option<i64>| u32::try_from(value?).ok();
        let effort = || {
            Some(Effort {
                no_flag: flag(no_flag)?,
                bbbv_cleared: count(bbbv_cleared)?,
                clicks: count(clicks)?,
            })
        };
        let judgement = |mistakes| Judgement { mistakes, lost_by_mistake: flag(lost_by_mistake) };
        Some(Self {
            id,
            category,
            finished_at: finished_at?,
            outcome: match (flag(won)?, flag(given_up)?) {
                (true, _) => Outcome::Won,
                (false, false) => Outcome::Lost,
                (false, true) => Outcome::GivenUp,
            },
            stake: Stake::from_columns((flag(ranked)?, daily?.try_into().ok()?))?,
            time: Duration::from_millis(time?.try_into().ok()?),
            bbbv: count(bbbv)?,
            effort: effort(),
            judgement: count(mistakes).map(judgement),
            is_assessed: assessed.is_none_or(|version| version >= VERSION),
        })
    }

    pub fn bbbv_per_second(&self) -> Option<f64> {
        ratio(self.effort?.bbbv_cleared as usize, self.time.as_secs_f64())
    }

    pub fn efficiency(&self) -> Option<f64> {
        ratio(self.effort?.bbbv_cleared as usize, self.effort?.clicks.into())
    }
}

/// `str::parse` would first have each value checked for UTF-8.
fn number(text: &[u8]) -> Option<i64> {
    let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
    let add = |sum: i64, &digit: &u8| {
        sum.checked_mul(10)?.checked_add(sign * i64::from(char::from(digit).to_digit(10)?))
    };
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
}

/// Parses each category's key only once, in a history that repeats a few of them.
#[derive(Default)]
pub(super) struct Categories(BTreeMap<Vec<u8>, Option<Category>>);

impl Categories {
    fn read(&mut self, key: &[u8]) -> Option<Category> {
        match self.0.get(key) {
            Some(&category) => category,
            None => *self.0.entry(key.to_vec()).or_insert(Category::from_key(key)),
        }
    }
}

impl Store {
    /// All of a player's finished games, in the order of play.
    pub fn history(&mut self, player: &str) -> Result<Vec<Entry>, StoreError> {
        self.database.read(|connection| {
            let query = "SELECT entry FROM history WHERE player = ? ORDER BY number";
            let mut statement = connection.prepare_cached(query)?;
            let mut categories = Categories::default();
            let read = |row: &Row| Entry::from_row(row, &mut categories);
            Ok(rows::readable(statement.query(params![player])?, read).collect::<Result<_, _>>()?)
        })
    }

    /// Those in which anyone has finished a game, by size, mines and mode.
    pub fn categories(&mut self) -> Result<Vec<Category>, StoreError> {
        self.database.read(|connection| {
            // Leaps from each category to the next, where DISTINCT would visit every game.
            let mut statement = connection.prepare_cached(
                "WITH RECURSIVE leap (key) AS (
                     SELECT min(category) FROM history
                     UNION SELECT (SELECT min(category) FROM history WHERE category > key) FROM leap
                 ) SELECT key FROM leap WHERE key IS NOT NULL",
            )?;
            let read = |row: &Row| Category::from_key(row.get_ref(0).ok()?.as_bytes().ok()?);
            let mut found: Vec<Category> =
                rows::readable(statement.query([])?, read).collect::<Result<_, _>>()?;
            found.sort_by_key(Category::order);
            Ok(found)
        })
    }
}

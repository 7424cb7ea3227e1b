//! A finished game as lists show it, without its record.

use std::time::Duration;

use super::{Category, GameId, Outcome, RankStatus};
use crate::engine::{Game, Metrics, ratio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: GameId,
    pub category: Category,
    /// Seconds since 1970.
    pub finished_at: i64,
    pub outcome: Outcome,
    pub rank_status: RankStatus,
    pub time: Duration,
    pub bbbv: u32,
    /// `None` for a game of an earlier version, until it is assessed.
    pub click_counts: Option<ClickCounts>,
    pub judgement: Option<Judgement>,
    /// Whether the game needs no further assessment.
    pub is_assessed: bool,
}

/// The part of a game's metrics that lists need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClickCounts {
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
    /// The entry for a game that ends in its current state. `game` is `stored`'s record, replayed.
    pub fn new(id: GameId, game: &Game, time: Duration, finished_at: i64) -> Self {
        let (outcome, metrics) = (Outcome::of(game), game.metrics());
        Self {
            id,
            category: Category::of(game.record()),
            finished_at,
            outcome,
            rank_status: RankStatus::of(game.record()),
            time,
            bbbv: metrics.bbbv as u32,
            click_counts: Some(metrics.into()),
            judgement: None,
            is_assessed: false,
        }
    }

    /// Whether the game competes for the best times.
    pub fn is_ranked_win(&self) -> bool {
        self.outcome == Outcome::Won && self.rank_status == RankStatus::Ranked
    }

    /// A win that the player earned alone, on a board that they had not seen.
    pub fn is_fair_win(&self) -> bool {
        self.outcome == Outcome::Won && self.rank_status.counts()
    }

    /// Whether the game counts towards the win rate and the streaks. A win with help does not, but
    /// a loss with help does, unless it was practice.
    pub fn counts(&self) -> bool {
        self.is_fair_win()
            || (self.outcome != Outcome::Won
                && (self.rank_status.counts() || self.rank_status == RankStatus::Unranked))
    }

    /// A fair win, played here or elsewhere. These also make the charts of time and speed.
    pub fn can_set_record(&self) -> bool {
        self.is_fair_win()
            || (self.outcome == Outcome::Won && self.rank_status == RankStatus::Imported)
    }

    pub fn bbbv_per_second(&self) -> Option<f64> {
        ratio(self.click_counts?.bbbv_cleared as usize, self.time.as_secs_f64())
    }

    pub fn efficiency(&self) -> Option<f64> {
        ratio(self.click_counts?.bbbv_cleared as usize, self.click_counts?.clicks.into())
    }
}

impl From<Metrics> for ClickCounts {
    fn from(metrics: Metrics) -> Self {
        Self {
            bbbv_cleared: metrics.bbbv_cleared as u32,
            clicks: metrics.clicks() as u32,
            no_flag: metrics.no_flag,
        }
    }
}

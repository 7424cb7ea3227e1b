//! How a figure has moved over a player's games.

use crate::career::{Entry, GameId, RankStatus};

const MOST_POINTS: usize = 60;
/// A point averages the number of games divided by this, so that a long history gives a smooth
/// line.
const SMOOTHING: usize = 20;
/// Win rate and mistakes are averaged over at least this many games, since one game says little.
const SHORTEST_RUN: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// In milliseconds.
    Time,
    Speed,
    Efficiency,
    WinRate,
    Mistakes,
}

impl Measure {
    pub const ALL: [Self; 5] =
        [Self::Time, Self::Speed, Self::Efficiency, Self::WinRate, Self::Mistakes];

    /// Whether the measure uses only wins, so that a single game's value is meaningful.
    pub fn is_of_wins(self) -> bool {
        matches!(self, Self::Time | Self::Speed | Self::Efficiency)
    }

    /// `None` if the game has no part in this measure.
    pub fn value(self, game: &Entry) -> Option<f64> {
        let is_taken = match self {
            Self::Time | Self::Speed | Self::Efficiency => game.can_set_record(),
            Self::WinRate => game.counts(),
            Self::Mistakes => game.counts() || game.rank_status == RankStatus::Imported,
        };
        match self {
            _ if !is_taken => None,
            Self::Time => Some(game.time.as_millis() as f64),
            Self::Speed => game.bbbv_per_second(),
            Self::Efficiency => game.efficiency(),
            Self::WinRate => Some(f64::from(game.is_fair_win())),
            Self::Mistakes => Some(game.judgement?.mistakes.into()),
        }
    }

    pub(super) fn beats(self, game: &Entry, other: &Entry) -> bool {
        let values = self.value(game).zip(self.value(other));
        values.is_some_and(|(value, other)| self.better()(value, other) != other)
    }

    fn better(self) -> fn(f64, f64) -> f64 {
        if matches!(self, Self::Time | Self::Mistakes) { f64::min } else { f64::max }
    }
}

/// How a trend's points are spread from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// Evenly over the games, each the mean of a run of them.
    ByGame,
    /// Evenly over the calendar, each the mean of a period in which there were games.
    ByDate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The last game that it averages, and that game's end in seconds since 1970.
    pub game: GameId,
    pub at: i64,
    /// From 0 for the first point to 1 for the last.
    pub place: f64,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    /// Oldest first. The last one ends with the latest game.
    pub points: Vec<Point>,
    /// How many games the last point averages.
    pub run: usize,
    /// The best single win, or for the other measures the best run.
    pub best: f64,
}

impl Trend {
    /// Takes the games in the order of play. `None` if none of them has a value.
    pub fn of(measure: Measure, spacing: Spacing, games: &[&Entry]) -> Option<Self> {
        let single = |game: &&Entry| {
            Some(Point {
                game: game.id,
                at: game.finished_at,
                place: 0.0,
                value: measure.value(game)?,
            })
        };
        let singles: Vec<Point> = games.iter().filter_map(single).collect();
        let values: Vec<f64> = singles.iter().map(|single| single.value).collect();
        let shortest = if measure.is_of_wins() { 1 } else { SHORTEST_RUN.min(values.len()) };
        let run = (values.len() / SMOOTHING).max(shortest);
        let best = if measure.is_of_wins() {
            values.iter().copied().reduce(measure.better())?
        } else {
            sums_of_runs(&values, run).reduce(measure.better())? / run as f64
        };
        let (points, run) = match spacing {
            Spacing::ByGame => (by_game(&singles, run), run),
            Spacing::ByDate => by_date(singles),
        };
        Some(Self { points, run, best })
    }
}

fn mean(games: &[Point], place: f64) -> Point {
    let sum: f64 = games.iter().map(|game| game.value).sum();
    Point { place, value: sum / games.len() as f64, ..games[games.len() - 1] }
}

fn by_game(games: &[Point], run: usize) -> Vec<Point> {
    let starts = games.len() - run + 1;
    let shown = starts.min(MOST_POINTS);
    let point = |index: usize| {
        let (start, steps) = (index * (starts - 1) / (shown - 1).max(1), (shown - 1).max(1));
        mean(&games[start..start + run], index as f64 / steps as f64)
    };
    (0..shown).map(point).collect()
}

/// Also returns how many games the last period has.
fn by_date(mut games: Vec<Point>) -> (Vec<Point>, usize) {
    const DAY: u64 = 24 * 60 * 60;
    games.sort_by_key(|game| game.at);
    let (first, last) = (games[0].at, games[games.len() - 1].at);
    let length = (last.abs_diff(first) / MOST_POINTS as u64 + 1).max(DAY);
    // Counted back from the latest game, so that the last period is a whole one.
    let age = |game: &Point| last.abs_diff(game.at) / length;
    let oldest = age(&games[0]);
    let periods = games.chunk_by(|one, next| age(one) == age(next));
    let place = |period: &[Point]| (oldest - age(&period[0])) as f64 / oldest.max(1) as f64;
    let run = periods.clone().next_back().map_or(0, <[Point]>::len);
    (periods.map(|period| mean(period, place(period))).collect(), run)
}

/// The sum of each window of `run` values. The running sum is exact for whole numbers.
fn sums_of_runs(values: &[f64], run: usize) -> impl Iterator<Item = f64> {
    let first = (run > 0).then(|| values[..run].iter().sum());
    let mut steps = values[run..].iter().zip(values);
    std::iter::successors(first, move |sum| steps.next().map(|(new, old)| sum + new - old))
}

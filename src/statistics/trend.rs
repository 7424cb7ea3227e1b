//! How a figure has moved over a player's games.

use crate::career::Entry;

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

    fn value(self, game: &Entry) -> Option<f64> {
        let is_taken = if self.is_of_wins() { game.is_fair_win() } else { game.counts() };
        match self {
            _ if !is_taken => None,
            Self::Time => Some(game.time.as_millis() as f64),
            Self::Speed => game.bbbv_per_second(),
            Self::Efficiency => game.efficiency(),
            Self::WinRate => Some(f64::from(game.is_fair_win())),
            Self::Mistakes => Some(game.judgement?.mistakes.into()),
        }
    }

    fn better(self) -> fn(f64, f64) -> f64 {
        if matches!(self, Self::Time | Self::Mistakes) { f64::min } else { f64::max }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The end of the last game that it averages, in seconds since 1970.
    pub at: i64,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    /// Evenly spread over the games, oldest first. The last one ends with the latest game.
    pub points: Vec<Point>,
    /// How many games in a row each point averages.
    pub run: usize,
    /// The best single win, or for the other measures the best run.
    pub best: f64,
}

impl Trend {
    /// Takes the games in the order of play. `None` if none of them has a value.
    pub fn of(measure: Measure, games: &[&Entry]) -> Option<Self> {
        let (mut dates, mut values) =
            (Vec::with_capacity(games.len()), Vec::with_capacity(games.len()));
        for game in games {
            if let Some(value) = measure.value(game) {
                dates.push(game.finished_at);
                values.push(value);
            }
        }
        let count = values.len();
        let shortest = if measure.is_of_wins() { 1 } else { SHORTEST_RUN.min(count) };
        let run = (count / SMOOTHING).max(shortest);
        let best = if measure.is_of_wins() {
            values.iter().copied().reduce(measure.better())?
        } else {
            sums_of_runs(&values, run).reduce(measure.better())? / run as f64
        };
        let starts = count - run + 1;
        let shown = starts.min(MOST_POINTS);
        let point = |index: usize| {
            let start = index * (starts - 1) / (shown - 1).max(1);
            let sum: f64 = values[start..start + run].iter().sum();
            Point { at: dates[start + run - 1], value: sum / run as f64 }
        };
        Some(Self { points: (0..shown).map(point).collect(), run, best })
    }
}

/// The sum of each window of `run` values. The running sum is exact for whole numbers.
fn sums_of_runs(values: &[f64], run: usize) -> impl Iterator<Item = f64> {
    let first = (run > 0).then(|| values[..run].iter().sum());
    let mut steps = values[run..].iter().zip(values);
    std::iter::successors(first, move |sum| steps.next().map(|(new, old)| sum + new - old))
}

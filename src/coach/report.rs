//! Advice from a player's latest games on one board.

use std::slice;
use std::time::Duration;

use super::{Advice, Breakdown, Costs};
use crate::engine::{Grid, Record};
use crate::solver::Cancel;

const MOST_FINDINGS: usize = 3;
/// Older games would hide the player's progress.
const MOST_GAMES: usize = 50;
/// Limits the work on large boards to that of `MOST_GAMES` on Expert.
const CELL_BUDGET: usize = MOST_GAMES * 480;
/// Each half of the games needs two for a trend.
const LEAST_GAMES_FOR_TREND: usize = 4;
/// A smaller change, as a share of the larger time, is no trend.
const LEAST_CHANGE: f64 = 0.2;

/// How a habit's time in a game went from the earlier half of the games to the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Better { from: Duration, to: Duration },
    Worse { from: Duration, to: Duration },
    Steady,
    TooFewGames,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub advice: Advice,
    pub trend: Trend,
    /// The index of the game in which the habit cost most.
    pub worst_game: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// How many games it rests on.
    pub games: usize,
    /// The costliest comes first.
    pub findings: Vec<Finding>,
}

impl Report {
    /// How many of a player's latest games on such a board to take.
    pub fn games_wanted(grid: Grid) -> usize {
        (CELL_BUDGET / grid.area()).min(MOST_GAMES)
    }

    /// Takes the games in the order of play. `None` if the work was cancelled.
    pub fn of<'a>(records: impl Iterator<Item = &'a Record>, cancel: &Cancel) -> Option<Self> {
        let games: Vec<Breakdown> = records
            .map(|record| Breakdown::of_record(record, cancel).unwrap_or_default())
            .collect();
        let (earlier, later) = games.split_at(games.len() / 2);
        let [earlier, later] = [earlier, later].map(Costs::of);
        let each: Vec<Costs> = games.iter().map(slice::from_ref).map(Costs::of).collect();
        let finding = |advice: Advice| {
            let (from, to) = (earlier.time_of(advice.habit), later.time_of(advice.habit));
            let trend = if games.len() < LEAST_GAMES_FOR_TREND {
                Trend::TooFewGames
            } else if from.abs_diff(to) < from.max(to).mul_f64(LEAST_CHANGE) {
                Trend::Steady
            } else if to < from {
                Trend::Better { from, to }
            } else {
                Trend::Worse { from, to }
            };
            let worst_game = (0..games.len()).max_by_key(|&game| each[game].time_of(advice.habit));
            Finding { advice, trend, worst_game: worst_game.unwrap_or_default() }
        };
        let findings = Costs::of(&games).advice().into_iter().take(MOST_FINDINGS).map(finding);
        (!cancel.is_cancelled()).then(|| Self { games: games.len(), findings: findings.collect() })
    }
}

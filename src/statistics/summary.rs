//! A player's figures on one board.

use std::time::Duration;

use crate::career::{Entry, Outcome};
use crate::engine::ratio;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Every finished game, whether or not it counts.
    pub games: usize,
    pub wins: usize,
    /// Wins with help or on a known board, which are counted apart.
    pub unranked_wins: usize,
    pub imported: usize,
    pub losses: Losses,
    /// The wins since a game was last lost or given up.
    pub streak: usize,
    pub longest_streak: usize,
    /// Of the ranked wins.
    pub best: Option<Entry>,
    pub median: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    pub by_mistake: usize,
    pub by_bad_luck: usize,
    pub given_up: usize,
    /// Not assessed yet, or too complex to judge.
    pub unjudged: usize,
}

impl Losses {
    pub fn total(&self) -> usize {
        self.by_mistake + self.by_bad_luck + self.given_up + self.unjudged
    }

    fn add(&mut self, game: &Entry) {
        *match game.judgement.and_then(|judgement| judgement.lost_by_mistake) {
            _ if game.outcome == Outcome::GivenUp => &mut self.given_up,
            Some(true) => &mut self.by_mistake,
            Some(false) => &mut self.by_bad_luck,
            None => &mut self.unjudged,
        } += 1;
    }
}

impl Summary {
    /// Takes the games in the order of play.
    pub fn of(games: &[&Entry]) -> Self {
        let mut summary = Self { games: games.len(), ..Self::default() };
        let mut times = Vec::new();
        for game in games {
            if game.is_fair_win() {
                summary.wins += 1;
                summary.streak += 1;
                summary.longest_streak = summary.longest_streak.max(summary.streak);
                times.extend(game.is_ranked_win().then_some(game.time));
            } else if game.counts() {
                summary.losses.add(game);
                summary.streak = 0;
            } else if game.rank_status.is_imported() {
                summary.imported += 1;
            } else if game.outcome == Outcome::Won {
                summary.unranked_wins += 1;
            }
        }
        let best = games.iter().filter(|game| game.is_ranked_win()).min_by_key(|game| game.time);
        Self { best: best.map(|game| **game), median: median(&mut times), ..summary }
    }

    pub fn win_rate(&self) -> Option<f64> {
        ratio(self.wins, (self.wins + self.losses.total()) as f64)
    }
}

fn median(times: &mut [Duration]) -> Option<Duration> {
    let middles = [times.len().checked_sub(1)? / 2, times.len() / 2];
    let [lower, upper] = middles.map(|index| *times.select_nth_unstable(index).1);
    Some((lower + upper) / 2)
}

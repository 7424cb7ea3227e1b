use std::time::Duration;

use rusqlite::Row;

use super::{Category, Store, StoreError, rows};

const RECENT_TIMES: usize = 100;

/// A category's figures. The counts take in every finished game, the times only ranked wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub games: usize,
    pub wins: usize,
    /// The wins since the last loss.
    pub streak: usize,
    pub longest_streak: usize,
    pub best: Option<Duration>,
    pub median: Option<Duration>,
    /// The last hundred at most, oldest first.
    pub recent_times: Vec<Duration>,
}

impl Store {
    pub fn statistics(&mut self, category: Category) -> Result<Statistics, StoreError> {
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(
                "SELECT won, ranked, time_ms FROM history
                 WHERE category = ? ORDER BY finished_at, number",
            )?;
            let mut tally = Statistics::default();
            let mut times = Vec::new();
            for outcome in rows::readable(statement.query([category.key()])?, outcome) {
                let (won, ranked, time) = outcome?;
                tally.games += 1;
                tally.wins += usize::from(won);
                tally.streak = if won { tally.streak + 1 } else { 0 };
                tally.longest_streak = tally.longest_streak.max(tally.streak);
                times.extend((won && ranked).then_some(time));
            }
            Ok(Statistics {
                recent_times: times[times.len().saturating_sub(RECENT_TIMES)..].to_vec(),
                best: times.iter().min().copied(),
                median: median(&mut times),
                ..tally
            })
        })
    }
}

fn outcome(row: &Row) -> Option<(bool, bool, Duration)> {
    Some((rows::get(row, 0)?, rows::get(row, 1)?, rows::time(row, 2)?))
}

fn median(times: &mut [Duration]) -> Option<Duration> {
    let middles = [times.len().checked_sub(1)? / 2, times.len() / 2];
    let [lower, upper] = middles.map(|index| *times.select_nth_unstable(index).1);
    Some((lower + upper) / 2)
}

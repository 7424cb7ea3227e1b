//! When a drill comes back.

use crate::engine::Day;
use crate::store::{Due, Schedule};

const LONGEST_INTERVAL: u16 = 3650;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Recall {
    Right,
    /// Right, after a hint.
    Helped,
    Wrong,
}

/// Right answers make the interval 1, 3, 7, 15 days and so on. A wrong one cuts it to a third,
/// which may leave the drill due today.
pub(super) fn after(schedule: Schedule, recall: Recall, today: Day) -> Schedule {
    let interval = match recall {
        Recall::Right => schedule.interval.saturating_mul(2).saturating_add(1),
        Recall::Helped => schedule.interval.max(1),
        Recall::Wrong => schedule.interval / 3,
    };
    let interval = interval.min(LONGEST_INTERVAL);
    Schedule {
        answers: schedule.answers.saturating_add(1),
        interval,
        due: Due::On(Day(today.0.saturating_add(interval.into()))),
    }
}

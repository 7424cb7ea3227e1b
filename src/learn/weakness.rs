//! The patterns that a player misses most, and is slowest at.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use super::{Drill, DrillCause, drill};
use crate::solver::Cancel;
use crate::solver::proof::Pattern;

/// How many patterns of each kind are named.
const PATTERNS_LISTED: usize = 2;
/// Limits the work: drills are examined until their boards total this many cells (150 Expert
/// boards).
const CELL_BUDGET: usize = 150 * 480;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weakness {
    pub pattern: Pattern,
    pub times: usize,
    /// The mean of its pauses.
    pub pause: Duration,
}

/// The worst comes first in each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weaknesses {
    pub missed: Vec<Weakness>,
    pub slow: Vec<Weakness>,
}

impl Weaknesses {
    /// From the drills of a player's latest games, latest first.
    pub fn of(drills: &[Drill], cancel: &Cancel) -> Self {
        let (mut missed, mut slow, mut cells) = (Pauses::new(), Pauses::new(), 0);
        for drill in drills {
            cells += drill.record.as_ref().map_or(0, |record| record.params.grid().area());
            if cells > CELL_BUDGET || cancel.is_cancelled() {
                break;
            }
            match (pattern(drill, cancel), drill.cause) {
                (None, _) => {}
                (Some(pattern), DrillCause::Pause(pause)) => {
                    slow.entry(pattern).or_default().push(pause)
                }
                (Some(pattern), _) => missed.entry(pattern).or_default().push(Duration::ZERO),
            }
        }
        Self {
            missed: worst(missed, |weakness| weakness.times),
            slow: worst(slow, |weakness| weakness.pause),
        }
    }
}

type Pauses = BTreeMap<Pattern, Vec<Duration>>;

/// The pattern that proves the move's cell or, for a guess, the easiest safe cell.
fn pattern(drill: &Drill, cancel: &Cancel) -> Option<Pattern> {
    let (exercise, made) = drill::exercise(drill.record.as_ref()?, drill.id.index, 0, cancel)?;
    exercise.proof(Some(made), cancel).ok()??.proof()?.pattern
}

fn worst<Key: Ord>(pauses: Pauses, key: impl Fn(&Weakness) -> Key) -> Vec<Weakness> {
    let weakness = |(pattern, pauses): (Pattern, Vec<Duration>)| {
        let total = pauses.iter().fold(Duration::ZERO, |total, &pause| total.saturating_add(pause));
        Weakness { pattern, times: pauses.len(), pause: total / pauses.len() as u32 }
    };
    let mut all: Vec<Weakness> = pauses.into_iter().map(weakness).collect();
    all.sort_by_key(|weakness| Reverse(key(weakness)));
    all.truncate(PATTERNS_LISTED);
    all
}

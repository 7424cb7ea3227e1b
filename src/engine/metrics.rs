//! The figures that speed players use. `docs/figures.md` defines them.

use std::collections::BTreeSet;
use std::time::Duration;

use super::cell_kinds::CellKinds;
use super::zini::zini;
use super::{Board, Cell, Layout, Mark, Move, TimedMove};

/// How well a game was played. A ratio whose divisor is 0 has no value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metrics {
    pub time: Duration,
    pub bbbv: usize,
    /// The part of the 3BV that the moves cleared: not what was given open, nor what opened by
    /// itself after a win by flagging.
    pub bbbv_cleared: usize,
    pub left: usize,
    pub right: usize,
    pub chords: usize,
    pub effective_clicks: usize,
    /// No mine was ever flagged.
    pub no_flag: bool,
}

impl Metrics {
    pub fn clicks(&self) -> usize {
        self.left + self.right + self.chords
    }

    pub fn bbbv_per_second(&self) -> Option<f64> {
        ratio(self.bbbv_cleared, self.time.as_secs_f64())
    }

    /// The index of efficiency (IOE): 3BV per click. Chording can take it above 1.
    pub fn efficiency(&self) -> Option<f64> {
        ratio(self.bbbv_cleared, self.clicks() as f64)
    }

    pub fn correctness(&self) -> Option<f64> {
        ratio(self.effective_clicks, self.clicks() as f64)
    }

    pub fn throughput(&self) -> Option<f64> {
        ratio(self.bbbv_cleared, self.effective_clicks as f64)
    }

    /// The time that the whole board would have taken at this pace.
    pub fn estimated_time(&self) -> Option<Duration> {
        self.time.checked_mul(self.bbbv as u32)?.checked_div(self.bbbv_cleared as u32)
    }
}

pub fn ratio(count: usize, divisor: f64) -> Option<f64> {
    (divisor > 0.0).then(|| count as f64 / divisor)
}

/// The figures besides the 3BV that depend on the layout alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LayoutFigures {
    pub openings: usize,
    pub islands: usize,
    pub zini: usize,
}

impl LayoutFigures {
    pub fn of(layout: &Layout) -> Self {
        let kinds = CellKinds::of(layout);
        Self { openings: kinds.openings, islands: kinds.islands(), zini: zini(&kinds) }
    }
}

/// Counts a game's clicks, whether it was played here or read from a replay.
#[derive(Clone, Debug, Default)]
pub(super) struct ClickCounter {
    /// The index of the first move that counts.
    first_move: usize,
    /// The left clicks and chords that were effective.
    effective_opens: usize,
    /// The cells are kept, not counted, since flags may be placed before the mines are laid.
    ever_flagged: BTreeSet<Cell>,
}

impl ClickCounter {
    pub fn starting_at(first_move: usize) -> Self {
        Self { first_move, ..Self::default() }
    }

    pub fn note_effect(&mut self, action: Move, has_changed: bool, has_exploded: bool) {
        match action {
            Move::Open(_) => self.effective_opens += usize::from(has_changed && !has_exploded),
            Move::Chord(_) => self.effective_opens += usize::from(has_changed),
            Move::Mark(cell, mark) => {
                self.ever_flagged.extend((mark == Mark::Flag).then_some(cell));
            }
        }
    }

    pub fn counted(&self, moves: &[TimedMove]) -> impl Iterator<Item = (usize, TimedMove)> {
        let moves = moves.iter().copied().enumerate().skip(self.first_move);
        moves.filter(|(_, timed)| timed.is_click())
    }

    /// The figures that the clicks alone give.
    pub fn metrics(&self, moves: &[TimedMove], board: Option<&Board>) -> Metrics {
        let is_new_mine = |cell: &&Cell| {
            board.is_some_and(|board| board.layout.is_mine(**cell) && !board.flagged.contains(cell))
        };
        let flagged_mines = self.ever_flagged.iter().filter(is_new_mine).count();
        let mut metrics = Metrics {
            effective_clicks: self.effective_opens + flagged_mines,
            no_flag: flagged_mines == 0,
            ..Metrics::default()
        };
        for (_, timed) in self.counted(moves) {
            match timed.action {
                Move::Open(_) => metrics.left += 1,
                Move::Mark(..) => metrics.right += 1,
                Move::Chord(_) => metrics.chords += 1,
            }
        }
        for timed in &moves[self.first_move..] {
            metrics.left += timed.mouse.left_misses as usize;
            metrics.right += timed.mouse.right_misses as usize;
        }
        metrics
    }
}

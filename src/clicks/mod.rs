//! The fewest clicks that clear a known layout. `docs/figures.md` defines them.
//!
//! A solution is fixed by the numbers that it chords. `problem` lists the candidates, `reduce`
//! drops those that are never needed, `order` lines up the rest, and `sweep` decides them one by
//! one. If that is too much work, `bands` improves on ZiNi's chords. `moves` turns the chords into
//! clicks.

mod bands;
mod bits;
mod budget;
mod dominance;
mod frontier;
mod moves;
mod order;
mod problem;
mod prune;
mod reduce;
mod region;
mod states;
mod sweep;

use crate::engine::{CellKinds, Layout, Move, zini_chords};
use crate::solver::Cancel;
use budget::{Budget, Stop};

/// The steps allowed for solving the whole board.
const EXACT_STEPS: usize = 400_000_000;
/// The steps allowed for improving on ZiNi, if the whole board is too much.
const BAND_STEPS: usize = 100_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FewestClicks {
    /// Played in order on the closed board, they clear it. Each is one click.
    pub moves: Vec<Move>,
    /// Whether fewer moves are proven impossible. They are never more than ZiNi or the 3BV.
    pub is_exact: bool,
}

/// Returns `None` only if cancelled. The same layout always gives the same moves.
pub fn fewest_clicks(layout: &Layout, cancel: &Cancel) -> Option<FewestClicks> {
    let kinds = CellKinds::of(layout);
    let mut is_chorded = vec![false; kinds.grid.area()];
    let mut budget = Budget::new(EXACT_STEPS, cancel);
    let is_exact = match region::solve(&kinds, &mut is_chorded, |_| true, &mut budget) {
        Ok(()) => true,
        Err(Stop::OverBudget) => {
            is_chorded = zini_chords(&kinds);
            bands::improve(&kinds, &mut is_chorded, &mut Budget::new(BAND_STEPS, cancel));
            false
        }
        Err(Stop::Cancelled) => return None,
    };
    (!cancel.is_cancelled())
        .then(|| FewestClicks { moves: moves::with_chords(&kinds, &is_chorded), is_exact })
}

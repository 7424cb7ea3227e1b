//! Tells a slip of the hand from a mistake of reasoning.

use std::time::Duration;

use super::SHORTEST_PAUSE;
use crate::engine::{Cell, Move, Record};

/// How near the pointer must have been to the cell that was meant, in cells.
const NEAR_MISS: f32 = 0.25;
/// A click that took longer than this many of the player's usual ones was thought over.
const USUAL_CLICKS: u32 = 2;

/// The nearest safe cell that the click at `index` only just missed, if it came at the usual pace.
pub(super) fn meant_cell(
    record: &Record,
    index: usize,
    is_safe: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let (timed, grid) = (record.moves[index], record.params.grid());
    let Move::Open(clicked) = timed.action else {
        return None;
    };
    let (x, y) = record.pointer.aim(timed, grid)?;
    let miss = |cell| {
        let outside =
            |at: f32, from: usize| (from as f32 - at).max(at - from as f32 - 1.0).max(0.0);
        outside(x, grid.column(cell)).hypot(outside(y, grid.row(cell)))
    };
    let missed = grid.neighbours(clicked).filter(|&near| is_safe(near) && miss(near) <= NEAR_MISS);
    let nearest = missed.min_by(|&one, &other| miss(one).total_cmp(&miss(other)));
    nearest.filter(|_| is_at_usual_pace(record, index))
}

fn is_at_usual_pace(record: &Record, index: usize) -> bool {
    let moves = &record.moves;
    let time_of = |at: usize| moves[at].time.saturating_sub(moves[at.saturating_sub(1)].time);
    let is_other_click = |&at: &usize| at != index && matches!(moves[at].action, Move::Open(_));
    let mut times: Vec<Duration> = (1..moves.len()).filter(is_other_click).map(time_of).collect();
    times.sort_unstable();
    let longest = times.get(times.len() / 2).map(|usual| usual.saturating_mul(USUAL_CLICKS));
    time_of(index) <= longest.unwrap_or(SHORTEST_PAUSE)
}

//! On a finished board, a press that would open or chord starts the next game. This tells such a
//! press from one that the player made before seeing that the game had ended.

use std::time::{Duration, Instant};

use crate::engine::{Cell, CellState};

/// Nobody answers what they see sooner than this.
const REACTION: Duration = Duration::from_millis(200);
/// A player who stops for longer has looked at the board.
const LONGEST_GAP_IN_A_RUN: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    OpenKey,
    MiddleButton,
}

/// One game's presses.
#[derive(Debug, Default)]
pub struct RestartGuard {
    played_with: Vec<Trigger>,
    last_move: Option<Instant>,
    last_press: Option<(Cell, Instant)>,
}

impl RestartGuard {
    /// `trigger` is `None` for a move made in a way that never restarts.
    pub fn note_move(&mut self, trigger: Option<Trigger>, cell: Cell, now: Instant) {
        self.played_with.extend(trigger.filter(|new| !self.played_with.contains(new)));
        (self.last_move, self.last_press) = (Some(now), Some((cell, now)));
    }

    /// Judges a press after the game's end. `target` is the cell that it was aimed at, if any.
    pub fn is_restart(
        &mut self,
        trigger: Trigger,
        target: Option<(Cell, CellState)>,
        now: Instant,
    ) -> bool {
        if !self.played_with.contains(&trigger) {
            return true;
        }
        let before = self.last_press;
        self.last_press = target.map(|(cell, _)| (cell, now)).or(before);
        let is_too_soon = self.last_move.is_some_and(|end| now - end < REACTION);
        let plays_on = target.zip(before).is_some_and(|((cell, state), (last_cell, then))| {
            cell != last_cell && could_move(trigger, state) && now - then < LONGEST_GAP_IN_A_RUN
        });
        !is_too_soon && !plays_on
    }
}

/// Whether the press would have made sense there, had the game gone on.
fn could_move(trigger: Trigger, state: CellState) -> bool {
    match state {
        CellState::Open(number) => number > 0,
        _ => trigger == Trigger::OpenKey,
    }
}

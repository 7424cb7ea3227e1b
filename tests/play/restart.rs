//! Which presses on a finished board start the next game.

use std::time::{Duration, Instant};

use saper::engine::{Cell, CellState};
use saper::play::{RestartGuard, Trigger};

use Trigger::{MiddleButton, OpenKey};

const FATAL: (Cell, CellState) = (0, CellState::Exploded);
const CLOSED: (Cell, CellState) = (1, CellState::Hidden);
const NUMBER: (Cell, CellState) = (2, CellState::Open(2));
const EMPTY: (Cell, CellState) = (3, CellState::Open(0));

/// Whether each press, at so many milliseconds after a loss, restarts.
fn judge<const N: usize>(
    played_with: Option<Trigger>,
    presses: [(Trigger, (Cell, CellState), u64); N],
) -> [bool; N] {
    let (mut guard, end) = (RestartGuard::default(), Instant::now());
    guard.note_move(played_with, FATAL.0, end);
    presses.map(|(trigger, target, after)| {
        guard.is_restart(trigger, Some(target), end + Duration::from_millis(after))
    })
}

#[test]
fn what_made_no_move_in_the_game_restarts_at_once() {
    assert_eq!(judge(None, [(OpenKey, CLOSED, 0), (MiddleButton, NUMBER, 0)]), [true; 2]);
    assert_eq!(judge(Some(OpenKey), [(MiddleButton, NUMBER, 0)]), [true]);
}

#[test]
fn a_press_that_could_be_no_move_restarts_once_the_loss_can_have_been_seen() {
    assert_eq!(judge(Some(OpenKey), [(OpenKey, FATAL, 120), (OpenKey, FATAL, 240)]), [false, true]);
    assert_eq!(judge(Some(OpenKey), [(OpenKey, EMPTY, 250)]), [true]);
    assert_eq!(judge(Some(MiddleButton), [(MiddleButton, CLOSED, 250)]), [true]);
}

#[test]
fn playing_on_never_restarts_until_the_player_stops_or_insists() {
    let run = [(CLOSED, 400), (NUMBER, 900), (CLOSED, 1400)].map(|(cell, at)| (OpenKey, cell, at));
    assert_eq!(judge(Some(OpenKey), run), [false; 3]);
    assert_eq!(judge(Some(OpenKey), [run[0], (OpenKey, CLOSED, 500)]), [false, true]);
    assert_eq!(judge(Some(OpenKey), [run[0], (OpenKey, NUMBER, 1200)]), [false, true]);
    assert_eq!(judge(Some(MiddleButton), [(MiddleButton, NUMBER, 400)]), [false]);
}

//! Whether a stroke of the mouse can be written as it was made.
//!
//! Saper's board has ways that a replay lacks: a left click that chords, Ctrl+click, Tap to Flag.
//! And a move may have been undone since, or a key pressed while a button was down.

use crate::engine::{Button, Buttons, Input, Move, PointerAction, StrokeCounter, TimedMove, Under};

/// A press or a release.
#[derive(Clone, Copy)]
pub struct ButtonEvent {
    pub action: PointerAction,
    pub is_on_board: bool,
    /// The move that it made in the game, and what that move's cell was before.
    pub made: Option<(TimedMove, Under)>,
}

/// The left and right clicks off the board.
pub type Misses = [u32; 2];

pub fn misses_after(timed: TimedMove) -> Misses {
    [timed.mouse.left_misses, timed.mouse.right_misses]
}

/// The action as another button would make it.
pub fn with_button(action: PointerAction, button: Option<Button>) -> PointerAction {
    match (action, button) {
        (PointerAction::Press(_), Some(button)) => PointerAction::Press(button),
        (PointerAction::Release(_), Some(button)) => PointerAction::Release(button),
        _ => action,
    }
}

/// Reads a stroke as a replay's reader would, with `button` in place of its own. If that gives the
/// game's moves and clicks, returns the misses that it has after its last move, or in all.
pub fn read(stroke: &[ButtonEvent], button: Option<Button>) -> Option<Misses> {
    let (mut buttons, mut counter) = (Buttons::default(), StrokeCounter::default());
    // The first stands for the move before the stroke.
    let mut moves = vec![TimedMove::new(Move::Open(0), Default::default())];
    for event in stroke {
        let action = with_button(event.action, button);
        let input = match action {
            PointerAction::Motion => None,
            // Other programs may need each release to have its press.
            PointerAction::Press(button) if buttons.is_held(button) => return None,
            PointerAction::Release(button) if !buttons.is_held(button) => return None,
            PointerAction::Press(button) => buttons.press(button),
            PointerAction::Release(button) => buttons.release(button),
        };
        if input.filter(|_| event.is_on_board) != event.made.map(|(timed, _)| input_of(timed)) {
            return None;
        }
        counter.count(&mut moves, action, input, event.made.map_or(Under::Nothing, |made| made.1));
        moves.extend(event.made.map(|(timed, _)| TimedMove::new(timed.action, timed.time)));
    }
    let made: Vec<_> = stroke.iter().filter_map(|event| Some(event.made?.0)).collect();
    let (&last, earlier) = moves.split_last()?;
    let expected_misses = [[0, 0]].into_iter().chain(made.iter().copied().map(misses_after));
    let is_same =
        moves[1..].iter().zip(&made).all(|(read, made)| read.is_click() == made.is_click())
            && earlier.iter().zip(expected_misses).all(|(&read, made)| misses_after(read) == made);
    is_same.then(|| misses_after(last))
}

fn input_of(timed: TimedMove) -> Input {
    match timed.action {
        Move::Open(_) => Input::Click,
        Move::Chord(_) => Input::Chord,
        Move::Mark(..) => Input::Mark,
    }
}

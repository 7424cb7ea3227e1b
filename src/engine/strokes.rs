//! Where a mouse's clicks and its moves differ: a click off the board makes no move, and a right
//! press on the way to a chord is no click. Both are noted on the moves, for any prefix to count.

use std::time::Duration;

use super::{Button, Game, Input, Move, PointerAction, Record, TimedMove};

/// In a game that has no record of the buttons, a chord this soon after a right press is taken to
/// be of the same stroke.
const LONGEST_STROKE: Duration = Duration::from_secs(2);

/// What a button was pressed or released over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Under {
    OpenCell,
    ClosedCell,
    Nothing,
}

/// A right press that marked nothing, with the index of the move that counts it.
#[derive(Clone, Copy, Debug)]
enum IdlePress {
    OnOpenCell(usize),
    OffBoard(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StrokeCounter {
    /// Only while that button is down.
    idle_press: Option<IdlePress>,
}

impl StrokeCounter {
    /// Takes a press or a release and the input that it made, before any move that comes of it.
    pub fn count(
        &mut self,
        moves: &mut [TimedMove],
        action: PointerAction,
        input: Option<Input>,
        under: Under,
    ) {
        let (next, is_right_press) = (moves.len(), action == PointerAction::Press(Button::Right));
        match (input, under, moves.last_mut().map(|last| &mut last.mouse)) {
            (Some(Input::Click | Input::Open), Under::Nothing, Some(last)) => {
                last.left_misses = last.left_misses.saturating_add(1);
            }
            (Some(Input::Mark), Under::Nothing, Some(last)) => {
                last.right_misses = last.right_misses.saturating_add(1);
                self.idle_press = Some(IdlePress::OffBoard(next - 1));
            }
            (Some(Input::Mark), Under::OpenCell, _) if is_right_press => {
                self.idle_press = Some(IdlePress::OnOpenCell(next));
            }
            (Some(Input::Mark), ..) => self.idle_press = None,
            (Some(Input::Chord), ..) if action != PointerAction::Release(Button::Middle) => {
                self.take_back_press(moves);
            }
            _ => {}
        }
        if action == PointerAction::Release(Button::Right) {
            self.idle_press = None;
        }
    }

    fn take_back_press(&mut self, moves: &mut [TimedMove]) {
        match self.idle_press.take() {
            Some(IdlePress::OnOpenCell(index)) => {
                if let Some(TimedMove { action: Move::Mark(..), mouse, .. }) = moves.get_mut(index)
                {
                    mouse.is_taken_back = true;
                }
            }
            Some(IdlePress::OffBoard(index)) => moves[index].mouse.right_misses -= 1,
            None => {}
        }
    }
}

/// For records of versions 1 and 2, which kept no buttons. A mark that changed nothing and is
/// followed at once by a chord on its cell was the right press of that chord.
pub(crate) fn infer_strokes(record: &mut Record) {
    let is_stroke = |pair: &[TimedMove]| {
        matches!((pair[0].action, pair[1].action),
            (Move::Mark(marked, _), Move::Chord(chorded)) if marked == chorded)
            && pair[1].time.saturating_sub(pair[0].time) <= LONGEST_STROKE
    };
    if record.moves.windows(2).any(is_stroke)
        && let Ok(mut game) = Game::new(record.retried_from(0))
        && record.check().is_ok()
    {
        for index in 0..record.moves.len() - 1 {
            let is_idle = game.repeat(record.moves[index]).is_empty();
            record.moves[index].mouse.is_taken_back |=
                is_idle && is_stroke(&record.moves[index..index + 2]);
        }
    }
}

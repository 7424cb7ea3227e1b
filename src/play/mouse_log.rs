//! Collects the mouse's events between two moves, and thins its motions.

use std::time::{Duration, Instant};

use crate::engine::{Button, Buttons, Clock, Input, Pointer, PointerAction, PointerEvent};

/// Each byte that is stored holds the next motion back for this long. So a second costs some 145
/// bytes at most, and the faster the clicks, the fewer motions are kept between them.
const TIME_PER_BYTE: Duration = Duration::from_millis(7);

/// An event of the mouse, as the board saw it.
#[derive(Clone, Copy, Debug)]
pub struct MouseReport {
    pub action: PointerAction,
    /// In cells from the board's corner.
    pub position: (f32, f32),
    /// What the event did, or would have done on the board.
    pub input: Option<Input>,
    /// The buttons after it.
    pub buttons: Buttons,
}

/// An event to record, and the input that it made.
pub type MouseStep = (PointerEvent, Option<Input>);

#[derive(Debug, Default)]
pub struct MouseLog {
    steps: Vec<MouseStep>,
    last_kept: Option<PointerEvent>,
    /// The latest motion. It is kept if no other event comes before `next_motion`, so that the
    /// place where the pointer comes to rest is exact.
    waiting: Option<(PointerEvent, Instant)>,
    next_motion: Option<Instant>,
    /// The buttons whose presses were kept.
    held: Vec<Button>,
}

impl MouseLog {
    /// Motions count only while the clock runs.
    pub fn note(&mut self, report: MouseReport, clock: Clock, now: Instant) {
        let pixels = |cells: f32| (cells * Pointer::CELL_SIZE as f32).floor() as i32;
        let (x, y) = (pixels(report.position.0), pixels(report.position.1));
        let event = PointerEvent { millis: 0, action: report.action, x, y }.at(clock.read(now));
        self.keep_waiting_motion(now);
        // A release goes astray if the board loses the pointer, as in a pause.
        for button in self.held.clone() {
            let action = PointerAction::Release(button);
            if !report.buttons.is_held(button) && action != report.action {
                self.keep(PointerEvent { action, ..event }, None, now);
            }
        }
        let is_click = match report.action {
            PointerAction::Motion => false,
            PointerAction::Press(button) => report.buttons.is_held(button),
            PointerAction::Release(button) => self.held.contains(&button),
        };
        let latest = self.waiting.map(|(motion, _)| motion).or(self.last_kept);
        if is_click || report.input.is_some() {
            self.keep(event, report.input, now);
        } else if clock.is_running() && latest.is_none_or(|latest| (latest.x, latest.y) != (x, y)) {
            self.waiting = Some((PointerEvent { action: PointerAction::Motion, ..event }, now));
        }
    }

    /// What is new since the last call.
    pub fn take(&mut self, now: Instant) -> Vec<MouseStep> {
        self.keep_waiting_motion(now);
        std::mem::take(&mut self.steps)
    }

    fn keep_waiting_motion(&mut self, now: Instant) {
        if let Some((motion, at)) = self.waiting
            && self.next_motion.is_none_or(|due| due <= now)
        {
            self.keep(motion, None, at);
        }
    }

    fn keep(&mut self, event: PointerEvent, input: Option<Input>, at: Instant) {
        event.action.apply_to(&mut self.held);
        let bytes = stored_size(event, self.last_kept.unwrap_or(event), input.is_some());
        let from = self.next_motion.map_or(at, |due| due.max(at));
        self.next_motion = Some(from + TIME_PER_BYTE * bytes);
        self.steps.push((event, input));
        (self.last_kept, self.waiting) = (Some(event), None);
    }
}

/// About the most bytes that the store takes for an event, and for a move that it makes.
fn stored_size(event: PointerEvent, before: PointerEvent, makes_move: bool) -> u32 {
    let step = |from: i32, to: i32| if from.abs_diff(to) < 64 { 1 } else { 2 };
    2 + step(before.x, event.x) + step(before.y, event.y) + if makes_move { 5 } else { 0 }
}

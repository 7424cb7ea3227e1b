//! A mouse's events, which is all that any replay format holds of a game.

use std::time::Duration;

use super::{FormatError, MAX_EVENTS};
use crate::engine::{Button, Cell, Grid, Metrics};

/// The size of cell that paths are measured in, and that Saper writes.
pub(super) const CELL_SIZE: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EventKind {
    Motion,
    Press(Button),
    /// A left press with Shift.
    ChordPress,
    Release(Button),
    /// Switches question marks. Its position means nothing.
    ToggleMarks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MouseEvent {
    /// In milliseconds, and negative before the clock starts.
    pub time: i64,
    pub kind: EventKind,
    /// In pixels from the board's corner. It may lie outside the board.
    pub x: i32,
    pub y: i32,
}

impl MouseEvent {
    /// Every reader adds its events through this method, which enforces `MAX_EVENTS`.
    pub fn add_to(self, events: &mut Vec<Self>) -> Result<(), FormatError> {
        events.push(self);
        if events.len() > MAX_EVENTS { Err(FormatError::TooManyEvents) } else { Ok(()) }
    }
}

/// The settings that decide which move an event makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Controls {
    /// Above 0.
    pub cell_size: i32,
    pub question_marks: bool,
    /// Whether a left click on a number chords.
    pub left_chords: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self { cell_size: CELL_SIZE, question_marks: false, left_chords: false }
    }
}

impl Controls {
    pub fn cell_at(self, event: MouseEvent, grid: Grid) -> Option<Cell> {
        let index = |pixels: i32| usize::try_from(pixels.div_euclid(self.cell_size)).ok();
        grid.cell(index(event.x)?, index(event.y)?)
    }

    /// A press and a release in the middle of a cell.
    pub fn click(self, button: Button, cell: Cell, grid: Grid, time: i64) -> [MouseEvent; 2] {
        let middle = |index: usize| index as i32 * self.cell_size + self.cell_size / 2;
        let (x, y) = (middle(grid.column(cell)), middle(grid.row(cell)));
        [EventKind::Press(button), EventKind::Release(button)].map(|kind| MouseEvent {
            time,
            kind,
            x,
            y,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(super) events: Vec<MouseEvent>,
    pub(super) controls: Controls,
    pub(super) metrics: Metrics,
    pub(super) path: f64,
}

/// Part of the pointer's path, measured in cells from the board's corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// The last point is the pointer's current position.
    pub points: Vec<(f32, f32)>,
    pub presses: Vec<((f32, f32), Button)>,
    /// The buttons that are down at its end.
    pub held: Vec<Button>,
}

impl Recording {
    /// The pointer's path between two times on the game's clock.
    pub fn trace(&self, from: Duration, to: Duration) -> Trace {
        /// Limits the cost of drawing the trace.
        const MOST_EVENTS: usize = 2000;
        let [from, to] = [from, to].map(|time| time.as_millis() as i128);
        let after = |time| self.events.partition_point(|event| i128::from(event.time) <= time);
        // With a coarse clock, later motions share a click's time, so end the trace at the click.
        let instant = after(to - 1)..after(to);
        let click =
            self.events[instant.clone()].iter().rposition(|event| event.kind != EventKind::Motion);
        let end = click.map_or(instant.end, |click| instant.start + click + 1);
        let start = after(from).min(end).saturating_sub(1).max(end.saturating_sub(MOST_EVENTS));
        let size = self.controls.cell_size as f32;
        let mut trace = Trace::default();
        for (index, event) in
            self.events[..end].iter().enumerate().skip(end.saturating_sub(MOST_EVENTS))
        {
            let point = ((event.x as f32 + 0.5) / size, (event.y as f32 + 0.5) / size);
            let pressed = match event.kind {
                EventKind::ToggleMarks => continue,
                EventKind::Motion => None,
                EventKind::Press(button) => Some(button),
                EventKind::ChordPress => Some(Button::Left),
                EventKind::Release(button) => {
                    trace.held.retain(|&held| held != button);
                    None
                }
            };
            trace.held.extend(pressed);
            if index >= start {
                trace.points.push(point);
                trace
                    .presses
                    .extend(pressed.filter(|_| index > start).map(|button| (point, button)));
            }
        }
        trace
    }
}

//! A mouse's events, which is all that any replay format holds of a game.

use super::{FormatError, MAX_EVENTS};
use crate::engine::{Button, Cell, Grid, Metrics, Pointer, PointerAction, PointerEvent};

/// The size of cell that paths are measured in, and that Saper writes.
pub(super) const CELL_SIZE: i32 = Pointer::CELL_SIZE;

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

impl From<PointerAction> for EventKind {
    fn from(action: PointerAction) -> Self {
        match action {
            PointerAction::Motion => Self::Motion,
            PointerAction::Press(button) => Self::Press(button),
            PointerAction::Release(button) => Self::Release(button),
        }
    }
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

    /// The event as a record keeps it. `None` for a switch of question marks.
    pub fn in_record(self) -> Option<PointerEvent> {
        let action = match self.kind {
            EventKind::Motion => PointerAction::Motion,
            EventKind::Press(button) => PointerAction::Press(button),
            EventKind::ChordPress => PointerAction::Press(Button::Left),
            EventKind::Release(button) => PointerAction::Release(button),
            EventKind::ToggleMarks => return None,
        };
        Some(PointerEvent { action, ..self.as_motion() })
    }

    pub fn as_motion(self) -> PointerEvent {
        let millis = self.time.clamp(0, u32::MAX.into()) as u32;
        PointerEvent { millis, action: PointerAction::Motion, x: self.x, y: self.y }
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

/// Another program's events as its file has them, so that saving the replay loses none.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recording {
    pub events: Vec<MouseEvent>,
    pub controls: Controls,
    /// Those of the game that the events made, kept to save playing it through again.
    pub metrics: Metrics,
}

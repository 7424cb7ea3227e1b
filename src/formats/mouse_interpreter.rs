//! Plays a mouse's events on a board, and counts its clicks as `docs/figures.md` defines them.

use std::sync::Arc;
use std::time::Duration;

use super::recording::{CELL_SIZE, Controls, EventKind, MouseEvent};
use super::{FormatError, Recording, Replay, document};
use crate::engine::{
    Board, Button, Buttons, Cell, CellState, Game, Input, Layout, Metrics, Move, Record, Status,
};

pub(super) struct MouseInterpreter {
    pub game: Game,
    controls: Controls,
    buttons: Buttons,
    left: usize,
    right: usize,
    chords: usize,
    /// The right press marked nothing, so it is not counted as a click if it becomes a chord.
    is_right_idle: bool,
    /// The first cell opened, if it was safe.
    start: Option<Cell>,
    /// The distance in pixels that the pointer has moved on the board since the first opening.
    path: f64,
    last_position: Option<(i32, i32)>,
}

impl MouseInterpreter {
    pub fn new(record: Record, controls: Controls) -> Result<Self, FormatError> {
        Ok(Self {
            game: Game::new(record)?,
            controls,
            buttons: Buttons::default(),
            left: 0,
            right: 0,
            chords: 0,
            is_right_idle: false,
            start: None,
            path: 0.0,
            last_position: None,
        })
    }

    /// Starts a game on the layout, with the rules of the programs that record replays.
    pub fn on(layout: &Layout, controls: Controls) -> Result<Self, FormatError> {
        Self::new(document::loaded_record(Board::new(layout.clone(), None)), controls)
    }

    /// Returns the move that the event makes, if any. Off the board it only changes the buttons.
    pub fn handle(&mut self, event: MouseEvent) -> Option<Move> {
        if self.game.status().is_over() {
            return None;
        }
        let input = match event.kind {
            EventKind::Motion => None,
            EventKind::Press(button) => self.buttons.press(button),
            EventKind::Release(button) => self.buttons.release(button),
            EventKind::ChordPress => {
                self.buttons.press_to_chord();
                None
            }
            EventKind::ToggleMarks => {
                self.controls.question_marks ^= true;
                return None;
            }
        };
        let action = input.and_then(|input| self.click(input, event));
        if event.kind == EventKind::Release(Button::Right) {
            self.is_right_idle = false;
        }
        self.extend_path(event);
        action
    }

    fn click(&mut self, input: Input, event: MouseEvent) -> Option<Move> {
        let cell = self.controls.cell_at(event, self.game.grid());
        let action = cell.map(|cell| match input {
            Input::Click if !self.controls.left_chords => Move::Open(cell),
            _ => input.at(cell, &self.game, self.controls.question_marks),
        });
        match (input, action) {
            (Input::Mark, _) => {
                self.right += 1;
                self.is_right_idle =
                    cell.is_none_or(|cell| matches!(self.game.cell(cell), CellState::Open(_)));
            }
            (Input::Chord, _) | (_, Some(Move::Chord(_))) => {
                self.chords += usize::from(cell.is_some());
                if event.kind != EventKind::Release(Button::Middle) && self.is_right_idle {
                    (self.right, self.is_right_idle) = (self.right.saturating_sub(1), false);
                }
            }
            (Input::Click, _) => self.left += 1,
        }
        let was_ready = self.game.status() == Status::Ready;
        if let Some(action) = action {
            self.game.play(action, Duration::from_millis(event.time.max(0) as u64));
        }
        match self.game.status() {
            Status::Ready if self.game.flags() == 0 => {
                (self.left, self.right, self.chords, self.is_right_idle) = (0, 0, 0, false);
            }
            Status::Playing | Status::Won if was_ready => self.start = cell,
            _ => {}
        }
        action
    }

    #[inline]
    fn extend_path(&mut self, event: MouseEvent) {
        let (grid, size) = (self.game.grid(), i64::from(self.controls.cell_size));
        let is_within =
            |pixels: i32, cells: usize| (0..cells as i64 * size).contains(&i64::from(pixels));
        if self.game.status() != Status::Ready
            && is_within(event.x, grid.width())
            && is_within(event.y, grid.height())
            && let Some((x, y)) = self.last_position.replace((event.x, event.y))
        {
            let (across, down) = (f64::from(event.x - x), f64::from(event.y - y));
            self.path += (across * across + down * down).sqrt();
        }
    }
}

/// The game that a mouse's events make on a layout.
pub(super) fn play(
    layout: &Layout,
    controls: Controls,
    events: Vec<MouseEvent>,
) -> Result<Replay, FormatError> {
    let mut interpreter = MouseInterpreter::on(layout, controls)?;
    for &event in &events {
        // Nearly all events are motions, which only add to the path.
        if event.kind == EventKind::Motion && interpreter.game.status() == Status::Playing {
            interpreter.extend_path(event);
        } else {
            interpreter.handle(event);
        }
    }
    let MouseInterpreter { game, left, right, chords, start, path, .. } = interpreter;
    let metrics = Metrics { left, right, chords, ..game.metrics() };
    let path = path * f64::from(CELL_SIZE) / f64::from(controls.cell_size);
    let mut record = game.into_record();
    if let Some(board) = &mut record.board {
        board.start = start;
    }
    let recording = Some(Arc::new(Recording { events, controls, metrics, path }));
    Ok(Replay { recording, ..Replay::from_record(record) })
}

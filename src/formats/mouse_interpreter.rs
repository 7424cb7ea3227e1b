//! Plays a mouse's events on a board.

use std::sync::Arc;
use std::time::Duration;

use super::recording::{Controls, EventKind, MouseEvent, Recording};
use super::{FormatError, Replay, document};
use crate::engine::{Board, Buttons, Cell, Game, Input, Layout, Move, Pointer, Record, Status};

pub(super) struct MouseInterpreter {
    pub game: Game,
    controls: Controls,
    buttons: Buttons,
    /// The first cell opened, if it was safe.
    start: Option<Cell>,
}

impl MouseInterpreter {
    pub fn new(record: Record, controls: Controls) -> Result<Self, FormatError> {
        let pointer = Pointer::on_cells_of(controls.cell_size);
        let game = Game::new(Record { pointer, ..record })?;
        Ok(Self { game, controls, buttons: Buttons::default(), start: None })
    }

    /// Starts a game on the layout, with the rules of the programs that record replays.
    pub fn on(layout: &Layout, controls: Controls) -> Result<Self, FormatError> {
        Self::new(document::loaded_record(Board::new(layout.clone(), None)), controls)
    }

    /// Plays an event, and keeps it in the record's pointer.
    pub fn record(&mut self, event: MouseEvent) {
        let input = self.input(event);
        if let Some(recorded) = event.in_record() {
            self.game.track(recorded, input);
        }
        self.play(input, event);
    }

    /// Plays an event without keeping it, and returns the move that it makes, if any.
    pub fn handle(&mut self, event: MouseEvent) -> Option<Move> {
        let input = self.input(event);
        let cell = self.controls.cell_at(event, self.game.grid());
        self.game.count_stroke(event.in_record()?.action, input, cell);
        self.play(input, event)
    }

    fn input(&mut self, event: MouseEvent) -> Option<Input> {
        match event.kind {
            EventKind::Motion => {}
            EventKind::Press(button) => return self.buttons.press(button),
            EventKind::Release(button) => return self.buttons.release(button),
            EventKind::ChordPress => self.buttons.press_to_chord(),
            EventKind::ToggleMarks => self.controls.question_marks ^= true,
        }
        None
    }

    fn play(&mut self, input: Option<Input>, event: MouseEvent) -> Option<Move> {
        let input = input.filter(|_| !self.game.status().is_over())?;
        let cell = self.controls.cell_at(event, self.game.grid())?;
        let input = match input {
            Input::Click if !self.controls.left_chords => Input::Open,
            _ => input,
        };
        let action = input.at(cell, &self.game, self.controls.question_marks);
        let was_ready = self.game.status() == Status::Ready;
        self.game.play(action, Duration::from_millis(event.time.max(0) as u64));
        if was_ready && matches!(self.game.status(), Status::Playing | Status::Won) {
            self.start = Some(cell);
        }
        Some(action)
    }
}

/// The game that a mouse's events make on a layout.
pub(super) fn play(
    layout: &Layout,
    controls: Controls,
    events: Vec<MouseEvent>,
) -> Result<Replay, FormatError> {
    let mut interpreter = MouseInterpreter::on(layout, controls)?;
    // Nearly all events are motions, which are quicker to record together.
    let is_motion = |event: &MouseEvent| event.kind == EventKind::Motion;
    for run in events.chunk_by(|first, second| is_motion(first) && is_motion(second)) {
        match *run {
            [event] => interpreter.record(event),
            _ => interpreter.game.track_motions(run.iter().map(|event| event.as_motion())),
        }
    }
    let metrics = interpreter.game.metrics();
    let mut record = interpreter.game.into_record();
    if let Some(board) = &mut record.board {
        board.start = interpreter.start;
    }
    let recording = Some(Arc::new(Recording { events, controls, metrics }));
    Ok(Replay { recording, ..Replay::from_record(record) })
}

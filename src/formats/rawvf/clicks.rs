//! Turns a Saper game's moves into clicks that give the same result in other programs.

use crate::engine::{Board, Button, Cell, CellState, Game, Mark, Move, Status};
use crate::formats::FormatError;
use crate::formats::mouse_interpreter::MouseInterpreter;
use crate::formats::recording::{Controls, EventKind, MouseEvent};

/// Returns each event, and whether it was added only for other programs, which support neither
/// given cells nor winning by flags.
pub fn of_game(game: &Game, board: &Board) -> Result<Vec<(MouseEvent, bool)>, FormatError> {
    let mut clicks = ClickGenerator {
        interpreter: MouseInterpreter::on(&board.layout, Controls::default())?,
        question_marks: false,
        time: 0,
        is_added: true,
        events: Vec::new(),
    };
    for &cell in &board.flagged {
        if clicks.interpreter.game.cell(cell) != CellState::Flag {
            clicks.click(Button::Right, cell);
        }
    }
    clicks.open_closed(board.opened.iter().copied());
    clicks.is_added = false;
    for timed in &game.record().moves {
        clicks.time = timed.time.as_millis() as i64;
        match timed.action {
            Move::Open(cell) => drop(clicks.click(Button::Left, cell)),
            Move::Chord(cell) => drop(clicks.click(Button::Middle, cell)),
            Move::Mark(cell, mark) => clicks.cycle_to(cell, mark),
        }
    }
    if game.status() == Status::Won {
        clicks.is_added = true;
        clicks.open_closed(game.grid().cells().filter(|&cell| !board.layout.is_mine(cell)));
    }
    Ok(clicks.events)
}

/// The events so far, and the game that a reader makes of them.
struct ClickGenerator {
    interpreter: MouseInterpreter,
    question_marks: bool,
    time: i64,
    is_added: bool,
    events: Vec<(MouseEvent, bool)>,
}

impl ClickGenerator {
    fn open_closed(&mut self, cells: impl Iterator<Item = Cell>) {
        for cell in cells {
            if self.interpreter.game.cell(cell).can_open() {
                self.click(Button::Left, cell);
            }
        }
    }

    /// Right-clicks until the cell has the mark; once, if it cannot take one.
    fn cycle_to(&mut self, cell: Cell, mark: Mark) {
        loop {
            let (before, wants_question) =
                (self.interpreter.game.cell(cell), mark == Mark::Question);
            if before == CellState::Flag && self.question_marks != wants_question {
                self.question_marks = wants_question;
                self.emit(MouseEvent { time: self.time, kind: EventKind::ToggleMarks, x: 0, y: 0 });
            }
            let action = self.click(Button::Right, cell);
            if action == Some(Move::Mark(cell, mark)) || self.interpreter.game.cell(cell) == before
            {
                return;
            }
        }
    }

    fn click(&mut self, button: Button, cell: Cell) -> Option<Move> {
        let [press, release] =
            Controls::default().click(button, cell, self.interpreter.game.grid(), self.time);
        let (pressed, released) = (self.emit(press), self.emit(release));
        pressed.or(released)
    }

    fn emit(&mut self, event: MouseEvent) -> Option<Move> {
        self.events.push((event, self.is_added));
        self.interpreter.handle(event)
    }
}

//! Turns a record's moves and pointer into events that give the same game in other programs.

use std::ops::Range;

use super::literal::{self, ButtonEvent, Misses};
use crate::engine::Button::{Left, Middle, Right};
use crate::engine::{
    Board, Button, Cell, CellState, Game, Mark, Move, Pointer, PointerAction, Record, Status,
    TimedMove, Under,
};
use crate::formats::mouse_interpreter::MouseInterpreter;
use crate::formats::recording::{CELL_SIZE, Controls, EventKind, MouseEvent};
use crate::formats::{FormatError, MAX_EVENTS};

/// Why an event is in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The player's mouse was there.
    Mouse,
    /// It makes a move or a click that the pointer does not show, such as a key's.
    StandIn,
    /// It is only for other programs, which support neither given cells nor winning by flags.
    Added,
}

/// Where an event is, in pixels, and why.
type Spot = (i32, i32, Source);

pub fn of_game(game: &Game, board: &Board) -> Result<Vec<(MouseEvent, Source)>, FormatError> {
    let record = game.record();
    let mut before = Game::new(record.retried_from(0))?;
    let moves = record.moves.iter().map(|&timed| {
        let under = before.under(Some(timed.action.cell()));
        before.repeat(timed);
        (timed, under)
    });
    let moves: Vec<_> = moves.collect();
    let mut clicks = ClickGenerator {
        record,
        moves: &moves,
        interpreter: MouseInterpreter::on(&board.layout, Controls::default())?,
        question_marks: false,
        time: 0,
        owed: [0, 0],
        idle_press: None,
        mouse: (0, 0, Source::Mouse),
        events: Vec::new(),
    };
    for &cell in &board.flagged {
        if clicks.interpreter.game.cell(cell) != CellState::Flag {
            clicks.click(Right, clicks.middle_of(cell, Source::Added));
        }
    }
    clicks.open_closed(board.opened.iter().copied());
    for stroke in strokes(&record.pointer) {
        clicks.stand_in_until(stroke.start);
        clicks.write_stroke(stroke);
    }
    clicks.stand_in_until(usize::MAX);
    clicks.settle();
    if game.status() == Status::Won {
        // A flag wins at its press, and the button would turn the clicks below into chords.
        if let Some(&(last, _)) = clicks.events.last()
            && last.kind == EventKind::Press(Right)
        {
            clicks.emit(EventKind::Release(Right), (last.x, last.y, Source::Added));
        }
        clicks.open_closed(game.grid().cells().filter(|&cell| !board.layout.is_mine(cell)));
    }
    Ok(clicks.events)
}

/// Splits a pointer's events wherever all buttons are up.
fn strokes(pointer: &Pointer) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut held) = (0, Vec::new());
    (1..).zip(pointer.events()).filter_map(move |(end, event)| {
        event.action.apply_to(&mut held);
        let is_whole = held.is_empty() || end == pointer.events().len();
        is_whole.then(|| std::mem::replace(&mut start, end)..end)
    })
}

/// The events so far, and the game that a reader makes of them.
struct ClickGenerator<'a> {
    record: &'a Record,
    /// The moves that are yet to be written, with what each one's cell was before.
    moves: &'a [(TimedMove, Under)],
    interpreter: MouseInterpreter,
    question_marks: bool,
    time: i64,
    /// The clicks off the board that must come before the next move.
    owed: Misses,
    /// A right press that is left down for a chord to take back.
    idle_press: Option<Spot>,
    /// The pointer's last place.
    mouse: Spot,
    events: Vec<(MouseEvent, Source)>,
}

impl ClickGenerator<'_> {
    /// Writes the moves that were made before the pointer's event of this index.
    fn stand_in_until(&mut self, index: usize) {
        while let Some(&(timed, _)) = self.moves.first()
            && timed.mouse.events as usize <= index
        {
            self.make_next_move(timed, self.middle_of(timed.action.cell(), Source::StandIn));
        }
    }

    /// Writes a stroke with its own buttons if it can. If not, its events become motions, and each
    /// of its moves a plain click.
    fn write_stroke(&mut self, stroke: Range<usize>) {
        let Some((button, misses)) = self.literal_reading(stroke.clone()) else {
            for index in stroke {
                self.stand_in_until(index);
                let spot = self.go_to(index);
                match self.move_made_by(index) {
                    Some(timed) => self.make_next_move(timed, spot),
                    None => _ = self.emit(EventKind::Motion, spot),
                }
            }
            return;
        };
        let has_moves = stroke.clone().any(|index| self.move_made_by(index).is_some());
        if has_moves {
            self.settle()
        } else {
            self.take_back_off_board()
        }
        for index in stroke {
            let spot = self.go_to(index);
            if let Some(timed) = self.move_made_by(index) {
                self.begin_move(timed);
                if let Move::Mark(cell, mark) = timed.action {
                    self.set_question_marks_for(cell, mark);
                }
            }
            let action = self.record.pointer.events()[index].action;
            self.emit(literal::with_button(action, button).into(), spot);
        }
        self.owed = [0, 1].map(|button| self.owed[button] - misses[button]);
    }

    /// The button to write in place of a stroke's own, if any, and the stroke's last misses.
    fn literal_reading(&self, stroke: Range<usize>) -> Option<(Option<Button>, Misses)> {
        let (pointer, grid) = (&self.record.pointer, self.record.params.grid());
        let mut moves = self.moves.iter().copied().peekable();
        let mut buttons = Vec::new();
        for index in stroke.clone() {
            let event = pointer.events()[index];
            if event.action != PointerAction::Motion {
                let made = moves.next_if(|made| pointer.event_of(made.0, grid) == Some(index));
                let is_on_board = pointer.cell_at(event, grid).is_some();
                buttons.push(ButtonEvent { action: event.action, is_on_board, made });
            }
        }
        let last_move = buttons.iter().rev().find_map(|event| event.made);
        let owed = last_move.map_or(self.owed, |(timed, _)| literal::misses_after(timed));
        let next_at = moves.peek().map(|(timed, _)| timed.mouse.events as usize);
        // No other click can be written while a button is down, and the last stroke may end so.
        let ends_held = stroke.end == pointer.events().len() && pointer.is_held_at_end();
        if buttons.is_empty() || next_at.is_some_and(|at| at < stroke.end || ends_held) {
            return None;
        }
        let is_one_click = buttons.len() <= 2 && last_move.is_some();
        let others = [Left, Middle, Right].into_iter().filter(|_| is_one_click).map(Some);
        [None].into_iter().chain(others).find_map(|button| {
            let misses = literal::read(&buttons, button)?;
            let fits =
                misses == owed || (!ends_held && misses[0] <= owed[0] && misses[1] <= owed[1]);
            fits.then_some((button, misses))
        })
    }

    /// The next move, if the pointer's event of this index made it.
    fn move_made_by(&self, index: usize) -> Option<TimedMove> {
        let &(timed, _) = self.moves.first()?;
        let event = self.record.pointer.event_of(timed, self.record.params.grid());
        (event == Some(index)).then_some(timed)
    }

    /// Goes to the time and place of a pointer's event, but never past the next move's time.
    fn go_to(&mut self, index: usize) -> Spot {
        let pointer = &self.record.pointer;
        let event = pointer.events()[index];
        let latest = self.moves.first().map_or(i64::MAX, |(timed, _)| millis(*timed));
        self.time = self.time.max(latest.min(event.millis.into()));
        let scale = |pixels| Pointer::standard_pixels(pixels, pointer.cell_size());
        (scale(event.x), scale(event.y), Source::Mouse)
    }

    fn begin_move(&mut self, timed: TimedMove) {
        self.moves = &self.moves[1..];
        (self.time, self.owed) = (millis(timed), literal::misses_after(timed));
    }

    fn make_next_move(&mut self, timed: TimedMove, spot: Spot) {
        if !matches!(timed.action, Move::Chord(_)) || self.owed != [0, 0] {
            self.settle();
        }
        self.begin_move(timed);
        match timed.action {
            Move::Open(_) => _ = self.click(Left, spot),
            Move::Chord(_) if self.idle_press.is_some() => self.take_back(spot),
            Move::Chord(_) => _ = self.click(Middle, spot),
            Move::Mark(..) if !timed.is_click() => {
                self.emit(EventKind::Press(Right), spot);
                self.idle_press = Some(spot);
            }
            Move::Mark(cell, mark) => self.cycle_to(cell, mark, spot),
        }
    }

    /// Writes what the last move still lacks to be counted as it was.
    fn settle(&mut self) {
        self.take_back_off_board();
        for (button, misses) in [Left, Right].into_iter().zip(std::mem::take(&mut self.owed)) {
            // Beyond that many events, the file is refused anyway.
            for _ in 0..MAX_EVENTS.saturating_sub(self.events.len()).min(misses as usize) {
                self.click(button, self.off_board());
            }
        }
    }

    fn take_back_off_board(&mut self) {
        self.take_back(self.off_board());
    }

    /// Chords with the right button that was left down, if it was.
    fn take_back(&mut self, spot: Spot) {
        if let Some(press) = self.idle_press.take() {
            self.click(Left, spot);
            let release = if press.2 == Source::Mouse { self.mouse } else { press };
            self.emit(EventKind::Release(Right), release);
        }
    }

    fn open_closed(&mut self, cells: impl Iterator<Item = Cell>) {
        for cell in cells {
            if self.interpreter.game.cell(cell).can_open() {
                self.click(Left, self.middle_of(cell, Source::Added));
            }
        }
    }

    /// Right-clicks until the cell has the mark; once, if it cannot take one.
    fn cycle_to(&mut self, cell: Cell, mark: Mark, spot: Spot) {
        loop {
            let before = self.interpreter.game.cell(cell);
            self.set_question_marks_for(cell, mark);
            let action = self.click(Right, spot);
            if action == Some(Move::Mark(cell, mark)) || self.interpreter.game.cell(cell) == before
            {
                return;
            }
        }
    }

    fn set_question_marks_for(&mut self, cell: Cell, mark: Mark) {
        let wants_question = mark == Mark::Question;
        if self.interpreter.game.cell(cell) == CellState::Flag
            && self.question_marks != wants_question
        {
            self.question_marks = wants_question;
            self.emit(EventKind::ToggleMarks, (0, 0, Source::StandIn));
        }
    }

    fn middle_of(&self, cell: Cell, source: Source) -> Spot {
        let [press, _] = Controls::default().click(Left, cell, self.record.params.grid(), 0);
        (press.x, press.y, source)
    }

    fn off_board(&self) -> Spot {
        let grid = self.record.params.grid();
        (grid.width() as i32 * CELL_SIZE, grid.height() as i32 * CELL_SIZE, Source::StandIn)
    }

    fn click(&mut self, button: Button, spot: Spot) -> Option<Move> {
        let pressed = self.emit(EventKind::Press(button), spot);
        pressed.or(self.emit(EventKind::Release(button), spot))
    }

    fn emit(&mut self, kind: EventKind, spot @ (x, y, source): Spot) -> Option<Move> {
        if source == Source::Mouse {
            self.mouse = spot;
        }
        let event = MouseEvent { time: self.time, kind, x, y };
        self.events.push((event, source));
        self.interpreter.handle(event)
    }
}

fn millis(timed: TimedMove) -> i64 {
    timed.time.as_millis() as i64
}

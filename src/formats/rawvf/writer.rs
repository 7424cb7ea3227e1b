use std::time::Duration;

use super::event::Kind;
use super::{SQUARE_SIZE, tidy_name};
use crate::engine::{Board, Cell, CellState, Game, Mark, Move, Preset, Record, Status};
use crate::formats::{FormatError, document, lines};

/// Writes the clicks that lead other programs to the same end. They know neither cells given at
/// the outset nor a win by flagging, so those become clicks that take no time.
pub fn write(record: &Record, player: Option<&str>) -> Result<String, FormatError> {
    let ours = Game::new(record.clone())?;
    let record = ours.record();
    let board = record.board.as_ref().ok_or(FormatError::NotStarted)?;
    let question_marks =
        record.moves.iter().any(|timed| matches!(timed.action, Move::Mark(_, Mark::Question)));
    let mut clicks = Clicks {
        game: Game::new(document::loaded(Board::new(board.layout.clone(), None)))?,
        question_marks,
        time: Duration::ZERO,
        text: header(record, board, player, question_marks),
    };

    for &cell in &board.flagged {
        clicks.play(Move::Mark(cell, Mark::Flag));
    }
    clicks.open_closed(board.opened.iter().copied());
    for timed in &record.moves {
        clicks.time = timed.time;
        clicks.play(timed.action);
    }
    if ours.status() == Status::Won {
        clicks.open_closed(ours.grid().cells().filter(|&cell| !board.layout.is_mine(cell)));
    }
    Ok(clicks.text)
}

fn header(record: &Record, board: &Board, player: Option<&str>, question_marks: bool) -> String {
    let grid = record.params.grid();
    let level = match record.params.preset() {
        Some(Preset::Beginner) => "Beginner",
        Some(Preset::Intermediate) => "Intermediate",
        Some(Preset::Expert) => "Expert",
        None => "Custom",
    };
    let player = player.and_then(tidy_name).map(|name| format!("Player: {name}\n"));
    format!(
        "RawVF_Version: Rev6\nProgram: Saper\nVersion: {version}\n{player}Level: {level}\n\
         Width: {width}\nHeight: {height}\nMines: {mines}\nMarks: {marks}\n\
         SquareSize: {SQUARE_SIZE}\nTime: {time}\nBBBV: {bbbv}\nBoard:\n{rows}Events:\n",
        version = env!("CARGO_PKG_VERSION"),
        player = player.unwrap_or_default(),
        width = grid.width(),
        height = grid.height(),
        mines = record.params.mines(),
        marks = if question_marks { "On" } else { "Off" },
        time = seconds(record.time()),
        bbbv = board.layout.bbbv(),
        rows = lines::write_rows(grid, |cell| if board.layout.is_mine(cell) { '*' } else { '0' }),
    )
}

fn seconds(time: Duration) -> String {
    format!("{}.{:03}", time.as_secs(), time.subsec_millis())
}

/// The events written so far, and the game that a reader makes of them.
struct Clicks {
    game: Game,
    question_marks: bool,
    time: Duration,
    text: String,
}

impl Clicks {
    fn play(&mut self, action: Move) {
        match action {
            Move::Open(_) => self.click([Kind::LeftPress, Kind::LeftRelease], action),
            Move::Chord(_) => self.click([Kind::MiddlePress, Kind::MiddleRelease], action),
            Move::Mark(cell, mark) => self.cycle_to(cell, mark),
        }
    }

    fn open_closed(&mut self, cells: impl Iterator<Item = Cell>) {
        for cell in cells {
            if self.game.cell(cell).can_open() {
                self.play(Move::Open(cell));
            }
        }
    }

    /// Right-clicks until the cell has the mark; once, if it cannot take one.
    fn cycle_to(&mut self, cell: Cell, mark: Mark) {
        loop {
            let wants_question = mark == Mark::Question;
            if self.game.cell(cell) == CellState::Flag && self.question_marks != wants_question {
                self.question_marks = wants_question;
                self.event(Kind::ToggleMarks, cell);
            }
            let (before, action) =
                (self.game.cell(cell), self.game.mark_move(cell, self.question_marks));
            self.click([Kind::RightPress, Kind::RightRelease], action);
            if action == Move::Mark(cell, mark) || self.game.cell(cell) == before {
                return;
            }
        }
    }

    fn click(&mut self, kinds: [Kind; 2], action: Move) {
        for kind in kinds {
            self.event(kind, action.cell());
        }
        self.game.play(action, self.time);
    }

    fn event(&mut self, kind: Kind, cell: Cell) {
        let grid = self.game.grid();
        let (column, row) = (grid.column(cell), grid.row(cell));
        let [x, y] = [column, row].map(|index| index * SQUARE_SIZE + SQUARE_SIZE / 2);
        let (time, id) = (seconds(self.time), kind.id());
        self.text += &format!("{time} {id} {} {} ({x} {y})\n", column + 1, row + 1);
    }
}

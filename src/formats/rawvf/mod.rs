//! `.rawvf`: `Key: Value` lines, the board, then the mouse's events.

mod event;
mod header;
mod mouse;
mod writer;

pub use writer::write;

use super::{FormatError, Problem, Replay, document, lines};
use crate::engine::{Board, Game, Layout, Status};
use event::Event;
use header::Header;
use mouse::Mouse;

const SQUARE_SIZE: usize = 16;
const MAX_NAME_LENGTH: usize = 200;

pub fn read(text: &str) -> Result<Replay, FormatError> {
    let mut lines = lines::split(text);
    let header = Header::read(&mut lines)?;
    let grid = header.params.grid();
    let before_events = lines.by_ref().take_while(|line| !line.text.contains(':'));
    let rows = lines::read_rows(before_events, header.board_line, grid, "* 0")?;
    let mines: Vec<_> = grid.cells().filter(|&cell| rows.cells[cell] == '*').collect();
    let (expected, found) = (header.params.mines(), mines.len());
    let layout = Layout::new(grid, mines).ok().filter(|_| found == expected);
    let layout = layout.ok_or(Problem::MineCount { expected, found }.at(header.board_line))?;

    let mut game = Game::new(document::loaded(Board::new(layout, None)))?;
    let mut mouse = Mouse::new(&header);
    let mut start = None;
    for line in lines {
        let Some(event) = Event::parse(line.text).map_err(|problem| problem.at(line.number))?
        else {
            continue;
        };
        let Some(action) = mouse.follow(&event, &game) else {
            continue;
        };
        let was_ready = game.status() == Status::Ready;
        game.play(action, event.time);
        if was_ready && matches!(game.status(), Status::Playing | Status::Won) {
            start = Some(action.cell());
        }
    }

    let mut record = game.record().clone();
    if let Some(board) = &mut record.board {
        board.start = start;
    }
    Ok(Replay { record, player: header.player })
}

/// A player's name as one line of bounded length, if anything is left of it.
fn tidy_name(name: &str) -> Option<String> {
    let name: String = name.chars().take(MAX_NAME_LENGTH).collect();
    Some(name.replace(char::is_control, " ").trim().to_owned()).filter(|name| !name.is_empty())
}

//! `.rawvf`: `Key: Value` lines, the board, then the mouse's events.

mod added;
mod clicks;
mod event;
mod fair;
mod header;
mod literal;
mod ranges;
mod writer;

pub use writer::write;

use super::mouse_interpreter::{self, MouseInterpreter};
use super::recording::{Controls, EventKind, MouseEvent};
use super::{FormatError, Problem, Replay, Setup, document, lines};
use crate::engine::{self, Board, Button, Game, Layout, Mode, Record};
use header::{Header, OwnGame};
use ranges::EventRanges;

/// Whether a text has a line that only a replay would.
pub fn is_likely(text: &str) -> bool {
    let is_key = |key: &str| {
        ["width", "rawvf_version"].iter().any(|known| key.trim().eq_ignore_ascii_case(known))
    };
    lines::split(text).any(|line| line.text.split_once(':').is_some_and(|(key, _)| is_key(key)))
}

pub fn read(text: &str) -> Result<Replay, FormatError> {
    let mut lines = lines::split(text);
    let header = Header::read(&mut lines)?;
    let before_events = lines.by_ref().take_while(|line| !line.text.contains(':'));
    let rows = lines::read_rows(before_events, header.board_line, header.grid, "* 0")?;
    let layout = layout(&header, &rows.cells).map_err(|problem| problem.at(header.board_line))?;
    let mut events = Vec::new();
    for line in lines {
        if let Some(event) = event::parse(line.text).map_err(|problem| problem.at(line.number))? {
            event.add_to(&mut events)?;
        }
    }
    let (setup_events, events) = added::separate(events, &header.added);
    let mut replay = match header.own_game {
        Some(own) => own_game(layout, own, header.controls, &setup_events, &events)?,
        None => mouse_interpreter::play(&layout, header.controls, events)?,
    };
    replay.record.help = header.help;
    let Header { player, program, date, rules, setup, path, notes, .. } = header;
    let setup =
        if replay.record.mode == Mode::Fair { Setup { mode: Mode::Fair, ..setup } } else { setup };
    Ok(Replay { player, program, date, rules, setup, stated_path: path, notes, ..replay })
}

fn layout(header: &Header, cells: &[char]) -> Result<Layout, Problem> {
    let mines = header.grid.cells().filter(|&cell| cells[cell] == '*');
    let found = mines.clone().count();
    match header.mines {
        Some(expected) if expected != found => Err(Problem::MineCount { expected, found }),
        _ => Layout::new(header.grid, mines).map_err(|_| Problem::AllMines),
    }
}

/// Reads a game played in Saper. Only the events that the header lists were the mouse's.
fn own_game(
    layout: Layout,
    own: OwnGame,
    controls: Controls,
    setup_events: &[MouseEvent],
    events: &[MouseEvent],
) -> Result<Replay, FormatError> {
    let grid = layout.grid();
    let given = |button| {
        let presses = setup_events.iter().filter(|event| event.kind == EventKind::Press(button));
        presses.filter_map(|&event| controls.cell_at(event, grid)).collect()
    };
    let (opened, flagged) = (given(Button::Left), given(Button::Right));
    let board = Board { layout, start: own.start, opened, flagged };
    // Flags that fit the last layout must not win before the mines have moved there.
    let has_moved = own.fair.as_ref().is_some_and(|fair| !fair.on_earlier_layout.is_empty());
    let record = Record {
        win_by_flagging: own.win_by_flagging && !has_moved,
        ..document::loaded_record(board)
    };
    let mut interpreter = MouseInterpreter::new(record, controls)?;
    let mut listed = own.mouse.iter().flat_map(EventRanges::listed);
    for &event in events {
        if event.kind != EventKind::ToggleMarks && listed.next() == Some(true) {
            interpreter.record(event);
        } else {
            interpreter.handle(event);
        }
    }
    let mut record = interpreter.game.into_record();
    if let Some(fair) = own.fair {
        fair.apply_to(&mut record);
        record.win_by_flagging = own.win_by_flagging;
        record = Game::new(record)?.into_record();
    }
    if own.mouse.is_none() {
        engine::infer_strokes(&mut record);
    }
    Ok(Replay::from_record(record))
}

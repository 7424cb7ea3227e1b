use std::fmt::Write;

use super::clicks::Source;
use super::header::{ADDED, MODE, MOUSE, MOVING_MINES, PATH, START, WIN_BY_FLAGGING};
use super::ranges::EventRanges;
use super::{clicks, event, fair};
use crate::engine::{Board, Button, CellState, Game, Mark, Mode, Move, Preset, Rules};
use crate::formats::mouse_interpreter::MouseInterpreter;
use crate::formats::recording::{CELL_SIZE, Controls, EventKind, MouseEvent};
use crate::formats::replay::one_line;
use crate::formats::{FormatError, Replay, lines};

pub fn write(replay: &Replay) -> Result<String, FormatError> {
    let game = Game::new(replay.record.clone())?;
    let board = replay.record.board.as_ref().ok_or(FormatError::NotStarted)?;
    let (events, controls) = match &replay.recording {
        Some(recording) => (
            recording.events.iter().map(|&event| (event, Source::Mouse)).collect(),
            recording.controls,
        ),
        None => (clicks::of_game(&game, board)?, Controls::default()),
    };
    // Some programs stop at a switch of question marks, so they are on or off throughout.
    let is_question = |action| matches!(action, Move::Mark(_, Mark::Question));
    let question_marks = if events.iter().any(|(event, _)| event.kind == EventKind::ToggleMarks) {
        game.record().moves.iter().any(|timed| is_question(timed.action))
    } else {
        controls.question_marks
    };
    let (added, text) = write_events(
        &events,
        MouseInterpreter::on(&board.layout, controls)?,
        controls,
        question_marks,
    );

    let mut header = description(replay, &game, board);
    header.extend(controls_of(board, Controls { question_marks, ..controls }));
    if replay.recording.is_none() {
        let place =
            |cell| format!("{} {}", game.grid().column(cell) + 1, game.grid().row(cell) + 1);
        header.push(format!("{START}: {}", board.start.map_or("None".into(), place)));
        header.push(format!("{WIN_BY_FLAGGING}: {}", on_or_off(replay.record.win_by_flagging)));
        header.extend(fair::lines(game.record()));
        header.extend(mouse_lines(&events));
    }
    header.extend(added.lines(ADDED));
    let sign = |cell| if board.layout.is_mine(cell) { '*' } else { '0' };
    let rows = lines::write_rows(game.grid(), sign);
    Ok(format!("{}\nBoard:\n{rows}Events:\n{text}", header.join("\n")))
}

/// The header lines kept from the original file, followed by the standard lines that it lacked.
fn description(replay: &Replay, game: &Game, board: &Board) -> Vec<String> {
    let record = game.record();
    let level = match record.params.preset() {
        Some(Preset::Beginner) => "Beginner",
        Some(Preset::Intermediate) => "Intermediate",
        Some(Preset::Expert) => "Expert",
        None => "Custom",
    };
    let help: Vec<_> = record.help.iter().map(|help| help.name()).collect();
    let help = if help.is_empty() { "None".into() } else { help.join(", ") };
    let moving_mines = match replay.rules {
        Rules::MovingMines => Some("On".into()),
        Rules::AddedMines => Some("Added".into()),
        Rules::Ordinary | Rules::Cheats(_) => None,
    };
    let cheats = match replay.rules {
        Rules::Cheats(cheats) => cheats.names(),
        _ => Vec::new(),
    };
    let (mode, known_board) =
        (replay.setup.mode, replay.setup.is_board_known.then(|| "UPK".into()));
    let is_scaled = record.pointer.cell_size() != CELL_SIZE;
    let mut lines = [&["RawVF_Version: Rev6".to_owned()], &replay.notes[..]].concat();
    for (key, value) in [
        ("Program", replay.program.clone()),
        ("Player", replay.player.as_deref().and_then(one_line)),
        ("Timestamp", replay.date.as_ref().map(ToString::to_string)),
        ("Level", Some(level.into())),
        ("Time", replay.has_known_end().then(|| event::seconds(record.time().as_millis() as i64))),
        ("BBBV", Some(board.layout.bbbv().to_string())),
        ("Help", Some(help).filter(|_| replay.recording.is_none())),
        ("Mode", cheats.contains(&"Cheat").then(|| "Cheat".into()).or(known_board)),
        (MODE, matches!(mode, Mode::Opening | Mode::NoGuess(_)).then(|| mode.key().to_string())),
        (MOVING_MINES, moving_mines),
        (PATH, record.pointer.path(game.grid()).filter(|_| is_scaled).map(|path| path.to_string())),
    ]
    .into_iter()
    .chain(cheats.iter().filter(|&&name| name != "Cheat").map(|&name| (name, Some("On".into()))))
    {
        let has_key = |note: &String| {
            note.split_once(':').is_some_and(|(known, _)| known.trim().eq_ignore_ascii_case(key))
        };
        if let Some(value) = value.filter(|_| !replay.notes.iter().any(has_key)) {
            lines.push(format!("{key}: {value}"));
        }
    }
    lines
}

fn controls_of(board: &Board, controls: Controls) -> Vec<String> {
    let (grid, mines) = (board.layout.grid(), board.layout.params().mines());
    let mut lines = vec![
        format!("Width: {}", grid.width()),
        format!("Height: {}", grid.height()),
        format!("Mines: {mines}"),
        format!("Marks: {}", on_or_off(controls.question_marks)),
        format!("SquareSize: {CELL_SIZE}"),
    ];
    lines.extend(controls.left_chords.then(|| "SuperClick: On".into()));
    lines
}

fn mouse_lines(events: &[(MouseEvent, Source)]) -> Vec<String> {
    let own = events
        .iter()
        .filter(|(event, source)| *source != Source::Added && event.kind != EventKind::ToggleMarks);
    let mut ranges = EventRanges::default();
    for (number, _) in (1..).zip(own).filter(|(_, (_, source))| *source == Source::Mouse) {
        ranges.push(number);
    }
    if ranges.is_empty() { vec![format!("{MOUSE}: None")] } else { ranges.lines(MOUSE).collect() }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

fn write_events(
    events: &[(MouseEvent, Source)],
    mut interpreter: MouseInterpreter,
    controls: Controls,
    question_marks: bool,
) -> (EventRanges, String) {
    let (mut added, mut text, mut count) = (EventRanges::default(), String::new(), 0);
    let mut emit = |event, is_added| {
        count += 1;
        if is_added {
            added.push(count);
        }
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{}", event::EventLine { event, cell_size: controls.cell_size });
    };
    for &(event, source) in events {
        let cell = controls.cell_at(event, interpreter.game.grid());
        let was_flag = cell.is_some_and(|cell| interpreter.game.cell(cell) == CellState::Flag);
        let action = interpreter.handle(event);
        if event.kind != EventKind::ToggleMarks {
            emit(event, source == Source::Added);
        }
        if question_marks && was_flag && matches!(action, Some(Move::Mark(_, Mark::None))) {
            for kind in [EventKind::Release(Button::Right), EventKind::Press(Button::Right)] {
                emit(MouseEvent { kind, ..event }, true);
            }
        }
    }
    // Some programs refuse a replay without events.
    if events.iter().all(|(event, _)| event.kind == EventKind::ToggleMarks) {
        emit(MouseEvent { time: 0, kind: EventKind::Motion, x: 0, y: 0 }, false);
    }
    (added, text)
}

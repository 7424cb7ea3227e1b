//! AVF, of Minesweeper Arbiter.

use super::bytes::{ByteReader, Result};
use crate::engine::Button::{Left, Middle, Right};
use crate::engine::Params;
use crate::formats::recording::{CELL_SIZE, Controls, EventKind, MouseEvent};
use crate::formats::{Date, Part, Problem, Replay, lines, mouse_interpreter};

const SIGNATURE: &[u8] = b"Minesweeper Arbiter";
const MARKS_ON: u8 = 17;

pub fn is_likely(file: &[u8]) -> bool {
    matches!(file.get(5), Some(3..=6)) && closing_lines(file).is_some()
}

/// The player's name, and the program with its version.
fn closing_lines(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut lines = file.trim_ascii_end().rsplit(|&byte| byte == b'\r');
    let program = lines.next().filter(|line| line.starts_with(SIGNATURE))?;
    Some((lines.next()?, program))
}

pub fn read(file: &[u8]) -> Result<Replay> {
    let mut bytes = ByteReader::new(file);
    let [.., level] = bytes.array::<6>()?;
    let params = match level {
        3 => bytes.params(8, 8, 10)?,
        4 => bytes.params(16, 16, 40)?,
        5 => bytes.params(30, 16, 99)?,
        6 => {
            let (width, height, mines) = (bytes.u8()?, bytes.u8()?, bytes.u16()?);
            bytes.params(u16::from(width) + 1, u16::from(height) + 1, mines)?
        }
        _ => return Err(bytes.error_at(1, Problem::Level { level })),
    };
    let layout = bytes.mines(params, |[row, column]| (column.into(), row.into()))?;

    // The summary has no fixed offset, and the bytes before it may contain a “[” too.
    let found = bytes
        .rest()
        .windows(5)
        .position(|window| matches!(window, [_, _, b'[', b'0'..=b'3', b'|']));
    bytes.take(found.ok_or_else(|| bytes.error_at(0, Problem::NoSummary))?)?;
    let [marks, _, _] = bytes.array()?;
    bytes.part = Part::Header;
    let length = bytes.rest().iter().position(|&byte| byte == b']').unwrap_or(usize::MAX);
    let summary = lines::decode(bytes.take(length)?);
    let date = summary.split('|').nth(if level == 6 { 2 } else { 1 }).and_then(Date::parse);

    bytes.part = Part::Events;
    bytes.take(1)?;
    bytes.take(gap_before_events(bytes.rest(), params))?;
    let controls = Controls { question_marks: marks == MARKS_ON, ..Controls::default() };
    let replay = mouse_interpreter::play(&layout, controls, events(&mut bytes)?)?;
    let (name, program) = closing_lines(bytes.rest()).unzip();
    Ok(Replay {
        player: name.and_then(super::name),
        program: program.and_then(super::program),
        date,
        ..replay
    })
}

/// Finds the first event: its seconds byte is 1, and the high byte of X before that is small.
fn gap_before_events(rest: &[u8], params: Params) -> usize {
    let starts = |most_high: u8| move |event: &[u8]| event[1] <= most_high && event[2] == 1;
    let check_bytes = rest.iter().take_while(|byte| (3..=12).contains(*byte)).count();
    let near = || rest.windows(3).take(check_bytes + 1);
    // On a wide board the high byte of X can be as large as a check byte.
    let widest = (params.grid().width() * CELL_SIZE as usize / 256) as u8;
    (near().position(starts(1)))
        .or_else(|| near().rposition(starts(widest)))
        .or_else(|| rest.windows(3).position(starts(1)))
        .unwrap_or(rest.len())
}

fn events(bytes: &mut ByteReader) -> Result<Vec<MouseEvent>> {
    let mut events = Vec::with_capacity(bytes.rest().len() / 8);
    loop {
        let [code, x_high, second_low, x_low, hundredths, y_high, second_high, y_low] =
            bytes.array()?;
        let Some(second) = u16::from_be_bytes([second_high, second_low]).checked_sub(1) else {
            return Ok(events);
        };
        let kind = match code {
            1 => EventKind::Motion,
            3 => EventKind::Press(Left),
            5 | 21 => EventKind::Release(Left),
            9 => EventKind::Press(Right),
            17 | 145 => EventKind::Release(Right),
            33 => EventKind::Press(Middle),
            65 | 193 => EventKind::Release(Middle),
            11 => EventKind::ChordPress,
            _ => return Err(bytes.error_at(8, Problem::EventCode { code })),
        };
        let event = MouseEvent {
            time: 1000 * i64::from(second) + 10 * i64::from(hundredths),
            kind,
            x: i16::from_be_bytes([x_high, x_low]).into(),
            y: i16::from_be_bytes([y_high, y_low]).into(),
        };
        event.add_to(&mut events)?;
    }
}

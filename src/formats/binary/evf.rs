//! EVF 0 to 4, of Metasweeper.

use super::bytes::{ByteReader, Result};
use crate::engine::Button::{Left, Middle, Right};
use crate::engine::{Button, Buttons, Layout, Params, Rules, Status};
use crate::formats::mouse_interpreter::{self, MouseInterpreter};
use crate::formats::recording::{Controls, EventKind, MouseEvent};
use crate::formats::{Date, Part, Problem, Replay};

const LAST_VERSION: u8 = 4;
const IS_CONVERTED: u8 = 8;
const MICROSECONDS: i64 = 1_000_000;

struct GameInfo<'a> {
    program: &'a [u8],
    player: &'a [u8],
    date: Option<Date>,
}

pub fn read(file: &[u8]) -> Result<Replay> {
    let mut bytes = ByteReader::new(file);
    let version = bytes.u8()?;
    if version > LAST_VERSION {
        return Err(bytes.error_at(1, Problem::Version { version: version.into() }));
    }
    let summary = bytes.u8()?;
    // Skip the settings: real files set the bit for question marks wrongly, and never use them.
    bytes.take(usize::from(version >= 3))?;
    let (height, width, mines) = (bytes.u8()?, bytes.u8()?, bytes.u16()?);
    let params = bytes.params(width.into(), height.into(), mines)?;
    let controls = Controls { cell_size: bytes.cell_size()?, ..Controls::default() };
    let mode = bytes.u16()?;
    let rules = super::rules_of_mode(mode).map_err(|problem| bytes.error_at(2, problem))?;
    // Skip the 3BV and the time.
    bytes.take(if version < 4 { 5 } else { 6 })?;
    let info = match version {
        ..4 => read_old_info(&mut bytes, version)?,
        _ => read_info(&mut bytes, summary & IS_CONVERTED != 0)?,
    };
    let layout = layout(&mut bytes, params, matches!(mode, 6 | 7))?;

    bytes.part = Part::Events;
    let mut decoder = EventDecoder::default();
    if version < 4 {
        read_old_events(&mut bytes, &mut decoder)?;
    } else {
        read_events(&mut bytes, &mut decoder)?;
    }
    start_clock_at_first_opening(&mut decoder.events, &layout, controls)?;
    Ok(Replay {
        player: super::name(info.player),
        program: super::program(info.program),
        date: info.date,
        setup: super::setup_of_mode(mode),
        rules: if layout.params() == params { rules } else { Rules::AddedMines },
        ..mouse_interpreter::play(&layout, controls, decoder.events)?
    })
}

fn read_old_info<'a>(bytes: &mut ByteReader<'a>, version: u8) -> Result<GameInfo<'a>> {
    let texts = (0..if version < 2 { 7 } else { 8 }).map(|_| bytes.zero_terminated_text());
    let texts = texts.collect::<Result<Vec<_>>>()?;
    // A converted file may keep the form that its source had.
    let date = super::name(texts[4]).and_then(|start| match start.parse::<i64>() {
        Ok(microseconds) if start.len() > 12 => Date::at(microseconds / MICROSECONDS),
        _ => Date::parse(&start),
    });
    Ok(GameInfo { program: texts[0], player: texts[1], date })
}

fn read_info<'a>(bytes: &mut ByteReader<'a>, is_converted: bool) -> Result<GameInfo<'a>> {
    let (_country, start, _end) = (bytes.take(2)?, bytes.array()?, bytes.take(8)?);
    let program = bytes.zero_terminated_text()?;
    if is_converted {
        let (_converter, _encoding) =
            (bytes.zero_terminated_text()?, bytes.zero_terminated_text()?);
    }
    let (player, _contest, _id) = (
        bytes.zero_terminated_text()?,
        bytes.zero_terminated_text()?,
        bytes.zero_terminated_text()?,
    );
    let device_length = bytes.u16()?;
    bytes.take(device_length.into())?;
    Ok(GameInfo { program, player, date: Date::at(i64::from_be_bytes(start) / MICROSECONDS) })
}

fn layout(bytes: &mut ByteReader, params: Params, may_gain_mines: bool) -> Result<Layout> {
    let grid = params.grid();
    let bits = bytes.section(grid.area().div_ceil(8), Part::Mines)?;
    let mines = grid.cells().filter(|cell| bits.rest()[cell / 8] << (cell % 8) & 0x80 != 0);
    let (expected, found) = (params.mines(), mines.clone().count());
    let layout = Layout::new(grid, mines).ok().filter(|_| found == expected || may_gain_mines);
    layout.ok_or_else(|| bits.error_at(0, Problem::MineCount { expected, found }))
}

/// Turns event codes into events. It tracks the held buttons, since some codes only toggle one.
#[derive(Default)]
struct EventDecoder {
    events: Vec<MouseEvent>,
    buttons: Buttons,
}

impl EventDecoder {
    fn is_code(code: u8) -> bool {
        (1..=12).contains(&code)
    }

    fn handle(&mut self, code: u8, at: MouseEvent) -> Result<()> {
        let press = |button| (!self.buttons.is_held(button)).then_some(EventKind::Press(button));
        let toggle = |button: Button| press(button).or(Some(EventKind::Release(button)));
        let kinds = match code {
            8 => [Some(EventKind::Press(Right)), Some(EventKind::Release(Right))],
            9 => [press(Left), press(Right)],
            10 => [toggle(Left), None],
            11 => [toggle(Right), None],
            12 => [toggle(Middle), None],
            _ => [super::common_event(code), None],
        };
        for kind in kinds.into_iter().flatten() {
            match kind {
                EventKind::Press(button) => drop(self.buttons.press(button)),
                EventKind::Release(button) => self.buttons.forget(button),
                _ => {}
            }
            MouseEvent { kind, ..at }.add_to(&mut self.events)?;
        }
        Ok(())
    }
}

fn read_old_events(bytes: &mut ByteReader, decoder: &mut EventDecoder) -> Result<()> {
    loop {
        match bytes.u8()? {
            0 | 255 => return Ok(()),
            code if EventDecoder::is_code(code) => {
                let (time, x, y) = (bytes.u24()?.into(), bytes.u16()?.into(), bytes.u16()?.into());
                decoder.handle(code, MouseEvent { time, kind: EventKind::Motion, x, y })?;
            }
            code => return Err(bytes.error_at(1, Problem::EventCode { code })),
        }
    }
}

fn read_events(bytes: &mut ByteReader, decoder: &mut EventDecoder) -> Result<()> {
    // Skip the names of extra statistics.
    for _ in 0..bytes.u16()? {
        bytes.zero_terminated_text()?;
    }
    let mut at = MouseEvent { time: 0, kind: EventKind::Motion, x: 0, y: 0 };
    loop {
        let code = bytes.u8()?;
        at.time += match code {
            0 | 81..=83 | 99 => return Ok(()),
            255 => i64::from(bytes.u16()?),
            1..=12 | 100..=201 => i64::from(bytes.u8()?),
            _ => return Err(bytes.error_at(1, Problem::EventCode { code })),
        };
        if EventDecoder::is_code(code) {
            at.x = at.x.saturating_add(bytes.i16()?.into());
            at.y = at.y.saturating_add(bytes.i16()?.into());
            decoder.handle(code, at)?;
        } else if code != 255 {
            // Skip a change in a cell's appearance, or a statistic with its value.
            bytes.take(if code == 200 { 10 } else { 2 })?;
            if code == 201 {
                bytes.zero_terminated_text()?;
            }
        }
    }
}

/// The file's clock starts at the first press, which may be a flag.
fn start_clock_at_first_opening(
    events: &mut [MouseEvent],
    layout: &Layout,
    controls: Controls,
) -> Result<()> {
    let mut interpreter = MouseInterpreter::on(layout, controls)?;
    let opening = events.iter().find(|&&event| {
        interpreter.handle(event);
        interpreter.game.status() != Status::Ready
    });
    let start = opening.map_or(0, |event| event.time);
    for event in events {
        event.time -= start;
    }
    Ok(())
}

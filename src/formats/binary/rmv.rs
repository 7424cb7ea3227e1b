//! RMV 1 and 2, of Viennasweeper.

use super::bytes::{ByteReader, Result};
use crate::engine::{Button, Grid};
use crate::formats::recording::{Controls, EventKind, MouseEvent};
use crate::formats::{Date, Part, Problem, Replay, mouse_interpreter};

const SIGNATURE: &[u8] = b"*rmv";
/// The board's offset in the window. Version 1 measures positions from the window's corner.
const BOARD_CORNER: (i32, i32) = (12, 56);

pub fn is_likely(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE)
}

struct Sections<'a> {
    is_first_version: bool,
    program: ByteReader<'a>,
    player: ByteReader<'a>,
    board: ByteReader<'a>,
    flags: ByteReader<'a>,
    properties: ByteReader<'a>,
    events: ByteReader<'a>,
}

impl<'a> Sections<'a> {
    /// Each section is skipped by its declared size, since later programs may add fields.
    fn read(file: &'a [u8]) -> Result<Self> {
        let mut bytes = ByteReader::new(file);
        if bytes.take(SIGNATURE.len())? != SIGNATURE {
            return Err(bytes.error_at(SIGNATURE.len(), Problem::Signature));
        }
        let is_first_version = match bytes.u16()? {
            version @ (1 | 2) => version == 1,
            version => return Err(bytes.error_at(2, Problem::Version { version })),
        };
        // Skip the program's numbers and the file size, which is wrong in real files.
        bytes.take(if is_first_version { 4 } else { 6 })?;
        let mut sizes = bytes.section(18, Part::Header)?;
        let mut next = |is_there: bool, part| {
            bytes.section(if is_there { sizes.u16()?.into() } else { 0 }, part)
        };
        let _result = next(is_first_version, Part::Header)?;
        let (program, player) = (next(true, Part::Header)?, next(true, Part::Header)?);
        let (board, flags) = (next(true, Part::Mines)?, next(true, Part::Header)?);
        let properties = next(true, Part::Header)?;
        let _extensions = next(!is_first_version, Part::Header)?;
        let events = bytes.section(sizes.u32()? as usize, Part::Events)?;
        Ok(Self { is_first_version, program, player, board, flags, properties, events })
    }
}

pub fn read(file: &[u8]) -> Result<Replay> {
    let mut sections = Sections::read(file)?;
    let Sections { player, board, properties, .. } = &mut sections;
    // The texts after the name include a secret token, and are never read.
    let has_name = !player.rest().is_empty() && player.u16()? > 0 && !player.rest().is_empty();
    let name = if has_name { super::name(player.length_prefixed_text()?) } else { None };
    let (generated_at, params) = (board.u32()?, board.size()?);
    let layout = board.mines(params, |pair| pair.map(|index| usize::from(index) + 1).into())?;

    let [marks, _no_flag, mode] = properties.array()?;
    let rules =
        super::rules_of_mode(mode.into()).map_err(|problem| properties.error_at(1, problem))?;
    let mut controls = Controls { question_marks: marks == 1, ..Controls::default() };
    if !sections.is_first_version {
        // Skip the level and the 3BV.
        sections.properties.take(3)?;
        controls.cell_size = sections.properties.cell_size()?;
    }
    let mut events = given_flags(&mut sections.flags, params.grid(), controls)?;
    read_events(&mut sections.events, sections.is_first_version, &mut events)?;
    Ok(Replay {
        player: name,
        program: super::program(sections.program.rest()),
        date: Date::at(generated_at.into()),
        rules,
        setup: super::setup_of_mode(mode.into()),
        ..mouse_interpreter::play(&layout, controls, events)?
    })
}

fn given_flags(flags: &mut ByteReader, grid: Grid, controls: Controls) -> Result<Vec<MouseEvent>> {
    let count = if flags.rest().is_empty() { 0 } else { flags.u16()? };
    let mut events = Vec::new();
    for _ in 0..count {
        events.extend(controls.click(Button::Right, flags.cell(grid)?, grid, 0));
    }
    Ok(events)
}

fn read_events(
    bytes: &mut ByteReader,
    is_first_version: bool,
    events: &mut Vec<MouseEvent>,
) -> Result<()> {
    let (left, top) = if is_first_version { BOARD_CORNER } else { (0, 0) };
    let mut last = MouseEvent { time: 0, kind: EventKind::Motion, x: 0, y: 0 };
    // `None` until the left button has done anything.
    let mut is_left_held = None;
    events.reserve(bytes.rest().len() / 9);
    while !bytes.rest().is_empty() {
        let code = bytes.u8()?;
        last = match (code, super::common_event(code)) {
            (_, Some(kind)) => {
                let (time, _, x, y) = (bytes.u24()?, bytes.u8()?, bytes.i16()?, bytes.i16()?);
                MouseEvent {
                    time: time.into(),
                    kind,
                    x: i32::from(x) - left,
                    y: i32::from(y) - top,
                }
            }
            (28, _) if !is_first_version => {
                let (delay, movement) = (bytes.u8()?, bytes.u8()?.cast_signed());
                let (across, down) = (i32::from(movement >> 4), i32::from(movement << 4 >> 4));
                let time = last.time + i64::from(delay);
                MouseEvent { time, kind: EventKind::Motion, x: last.x + across, y: last.y + down }
            }
            (15..=17, _) => break,
            // Skip clock readings (0) and changes in a cell's appearance (the next arm).
            (0, _) if is_first_version => {
                bytes.take(4)?;
                continue;
            }
            (9..=14 | 18..=27, _) => {
                bytes.take(2)?;
                continue;
            }
            _ => return Err(bytes.error_at(1, Problem::EventCode { code })),
        };
        match last.kind {
            EventKind::Press(Button::Left) => is_left_held = Some(true),
            EventKind::Release(Button::Left) => match is_left_held.replace(false) {
                // The list begins in the middle of the first click.
                None => {
                    MouseEvent { kind: EventKind::Press(Button::Left), ..last }.add_to(events)?
                }
                // Any later release without a press did nothing in the game.
                Some(false) => last.kind = EventKind::Motion,
                Some(true) => {}
            },
            _ => {}
        }
        last.add_to(events)?;
    }
    Ok(())
}

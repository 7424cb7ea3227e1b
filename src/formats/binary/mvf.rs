//! MVF, of every version of Minesweeper Clone. It records the mouse's state, and not its events.

use super::bytes::{ByteReader, Result};
use crate::engine::{Button, Game, Layout, Status};
use crate::formats::recording::{Controls, EventKind, MouseEvent};
use crate::formats::{Date, Part, Problem, Replay, Setup, mouse_interpreter};

const SIGNATURE: [u8; 2] = [0x11, 0x4d];
/// The byte that tells the versions with a signature apart.
const VERSION_AT: usize = 27;
const BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::Middle];

/// Old files have no signature, but are of the three standard levels.
pub fn is_likely(file: &[u8]) -> bool {
    let starts: [&[u8]; 4] = [&SIGNATURE, &[8, 8, 0, 10], &[16, 16, 0, 40], &[30, 16, 0, 99]];
    starts.iter().any(|start| file.starts_with(start))
}

#[derive(Clone, Copy)]
struct MouseState {
    time: i64,
    x: i32,
    y: i32,
    /// In the order of `BUTTONS`.
    held: [bool; 3],
}

pub fn read(file: &[u8]) -> Result<Replay> {
    let mut bytes = ByteReader::new(file);
    match bytes.clone().array()? {
        SIGNATURE => {
            bytes.take(VERSION_AT)?;
            let (header, version) = match bytes.u8()? {
                b'5' | b'8' => (74, "0.97"),
                b'6' => (71, "2006"),
                b'7' => (71, "2007"),
                other => return Err(bytes.error_at(1, Problem::Version { version: other.into() })),
            };
            bytes.take(header - bytes.offset())?;
            read_shuffled(bytes, version)
        }
        [0, 0] => {
            bytes.take(7)?;
            read_shuffled(bytes, "0.97")
        }
        _ => read_plain(bytes, file),
    }
}

fn read_shuffled(mut bytes: ByteReader, version: &str) -> Result<Replay> {
    let is_short = version == "0.97";
    let ([month, day], year) = (bytes.array()?.map(u16::from), bytes.u16()?);
    let [hour, minute, second] = bytes.array()?.map(u16::from);
    let [_level, mode] = bytes.array()?;
    // Skip the time, and in 0.97 five more figures.
    bytes.take(if is_short { 13 } else { 3 })?;
    let (question_marks, params) = (bytes.u8()? != 0, bytes.size()?);
    let layout = bytes.mines(params, |pair| pair.map(usize::from).into())?;
    bytes.part = Part::Header;
    let (name, key, count) = (bytes.length_prefixed_text()?, bytes.u16()?, bytes.u24()? as usize);

    let length = if is_short { 5 } else { 6 };
    let records = bytes.section(count * length, Part::Events)?.rest().chunks_exact(length);
    let unshuffle = unshuffling(key, length);
    let states = records.map(|record| {
        let bits = record.iter().zip(&unshuffle).map(|(&byte, plain)| plain[usize::from(byte)]);
        let bits = bits.fold(0, |all, some| all | some);
        let field = |first: u32, last: u32| (bits >> first & ((2 << (last - first)) - 1)) as i32;
        let held = [2, 0, 1].map(|bit| field(bit, bit) == 1);
        if is_short {
            let time = 1000 * field(28, 37) + 10 * field(21, 27);
            MouseState { time: time.into(), x: field(12, 20), y: field(3, 11), held }
        } else {
            MouseState {
                time: field(25, 46).into(),
                x: field(14, 24) - 32,
                y: field(3, 13) - 32,
                held,
            }
        }
    });
    let date = Date::local([year, month, day, hour, minute, second]);
    let program = Some(format!("Minesweeper Clone {version}"));
    Ok(Replay {
        player: super::name(name),
        program,
        date,
        setup: Setup { is_board_known: matches!(mode, 3 | 4), ..Setup::default() },
        ..play(&layout, question_marks, states)?
    })
}

/// For each byte of a record and each of its values, the bits of the plain record that it holds.
fn unshuffling(key: u16, length: usize) -> Vec<[u64; 256]> {
    let (a, b) = (f64::from(key).sqrt(), (f64::from(key) + 1000.0).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let values =
        [(c + 1000.0).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1000.0).sin(), d.cos(), d.sin()];
    let eight_digits = |value: &f64| {
        format!("{:08}", (value.abs() * 1e8).round() as u32).into_bytes().into_iter().take(8)
    };
    let digits: Vec<u8> = values[..length].iter().flat_map(eight_digits).collect();
    let mut places: Vec<usize> = (0..digits.len()).collect();
    places.sort_by_key(|&place| digits[place]);
    let mut tables = vec![[0; 256]; length];
    for (plain_bit, place) in places.into_iter().enumerate() {
        for (byte, bits) in tables[place / 8].iter_mut().enumerate() {
            *bits |= (byte as u64 >> (place % 8) & 1) << plain_bit;
        }
    }
    tables
}

/// Version 0.96 and older.
fn read_plain(mut bytes: ByteReader, file: &[u8]) -> Result<Replay> {
    let params = bytes.size()?;
    let layout = bytes.mines(params, |pair| pair.map(|index| usize::from(index) + 1).into())?;
    let question_marks = bytes.u8()? != 0;
    let from_end = |back: usize| file.len().checked_sub(back).map(|at| file[at]);
    let is_digit = |back| from_end(back).is_some_and(|byte| byte.is_ascii_digit());
    let (tail, name_length) = if !is_digit(1) && !is_digit(22) {
        (125, 100)
    } else if (11..=13).all(|back| from_end(back) == Some(b' ')) {
        (113, 100)
    } else {
        (13, 0)
    };
    let records = bytes.section(bytes.rest().len().saturating_sub(tail), Part::Events)?.rest();
    let time_of = |[high, low, hundredths]: [u8; 3]| {
        1000 * i64::from(u16::from_be_bytes([high, low])) + 10 * i64::from(hundredths)
    };
    let mut tail = bytes.section(tail, Part::Events)?;
    let (end, name) = (time_of(tail.array()?), tail.take(name_length)?);

    // The file has no count of records, and stale bytes follow them, so stop at an impossible time.
    let mut states: Vec<MouseState> = Vec::new();
    for &[high, low, hundredths, buttons, x_high, x_low, y_high, y_low] in records.as_chunks().0 {
        let time = time_of([high, low, hundredths]);
        if time > end || states.last().is_some_and(|last| time < last.time) {
            break;
        }
        let [x, y] = [[x_high, x_low], [y_high, y_low]].map(|pair| i16::from_be_bytes(pair).into());
        states.push(MouseState { time, x, y, held: [1, 4, 2].map(|bit| buttons & bit != 0) });
    }
    // In a file that was cut, other bytes stand where the time and the name should.
    let is_tail_sound = !name.iter().any(u8::is_ascii_control)
        && states.last().is_some_and(|last| end - last.time < 1000);
    let seems_whole = is_tail_sound && 2 * states.len() >= records.len() / 8;
    states.extend(states.last().map(|&last| MouseState { held: [false; 3], ..last }));
    let replay = play(&layout, question_marks, states.into_iter())?;
    // A win shows that no event is missing.
    if !seems_whole && Game::new(replay.record.clone())?.status() != Status::Won {
        return Err(Problem::EndsEarly(Part::Events).at_byte(file.len()));
    }
    let player = super::name(name).filter(|_| is_tail_sound);
    Ok(Replay { player, program: Some("Minesweeper Clone".into()), ..replay })
}

fn play(
    layout: &Layout,
    question_marks: bool,
    states: impl Iterator<Item = MouseState>,
) -> Result<Replay> {
    let mut events = Vec::with_capacity(states.size_hint().0);
    let (mut last, mut has_begun) = (None::<MouseState>, false);
    for state @ MouseState { time, x, y, held } in states {
        // Clone's clock can show 0.01 s at the first release, and later times go by that clock.
        let time = if has_begun { time } else { 0 };
        let mut emit = |kind| MouseEvent { time, kind, x, y }.add_to(&mut events);
        if last.is_some_and(|last| (last.x, last.y) != (x, y)) {
            emit(EventKind::Motion)?;
        }
        let was_held = last.map_or([false; 3], |last| last.held);
        for is_press in [true, false] {
            for (index, button) in BUTTONS.into_iter().enumerate() {
                if held[index] == is_press && was_held[index] != is_press {
                    emit(if is_press {
                        EventKind::Press(button)
                    } else {
                        EventKind::Release(button)
                    })?;
                }
            }
        }
        has_begun |= was_held[0] && !held[0];
        last = Some(state);
    }
    mouse_interpreter::play(layout, Controls { question_marks, ..Controls::default() }, events)
}

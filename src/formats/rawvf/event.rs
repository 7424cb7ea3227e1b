//! A line of the form `TIME ID [COLUMN ROW] (X Y) [(BUTTONS)]`.

use std::fmt;

use crate::engine::Button::{Left, Middle, Right};
use crate::engine::Pointer;
use crate::formats::Problem;
use crate::formats::recording::{CELL_SIZE, EventKind, MouseEvent};

/// Far more than any game, and few enough that a time in milliseconds fits every integer in use.
const MAX_SECONDS: f64 = 1e9;

const IDS: [(&str, EventKind); 9] = [
    ("mv", EventKind::Motion),
    ("lc", EventKind::Press(Left)),
    ("lr", EventKind::Release(Left)),
    ("rc", EventKind::Press(Right)),
    ("rr", EventKind::Release(Right)),
    ("mc", EventKind::Press(Middle)),
    ("mr", EventKind::Release(Middle)),
    ("sc", EventKind::ChordPress),
    ("mt", EventKind::ToggleMarks),
];

/// Gives `None` for a line that says nothing new, such as `Events:` or `number1 5 2`.
pub fn parse(line: &str) -> Result<Option<MouseEvent>, Problem> {
    if let Some((key, _)) = line.split_once(':').filter(|_| is_word(line)) {
        let is_board = key.trim().eq_ignore_ascii_case("board");
        return if is_board { Err(Problem::SecondBoard) } else { Ok(None) };
    }
    let (head, brackets) =
        line.split_once('(').map_or((line, None), |(head, rest)| (head, Some(rest)));
    let mut words = head.split_whitespace().peekable();
    let time = words.next_if(|word| !is_word(word));
    let time = time.map(|time| parse_time(time).ok_or(Problem::Event)).transpose()?;
    let id = words.next().filter(|id| is_word(id)).ok_or(Problem::Event)?;
    if !words.all(|word| word.parse::<i64>().is_ok()) {
        return Err(Problem::Event);
    }

    let kind = IDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(id)).map(|&(_, kind)| kind);
    match (time, kind, brackets.and_then(parse_pointer)) {
        (Some(time), Some(kind @ EventKind::ToggleMarks), _) => {
            Ok(Some(MouseEvent { time, kind, x: 0, y: 0 }))
        }
        (Some(time), Some(kind), Some((x, y))) => Ok(Some(MouseEvent { time, kind, x, y })),
        // One letter is what is left of an ID in a file that was cut short.
        (_, None, _) if brackets.is_none() && id.len() > 1 => Ok(None),
        _ => Err(Problem::Event),
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
}

fn parse_time(text: &str) -> Option<i64> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.abs() < MAX_SECONDS)?;
    Some((seconds * 1000.0).round() as i64)
}

fn parse_pointer(text: &str) -> Option<(i32, i32)> {
    let pixels = |number: &str| number.parse().ok().map(clamp);
    let mut numbers = text.split_once(')')?.0.split_whitespace().map(pixels);
    let pointer = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(pointer)
}

/// Clamping is harmless, since a position beyond the range of `i32` is off the board anyway.
fn clamp(pixels: i64) -> i32 {
    pixels.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

pub fn seconds(milliseconds: i64) -> String {
    let (sign, size) = (if milliseconds < 0 { "-" } else { "" }, milliseconds.unsigned_abs());
    format!("{sign}{}.{:03}", size / 1000, size % 1000)
}

/// Displays an event, with its position scaled from `cell_size` to the standard `CELL_SIZE`.
pub struct EventLine {
    pub event: MouseEvent,
    pub cell_size: i32,
}

impl fmt::Display for EventLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MouseEvent { time, kind, x, y } = self.event;
        let [x, y] = [x, y].map(|pixels| Pointer::standard_pixels(pixels, self.cell_size));
        let [column, row] = [x, y].map(|pixels| pixels.div_euclid(CELL_SIZE) + 1);
        let id = IDS.iter().find(|(_, known)| *known == kind).map_or("", |(id, _)| id);
        write!(formatter, "{} {id} {column} {row} ({x} {y})", seconds(time))
    }
}

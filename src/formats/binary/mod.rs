//! The replays that ranking sites take. Each reader yields a layout and mouse events.

pub mod avf;
mod bytes;
pub mod evf;
pub mod mvf;
pub mod rmv;

use super::recording::EventKind;
use super::replay::one_line;
use super::{Problem, Setup, lines};
use crate::engine::{Button, Mode, Rules};

/// The codes 1 to 7 of RMV and EVF.
fn common_event(code: u8) -> Option<EventKind> {
    use Button::*;
    use EventKind::*;
    let kinds = [
        Motion,
        Press(Left),
        Release(Left),
        Press(Right),
        Release(Right),
        Press(Middle),
        Release(Middle),
    ];
    kinds.get(usize::from(code).checked_sub(1)?).copied()
}

/// The game modes of RMV and EVF.
fn rules_of_mode(mode: u16) -> Result<Rules, Problem> {
    match mode {
        0..=5 => Ok(Rules::Ordinary),
        6..=10 => Ok(Rules::MovingMines),
        _ => Err(Problem::Mode { mode }),
    }
}

/// What else those modes say.
fn setup_of_mode(mode: u16) -> Setup {
    let promise = match mode {
        4 => Mode::Opening,
        5 => Mode::NoGuess(None),
        _ => Mode::Classic,
    };
    Setup { mode: promise, is_board_known: matches!(mode, 1 | 2) }
}

fn name(bytes: &[u8]) -> Option<String> {
    one_line(&lines::decode(bytes))
}

/// A program's name and version, without the notice that follows them.
fn program(bytes: &[u8]) -> Option<String> {
    let is_notice =
        |rest: &[u8]| [&b"Copyright"[..], b"(c)"].iter().any(|sign| rest.starts_with(sign));
    let end = (0..bytes.len()).find(|&at| is_notice(&bytes[at..])).unwrap_or(bytes.len());
    name(&bytes[..end]).map(|name| name.trim_end_matches('.').to_owned())
}

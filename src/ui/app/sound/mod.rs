//! The sounds of a game: which event makes which, and what each is made of.

mod speaker;
mod tone;

use std::cell::OnceCell;

use saper::engine::{Move, Status};
use saper::play::Event;

use self::speaker::Speaker;
use self::tone::Tone;
use super::games::{Games, HAPPENED};
use super::settings::Settings;

/// Each tone has its pitch in hertz, its start and length in milliseconds, and its loudness.
const OPEN: &[Tone] = &[Tone::new(660.0, 0, 40, 0.10)];
const FLAG: &[Tone] = &[Tone::new(990.0, 0, 30, 0.07), Tone::new(1320.0, 25, 45, 0.07)];
const CHORD: &[Tone] = &[Tone::new(528.0, 0, 60, 0.07), Tone::new(792.0, 12, 60, 0.06)];
const WIN: &[Tone] = &[
    Tone::new(528.0, 0, 220, 0.10),
    Tone::new(660.0, 90, 220, 0.10),
    Tone::new(792.0, 180, 220, 0.10),
    Tone::new(1056.0, 270, 380, 0.10),
];
const LOSS: &[Tone] = &[Tone::new(264.0, 0, 200, 0.16), Tone::new(198.0, 120, 380, 0.16)];

/// A move that changed nothing is silent.
fn sound_of(event: &Event, status: Status) -> Option<&'static [Tone]> {
    match (event, status) {
        (Event::Moved { changed, .. }, _) if changed.is_empty() => None,
        (Event::Moved { action: Move::Open(_), .. }, _) => Some(OPEN),
        (Event::Moved { action: Move::Mark(..), .. }, _) => Some(FLAG),
        (Event::Moved { action: Move::Chord(_), .. }, _) => Some(CHORD),
        (Event::Ended, Status::Won) => Some(WIN),
        (Event::Ended, _) => Some(LOSS),
        _ => None,
    }
}

/// Nothing is set up until the first sound is due.
pub fn follow(games: &Games) {
    let speaker = OnceCell::new();
    HAPPENED.connect(games, games, move |games, events| {
        if Settings::get().plays_sounds()
            && let Some(status) = games.current().map(|session| session.game().status())
            // The end of a game is heard in place of its last move.
            && let Some(sound) = events.iter().rev().find_map(|event| sound_of(event, status))
        {
            speaker.get_or_init(Speaker::start).play(sound);
        }
    });
}

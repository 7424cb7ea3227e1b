//! Tells when two files hold the same game.

use std::ops::RangeInclusive;

use super::GameId;
use crate::engine::{Game, Move};

/// Programs keep a game's time to the hundredth or the thousandth, and round it differently.
const MILLISECONDS_APART: i64 = 10;

/// A game's layout, openings and time. Its marks and its pointer differ from format to format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    hash: i64,
    milliseconds: i64,
}

impl Identity {
    pub fn of(game: &Game) -> Self {
        let (record, mut hash) = (game.record(), sha1_smol::Sha1::new());
        let mines = game.layout().into_iter().flat_map(|layout| layout.mines());
        let openings = game.effective_moves().filter(|action| !matches!(action, Move::Mark(..)));
        let size = [game.grid().width(), game.grid().height(), record.params.mines()];
        for number in size.into_iter().chain(mines).chain(openings.map(Move::cell)) {
            hash.update(&(number as u16).to_le_bytes());
        }
        let bytes = *hash.digest().bytes().first_chunk().expect("a digest has 20 bytes");
        // Halved, so that adding a time cannot overflow.
        Self {
            hash: i64::from_le_bytes(bytes) / 2,
            milliseconds: record.time().as_millis().min(1 << 60) as i64,
        }
    }

    /// The id of an imported game. It follows from the game alone, so two computers agree on it.
    pub fn id(self) -> GameId {
        GameId(self.hash + self.milliseconds)
    }

    /// The ids that the same game may have had in another format.
    pub fn ids(self) -> RangeInclusive<i64> {
        self.id().0 - MILLISECONDS_APART..=self.id().0 + MILLISECONDS_APART
    }

    /// Likewise its times, in milliseconds.
    pub fn times(self) -> RangeInclusive<i64> {
        self.milliseconds - MILLISECONDS_APART..=self.milliseconds + MILLISECONDS_APART
    }
}

//! What a player is shown outside a game, and which games that helps with.

use crate::career::Player;
use crate::engine::{Game, Layout, Record, Sketch};

#[derive(Clone, Copy)]
pub(super) enum Sight<'a> {
    Layout(&'a Layout),
    /// With its answer.
    Position(&'a Sketch),
}

impl Sight<'_> {
    /// Everyone has an attempt of their own at a day's board, which another player's look does not spoil.
    pub fn spoils(self, owner: &Player, record: &Record, viewer: &Player) -> bool {
        (owner == viewer || record.origin.day().is_none()) && self.is_of(record)
    }

    fn is_of(self, record: &Record) -> bool {
        match self {
            Self::Layout(layout) => {
                record.board.as_ref().is_some_and(|board| board.layout == *layout)
            }
            Self::Position(sketch) => Game::new(record.clone())
                .is_ok_and(|game| !game.status().is_over() && sketch.shows(&game)),
        }
    }
}

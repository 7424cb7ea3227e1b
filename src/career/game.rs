//! A game as it is kept.

use std::time::Duration;

use super::{Player, RankStatus};
use crate::engine::{Game, Help, Record, Status};

/// Stays with a game from its first save into the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    pub id: GameId,
    pub player: Player,
    pub record: Record,
    /// The clock's reading, which is no earlier than the last move. Kept to the millisecond.
    pub elapsed: Duration,
}

impl StoredGame {
    /// The time of its result: that of its last move, or the clock's if it is given up.
    pub fn time(&self, outcome: Outcome) -> Duration {
        if outcome.is_final() { self.record.time() } else { self.elapsed }
    }

    /// Of two copies of a game in progress, the one that was played further, with the help of both.
    /// If they were played differently, each has shown something of the other's board.
    pub fn join(self, other: Self) -> Self {
        let progress = |game: &Self| (game.elapsed, game.record.moves.len());
        let player = self.player.clone();
        let (mut further, behind) =
            if progress(&other) > progress(&self) { (other, self) } else { (self, other) };
        let has_diverged = !further.record.moves.starts_with(&behind.record.moves)
            && Game::new(behind.record.clone()).is_ok_and(|game| game.status() != Status::Ready);
        for help in behind.record.help {
            further.record.note_help(help);
        }
        if has_diverged && RankStatus::of(&further.record).counts() {
            further.record.note_help(Help::LayoutSeen);
        }
        Self { player, ..further }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Won,
    Lost,
    GivenUp,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::Won, Self::Lost, Self::GivenUp];

    /// That of a game which ends as it stands.
    pub fn of(game: &Game) -> Self {
        match game.status() {
            Status::Won => Self::Won,
            Status::Lost => Self::Lost,
            Status::Ready | Status::Playing => Self::GivenUp,
        }
    }

    /// A game that was given up can be taken back, and then end anew.
    pub fn is_final(self) -> bool {
        self != Self::GivenUp
    }

    /// Its name in exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::GivenUp => "given-up",
        }
    }
}

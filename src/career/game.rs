//! A stored game, its id and its outcome.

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
    /// The time to report: that of the last move, or the clock's reading if the game was given up.
    pub fn time(&self, outcome: Outcome) -> Duration {
        if outcome.is_final() { self.record.time() } else { self.elapsed }
    }

    /// Merges two copies of an unfinished game: keeps the one played further, with the help of
    /// both. If their moves differ, the player has seen more of the board, which counts as help.
    pub fn join(self, other: Self) -> Self {
        let progress = |game: &Self| (game.elapsed, game.record.moves.len());
        let player = self.player.clone();
        let (mut further, behind) =
            if progress(&other) > progress(&self) { (other, self) } else { (self, other) };
        // A move's note on the mouse may change with the clicks that follow it.
        let moves = |game: &Self| -> Vec<_> {
            game.record.moves.iter().map(|timed| (timed.action, timed.time)).collect()
        };
        let has_diverged = !moves(&further).starts_with(&moves(&behind))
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

    /// The outcome if the game ends now. An unfinished game counts as given up.
    pub fn of(game: &Game) -> Self {
        match game.status() {
            Status::Won => Self::Won,
            Status::Lost => Self::Lost,
            Status::Ready | Status::Playing => Self::GivenUp,
        }
    }

    /// Giving up is not final: it can be undone, and the game then ends again.
    pub fn is_final(self) -> bool {
        self != Self::GivenUp
    }

    /// The name used in exports and in the `daily` table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::GivenUp => "given-up",
        }
    }
}

//! The changes that the store has yet to take.

use std::sync::Arc;

use crate::career::{Attempt, GameId, Player, Rank, StoredGame};
use crate::engine::Day;
use crate::learn::LearningProgress;

/// Applying a change twice does no harm, so it can be sent again whenever its result is unknown.
#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    /// Keeps a game among the unfinished ones. One that was given up leaves the history.
    Save(StoredGame),
    /// Moves a game into the history, at so many seconds since 1970. Unless it is over, it is given up.
    End(StoredGame, i64),
    /// Likewise gives a game up, but leaves no trace of it in the history.
    Discard(StoredGame, i64),
    /// The player has seen the day's board outside its attempt.
    SeeDay(Player, Day),
    Learn(Player, LearningProgress),
    AddPlayer(Player),
}

impl Change {
    pub fn player(&self) -> &Player {
        match self {
            Self::Save(game) | Self::End(game, _) | Self::Discard(game, _) => &game.player,
            Self::SeeDay(player, _) | Self::Learn(player, _) | Self::AddPlayer(player) => player,
        }
    }

    pub fn game(&self) -> Option<&StoredGame> {
        match self {
            Self::Save(game) | Self::End(game, _) | Self::Discard(game, _) => Some(game),
            Self::SeeDay(..) | Self::Learn(..) | Self::AddPlayer(_) => None,
        }
    }

    /// The daily attempt that this change reports, for [`Attempt::after`].
    pub fn daily_attempt(&self) -> Option<(Day, Attempt)> {
        match self {
            Self::Save(game) => Attempt::of(game, None),
            Self::End(game, at) | Self::Discard(game, at) => Attempt::of(game, Some(*at)),
            Self::SeeDay(_, day) => Some((*day, Attempt::Seen)),
            Self::Learn(..) | Self::AddPlayer(_) => None,
        }
    }
}

/// The store's answer to a change that need not be tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receipt {
    Stored,
    /// A ranked win was stored.
    Ranked(Rank),
    /// The game has another end, which came with a database that was put in this one's place.
    EndedElsewhere,
}

/// The changes that waited at one moment, oldest first.
pub type Batch = Vec<Arc<Change>>;
/// What became of a [`Batch`]. A change without a receipt waits on.
pub type Delivery = Vec<(Arc<Change>, Receipt)>;

/// The changes in the order made. A game's or drill's newer change replaces its older one. A win or
/// a loss is a game's last change, so it is never replaced.
#[derive(Default)]
pub(super) struct Outbox(Batch);

impl Outbox {
    pub fn push(&mut self, change: Change) {
        if let Some(game) = change.game() {
            self.forget(game.id);
        } else if let Change::Learn(_, LearningProgress::Drill(id, _)) = change {
            self.0.retain(
                |old| !matches!(**old, Change::Learn(_, LearningProgress::Drill(old, _)) if old == id),
            );
        }
        self.0.push(Arc::new(change));
    }

    pub fn has(&self, id: GameId) -> bool {
        self.0.iter().any(|change| is_about(change, id))
    }

    pub fn forget(&mut self, id: GameId) {
        self.0.retain(|change| !is_about(change, id));
    }

    /// A newer change to the same game stays.
    pub fn remove(&mut self, delivered: &Arc<Change>) {
        self.0.retain(|change| !Arc::ptr_eq(change, delivered));
    }

    pub fn progress_of(&self, player: &Player) -> Vec<LearningProgress> {
        let own = self.0.iter().filter_map(|change| match &**change {
            Change::Learn(learner, progress) if learner == player => Some(*progress),
            _ => None,
        });
        own.collect()
    }

    pub fn changes(&self) -> &[Arc<Change>] {
        &self.0
    }
}

fn is_about(change: &Change, id: GameId) -> bool {
    change.game().is_some_and(|game| game.id == id)
}

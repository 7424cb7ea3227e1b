//! The changes that the store has yet to take.

use std::sync::Arc;

use crate::engine::{Day, Game, Origin, Status};
use crate::store::{GameId, Progress, Rank, Store, StoreError, StoredGame};

#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    Save(StoredGame),
    /// With its end, in seconds since 1970.
    Finish(StoredGame, i64),
    /// Likewise.
    GiveUp(StoredGame, i64),
    Discard(StoredGame),
    /// With the player.
    MarkDay(String, Day),
    /// Likewise.
    Learn(String, Progress),
}

/// What a win came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Ranked(Rank),
    /// Daily boards won in a row.
    Streak(usize),
    Unranked,
}

/// The store's answer to a change that need not be tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receipt {
    Stored,
    Won(Standing),
    EndedElsewhere,
}

impl Change {
    pub fn game(&self) -> Option<&StoredGame> {
        match self {
            Self::Save(game)
            | Self::Finish(game, _)
            | Self::GiveUp(game, _)
            | Self::Discard(game) => Some(game),
            Self::MarkDay(..) | Self::Learn(..) => None,
        }
    }

    /// Doing it twice does no harm, so it can follow a failure that may have been none.
    pub fn apply(&self, store: &mut Store) -> Result<Receipt, StoreError> {
        let applied = match self {
            Self::Save(game) => store.save(game).map(|()| Receipt::Stored),
            Self::Finish(game, timestamp) => finish(store, game, *timestamp),
            Self::GiveUp(game, timestamp) => {
                store.give_up(game, *timestamp).map(|()| Receipt::Stored)
            }
            Self::Discard(game) => store.discard(game).map(|()| Receipt::Stored),
            Self::MarkDay(player, day) => store.mark_day(player, *day).map(|()| Receipt::Stored),
            Self::Learn(player, progress) => {
                store.note_progress(player, *progress).map(|()| Receipt::Stored)
            }
        };
        match applied {
            Err(StoreError::AlreadyEnded) => Ok(Receipt::EndedElsewhere),
            applied => applied,
        }
    }
}

fn finish(store: &mut Store, game: &StoredGame, timestamp: i64) -> Result<Receipt, StoreError> {
    let rank = store.finish(game, timestamp)?;
    if !Game::new(game.record.clone()).is_ok_and(|game| game.status() == Status::Won) {
        return Ok(Receipt::Stored);
    }
    let streak = match game.record.origin {
        Origin::Daily(day) if game.record.counts() => store.daily(&game.player, day)?.streak,
        _ => 0,
    };
    Ok(Receipt::Won(match (rank, streak) {
        (Some(rank), _) => Standing::Ranked(rank),
        (None, 0) => Standing::Unranked,
        (None, days) => Standing::Streak(days),
    }))
}

/// Holds one change for each game or drill, its newest; oldest first. Nothing follows a win or a
/// loss, so neither is ever displaced.
#[derive(Default)]
pub(super) struct Outbox(Vec<Arc<Change>>);

impl Outbox {
    pub fn push(&mut self, change: Change) {
        if let Some(game) = change.game() {
            self.forget(game.id);
        } else if let Change::Learn(_, Progress::Drill(id, _)) = change {
            self.0.retain(
                |old| !matches!(**old, Change::Learn(_, Progress::Drill(old, _)) if old == id),
            );
        }
        self.0.push(Arc::new(change));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.0.iter().map(|change| &**change)
    }

    pub fn batch(&self) -> Batch {
        Batch(self.0.clone())
    }
}

fn is_about(change: &Change, id: GameId) -> bool {
    change.game().is_some_and(|game| game.id == id)
}

/// The changes that waited at one moment, for the database's thread.
#[derive(Clone, Debug)]
pub struct Batch(Vec<Arc<Change>>);

/// What became of a [`Batch`]. A change without a receipt waits on.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub(super) receipts: Vec<(Arc<Change>, Receipt)>,
    /// The first failure.
    pub error: Option<StoreError>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn deliver(
        self,
        mut apply: impl FnMut(&Change) -> Result<Receipt, StoreError>,
    ) -> Delivery {
        let mut delivery = Delivery { receipts: Vec::new(), error: None };
        for change in self.0 {
            match apply(&change) {
                Ok(receipt) => delivery.receipts.push((change, receipt)),
                Err(error) => {
                    // A failure that may be this change's own must not hold up the others.
                    let may_be_its_own =
                        matches!(error, StoreError::Other(_) | StoreError::BadRecord);
                    delivery.error.get_or_insert(error);
                    if !may_be_its_own {
                        break;
                    }
                }
            }
        }
        delivery
    }
}

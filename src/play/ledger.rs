//! What play knows of the stored data: the store's last snapshot, with the changes made since.

use std::collections::{BTreeMap, BTreeSet};

use super::calendar::Calendar;
use super::outbox::{Change, Outbox};
use crate::career::{Attempts, Player, Players, StoredGame};

/// All that play needs to know of the store.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// Everyone's, with the one saved last first.
    pub unfinished: Vec<StoredGame>,
    /// How many more there are whose records cannot be read. They stay in the database.
    pub unreadable: usize,
    pub attempts: BTreeMap<Player, Attempts>,
    pub players: BTreeSet<Player>,
    pub played_last: Option<Player>,
}

pub(super) struct Ledger {
    pub players: Players,
    pub calendar: Calendar,
    pub outbox: Outbox,
}

impl Ledger {
    pub fn new(playing: &Player) -> Self {
        let players = Players::new(BTreeSet::new(), playing);
        Self { players, calendar: Calendar::default(), outbox: Outbox::default() }
    }

    /// Queues a change for the store. It counts here at once.
    pub fn store(&mut self, change: Change) {
        if change.player() == self.players.playing() {
            self.players.add_playing();
        }
        self.calendar.note(&change);
        self.outbox.push(change);
    }

    pub fn restore(&mut self, players: BTreeSet<Player>, attempts: BTreeMap<Player, Attempts>) {
        self.players = Players::new(players, self.players.playing());
        self.calendar.attempts = attempts;
        for change in self.outbox.changes() {
            self.calendar.note(change);
        }
    }
}

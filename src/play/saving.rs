//! What goes to the store, and what comes back from it.

use std::collections::{BTreeMap, BTreeSet};

use super::session::SaveState;
use super::{Batch, Change, Context, Delivery, Event, Phase, Play, Receipt, WinResult};
use crate::career::{Attempts, GameId, Player, Players, RankStatus, StoredGame};
use crate::engine::Status;
use crate::learn::LearningProgress;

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

impl Play {
    /// What is not yet stored. It stays so until a `Command::Delivered` says otherwise.
    pub fn unsaved(&self) -> Batch {
        self.outbox.changes().to_vec()
    }

    pub fn is_all_saved(&self) -> bool {
        self.outbox.changes().is_empty()
    }

    /// What a player has learnt, and the store has yet to take.
    pub fn unsaved_progress(&self, player: &Player) -> Vec<LearningProgress> {
        let own = self.outbox.changes().iter().filter_map(|change| match &**change {
            Change::Learn(learner, progress) if learner == player => Some(*progress),
            _ => None,
        });
        own.collect()
    }

    pub(super) fn store(&mut self, change: Change) {
        if change.player() == self.players.playing() {
            self.players.keep_playing();
        }
        self.calendar.note(&change);
        self.outbox.push(change);
    }

    /// Saves the game on the board, if it is on and there is anything to come back to.
    pub(super) fn save(&mut self, context: &Context) {
        self.follow_calendar(context.today);
        let Some(session) = self.current_mut().filter(|session| !session.game.status().is_over())
        else {
            return;
        };
        if session.save_state == SaveState::Nothing && session.is_worth_keeping() {
            session.save_state = SaveState::Unfinished;
        }
        if session.save_state == SaveState::Unfinished {
            let game = session.stored(context.now);
            self.store(Change::Save(game));
        }
    }

    pub(super) fn finish(&mut self, context: &Context) {
        self.events.push(Event::Ended);
        if let Some(session) = self.current_mut()
            && session.save_state != SaveState::EndedElsewhere
        {
            session.save_state = SaveState::Ended;
            let game = session.stored(context.now);
            self.store(Change::End(game, context.timestamp));
        }
    }

    /// The store's word counts, except for the game on the board and what is not yet stored.
    pub(super) fn restore(&mut self, snapshot: Snapshot, context: &Context) {
        let Snapshot { unfinished, unreadable, attempts, players, .. } = snapshot;
        // A name that was typed before the players were known may mean one of them.
        if let Some(session) = self.current_mut()
            && let Some(player) = session.player.among(&players)
        {
            session.player = player.clone();
        }
        self.players = Players::new(players, self.players.playing());
        self.calendar.attempts = attempts;
        for change in self.outbox.changes() {
            self.calendar.note(change);
        }
        let current = self.current.as_ref().map(|session| session.id);
        let discarded = self.discarded.as_ref().map(|game| game.id);
        self.waiting.retain(|game| self.outbox.has(game.id));
        self.waiting.extend(unfinished.into_iter().filter(|game| {
            !self.outbox.has(game.id) && ![current, discarded].contains(&Some(game.id))
        }));
        self.follow_calendar(context.today);
        self.events.push(Event::Restored);
        if std::mem::replace(&mut self.unreadable, unreadable) < unreadable {
            self.events.push(Event::Unreadable(unreadable));
        }
    }

    /// Lets go of the games that the store has, and keeps those that it has yet to take.
    pub(super) fn forget_stored(&mut self) {
        if self.current.take_if(|session| !self.outbox.has(session.id)).is_some() {
            self.events.push(Event::BoardEmptied);
        }
        self.waiting.retain(|game| self.outbox.has(game.id));
        self.withdraw_take_back();
    }

    pub(super) fn acknowledge(&mut self, delivery: Delivery, context: &Context) {
        for (change, receipt) in delivery {
            self.outbox.remove(&change);
            match (&*change, receipt) {
                (Change::Save(game) | Change::End(game, _), Receipt::EndedElsewhere) => {
                    self.let_go(game.id)
                }
                (Change::End(game, _), _) => self.give_standing(game, receipt, context),
                _ => {}
            }
        }
    }

    fn give_standing(&mut self, game: &StoredGame, receipt: Receipt, context: &Context) {
        let standing = match (receipt, RankStatus::of(&game.record)) {
            (Receipt::Ranked(rank), _) => WinResult::Ranked(rank),
            (_, RankStatus::Daily) => {
                WinResult::Streak(self.calendar.of(&game.player).streak(context.today))
            }
            _ => WinResult::Unranked,
        };
        // The same game may have been given up, and won since.
        if let Some(session) = self.current_mut()
            && (session.id, session.record()) == (game.id, &game.record)
            && session.game.status() == Status::Won
        {
            session.phase = Phase::Over(Some(standing));
            self.events.push(Event::PhaseChanged);
        }
    }

    /// A game ends once, and this one has ended elsewhere.
    fn let_go(&mut self, id: GameId) {
        tracing::info!(id = id.0, "a game has ended elsewhere");
        self.outbox.forget(id);
        self.waiting.retain(|game| game.id != id);
        if let Some(session) = self.current_mut().filter(|session| session.id == id) {
            session.save_state = SaveState::EndedElsewhere;
            self.events.push(Event::EndedElsewhere);
        }
    }
}

//! What goes to the store, and what comes back from it.

use super::daily::{Calendar, DayState};
use super::session::Keeping;
use super::{Batch, Change, Context, Delivery, Event, Phase, Play, Receipt};
use crate::engine::{Day, Origin};
use crate::store::{Daily, GameId, Players, Progress, Store, StoreError, Unfinished};

/// All that play needs to know of the store.
#[derive(Clone, Debug)]
pub struct Snapshot {
    unfinished: Unfinished,
    player: String,
    today: Day,
    /// That player's.
    pub daily: Daily,
    pub players: Players,
}

impl Snapshot {
    pub fn read(store: &mut Store, player: &str, today: Day) -> Result<Self, StoreError> {
        if let Err(error) = store.hand_over_attempts(player) {
            tracing::info!(%error, "the daily attempts stay everyone's for now");
        }
        let (mut unfinished, attempts) = (store.unfinished()?, store.attempts(player)?);
        // Players who were merged may each have brought an attempt at one day.
        for game in unfinished.games.iter_mut().filter(|game| game.player == player) {
            if let Origin::Daily(day) = game.record.origin
                && attempts.is_taken_from(day, game.id)
            {
                game.record.origin = Origin::Retried(Some(day));
            }
        }
        Ok(Self {
            unfinished,
            player: player.to_owned(),
            today,
            daily: attempts.daily(today),
            players: store.players(player)?,
        })
    }
}

impl Play {
    /// What is not yet stored. It stays so until a `Command::Delivered` says otherwise.
    pub fn unsaved(&self) -> Batch {
        self.outbox.batch()
    }

    pub fn is_all_saved(&self) -> bool {
        self.outbox.is_empty()
    }

    /// What a player has learnt, and the store has yet to take.
    pub fn unsaved_progress(&self, player: &str) -> Vec<Progress> {
        let own = self.outbox.changes().filter_map(|change| match change {
            Change::Learn(learner, progress) if learner == player => Some(*progress),
            _ => None,
        });
        own.collect()
    }

    /// Saves the game on the board, if it is on and there is anything to come back to.
    pub(super) fn save(&mut self, context: &Context) {
        let Some(session) = self.current_mut().filter(|session| !session.game.status().is_over())
        else {
            return;
        };
        if session.keeping == Keeping::Nothing && session.is_worth_keeping() {
            session.keeping = Keeping::Unfinished;
        }
        if session.keeping == Keeping::Unfinished {
            let game = session.stored(context.now);
            self.outbox.push(Change::Save(game));
            self.advance_day(DayState::Claimed);
        }
    }

    pub(super) fn finish(&mut self, context: &Context) {
        self.events.push(Event::Ended);
        if let Some(session) = self.current_mut()
            && session.keeping != Keeping::EndedElsewhere
        {
            session.keeping = Keeping::Ended;
            let game = session.stored(context.now);
            self.outbox.push(Change::Finish(game, context.timestamp));
            self.advance_day(DayState::Ended);
        }
    }

    fn advance_day(&mut self, state: DayState) {
        if let Some(session) = &self.current
            && let Some(day) = session.game.attempted_day()
        {
            self.calendar.advance(session.player(), day, state);
        }
    }

    /// The store's word counts, except for the game on the board and what is not yet stored.
    pub(super) fn restore(&mut self, snapshot: Snapshot) {
        let Snapshot { unfinished, player, today, daily, .. } = snapshot;
        self.calendar.advance(&player, today, daily.attempt.into());
        let current = self.current.as_ref().map(|session| session.id);
        let discarded = self.discarded.as_ref().map(|game| game.id);
        self.waiting.retain(|game| self.outbox.has(game.id));
        self.waiting.extend(unfinished.games.into_iter().filter(|game| {
            !self.outbox.has(game.id) && ![current, discarded].contains(&Some(game.id))
        }));
        self.events.push(Event::Restored);
        if std::mem::replace(&mut self.unreadable, unfinished.unreadable) < self.unreadable {
            self.events.push(Event::Unreadable(self.unreadable));
        }
    }

    /// Lets go of all that the store has, and keeps what it has yet to take.
    pub(super) fn forget_stored(&mut self) {
        self.current.take_if(|session| !self.outbox.has(session.id));
        self.waiting.retain(|game| self.outbox.has(game.id));
        self.withdraw_take_back();
        self.calendar = Calendar::default();
    }

    pub(super) fn acknowledge(&mut self, delivery: Delivery) {
        for (change, receipt) in delivery.receipts {
            self.outbox.remove(&change);
            let Some(id) = change.game().map(|game| game.id) else {
                continue;
            };
            match receipt {
                Receipt::Stored => {}
                Receipt::EndedElsewhere => self.let_go(id),
                Receipt::Won(standing) => {
                    if let Some(session) = self.current_mut().filter(|session| session.id == id) {
                        session.phase = Phase::Over(Some(standing));
                        self.events.push(Event::PhaseChanged);
                    }
                }
            }
        }
    }

    /// A game ends once, and another instance has ended this one.
    fn let_go(&mut self, id: GameId) {
        tracing::info!(id = id.0, "a game has ended in another instance");
        self.outbox.forget(id);
        self.waiting.retain(|game| game.id != id);
        if let Some(session) = self.current_mut().filter(|session| session.id == id) {
            session.keeping = Keeping::EndedElsewhere;
            self.events.push(Event::EndedElsewhere);
        }
    }
}

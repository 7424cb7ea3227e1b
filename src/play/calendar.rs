//! The daily board. `career::Attempts` decides which game on it is the day's attempt.

use std::collections::BTreeMap;

use super::outbox::Change;
use crate::career::{Attempts, GameId, Player};
use crate::engine::{Board, Day, Help, Origin, Record};
use crate::generator;

/// Each player's daily attempts, including those that are not stored yet.
#[derive(Default)]
pub(super) struct Calendar {
    pub attempts: BTreeMap<Player, Attempts>,
    /// The board that was asked for last, which takes a while to make.
    board: Option<(Day, Board)>,
}

impl Calendar {
    pub fn of(&self, player: &Player) -> &Attempts {
        static NONE: Attempts = Attempts::NONE;
        self.attempts.get(player).unwrap_or(&NONE)
    }

    pub fn note(&mut self, change: &Change) {
        if let Some((day, news)) = change.daily_attempt() {
            self.attempts.entry(change.player().clone()).or_default().note(day, news);
        }
    }

    pub fn board(&mut self, day: Day) -> &Board {
        self.board.take_if(|(made_for, _)| *made_for != day);
        &self.board.get_or_insert_with(|| (day, generator::daily(day))).1
    }

    /// The origin and help that a game in progress should have today, if it does not have them.
    pub fn correction(
        &self,
        (id, player, record): (GameId, &Player, &Record),
        today: Day,
    ) -> Option<(Origin, Option<Help>)> {
        let attempts = self.of(player);
        let origin = attempts.origin_of(id, record.origin, today);
        let lacks_help = record.help.is_empty()
            && matches!(origin, Origin::Daily(day) if attempts.on(day).is_helped());
        (origin != record.origin || lacks_help)
            .then_some((origin, lacks_help.then_some(Help::LayoutSeen)))
    }
}

//! The daily board. `career::Attempts` decides which game on it is the day's attempt.

use std::collections::BTreeMap;

use super::{Change, Context, Event, Play};
use crate::career::{Attempts, GameId, Player};
use crate::engine::{Board, Day, Help, Mode, Origin, Record};
use crate::generator;

/// Each player's days as the store has them, with what it has yet to be told.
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
        if let Some((day, news)) = change.news_of_day() {
            self.attempts.entry(change.player().clone()).or_default().note(day, news);
        }
    }

    pub fn board(&mut self, day: Day) -> &Board {
        self.board.take_if(|(made_for, _)| *made_for != day);
        &self.board.get_or_insert_with(|| (day, generator::daily(day))).1
    }

    /// The origin and help that a game in progress should have today, if it does not have them.
    fn correction(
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

impl Play {
    pub(super) fn open_daily(&mut self, day: Day, context: &Context) {
        if day > context.today {
            return;
        }
        let attempt = Origin::Daily(day);
        let origin = if day == context.today { attempt } else { Origin::Retried(Some(day)) };
        let unfinished = |origin| self.listings(context).find(|game| game.origin == origin);
        if let Some(game) = unfinished(attempt).or_else(|| unfinished(origin)) {
            return self.continue_game(Some(game.id), context);
        }
        let board = self.calendar.board(day).clone();
        self.start(Record::on_board(board, Mode::NoGuess(None), origin), context);
    }

    /// Makes every game in progress agree with its day, which may have passed or been taken.
    pub(super) fn follow_calendar(&mut self, today: Day) {
        for game in &mut self.waiting {
            let correction = self.calendar.correction((game.id, &game.player, &game.record), today);
            if let Some((origin, help)) = correction {
                game.record.origin = origin;
                game.record.help.extend(help);
            }
        }
        let current = self.current.as_ref().filter(|session| !session.game.status().is_over());
        let current = current.map(|session| (session.id, session.player(), session.record()));
        if let Some((origin, help)) = current.and_then(|game| self.calendar.correction(game, today))
            && let Some(session) = self.current_mut()
        {
            session.game.set_origin(origin);
            if let Some(help) = help {
                session.game.note_help(help);
            }
            self.events.push(Event::PhaseChanged);
        }
    }
}

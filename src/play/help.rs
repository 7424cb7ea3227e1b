//! Help. What is seen of a layout or a position in one place costs every game on it its rank.

use super::{Change, Context, Event, Play};
use crate::career::{Attempt, Player};
use crate::engine::{Game, Help, Layout, Origin, Record, Sketch};
use crate::generator;

impl Play {
    pub(super) fn help(&mut self, help: Help, context: &Context) {
        if self.roster.current.as_ref().is_some_and(|session| session.is_playable()) {
            self.note_help(help, context);
        }
    }

    pub(super) fn note_help(&mut self, help: Help, context: &Context) {
        if self.change_session(|session| session.note_help(help)) {
            self.note_layout_seen(context);
            self.save(context);
        }
    }

    pub(super) fn note_analysed(&mut self, sketch: &Sketch, context: &Context) {
        let is_shown = |game: &Game| !game.status().is_over() && sketch.shows(game);
        let is_its_record =
            |record: &Record| Game::new(record.clone()).is_ok_and(|it| is_shown(&it));
        self.unrank_off_board(is_its_record, Help::Hint, context);
        if self.current().is_some_and(|session| is_shown(session.game())) {
            self.note_help(Help::Hint, context);
        }
    }

    pub(super) fn reveal(&mut self, layout: &Layout, help: Help, context: &Context) {
        self.reveal_off_board(layout, help, context);
        let is_current = self.roster.current.as_ref().is_some_and(|session| {
            has_layout(session.record(), layout)
                && can_be_spoiled(session.player(), session.record(), self.player())
        });
        if is_current && self.change_session(|session| session.note_help(help)) {
            self.save(context);
        }
    }

    /// The game on the board has shown the player more of its layout.
    pub(super) fn note_layout_seen(&mut self, context: &Context) {
        if let Some(session) = self.current()
            && session.record().origin != Origin::Random
            && let Some(layout) = session.game().layout()
        {
            self.reveal_off_board(layout, Help::LayoutSeen, context);
        }
    }

    fn reveal_off_board(&mut self, layout: &Layout, help: Help, context: &Context) {
        self.unrank_off_board(|record| has_layout(record, layout), help, context);
        // An attempt that is on the board carries its help in its own record.
        let is_attempt_on_board = self.roster.current.as_ref().is_some_and(|session| {
            session.player() == self.player()
                && session.record().origin == Origin::Daily(context.today)
        });
        if !is_attempt_on_board
            && self.attempts().on(context.today) == Attempt::Untouched
            && layout.params() == generator::daily_params()
            && self.ledger.calendar.board(context.today).layout == *layout
        {
            self.ledger.store(Change::SeeDay(self.player().clone(), context.today));
            self.events.push(Event::DayUnranked);
        }
    }

    fn unrank_off_board(
        &mut self,
        is_seen: impl Fn(&Record) -> bool,
        help: Help,
        context: &Context,
    ) {
        let viewer = self.ledger.players.playing();
        let unranked = self.roster.unrank_off_board(help, |game| {
            can_be_spoiled(&game.player, &game.record, viewer) && is_seen(&game.record)
        });
        for game in unranked {
            if game.record.origin == Origin::Daily(context.today) {
                self.events.push(Event::DayUnranked);
            }
            self.ledger.store(Change::Save(game));
        }
    }
}

fn has_layout(record: &Record, layout: &Layout) -> bool {
    record.board.as_ref().is_some_and(|board| board.layout == *layout)
}

/// Everyone has an attempt of their own at a day's board, which another player's look does not spoil.
fn can_be_spoiled(owner: &Player, record: &Record, viewer: &Player) -> bool {
    owner == viewer || record.origin.day().is_none()
}

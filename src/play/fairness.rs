//! Help. What is seen of a layout in one place costs every game on that layout its rank.

use super::daily::DayState;
use super::{Change, Context, Event, Play};
use crate::engine::{Help, Layout, Origin, Record};
use crate::generator;

impl Play {
    pub(super) fn help(&mut self, help: Help, context: &Context) {
        let is_playable = self.current.as_ref().is_some_and(|session| session.is_playable());
        if is_playable && self.note_help(help) {
            self.note_rehearsal(context);
            self.save(context);
        }
    }

    pub(super) fn reveal(&mut self, layout: &Layout, help: Help, context: &Context) {
        self.unrank_others(layout, help, context);
        let is_current =
            self.current.as_ref().is_some_and(|session| lies_on(session.record(), layout));
        if is_current && self.note_help(help) {
            self.save(context);
        }
    }

    /// The game on the board has shown the player more of its layout.
    pub(super) fn note_rehearsal(&mut self, context: &Context) {
        if let Some(session) = self.current()
            && session.record().origin != Origin::Random
            && let Some(layout) = session.game.layout()
        {
            self.unrank_others(layout, Help::Rehearsal, context);
        }
    }

    /// Tells whether the help is new to the game on the board.
    fn note_help(&mut self, help: Help) -> bool {
        let Some(session) = self.current_mut() else {
            return false;
        };
        let (lost_rank, aids) = (session.counts(), session.record().help.len());
        session.game.note_help(help);
        let is_new = session.record().help.len() > aids;
        if is_new {
            self.events.push(Event::Helped { help, lost_rank });
        }
        is_new
    }

    fn unrank_others(&mut self, layout: &Layout, help: Help, context: &Context) {
        let attempt = Origin::Daily(context.today);
        let is_affected = |record: &Record| record.counts() && lies_on(record, layout);
        let mut day_would_count = false;
        for game in self.waiting.iter_mut().filter(|game| is_affected(&game.record)) {
            game.record.help.push(help);
            day_would_count |= game.record.origin == attempt;
            self.outbox.push(Change::Save(game.clone()));
        }
        if let Some(game) = self.discarded.as_mut().filter(|game| is_affected(&game.record)) {
            game.record.help.push(help);
        }

        // The attempt answers for its own day.
        let is_attempt =
            self.current.as_ref().is_some_and(|session| session.record().origin == attempt);
        let state = self.calendar.state(context.today);
        if !is_attempt
            && state < DayState::Marked
            && layout.params() == generator::daily_params()
            && self.calendar.board(context.today).layout == *layout
        {
            day_would_count |= state == DayState::Untouched;
            self.calendar.advance(context.today, DayState::Marked);
            self.outbox.push(Change::MarkDay(context.today));
        }
        if day_would_count {
            self.events.push(Event::DayMarked);
        }
    }
}

fn lies_on(record: &Record, layout: &Layout) -> bool {
    record.board.as_ref().is_some_and(|board| board.layout == *layout)
}

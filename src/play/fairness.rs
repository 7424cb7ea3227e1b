//! Help. What is seen of a layout in one place costs every game on that layout its rank.

use super::{Change, Context, Event, Play};
use crate::career::{Attempt, Player, RankStatus, StoredGame};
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
        let is_current = self.current.as_ref().is_some_and(|session| {
            is_given_away(session.player(), session.record(), layout, self.player())
        });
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
            self.unrank_others(layout, Help::LayoutSeen, context);
        }
    }

    /// Flags that could have won, and did not, have told the player something at no risk.
    pub(super) fn note_tried_flags(&mut self) {
        if self.current.as_ref().is_some_and(|session| session.game.has_tried_flags()) {
            self.note_help(Help::TriedFlags);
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
        let player = self.player().clone();
        let is_affected = |game: &StoredGame| {
            RankStatus::of(&game.record).counts()
                && is_given_away(&game.player, &game.record, layout, &player)
        };
        let (mut day_would_count, mut saves) = (false, Vec::new());
        for game in self.waiting.iter_mut().filter(|game| is_affected(game)) {
            game.record.help.push(help);
            day_would_count |= game.record.origin == attempt;
            saves.push(Change::Save(game.clone()));
        }
        for save in saves {
            self.store(save);
        }
        if let Some(game) = self.discarded.as_mut().filter(|game| is_affected(game)) {
            game.record.help.push(help);
        }

        // The attempt answers for its own day.
        let is_attempt =
            self.own_current().is_some_and(|session| session.record().origin == attempt);
        if !is_attempt
            && self.attempts().on(context.today) == Attempt::Untouched
            && layout.params() == generator::daily_params()
            && self.calendar.board(context.today).layout == *layout
        {
            day_would_count = true;
            self.store(Change::SeeDay(player, context.today));
        }
        if day_would_count {
            self.events.push(Event::DayMarked);
        }
    }
}

/// Whether a look at the layout helps with this game. Everyone has an attempt of their own at a
/// day's board, which another player's look does not spoil.
fn is_given_away(owner: &Player, record: &Record, layout: &Layout, viewer: &Player) -> bool {
    record.board.as_ref().is_some_and(|board| board.layout == *layout)
        && (owner == viewer || record.origin.day().is_none())
}

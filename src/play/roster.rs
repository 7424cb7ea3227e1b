//! Where each game in progress is: on the board, waiting, or just given up.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Event;
use super::calendar::Calendar;
use super::outbox::Outbox;
use super::session::{SaveState, Session};
use super::sight::Sight;
use crate::career::{Category, GameId, Player, RankStatus, StoredGame};
use crate::engine::{Day, Help, Origin, Record};

/// A game in progress, as a list shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    pub id: GameId,
    pub category: Category,
    pub origin: Origin,
    pub elapsed: Duration,
}

impl Listing {
    fn new(id: GameId, record: &Record, elapsed: Duration) -> Self {
        Self { id, category: Category::of(record), origin: record.origin, elapsed }
    }
}

#[derive(Default)]
pub(super) struct Roster {
    /// The game on the board.
    pub current: Option<Rc<Session>>,
    /// Everyone's other games in progress, latest first.
    waiting: Vec<StoredGame>,
    /// The game given up last, if it can be taken back.
    pub discarded: Option<StoredGame>,
}

impl Roster {
    pub fn current_mut(&mut self) -> Option<&mut Session> {
        self.current.as_mut().map(Rc::make_mut)
    }

    /// The game on the board, if it is stored as one to continue.
    pub fn unfinished_current(&self) -> Option<&Session> {
        self.current.as_deref().filter(|session| session.save_state == SaveState::Unfinished)
    }

    /// A player's games in progress, latest first.
    pub fn listings(&self, player: &Player, now: Instant) -> impl Iterator<Item = Listing> {
        let current = self.unfinished_current().filter(|session| session.player() == player);
        let current =
            current.map(|session| Listing::new(session.id(), session.record(), session.time(now)));
        let waiting = self.waiting.iter().filter(move |game| game.player == *player);
        current
            .into_iter()
            .chain(waiting.map(|game| Listing::new(game.id, &game.record, game.elapsed)))
    }

    /// Takes one of a player's games in progress from wherever it is.
    pub fn take(&mut self, id: GameId, player: &Player, now: Instant) -> Option<StoredGame> {
        if !self.listings(player, now).any(|game| game.id == id) {
            return None;
        }
        if self.unfinished_current().is_some_and(|session| session.id() == id) {
            return self.current.take().map(|session| session.stored(now));
        }
        let index = self.waiting.iter().position(|game| game.id == id)?;
        Some(self.waiting.remove(index))
    }

    /// An unfinished game that was on the board waits.
    pub fn put_on_board(&mut self, session: Session, now: Instant) {
        if let Some(old) = self.unfinished_current().map(|old| old.stored(now)) {
            self.waiting.insert(0, old);
        }
        self.current = Some(Rc::new(session));
    }

    pub fn withdraw_take_back(&mut self) -> Option<Event> {
        self.discarded.take().map(|_| Event::TakeBackLapsed)
    }

    /// The stored games replace the waiting ones, except for those with changes not yet stored.
    pub fn restore(&mut self, stored: Vec<StoredGame>, outbox: &Outbox) {
        let current = self.current.as_ref().map(|session| session.id());
        let discarded = self.discarded.as_ref().map(|game| game.id);
        self.waiting.retain(|game| outbox.has(game.id));
        self.waiting.extend(
            stored.into_iter().filter(|game| {
                !outbox.has(game.id) && ![current, discarded].contains(&Some(game.id))
            }),
        );
    }

    /// Keeps only the games with changes not yet stored.
    pub fn forget_stored(&mut self, outbox: &Outbox, events: &mut Vec<Event>) {
        if self.current.take_if(|session| !outbox.has(session.id())).is_some() {
            events.push(Event::BoardEmptied);
        }
        self.waiting.retain(|game| outbox.has(game.id));
        events.extend(self.withdraw_take_back());
    }

    /// A game ends once, so nothing more of this one may be stored.
    pub fn note_ended_elsewhere(&mut self, id: GameId) -> Option<Event> {
        self.waiting.retain(|game| game.id != id);
        self.current_mut().filter(|session| session.id() == id)?.save_state =
            SaveState::EndedElsewhere;
        Some(Event::EndedElsewhere)
    }

    /// Makes every game in progress agree with its day, which may have passed or been taken.
    pub fn follow_calendar(&mut self, calendar: &Calendar, today: Day) -> Option<Event> {
        for game in &mut self.waiting {
            if let Some((origin, help)) =
                calendar.correction((game.id, &game.player, &game.record), today)
            {
                game.record.origin = origin;
                game.record.help.extend(help);
            }
        }
        let session = self.current.as_ref().filter(|session| !session.game().status().is_over())?;
        let (origin, help) =
            calendar.correction((session.id(), session.player(), session.record()), today)?;
        self.current_mut()?.correct(origin, help);
        Some(Event::PhaseChanged)
    }

    /// Notes the help in the games off the board that the sight spoils. Returns the waiting ones
    /// among them, which must be saved again.
    pub fn unrank_off_board(
        &mut self,
        sight: Sight,
        viewer: &Player,
        help: Help,
    ) -> Vec<StoredGame> {
        let unrank = |game: &mut StoredGame| {
            let is_affected = RankStatus::of(&game.record).counts()
                && sight.spoils(&game.player, &game.record, viewer);
            is_affected.then(|| {
                game.record.help.push(help);
                game.clone()
            })
        };
        if let Some(game) = &mut self.discarded {
            unrank(game);
        }
        self.waiting.iter_mut().filter_map(unrank).collect()
    }
}

//! Starting, replacing and coming back to games.

use std::rc::Rc;
use std::time::Duration;

use rand::RngExt;

use super::session::SaveState;
use super::{Change, Context, Event, Play, Replacing, Session};
use crate::career::{Category, GameId, RankStatus, StoredGame};
use crate::engine::{Game, Help, Origin, Record, Status};

/// A game that is given up within this many moves is only a restart, and leaves no trace.
const MOVES_OF_A_RESTART: usize = 5;

/// When a game that is given up can be taken back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WayBack {
    Always,
    UnlessRestart,
}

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

impl Play {
    /// The player's games in progress, latest first.
    pub fn listings(&self, context: &Context) -> impl Iterator<Item = Listing> {
        let current =
            self.own_current().filter(|session| session.save_state == SaveState::Unfinished);
        let current = current
            .map(|session| Listing::new(session.id, session.record(), session.time(context.now)));
        let waiting = self.waiting.iter().filter(|game| game.player == *self.player());
        current
            .into_iter()
            .chain(waiting.map(|game| Listing::new(game.id, &game.record, game.elapsed)))
    }

    /// The game on the board, unless it is another player's.
    pub(super) fn own_current(&self) -> Option<&Session> {
        self.current.as_deref().filter(|session| session.player() == self.player())
    }

    pub(super) fn start(&mut self, mut record: Record, context: &Context) {
        // Moves that are made already were made under the rule that the record has.
        if record.moves.is_empty() {
            record.win_by_flagging = context.win_by_flagging;
        }
        record.inherit_moves();
        let (id, player) = (GameId(self.rng.random()), self.player().clone());
        let game = StoredGame { id, player, elapsed: record.time(), record };
        self.put_on_board(game, SaveState::Nothing, context);
    }

    pub(super) fn new_game(&mut self, category: Category, replacing: Replacing, context: &Context) {
        let latest = self.listings(context).next();
        let replaced = latest.filter(|latest| match replacing {
            Replacing::Nothing => false,
            Replacing::Current => {
                self.unfinished_current().is_some_and(|session| session.id == latest.id)
                    && !matches!(latest.origin, Origin::Daily(_))
            }
            Replacing::Latest => latest.origin == Origin::Random,
        });
        if let Some(replaced) = replaced {
            self.give_up(replaced.id, WayBack::UnlessRestart, context);
        }
        self.start(Record::new(category.params, category.mode), context);
    }

    pub(super) fn retry(&mut self, context: &Context) {
        let Some(session) = self.current.as_ref().filter(|session| session.can_retry()) else {
            return;
        };
        let (id, again) = (session.id, session.record().retried_from(0));
        self.give_up(id, WayBack::UnlessRestart, context);
        // Or taking it back would win a rank with what the second try showed.
        if let Some(game) = self
            .discarded
            .as_mut()
            .filter(|game| game.id == id && RankStatus::of(&game.record).counts())
        {
            game.record.help.push(Help::LayoutSeen);
        }
        self.start(again, context);
    }

    pub(super) fn continue_game(&mut self, id: Option<GameId>, context: &Context) {
        let Some(id) = id.or_else(|| Some(self.listings(context).next()?.id)) else {
            return;
        };
        if let Some(game) = self.take(id, context) {
            self.put_on_board(game, SaveState::Unfinished, context);
        }
    }

    pub(super) fn give_up(&mut self, id: GameId, way_back: WayBack, context: &Context) {
        if let Some(game) = self.take(id, context) {
            let is_restart = is_restart(&game.record);
            self.store(if is_restart {
                Change::Discard(game.clone(), context.timestamp)
            } else {
                Change::End(game.clone(), context.timestamp)
            });
            let is_offered = way_back == WayBack::Always || !is_restart;
            self.discarded = is_offered.then_some(game);
            self.events.push(Event::Discarded);
            self.events.extend(is_offered.then_some(Event::TakeBackOffered));
        }
    }

    pub(super) fn take_back(&mut self, context: &Context) {
        if let Some(game) = self.discarded.take() {
            self.put_on_board(game, SaveState::Unfinished, context);
        }
    }

    pub(super) fn withdraw_take_back(&mut self) {
        if self.discarded.take().is_some() {
            self.events.push(Event::TakeBackLapsed);
        }
    }

    fn unfinished_current(&self) -> Option<&Session> {
        self.current.as_deref().filter(|session| session.save_state == SaveState::Unfinished)
    }

    /// Takes one of the player's games in progress from wherever it is.
    fn take(&mut self, id: GameId, context: &Context) -> Option<StoredGame> {
        if !self.listings(context).any(|game| game.id == id) {
            return None;
        }
        if self.unfinished_current().is_some_and(|session| session.id == id) {
            return self.current.take().map(|session| session.stored(context.now));
        }
        let index = self.waiting.iter().position(|game| game.id == id)?;
        Some(self.waiting.remove(index))
    }

    fn put_on_board(&mut self, game: StoredGame, save_state: SaveState, context: &Context) {
        let session = match Session::new(game, save_state, context.now) {
            Ok(session) => session,
            Err(error) => {
                tracing::error!(%error, "a record is no game");
                return self.events.push(Event::Unreadable(1));
            }
        };
        if let Some(old) = self.unfinished_current().map(|old| old.stored(context.now)) {
            self.save(context);
            self.waiting.insert(0, old);
        }
        self.current = Some(Rc::new(session));
        self.events.push(Event::Began);
        self.note_tried_flags();
        self.save(context);
    }
}

fn is_restart(record: &Record) -> bool {
    let has_begun =
        |game: &Game| game.status() != Status::Ready || record.help.contains(&Help::Undo);
    !Game::new(record.clone())
        .is_ok_and(|game| has_begun(&game) && game.own_moves() > MOVES_OF_A_RESTART)
}

//! A game with what it takes to play it in real time: a clock, a player and a place in the store.

use std::time::{Duration, Instant};

use saper::engine::{Cell, Clock, Game, Help, Move, Origin, Record, RecordError, Status};
use saper::store::{GameId, StoredGame};

pub struct Session {
    id: GameId,
    player: String,
    pub game: Game,
    clock: Clock,
    paused: bool,
}

impl Session {
    pub fn new(stored: StoredGame) -> Result<Self, RecordError> {
        let mut session = Self {
            id: stored.id,
            player: stored.player,
            game: Game::new(stored.record)?,
            clock: Clock::stopped_at(stored.elapsed),
            paused: false,
        };
        session.sync_clock(Instant::now());
        Ok(session)
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn record(&self) -> &Record {
        self.game.record()
    }

    pub fn stored(&self) -> StoredGame {
        StoredGame {
            id: self.id,
            player: self.player.clone(),
            record: self.record().clone(),
            elapsed: self.time(),
        }
    }

    /// Whether there is something to come back to.
    pub fn is_in_progress(&self) -> bool {
        let record = self.record();
        let touched = !record.moves.is_empty() || record.help.contains(&Help::Undo);
        touched && !self.game.status().is_over()
    }

    /// Whether this is the day's attempt at the daily board.
    pub fn is_daily(&self) -> bool {
        matches!(self.record().origin, Origin::Daily(_))
    }

    pub fn time(&self) -> Duration {
        self.clock.read(Instant::now())
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_running(&self) -> bool {
        self.game.status() == Status::Playing && !self.paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused && self.game.status() == Status::Playing;
        self.sync_clock(Instant::now());
    }

    pub fn play(&mut self, action: Move) -> Vec<Cell> {
        let now = Instant::now();
        let changed = self.game.play(action, self.clock.read(now));
        self.sync_clock(now);
        changed
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.sync_clock(Instant::now());
    }

    fn sync_clock(&mut self, now: Instant) {
        match self.game.status() {
            Status::Playing => self.clock.set_running(!self.paused, now),
            _ => self.clock = Clock::stopped_at(self.record().time()),
        }
    }
}

//! A game with what it takes to play it in real time: a clock, a player and a place in the store.

use std::time::{Duration, Instant};

use saper::engine::{Cell, Clock, Game, Move, Record, RecordError, Status};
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

    /// The game as it would be saved, if it is worth saving.
    pub fn in_progress(&self) -> Option<StoredGame> {
        self.game.is_in_progress().then(|| self.stored())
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

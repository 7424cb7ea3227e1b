//! A game with what it takes to play it in real time: a clock, a player and a place in the store.

use std::time::{Duration, Instant};

use super::LayoutSearch;
use crate::career::{GameId, Player, Rank, RankStatus, StoredGame};
use crate::engine::{Cell, Clock, Game, Move, Origin, Record, RecordError, Status};
use crate::generator::GenerateError;

/// What a win came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinResult {
    Ranked(Rank),
    /// Daily boards won in a row.
    Streak(usize),
    Unranked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before the first move too.
    Playing,
    Paused,
    Searching(LayoutSearch),
    /// The search for a first click on this cell failed.
    NoBoard(Cell, GenerateError),
    /// A win has its standing once it is stored.
    Over(Option<WinResult>),
}

/// What the store has of a game, or will have once the outbox is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SaveState {
    Nothing,
    Unfinished,
    Ended,
    /// An end that it came to elsewhere.
    EndedElsewhere,
}

#[derive(Clone, Debug)]
pub struct Session {
    pub(super) id: GameId,
    pub(super) player: Player,
    pub(super) game: Game,
    clock: Clock,
    pub(super) phase: Phase,
    pub(super) save_state: SaveState,
}

impl Session {
    pub(super) fn new(
        stored: StoredGame,
        save_state: SaveState,
        now: Instant,
    ) -> Result<Self, RecordError> {
        let mut session = Self {
            id: stored.id,
            player: stored.player,
            game: Game::new(stored.record)?,
            clock: Clock::stopped_at(stored.elapsed),
            phase: Phase::Playing,
            save_state,
        };
        session.enter(Phase::Playing, now);
        Ok(session)
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn record(&self) -> &Record {
        self.game.record()
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn time(&self, now: Instant) -> Duration {
        self.clock.read(now)
    }

    pub fn is_running(&self) -> bool {
        self.phase == Phase::Playing && self.game.status() == Status::Playing
    }

    /// Whether the board takes moves, as far as the player can tell.
    pub fn is_playable(&self) -> bool {
        match &self.phase {
            Phase::Playing => true,
            Phase::Searching(search) => !search.is_noticed(),
            Phase::Paused | Phase::NoBoard(..) | Phase::Over(_) => false,
        }
    }

    /// Whether a win would count, in the best times or towards the daily streak.
    pub fn counts(&self) -> bool {
        RankStatus::of(self.record()).counts() && self.save_state != SaveState::EndedElsewhere
    }

    pub fn can_undo(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Over(_)) && self.game.can_undo()
    }

    /// The daily board cannot be rehearsed while its attempt is on.
    pub fn can_retry(&self) -> bool {
        let is_attempt = matches!(self.record().origin, Origin::Daily(_));
        self.game.layout().is_some() && (self.game.status().is_over() || !is_attempt)
    }

    pub(super) fn stored(&self, now: Instant) -> StoredGame {
        StoredGame {
            id: self.id,
            player: self.player.clone(),
            record: self.record().clone(),
            elapsed: self.time(now),
        }
    }

    /// Whether there is something to come back to: a move, or help with a board that exists.
    pub(super) fn is_worth_keeping(&self) -> bool {
        let is_helped = self.game.layout().is_some() && !self.record().help.is_empty();
        self.game.can_undo() || is_helped
    }

    pub(super) fn play(&mut self, action: Move, now: Instant) -> Vec<Cell> {
        let changed = self.game.play(action, self.clock.read(now));
        self.enter(Phase::Playing, now);
        changed
    }

    /// Goes into a phase, unless the game is over, and sets the clock to suit.
    pub(super) fn enter(&mut self, phase: Phase, now: Instant) {
        self.phase = if self.game.status().is_over() { Phase::Over(None) } else { phase };
        match self.game.status() {
            Status::Playing => self.clock.set_running(self.phase == Phase::Playing, now),
            _ => self.clock = Clock::stopped_at(self.record().time()),
        }
    }
}

//! A place in a recorded game. It stops before each move that changed something, and at the end. It
//! can also be put before a click that changed nothing, between two stops.

use std::time::{Duration, Instant};

use crate::engine::{Game, Record, TimedMove};

/// The game's time while it plays back. One clock for all the moves keeps delays from adding up.
#[derive(Clone, Copy)]
pub struct PlaybackClock {
    /// At this instant the game's clock showed `from`.
    since: Instant,
    from: Duration,
    speed: f64,
}

impl PlaybackClock {
    pub fn start(from: Duration, speed: f64) -> Self {
        Self { since: Instant::now(), from, speed }
    }

    pub fn time(self) -> Duration {
        self.from + self.since.elapsed().mul_f64(self.speed)
    }

    /// In real time.
    pub fn until(self, time: Duration) -> Duration {
        time.saturating_sub(self.time()).div_f64(self.speed)
    }
}

#[derive(Clone)]
pub struct Playback {
    record: Record,
    /// Indices into the record's moves.
    stops: Vec<usize>,
    unplayed: Game,
    /// It has had all the moves before the one at hand.
    game: Game,
}

impl Playback {
    pub fn new(record: Record) -> Option<Self> {
        // Checks the moves, which `unplayed` lacks.
        let record = Game::new(record).ok()?.into_record();
        let unplayed = Game::new(record.retried_from(0)).ok()?;
        let mut game = unplayed.clone();
        let moves = record.moves.iter().enumerate();
        let effective = moves.filter(|(_, timed)| !game.repeat(**timed).is_empty());
        let stops = effective.map(|(index, _)| index).collect();
        let mut playback = Self { record, stops, game: unplayed.clone(), unplayed };
        playback.seek(0);
        Some(playback)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The board as it stood at this stop.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// This stop or, between two, the next.
    pub fn at(&self) -> usize {
        self.stop_of(self.index())
    }

    /// The record's index of the move at hand. At the end it is the number of moves.
    pub fn index(&self) -> usize {
        self.game.record().moves.len()
    }

    pub fn is_between_stops(&self) -> bool {
        self.next_move().is_some() && self.stops.get(self.at()) != Some(&self.index())
    }

    /// The stop after the last move.
    pub fn end(&self) -> usize {
        self.stops.len()
    }

    /// The stop before the record's move of that index, or the next one.
    pub fn stop_of(&self, index: usize) -> usize {
        self.stops.partition_point(|&stop| stop < index)
    }

    /// That stop's place on a timeline from 0 to 1.
    pub fn place_of(&self, index: usize) -> f32 {
        self.stop_of(index) as f32 / self.end().max(1) as f32
    }

    /// The move about to be made, and its index in the record.
    pub fn next_move(&self) -> Option<(usize, TimedMove)> {
        Some((self.index(), *self.record.moves.get(self.index())?))
    }

    /// How long after the click before it the next move came.
    pub fn thinking_time(&self) -> Duration {
        self.time().saturating_sub(self.game.record().time())
    }

    /// The clock's reading at the move before.
    pub fn time_before(&self) -> Duration {
        let before = self.at().checked_sub(1).map(|stop| self.record.moves[self.stops[stop]].time);
        before.unwrap_or_default()
    }

    /// The stop after all the moves up to this reading of the clock.
    pub fn stop_at(&self, time: Duration) -> usize {
        self.stops.partition_point(|&stop| self.record.moves[stop].time <= time)
    }

    pub fn time(&self) -> Duration {
        self.next_move().map_or(self.record.time(), |(_, timed)| timed.time)
    }

    pub fn seek(&mut self, stop: usize) {
        self.seek_move(self.stops.get(stop).copied().unwrap_or(self.record.moves.len()));
    }

    /// Goes to just before the record's move of that index.
    pub fn seek_move(&mut self, index: usize) {
        if index < self.index() {
            self.game = self.unplayed.clone();
        }
        for &timed in self.record.moves.iter().take(index).skip(self.index()) {
            self.game.repeat(timed);
        }
    }
}

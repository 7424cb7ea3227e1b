//! A place in a recorded game. It stops before each move that changed something, and at the end.

use std::time::{Duration, Instant};

use crate::engine::{Game, Record, TimedMove};

/// The game's time while it plays back. One clock for all the moves keeps delays from adding up.
#[derive(Clone, Copy)]
pub struct PlaybackClock {
    /// At this instant the game's clock showed `from`.
    since: Instant,
    from: Duration,
    speed: u32,
}

impl PlaybackClock {
    pub fn start(from: Duration, speed: u32) -> Self {
        Self { since: Instant::now(), from, speed }
    }

    pub fn time(self) -> Duration {
        self.from + self.since.elapsed() * self.speed
    }

    /// In real time.
    pub fn until(self, time: Duration) -> Duration {
        time.saturating_sub(self.time()) / self.speed
    }
}

#[derive(Clone)]
pub struct Playback {
    record: Record,
    /// Indices into the record's moves.
    stops: Vec<usize>,
    at: usize,
    unplayed: Game,
    game: Game,
}

impl Playback {
    pub fn new(record: Record) -> Option<Self> {
        // Checks the moves, which `unplayed` lacks.
        Game::new(record.clone()).ok()?;
        let unplayed = Game::new(record.retried_from(0)).ok()?;
        let mut game = unplayed.clone();
        let moves = record.moves.iter().enumerate();
        let effective = moves.filter(|(_, timed)| !game.repeat(**timed).is_empty());
        let stops = effective.map(|(index, _)| index).collect();
        Some(Self { record, stops, at: 0, game: unplayed.clone(), unplayed })
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The board as it stood at this stop.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn at(&self) -> usize {
        self.at
    }

    /// The stop after the last move.
    pub fn end(&self) -> usize {
        self.stops.len()
    }

    /// The stop before the record's move of that index, or the next one.
    pub fn stop_of(&self, index: usize) -> usize {
        self.stops.partition_point(|&stop| stop < index)
    }

    /// The move about to be made, and its index in the record.
    pub fn next_move(&self) -> Option<(usize, TimedMove)> {
        self.stops.get(self.at).map(|&index| (index, self.record.moves[index]))
    }

    /// How long the player took over the next move.
    pub fn thinking_time(&self) -> Duration {
        self.time().saturating_sub(self.time_before())
    }

    /// The clock's reading at the move before.
    pub fn time_before(&self) -> Duration {
        let before = self.at.checked_sub(1).map(|stop| self.record.moves[self.stops[stop]].time);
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
        if stop < self.at {
            self.game = self.unplayed.clone();
        }
        self.at = stop.min(self.end());
        let until = self.next_move().map_or(self.record.moves.len(), |(index, _)| index);
        for timed in &self.record.moves[self.game.record().moves.len()..until] {
            self.game.repeat(*timed);
        }
    }
}

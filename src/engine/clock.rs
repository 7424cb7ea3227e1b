use std::time::{Duration, Instant};

/// A game's stopwatch. On Linux an `Instant` counts neither a suspend nor a change of the date.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    earlier_time: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub fn stopped_at(time: Duration) -> Self {
        Self { earlier_time: time, running_since: None }
    }

    pub fn read(&self, now: Instant) -> Duration {
        self.earlier_time + self.running_since.map_or(Duration::ZERO, |since| now - since)
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn set_running(&mut self, running: bool, now: Instant) {
        *self = Self { earlier_time: self.read(now), running_since: running.then_some(now) };
    }
}

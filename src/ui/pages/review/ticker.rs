//! The timing of a game that plays back.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use gtk::prelude::*;
use saper::review::{Playback, PlaybackClock};

use crate::ui::app::task::Timer;

/// As the page's template lists them.
const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const FRAME: Duration = Duration::from_millis(16);
/// How much of the pointer's way is drawn behind it.
const TRAIL: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Ticker {
    clock: Cell<Option<PlaybackClock>>,
    next_frame: RefCell<Option<Timer>>,
}

impl Ticker {
    /// The game's time, while it plays back.
    pub fn time(&self) -> Option<Duration> {
        self.clock.get().map(PlaybackClock::time)
    }

    pub fn start(&self, time: Duration, speed_index: u32) {
        let speed = SPEEDS.get(speed_index as usize).copied().unwrap_or(1.0);
        self.clock.set(Some(PlaybackClock::start(time, speed)));
    }

    pub fn stop(&self) {
        self.clock.take();
        self.next_frame.take();
    }

    /// Calls `show` with the game's time at the next move, or sooner if there is a pointer to move.
    pub fn schedule<Page: ObjectType>(
        &self,
        playback: &Playback,
        page: &Page,
        show: fn(&Page, Duration),
    ) {
        let Some(clock) = self.clock.get().filter(|_| playback.next_move().is_some()) else {
            return self.stop();
        };
        let delay = clock.until(playback.time());
        let delay = if playback.record().pointer.is_empty() { delay } else { delay.min(FRAME) };
        let timer = Timer::after(delay, page, move |page| show(page, clock.time()));
        self.next_frame.replace(Some(timer));
    }

    /// The times between which the pointer's way is drawn. While stopped, that is since the move before.
    pub fn trail(&self, playback: &Playback) -> (Duration, Duration) {
        match self.time() {
            Some(now) => (now.saturating_sub(TRAIL), now),
            None => (playback.time_before(), playback.time()),
        }
    }
}

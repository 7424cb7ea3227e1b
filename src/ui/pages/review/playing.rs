//! Playing the game back. It goes by one clock, so that delays do not add up.

use std::time::{Duration, Instant};

use adw::prelude::*;
use adw::subclass::prelude::*;
use saper::formats::Trace;

use super::MinesReviewPage;
use crate::ui::app::task::Timer;

const FRAME: Duration = Duration::from_millis(16);
/// How much of the pointer's way is drawn behind it.
const TRAIL: Duration = Duration::from_millis(700);

#[derive(Clone, Copy)]
pub struct Run {
    /// At that instant the game's clock showed that time.
    since: Instant,
    from: Duration,
    speed: u32,
}

impl Run {
    fn time(self) -> Duration {
        self.from + self.since.elapsed() * self.speed
    }
}

impl MinesReviewPage {
    pub(super) fn is_playing(&self) -> bool {
        self.imp().run.get().is_some()
    }

    pub(super) fn set_playing(&self, playing: bool) {
        if playing == self.is_playing() {
            return;
        }
        self.stop();
        if playing {
            self.stop_explaining();
            if self.playback().next_move().is_none() {
                self.imp().slider.set_value(0.0);
            }
            self.run_from(self.playback().time_before());
        }
        self.update_view();
    }

    pub(super) fn change_speed(&self) {
        if let Some(run) = self.imp().run.get() {
            self.run_from(run.time());
        }
    }

    pub(super) fn run_from(&self, from: Duration) {
        let speed = 1 << self.imp().speed.selected().min(3);
        self.imp().run.set(Some(Run { since: Instant::now(), from, speed }));
        self.wait();
    }

    fn stop(&self) {
        self.imp().run.take();
        self.imp().next_frame.take();
    }

    /// Until the next move, or the next frame if there is a pointer to move.
    fn wait(&self) {
        let (playback, Some(run)) = (self.playback(), self.imp().run.get()) else {
            return;
        };
        if playback.next_move().is_none() {
            return self.stop();
        }
        let delay = playback.time().saturating_sub(run.time()) / run.speed;
        let delay = if self.replay().recording.is_some() { delay.min(FRAME) } else { delay };
        self.imp().next_frame.replace(Some(Timer::after(delay, self, Self::catch_up)));
    }

    fn catch_up(&self) {
        let Some(run) = self.imp().run.get() else {
            return;
        };
        let stop = self.playback().stop_at(run.time()).max(self.at());
        let has_moved = stop != self.at();
        self.move_to(stop);
        self.wait();
        if has_moved {
            self.imp().slider.set_value(stop as f64);
        } else {
            self.show_pointer();
        }
    }

    /// At a stop, its whole way since the move before.
    pub(super) fn show_pointer(&self) {
        let (playback, Some(recording)) = (self.playback(), &self.replay().recording) else {
            return;
        };
        let (from, to) = match self.imp().run.get().map(Run::time) {
            Some(now) => (now.saturating_sub(TRAIL), now),
            None => (playback.time_before(), playback.time()),
        };
        // It would cover the letters of a proof.
        let is_shown = !self.imp().assistant.explaining();
        self.imp().board.set_trace(if is_shown {
            recording.trace(from, to)
        } else {
            Trace::default()
        });
    }
}

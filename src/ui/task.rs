//! Work that is done later: off the main loop, or on it.

use gtk::{gio, glib};
use saper::solver::Cancel;

/// Dropping it cancels the work and drops its result.
pub struct Task(Cancel);

impl Task {
    pub fn spawn<T: Send + 'static>(
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
        done: impl FnOnce(T) + 'static,
    ) -> Self {
        let cancel = Cancel::default();
        let (for_work, for_result) = (cancel.clone(), cancel.clone());
        let result = gio::spawn_blocking(move || work(&for_work));
        glib::spawn_future_local(async move {
            if let Ok(result) = result.await
                && !for_result.is_cancelled()
            {
                done(result);
            }
        });
        Self(cancel)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// A call after a delay. Dropping it calls that off.
pub struct Timer(glib::JoinHandle<()>);

impl Timer {
    pub fn after(delay: std::time::Duration, then: impl FnOnce() + 'static) -> Self {
        Self(glib::spawn_future_local(async move {
            glib::timeout_future(delay).await;
            then();
        }))
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Calls it once the main loop has finished what it is doing, ahead of all input and timers.
pub fn before_next_event(then: impl FnOnce() + 'static) {
    glib::MainContext::default().spawn_local_with_priority(glib::Priority::HIGH, async { then() });
}

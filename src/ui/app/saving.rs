//! Takes what play wants stored to the database, until it is there, and reads for the pages.

use std::time::Duration;

use futures_util::lock::MutexGuard;
use gettextrs::gettext;
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::learn::Overview;
use saper::play::Command;
use saper::store::{Store, StoreError};
use saper::text::{Fill, Worded};

use super::dates::today;
use super::games::{Games, RECOVERED};
use super::task::Timer;

/// Ahead of input and of the window's layout, which on X11 waits for the server at -110.
const SAVING_PRIORITY: i32 = -120;
const BETWEEN_TRIES: Duration = Duration::from_secs(1);
/// These two together keep quitting under three seconds.
const WAIT_FOR_SAVES: Duration = Duration::from_secs(2);
const WAIT_FOR_CLOSING: Duration = Duration::from_millis(500);

impl Games {
    /// Works on the database, after the saves that are due. A failure is logged here, and is the
    /// caller's to show.
    pub async fn query<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let _turn = self.take_turn().await;
        let result = self.run(job).await;
        if let Err(error) = &result {
            tracing::error!(%error, "a query failed");
        }
        result
    }

    /// Brings play up to date with the database.
    pub async fn restore(&self) -> Result<(), StoreError> {
        // Nothing is awaited between the end of the query's turn and the command.
        let snapshot = self.query(Store::snapshot).await?;
        self.adopt_last_player(&snapshot);
        self.dispatch(Command::Restore(snapshot));
        self.remember_player();
        Ok(())
    }

    /// Where the player stands in Learn, whether or not all of that is stored yet.
    pub async fn overview(&self) -> Result<Overview, StoreError> {
        let (player, today) = (self.player(), today());
        let asked = player.clone();
        let mut overview = self.query(move |store| store.overview(&asked, today)).await?;
        for progress in self.imp().play.borrow().unsaved_progress(&player) {
            overview.note(&progress, today);
        }
        Ok(overview)
    }

    /// Tries a write after the reads that are waiting, so that a problem shows before the first move.
    pub async fn check_saving(&self) {
        drop(self.take_turn().await);
        self.save_soon();
    }

    /// Gives what is unsaved a last, short chance. Tells whether all is saved.
    pub async fn settle(&self) -> bool {
        if self.has_unsaved() {
            self.imp().is_save_due.set(true);
            let _ = glib::future_with_timeout(WAIT_FOR_SAVES, self.spawn_turn()).await;
        }
        !self.has_unsaved()
    }

    pub fn close(&self) {
        self.imp().storage.close(WAIT_FOR_CLOSING);
    }

    pub fn show_problems_in(&self, banner: &adw::Banner) {
        banner.set_use_markup(false);
        self.bind_property("problem", banner, "title").sync_create().build();
        self.bind_property("problem", banner, "revealed")
            .transform_to(|_, problem: &str| Some(!problem.is_empty()))
            .sync_create()
            .build();
    }

    pub(super) fn has_unsaved(&self) -> bool {
        !self.imp().play.borrow().is_all_saved()
    }

    pub(super) fn save_soon(&self) {
        if !self.imp().is_save_due.replace(true) {
            self.spawn_turn();
        }
    }

    fn spawn_turn(&self) -> glib::JoinHandle<()> {
        let games = self.clone();
        glib::MainContext::default().spawn_local_with_priority(SAVING_PRIORITY.into(), async move {
            drop(games.take_turn().await);
        })
    }

    async fn take_turn(&self) -> MutexGuard<'_, ()> {
        let imp = self.imp();
        let turn = imp.turn.lock().await;
        if imp.is_save_due.take() {
            let outcome = self.deliver().await;
            self.report(outcome);
        }
        turn
    }

    async fn deliver(&self) -> Result<(), StoreError> {
        let batch = self.imp().play.borrow().unsaved();
        if batch.is_empty() {
            return self.run(Store::check_writable).await;
        }
        let (delivery, error) = self.run(|store| Ok(store.deliver(batch))).await?;
        self.dispatch(Command::Delivered(delivery));
        error.map_or(Ok(()), Err)
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (result, recovery) = self.imp().storage.run(job).await;
        let waiting_for = match &result {
            Err(StoreError::InUse(holder)) => holder.worded(),
            _ => String::new(),
        };
        if waiting_for != self.waiting_for() {
            self.set_waiting_for(waiting_for);
        }
        if let Some(recovery) = recovery {
            RECOVERED.emit(self, recovery);
        }
        result
    }

    fn report(&self, outcome: Result<(), StoreError>) {
        let next_try = outcome.is_err().then(|| Timer::after(BETWEEN_TRIES, self, Self::save_soon));
        let has_failed_before = self.imp().next_try.replace(next_try).is_some();
        let problem = match &outcome {
            Ok(()) => String::new(),
            // Another program may hold the lock for only a moment.
            Err(StoreError::Busy) if !has_failed_before => return,
            // Translators: {cause} is a whole sentence.
            Err(error) => {
                gettext("Results are not being saved. {cause}").fill(&[("cause", &error.worded())])
            }
        };
        if problem != self.problem() {
            match outcome {
                Ok(()) => tracing::info!("saving works again"),
                Err(error) => tracing::error!(%error, "saving fails"),
            }
            self.set_problem(problem);
        }
    }
}

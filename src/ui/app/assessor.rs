//! The one background job: it sees to the backup, and works out the figures and drills that finished
//! games lack, latest first.

use gtk::gio;
use gtk::subclass::prelude::*;
use saper::statistics::{BATCH, GameEnding, assess};
use saper::store::{Store, StoreError};

use super::games::{ASSESSED, Games};
use super::task::{self, Crash};

impl Games {
    /// The job goes on until nothing is left, a game's clock runs, or the database fails it.
    pub fn assess(&self) {
        if !self.imp().is_assessing.replace(true) {
            task::spawn(self, async |games| {
                if let Err(error) = games.assess_all().await {
                    tracing::warn!(%error, "the figures of past games have to wait");
                }
                games.imp().is_assessing.set(false);
            });
        }
    }

    async fn assess_all(&self) -> Result<(), StoreError> {
        let mut done_last = None;
        let is_quiet = || !self.current().is_some_and(|session| session.is_running());
        if is_quiet() {
            // A failure is logged, and it is tried again after the next game.
            let _ = self.query(Store::back_up).await;
        }
        while is_quiet() {
            let first = self.assess_piece().await?;
            // A damaged row may not take what is written to it.
            if first.is_none() || first == done_last {
                break;
            }
            done_last = first;
            ASSESSED.emit(self, true);
        }
        if done_last.is_some() {
            ASSESSED.emit(self, false);
        }
        Ok(())
    }

    /// Assesses the latest games that need it, and tells which was the first of them.
    pub async fn assess_piece(&self) -> Result<Option<GameEnding>, StoreError> {
        let games = self.query(|store| store.unassessed(BATCH)).await?;
        let Some(first) = games.first().map(|game| game.ending) else {
            return Ok(None);
        };
        let assessments = gio::spawn_blocking(move || assess(games)).await;
        let assessments = assessments.map_err(|panic| StoreError::Other(Crash::from(panic).0))?;
        self.query(move |store| store.note_assessments(&assessments)).await?;
        Ok(Some(first))
    }
}

//! The one background job: it sees to the backup, and works out the figures and drills that finished
//! games lack, latest first.

use std::cell::Cell;
use std::rc::Rc;

use gtk::{gio, glib};
use saper::statistics::{BATCH, GameEnding, assess};
use saper::store::{Store, StoreError};

use super::games::{ASSESSED, Games};
use super::task::{self, Crash};

#[derive(Clone, glib::Boxed)]
#[boxed_type(name = "MinesAssessor")]
pub struct Assessor {
    games: Games,
    is_running: Rc<Cell<bool>>,
}

impl Assessor {
    pub fn new(games: Games) -> Self {
        Self { games, is_running: Rc::default() }
    }

    /// The job goes on until nothing is left, a game's clock runs, or the database fails it.
    pub fn start(&self) {
        if !self.is_running.replace(true) {
            task::spawn(self, async |assessor| {
                if let Err(error) = assessor.assess_all().await {
                    tracing::warn!(%error, "the figures of past games have to wait");
                }
                assessor.is_running.set(false);
            });
        }
    }

    async fn assess_all(&self) -> Result<(), StoreError> {
        let mut done_last = None;
        let is_quiet = || !self.games.current().is_some_and(|session| session.is_running());
        if is_quiet() {
            // A failure is logged, and it is tried again after the next game.
            let _ = self.games.query(Store::back_up).await;
        }
        while is_quiet() {
            let first = self.assess_batch().await?;
            // The same batch comes again if a damaged row does not keep what is written to it.
            if first.is_none() || first == done_last {
                break;
            }
            done_last = first;
            ASSESSED.emit(&self.games, true);
        }
        if done_last.is_some() {
            ASSESSED.emit(&self.games, false);
        }
        Ok(())
    }

    /// Assesses the latest games that need it, and tells which was the first of them.
    pub async fn assess_batch(&self) -> Result<Option<GameEnding>, StoreError> {
        let games = self.games.query(|store| store.unassessed(BATCH)).await?;
        let Some(first) = games.first().map(|game| game.ending) else {
            return Ok(None);
        };
        let assessments = gio::spawn_blocking(move || assess(games)).await;
        let assessments = assessments.map_err(|panic| StoreError::Other(Crash::from(panic).0))?;
        self.games.query(move |store| store.note_assessments(&assessments)).await?;
        Ok(Some(first))
    }
}

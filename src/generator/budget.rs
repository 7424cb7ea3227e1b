use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::GenerateError;
use crate::solver::Cancel;

/// The work after which a search gives up. A unit is about one row of bitboard operations.
pub(super) const LIMIT: u64 = 300_000_000;

/// How far a search has got. Clones share the value, so another thread can watch it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    /// The part of the work budget used, from 0 to 1. A board may be found at any point.
    pub fn fraction(&self) -> f64 {
        self.0.load(Ordering::Relaxed).min(LIMIT) as f64 / LIMIT as f64
    }
}

/// Counts work, not time, so that a seed's result does not depend on the machine.
pub(super) struct Budget<'a> {
    pub spent: u64,
    pub cancel: &'a Cancel,
    progress: &'a Progress,
}

impl<'a> Budget<'a> {
    pub fn new(cancel: &'a Cancel, progress: &'a Progress) -> Self {
        Self { spent: 0, cancel, progress }
    }

    /// Fails if the search must stop.
    pub fn spend(&mut self, work: u64) -> Result<(), GenerateError> {
        self.spent += work;
        self.progress.0.store(self.spent, Ordering::Relaxed);
        if self.cancel.is_cancelled() {
            Err(GenerateError::Cancelled)
        } else if self.spent >= LIMIT {
            Err(GenerateError::NotFound)
        } else {
            Ok(())
        }
    }
}

//! Laying the mines at the first click, which for a no-guess board may take a while.

use super::mouse_log::MouseStep;
use crate::engine::{Cell, Input, Layout, Mode, Origin, Params, Record};
use crate::generator::{self, GenerateError, Progress};
use crate::solver::Cancel;

/// All that decides a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutRequest {
    params: Params,
    mode: Mode,
    pub(super) start: Cell,
    seed: u64,
}

impl LayoutRequest {
    pub(super) fn new(record: &Record, start: Cell, random_seed: u64) -> Self {
        let seed = if let Origin::Seeded(seed) = record.origin { seed } else { random_seed };
        Self { params: record.params, mode: record.mode, start, seed }
    }

    pub(super) fn needs_worker(self) -> bool {
        matches!(self.mode, Mode::NoGuess(_))
    }

    pub fn generate(self, cancel: &Cancel, progress: &Progress) -> Result<Layout, GenerateError> {
        generator::generate(self.params, self.mode, self.start, self.seed, cancel, progress)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutSearch {
    pub(super) request: LayoutRequest,
    /// Clicks to make once the board is there. `None` after the search is shown to the player.
    pub(super) queued: Option<Vec<Queued>>,
    /// The player went elsewhere meanwhile, so the clock must not run when the board comes.
    pub(super) pauses: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Queued {
    Mouse(Vec<MouseStep>),
    Input(Input, Cell),
}

impl LayoutSearch {
    pub fn is_shown(&self) -> bool {
        self.queued.is_none()
    }
}

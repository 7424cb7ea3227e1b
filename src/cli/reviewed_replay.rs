//! A replay from a file, with the verdicts on its moves.

use std::path::Path;

use gettextrs::gettext;
use saper::engine::{Game, Metrics};
use saper::formats::{Document, FormatError, Replay};
use saper::review::{self, Review};
use saper::solver::Cancel;
use saper::text::Worded;

use crate::failure::Failure;
use crate::files;

pub struct ReviewedReplay {
    pub replay: Replay,
    pub game: Game,
    pub review: Review,
    /// `None` if the game cannot be followed to its end.
    pub metrics: Option<Metrics>,
}

impl ReviewedReplay {
    pub fn read(file: &Path) -> Result<Self, Failure> {
        let Document::Replay(replay) = files::read(file)? else {
            let cause = gettext("This file is not a replay: it has no moves.");
            return Err(Failure::in_file(file, &cause));
        };
        let game = Game::new(replay.record.clone())
            .map_err(|error| Failure::in_file(file, &FormatError::from(error).worded()))?;
        let review = review::review(game.record(), &Cancel::default());
        let review = review.expect("the record is valid, and nothing cancels its review");
        let metrics = replay.metrics();
        Ok(Self { review: review.under(&replay.rules), replay: *replay, game, metrics })
    }
}

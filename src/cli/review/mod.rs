//! `review`: the figures and verdicts of many replays, in the order of their files.

mod json;
mod words;

use std::io::Write;
use std::path::{Path, PathBuf};

use gettextrs::gettext;
use saper::engine::{Game, Metrics};
use saper::formats::{Document, FormatError, Replay};
use saper::review::{self, Review};
use saper::solver::Cancel;
use saper::text::Worded;

use crate::failure::Failure;
use crate::{batches, files};

/// How many finished reports may wait in memory, per thread.
const REPORTS_PER_THREAD: u64 = 16;

struct ReviewedReplay {
    replay: Replay,
    game: Game,
    review: Review,
    /// `None` if the game cannot be followed to its end.
    metrics: Option<Metrics>,
}

impl ReviewedReplay {
    fn read(file: &Path) -> Result<Self, Failure> {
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

/// A file that fails is reported, and the others go on.
pub fn run(files: &[PathBuf], json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let report = |index: u64| -> Result<Vec<u8>, Failure> {
        let (file, mut report) = (&files[index as usize], Vec::new());
        let reviewed = ReviewedReplay::read(file)?;
        if json {
            writeln!(report, "{}", json::of(file, &reviewed))?;
        } else {
            if files.len() > 1 {
                let name = file.to_string_lossy().replace(char::is_control, "\u{fffd}");
                writeln!(report, "{}== {name}", if index > 0 { "\n" } else { "" })?;
            }
            words::describe(&reviewed, &mut report)?;
        }
        Ok(report)
    };
    let mut failed = None;
    let max_batch = REPORTS_PER_THREAD * rayon::current_num_threads() as u64;
    batches::in_order(files.len() as u64, max_batch, report, |report| {
        match report {
            Ok(report) => out.write_all(&report)?,
            Err(failure) => {
                let is_sandbox_error = failure.print_message()
                    || matches!(failed, Some(Failure::AlreadyPrinted { is_sandbox_error: true }));
                failed = Some(Failure::AlreadyPrinted { is_sandbox_error });
            }
        }
        // Flush before the progress bar is redrawn or another file's error is printed.
        Ok(out.flush()?)
    })?;
    failed.map_or(Ok(()), Err)
}

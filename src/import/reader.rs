//! Reads ahead on a thread of its own, by one batch at most.

use std::panic;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use rayon::prelude::*;

use super::source::{Source, Stopped, Unreadable};
use super::{FoundGame, game, walk};
use crate::solver::Cancel;

/// A batch ends at so many files or bytes. Each is stored in one transaction.
const MOST_FILES: usize = 500;
const MOST_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Batch {
    pub games: Vec<FoundGame>,
    pub unreadable: Vec<Unreadable>,
}

/// The batches of some paths. Dropping it stops the reading.
pub struct Reader {
    batches: Receiver<Batch>,
    thread: Option<JoinHandle<()>>,
}

impl Reader {
    pub fn start(paths: Vec<PathBuf>, cancel: Cancel) -> Self {
        let (sender, batches) = mpsc::sync_channel(0);
        let thread = thread::spawn(move || {
            let (mut found, mut bytes) = (Vec::new(), 0);
            let send =
                |found: &mut Vec<_>| sender.send(parse(std::mem::take(found))).map_err(|_| Stopped);
            let walked = walk::walk(&paths, &cancel, &mut |source| {
                bytes += source.as_ref().map_or(0, |source: &Source| source.bytes.len());
                found.push(source);
                if found.len() >= MOST_FILES || bytes >= MOST_BYTES {
                    bytes = 0;
                    send(&mut found)?;
                }
                if cancel.is_cancelled() { Err(Stopped) } else { Ok(()) }
            });
            let _ = walked.and_then(|()| send(&mut found));
        });
        Self { batches, thread: Some(thread) }
    }
}

impl Iterator for Reader {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let batch = self.batches.recv().ok();
        // A panic must not pass for the end of the files.
        if batch.is_none()
            && let Some(Err(panic)) = self.thread.take().map(JoinHandle::join)
        {
            panic::resume_unwind(panic);
        }
        batch
    }
}

fn parse(found: Vec<Result<Source, Unreadable>>) -> Batch {
    let read =
        |found: Result<Source, Unreadable>| found.map_or_else(|error| Some(Err(error)), game::read);
    let mut batch = Batch::default();
    for game in found.into_par_iter().filter_map(read).collect::<Vec<_>>() {
        match game {
            Ok(game) => batch.games.push(game),
            Err(unreadable) => batch.unreadable.push(unreadable),
        }
    }
    batch
}

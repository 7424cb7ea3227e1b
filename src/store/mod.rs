//! Games on disk, in SQLite: unfinished ones, the history with its best times, daily attempts,
//! players and what they have learnt. Every call blocks, so the window makes them on a worker.
//! `docs/stored-data.md` has the format.

mod assessment;
mod category;
mod connect;
mod copy;
mod daily;
mod database;
mod drills;
mod encoding;
mod entries;
mod error;
mod files;
mod games;
mod history;
mod merge;
mod players;
mod progress;
mod ranking;
mod rows;
mod salvage;
mod schema;

use std::path::{Path, PathBuf};

pub use assessment::{Assessment, Ending, Unassessed};
pub use category::Category;
pub use daily::{Attempt, Attempts, Daily};
use database::Database;
pub use drills::{Drill, DrillId, Due, Schedule, Slip};
pub use entries::{Effort, Entry, Judgement, Outcome, Stake};
pub use error::StoreError;
pub use games::{GameId, StoredGame, Unfinished};
pub use history::{PastGame, Stretch};
pub use players::{Players, Reversal};
pub use progress::Progress;
pub use ranking::{BestTime, Rank};

/// Everyone's games. A change is stored whole or not at all.
#[derive(Debug)]
pub struct Store {
    database: Database,
}

/// A damaged database was replaced by one with every row that could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recovery {
    /// Where the damaged file went.
    pub set_aside: PathBuf,
    /// Some row could not be carried over, or may not have been.
    pub lost: bool,
}

impl Store {
    /// Opens `saper.db` in the folder, creating both if need be. A database that cannot be written
    /// now is opened for reading, and each change tries again.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        Ok(Self { database: Database::open(folder)? })
    }

    /// A store in memory with all that the folder holds now. No file is made, changed or moved.
    pub fn copy_of(folder: &Path) -> Result<Self, StoreError> {
        Ok(Self { database: Database::copy_of(folder)? })
    }

    /// A store that lasts until it is dropped.
    pub fn in_memory() -> Result<Self, StoreError> {
        Ok(Self { database: Database::in_memory()? })
    }

    /// Tells once of a recovery, which opening or any later call may have made.
    pub fn take_recovery(&mut self) -> Option<Recovery> {
        self.database.take_recovery()
    }

    /// Whether saving would work now.
    pub fn check_writable(&mut self) -> Result<(), StoreError> {
        // A transaction that writes no page would succeed on a full disk.
        self.database.write(|connection| Ok(schema::stamp(connection, schema::CURRENT)?))
    }
}

//! Games on disk, in SQLite: unfinished ones, the history with its best times, and daily attempts.
//! Every call blocks, so the window makes them on a worker. `docs/stored-data.md` has the format.

mod category;
mod daily;
mod database;
mod encoding;
mod error;
mod files;
mod games;
mod history;
mod rows;
mod schema;
mod statistics;

use std::path::{Path, PathBuf};

pub use category::Category;
pub use daily::{Attempt, Daily};
use database::Database;
pub use error::StoreError;
pub use games::{GameId, StoredGame};
pub use history::Entry;
pub use statistics::Statistics;

/// A player's games. A change is stored whole or not at all.
#[derive(Debug)]
pub struct Store {
    database: Database,
}

#[derive(Debug)]
pub struct Opened {
    pub store: Store,
    /// Where a damaged database went, if the store had to begin a new one.
    pub set_aside: Option<PathBuf>,
}

impl Store {
    /// Opens `saper.db` in the folder, creating both if need be.
    pub fn open(folder: &Path) -> Result<Opened, StoreError> {
        let (database, set_aside) = Database::open(folder)?;
        Ok(Opened { store: Self { database }, set_aside })
    }

    /// A store that lasts until it is dropped.
    pub fn in_memory() -> Result<Self, StoreError> {
        Ok(Self { database: Database::in_memory()? })
    }

    /// Whether the database could be opened only for reading. Each change tries again.
    pub fn is_read_only(&self) -> bool {
        self.database.is_read_only()
    }
}

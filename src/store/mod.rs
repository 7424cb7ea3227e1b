//! Everyone's games, in SQLite. It keeps values whose types and rules live elsewhere. Every call
//! blocks, so the window makes them on a worker. `docs/stored-data.md` has the format.

mod assessment;
mod best_times;
mod changes;
mod daily;
mod disk;
mod drills;
mod encoding;
mod entries;
mod error;
mod games;
mod history;
mod join;
mod lessons;
mod players;
mod rows;
mod schema;

use std::path::Path;

use disk::Database;
pub use disk::{Holder, RecoveredFrom, Recovery};
pub use error::StoreError;
pub use join::{Import, Imported};
pub use players::Reversal;

use crate::career::Player;

/// A change is stored whole or not at all.
#[derive(Debug)]
pub struct Store {
    database: Database,
}

impl Store {
    /// Locks the folder and opens `saper.db` in it, creating both if need be. A database that cannot
    /// be written now is opened for reading, and each change tries again. A migration is told who is
    /// `playing`.
    pub fn open(folder: &Path, playing: &Player) -> Result<Self, StoreError> {
        Ok(Self { database: Database::open(folder, playing)? })
    }

    /// A store in memory with all that the folder holds now, even if another process has it open.
    /// No file is made, changed or moved.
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

    /// Makes the backup anew if it may differ from the database. That reads every page, so it is
    /// for a quiet moment. From then on each change is made to both.
    pub fn back_up(&mut self) -> Result<(), StoreError> {
        self.database.back_up()
    }
}

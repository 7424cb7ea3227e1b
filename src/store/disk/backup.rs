//! A second database, created with SQLite's backup API. Each change is repeated in it, so it stays
//! up to date and holds nothing that was deleted. Its commits are not synced, so they add little to
//! the time of a save.

use std::fs::File;
use std::io;

use rusqlite::{Connection, OpenFlags};
use tracing::warn;

use super::copy;
use super::files::DatabaseFiles;
use crate::career::Player;
use crate::store::{StoreError, schema};

#[derive(Debug)]
pub(super) struct Backup {
    files: DatabaseFiles,
    original: DatabaseFiles,
    connection: Option<Connection>,
    /// Whether the backup is known to hold exactly what the database holds.
    is_up_to_date: bool,
}

impl Backup {
    pub fn new(original: &DatabaseFiles) -> Self {
        let files = original.sibling("saper-backup.db");
        Self { files, original: original.clone(), connection: None, is_up_to_date: false }
    }

    /// On closing, an up-to-date backup is given the database's modification time. Equal times
    /// therefore mean that it is still up to date.
    pub fn check_if_up_to_date(&mut self) {
        let is_marked =
            self.files.changed_at().is_some_and(|at| Some(at) == self.original.changed_at());
        self.is_up_to_date = is_marked && !self.original.has_log();
    }

    /// If the change fails, the backup is removed, since it may hold rows that the user deleted.
    pub fn repeat_change(&mut self, change: impl FnOnce(&Connection) -> Result<(), StoreError>) {
        if !self.files.is_missing()
            && let Err(error) = self.connection().and_then(change)
        {
            warn!(%error, "the backup cannot follow, and will be made anew");
            self.mark_stale();
            if let Err(error) = self.files.remove() {
                warn!(%error, "cannot remove the backup");
            }
        }
    }

    pub fn mark_stale(&mut self) {
        (self.connection, self.is_up_to_date) = (None, false);
    }

    /// The old backup stays until the new one is complete, and is not replaced by a damaged one.
    pub fn refresh(&mut self, original: &Connection) -> Result<(), StoreError> {
        if !self.is_up_to_date || self.files.is_missing() {
            self.mark_stale();
            schema::check_whole(original)?;
            self.files.create_from(original)?;
            self.is_up_to_date = true;
        }
        Ok(())
    }

    /// A copy in memory, if there is a sound backup.
    pub fn read(&mut self, playing: &Player) -> Option<Connection> {
        self.mark_stale();
        let copy = copy::read(&self.files, |backup| copy::fully_checked(backup, playing));
        copy.inspect_err(|error| warn!(%error, "there is no backup to take games from")).ok()
    }

    fn connection(&mut self) -> Result<&Connection, StoreError> {
        match &mut self.connection {
            Some(connection) => Ok(connection),
            closed => {
                let flags = OpenFlags::SQLITE_OPEN_READ_WRITE;
                let connection = Connection::open_with_flags(self.files.database(), flags)?;
                connection.execute_batch(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = NORMAL;
                     PRAGMA secure_delete = ON; PRAGMA cache_size = 50",
                )?;
                Ok(closed.insert(connection))
            }
        }
    }

    fn mark_up_to_date(&self) -> io::Result<()> {
        let changed_at = self.original.database().metadata()?.modified()?;
        File::open(self.files.database())?.set_modified(changed_at)
    }
}

impl Drop for Backup {
    fn drop(&mut self) {
        self.connection = None;
        if self.is_up_to_date {
            // If this fails, the only cost is that the backup is rewritten next time.
            let _ = self.mark_up_to_date();
        }
    }
}

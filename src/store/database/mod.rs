//! Reads and transactions, which are run again once what failed them is mended.

mod link;

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Transaction, TransactionBehavior};
use tracing::{info, warn};

use self::link::Link;
use super::files::Files;
use super::{Recovery, StoreError, copy, schema};

/// How long a write waits for another program. The caller tries again later.
const WRITE_PATIENCE: Duration = Duration::from_millis(200);
/// How long opening and reading wait, in the few cases where another program can hold them up.
const READ_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct Database {
    connection: Connection,
    link: Link,
    /// `None` for a store in memory.
    files: Option<Files>,
    recovery: Option<Recovery>,
}

impl Database {
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let files = Files::new(folder)?;
        let mut database = Self::new(Some(files.clone()))?;
        let obstacle = match database.reconnect(&files, READ_PATIENCE) {
            Ok(()) => return Ok(database),
            Err(owner @ (StoreError::Newer | StoreError::Foreign)) => return Err(owner),
            Err(obstacle) => obstacle,
        };
        info!(%obstacle, "the database cannot be opened for writing");
        match (files.newest_id(), copy::of_file(&files, &obstacle, READ_PATIENCE)) {
            (Some(id), Ok(copy)) => {
                database.switch_to(copy, Link::Copy { database: id, damaged: false })?;
                Ok(database)
            }
            (_, Err(owner @ (StoreError::Newer | StoreError::Foreign))) => Err(owner),
            _ => Err(obstacle),
        }
    }

    pub fn in_memory() -> Result<Self, StoreError> {
        let database = Self::new(None)?;
        schema::migrate(&database.connection)?;
        Ok(database)
    }

    pub fn copy_of(folder: &Path) -> Result<Self, StoreError> {
        let files = Files::new(folder)?;
        if files.is_blank() && !files.is_being_replaced() {
            return Self::in_memory();
        }
        Ok(Self {
            connection: copy::for_reading(&files, READ_PATIENCE)?,
            link: Link::Memory,
            files: None,
            recovery: None,
        })
    }

    fn new(files: Option<Files>) -> rusqlite::Result<Self> {
        let connection = Connection::open_in_memory()?;
        Ok(Self { connection, link: Link::Memory, files, recovery: None })
    }

    pub fn take_recovery(&mut self) -> Option<Recovery> {
        self.recovery.take()
    }

    /// After damage, the query is run again.
    pub fn read<T>(
        &mut self,
        query: impl Fn(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let Some(files) = self.files.clone() else {
            return query(&self.connection);
        };
        if self.is_superseded(&files) {
            self.try_to_reconnect(&files, WRITE_PATIENCE);
        } else if let Link::Copy { damaged: false, .. } = self.link {
            self.try_to_reconnect(&files, Duration::ZERO);
        }
        self.connection.busy_timeout(READ_PATIENCE)?;
        let fault = match query(&self.connection) {
            Err(fault @ (StoreError::Damaged | StoreError::Other(_))) => fault,
            result => return result,
        };
        if let Err(obstacle) = self.mend(&files, &fault) {
            warn!(%obstacle, "the database cannot be mended now, so a copy is read");
            let link = match self.link {
                Link::File { database, .. } | Link::Copy { database, .. } => {
                    Link::Copy { database, damaged: true }
                }
                link => link,
            };
            self.switch_to(copy::rebuilt(&self.connection)?, link)?;
        }
        query(&self.connection)
    }

    /// Makes a change in one transaction. After damage, it is made again.
    pub fn write<T>(
        &mut self,
        change: impl Fn(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let Some(files) = self.files.clone() else {
            return self.transact(&change);
        };
        if !self.is_on_file(&files) {
            self.reconnect(&files, WRITE_PATIENCE)?;
        }
        match self.transact(&change) {
            Err(fault @ (StoreError::Damaged | StoreError::Other(_))) => {
                self.mend(&files, &fault)?
            }
            Err(StoreError::Busy) if !self.is_on_file(&files) => {
                self.reconnect(&files, WRITE_PATIENCE)?;
            }
            result => return result,
        }
        self.transact(&change)
    }

    /// Gives free pages back to the file system, if there is the room to do so.
    pub fn shrink(&self) {
        let shrunk = self.connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);");
        if let Err(error) = shrunk {
            warn!(%error, "cannot shrink the database");
        }
    }

    fn transact<T>(
        &self,
        change: impl Fn(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.connection.busy_timeout(WRITE_PATIENCE)?;
        let transaction =
            Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        // Whoever had the lock may have replaced the database, or changed its version.
        if self.files.as_ref().is_some_and(|files| !self.is_on_file(files)) {
            return Err(StoreError::Busy);
        }
        schema::run_missing_steps(&transaction)?;
        let value = change(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // Our log must not be left beside another database.
        if let Some(files) = self.files.clone().filter(|files| self.is_superseded(files)) {
            self.try_to_reconnect(&files, WRITE_PATIENCE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_database_says_so_and_keeps_no_half_of_a_change() {
        let mut database = Database::in_memory().unwrap();
        let change = |connection: &Connection| {
            Ok(connection.execute_batch(
                "INSERT INTO daily (number, day, game) VALUES (1, 1, 1);
                 INSERT INTO unfinished VALUES (1, 1, '', 0, zeroblob(100000));",
            )?)
        };
        database.connection.pragma_update(None, "max_page_count", 1).unwrap();
        assert_eq!(database.write(change), Err(StoreError::Full));
        database.connection.pragma_update(None, "max_page_count", 1000).unwrap();
        // The number is a primary key, so this would fail had the first try left it behind.
        assert_eq!(database.write(change), Ok(()));
    }
}

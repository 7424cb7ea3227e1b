//! The connection: opening it without harm to the file, transactions, and what follows a failure.

use std::path::Path;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags, TransactionBehavior};

use super::files::Files;
use super::{Recovery, StoreError, schema};

#[derive(Debug)]
pub(super) struct Database {
    connection: Connection,
    /// `None` in memory.
    files: Option<Files>,
    recovery: Option<Recovery>,
}

impl Database {
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let files = Files::create_folder(folder)?;
        let (connection, set_aside) = match connect(&files) {
            Err(StoreError::Damaged) => {
                let aside = files.set_aside()?;
                (connect(&files)?, Some(aside))
            }
            Err(error @ (StoreError::Unwritable | StoreError::Full | StoreError::Other(_))) => {
                match connect_for_reading(&files) {
                    Ok(connection) => (connection, None),
                    Err(owner @ (StoreError::Newer | StoreError::Foreign)) => return Err(owner),
                    Err(_) => return Err(error),
                }
            }
            result => (result?, None),
        };
        let recovery = set_aside.map(|set_aside| Recovery { set_aside, lost: true });
        Ok(Self { connection, files: Some(files), recovery })
    }

    pub fn in_memory() -> Result<Self, StoreError> {
        let mut connection = Connection::open_in_memory()?;
        schema::migrate(&mut connection)?;
        Ok(Self { connection, files: None, recovery: None })
    }

    pub fn take_recovery(&mut self) -> Option<Recovery> {
        self.recovery.take()
    }

    fn is_read_only(&self) -> bool {
        self.connection.is_readonly(MAIN_DB).unwrap_or(true)
    }

    pub fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        query(&self.connection).inspect_err(|error| self.note(error))
    }

    /// Makes a change in one transaction.
    pub fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.transact(change).inspect_err(|error| self.note(error))
    }

    /// Gives free pages back to the file system, if there is the room to do so.
    pub fn shrink(&self) {
        let _ = self.connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);");
    }

    fn transact<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        if let Some(files) = self.files.as_ref().filter(|_| self.is_read_only()) {
            self.connection = connect(files)?;
        }
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // A newer version may have upgraded the database since it was opened.
        schema::version(&transaction)?;
        let value = change(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    fn note(&self, error: &StoreError) {
        if let (StoreError::Damaged, Some(files)) = (error, &self.files) {
            files.set_suspect(true);
        }
    }
}

fn connect(files: &Files) -> Result<Connection, StoreError> {
    const KEEP_LOG: DbConfig = DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
    if files.is_remnant() {
        return Err(StoreError::Damaged);
    }
    let mut connection = Connection::open(files.database())?;
    if connection.is_readonly(MAIN_DB)? {
        return Err(StoreError::Unwritable);
    }
    // Closing folds the log into the database, which must first prove to be ours and sound.
    connection.set_db_config(KEEP_LOG, files.has_log())?;
    schema::check(&connection, files.is_suspect())?;
    if connection.is_readonly(MAIN_DB)? {
        // The file is writable, so it is a spoilt header that forbids it.
        return Err(StoreError::Damaged);
    }
    connection.set_db_config(KEEP_LOG, false)?;
    files.set_suspect(false);

    // With a log, a commit survives a crash without waiting for the disk.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")?;
    schema::migrate(&mut connection)?;
    // A log that cannot be written shows only now.
    connection.execute_batch("BEGIN IMMEDIATE; ROLLBACK;")?;
    Ok(connection)
}

/// Even to read, SQLite wants a shared-memory file, which a full disk or a read-only folder cannot
/// give. This does without it, and so without locks.
fn connect_for_reading(files: &Files) -> Result<Connection, StoreError> {
    let uri = files.uri(if files.has_log() { "vfs=unix-none" } else { "immutable=1" });
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(uri, flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    schema::check(&connection, false)?;
    if schema::is_current(&connection)? { Ok(connection) } else { Err(StoreError::Unwritable) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_database_says_so_and_keeps_no_half_of_a_change() {
        let mut database = Database::in_memory().unwrap();
        let change = |connection: &Connection| {
            Ok(connection.execute_batch(
                "INSERT INTO daily (day, game) VALUES (1, 1);
                 INSERT INTO unfinished VALUES (1, 1, '', 0, zeroblob(100000));",
            )?)
        };
        database.connection.pragma_update(None, "max_page_count", 1).unwrap();
        assert_eq!(database.write(change), Err(StoreError::Full));
        database.connection.pragma_update(None, "max_page_count", 1000).unwrap();
        // The day is a primary key, so this would fail had the first try left it behind.
        assert_eq!(database.write(change), Ok(()));
    }
}

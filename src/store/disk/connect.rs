//! Opens the database's file, and does no harm to one that is damaged or not ours.

use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags, ffi};
use tracing::info;

use super::files::DatabaseFiles;
use super::sqlite;
use crate::career::Player;
use crate::store::{StoreError, schema};

/// How long a write waits for another program. The caller tries again later.
const WRITE_TIMEOUT: Duration = Duration::from_millis(200);
const READ_TIMEOUT: Duration = Duration::from_secs(1);

/// Opens the file without checking its contents, which `prepare` does.
pub(super) fn open(files: &DatabaseFiles) -> Result<Connection, StoreError> {
    if files.is_too_short() {
        // The file is too short to hold a row, and SQLite would overwrite it and its log.
        return Ok(Connection::open_in_memory()?);
    }
    let open = || {
        let connection = Connection::open(files.database())?;
        if connection.is_readonly(MAIN_DB)? {
            return Err(StoreError::Unwritable);
        }
        connection.busy_timeout(WRITE_TIMEOUT)?;
        // Closing would write the log into the database. Prevent that until `prepare` has checked
        // that the database is ours and undamaged.
        keep_log(&connection, files.has_log())?;
        Ok(connection)
    };
    let connection = open()?;
    if !lacks_shared_memory(&connection) {
        return Ok(connection);
    }
    drop(connection);
    // In exclusive mode SQLite keeps the log's index in private memory instead of a shared file.
    let connection = open()?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(connection)
}

/// Checks an opened database and migrates it.
pub(super) fn prepare(
    connection: &Connection,
    files: &DatabaseFiles,
    playing: &Player,
) -> Result<(), StoreError> {
    schema::check(connection)?;
    if connection.is_readonly(MAIN_DB)? {
        // `open` found the file writable, so a corrupt header must be what makes it read-only.
        return Err(StoreError::Damaged);
    }
    // FULL is enough with a write-ahead log, but does not sync the removal of a rollback journal.
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON")?;
    let locking: String = connection.pragma_query_value(None, "locking_mode", |row| row.get(0))?;
    if locking == "exclusive" {
        info!("the data folder has no shared memory, so the database takes a rollback journal");
        if !sqlite::set_journal_mode(connection, "delete")? {
            return Err(StoreError::Unwritable);
        }
        files.remove_log()?;
        connection.execute_batch("PRAGMA locking_mode = NORMAL")?;
    }
    schema::migrate(connection, playing)?;
    keep_log(connection, false)?;

    // Only starting a write transaction reveals a log that cannot be written.
    connection.busy_timeout(Duration::ZERO)?;
    let probe = connection.execute_batch("BEGIN IMMEDIATE; ROLLBACK;");
    connection.busy_timeout(WRITE_TIMEOUT)?;
    match probe.map_err(StoreError::from) {
        Err(StoreError::Busy) => Ok(()),
        result => result,
    }
}

/// With `keep`, closing the connection neither writes the log into the database nor deletes it.
pub(super) fn keep_log(connection: &Connection, keep: bool) -> rusqlite::Result<()> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep).map(drop)
}

/// Reads alongside a program that is writing.
pub(super) fn open_shared(files: &DatabaseFiles) -> Result<Connection, StoreError> {
    let connection = open_read_only(files, "")?;
    connection.busy_timeout(READ_TIMEOUT)?;
    Ok(connection)
}

/// Even to read, SQLite wants a shared-memory file, which a full disk or a read-only folder cannot
/// give. This does without it, and so without locks. It ignores a rollback journal.
pub(super) fn open_unlocked(files: &DatabaseFiles) -> Result<Connection, StoreError> {
    let query = if files.has_log() { "vfs=unix-none" } else { "immutable=1" };
    let connection = open_read_only(files, query)?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(connection)
}

fn open_read_only(files: &DatabaseFiles, query: &str) -> rusqlite::Result<Connection> {
    let path = files.newest().into_os_string().into_encoded_bytes();
    let escaped: String = path.iter().map(|byte| format!("%{byte:02X}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{escaped}?{query}"), flags)?;
    keep_log(&connection, true)?;
    Ok(connection)
}

fn lacks_shared_memory(connection: &Connection) -> bool {
    let failure = connection.pragma_query_value(None, "schema_version", |_| Ok(())).err();
    let code = failure.and_then(|error| Some(error.sqlite_error()?.extended_code.get()));
    matches!(code, Some(ffi::SQLITE_IOERR_SHMMAP | ffi::SQLITE_IOERR_SHMOPEN))
}

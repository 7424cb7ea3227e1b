//! Copies in memory, which answer reads while the file cannot be written, migrated or repaired.

use std::time::Duration;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::files::Files;
use super::{StoreError, connect, salvage, schema};

/// A copy of the database on disk, which could not be opened for writing because of `obstacle`.
pub(super) fn of_file(
    files: &Files,
    obstacle: &StoreError,
    patience: Duration,
) -> Result<Connection, StoreError> {
    if *obstacle == StoreError::Busy {
        let shared = connect::open_shared(files, patience);
        if let Ok(copy) = shared.and_then(|source| migrated(&source)) {
            return Ok(copy);
        }
    }
    migrated(&connect::open_unlocked(files)?)
}

/// A copy of the database that leaves its folder as it is, whether or not a game has it open.
pub(super) fn for_reading(files: &Files, patience: Duration) -> Result<Connection, StoreError> {
    // Locks would leave a log and its index beside a database that has none.
    let changed_at = files.changed_at();
    if files.log_id().is_none() {
        let copy = connect::open_unlocked(files).and_then(|source| page_by_page(&source));
        if files.changed_at() == changed_at {
            return copy;
        }
    }
    match connect::open_shared(files, patience).and_then(|source| page_by_page(&source)) {
        Err(StoreError::Unwritable | StoreError::Full) => {
            page_by_page(&connect::open_unlocked(files)?)
        }
        copy => copy,
    }
}

/// A sound copy of every row that can be read.
pub(super) fn rebuilt(source: &Connection) -> Result<Connection, StoreError> {
    let copy = Connection::open_in_memory()?;
    salvage::carry(source, &copy)?;
    Ok(copy)
}

fn migrated(source: &Connection) -> Result<Connection, StoreError> {
    salvage::overlook_damage(source, true)?;
    if schema::version(source)? == 0 {
        return Err(StoreError::Unwritable);
    }
    match page_by_page(source) {
        Err(StoreError::Damaged) => rebuilt(source),
        result => result,
    }
}

/// Much quicker than [`rebuilt`].
fn page_by_page(source: &Connection) -> Result<Connection, StoreError> {
    const ALL_PAGES: i32 = -1;
    let mut copy = Connection::open_in_memory()?;
    if Backup::new(source, &mut copy)?.step(ALL_PAGES)? != StepResult::Done {
        return Err(StoreError::Busy);
    }
    schema::check(&copy)?;
    schema::migrate(&copy)?;
    Ok(copy)
}

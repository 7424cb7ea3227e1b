//! Two calls of SQLite whose failures are easy to miss.

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use crate::store::StoreError;

pub(super) fn copy_pages(source: &Connection, target: &mut Connection) -> Result<(), StoreError> {
    const ALL_PAGES: i32 = -1;
    let step = Backup::new(source, target)?.step(ALL_PAGES)?;
    if step == StepResult::Done { Ok(()) } else { Err(StoreError::Busy) }
}

/// Returns whether SQLite accepted the mode.
pub(super) fn set_journal_mode(connection: &Connection, mode: &str) -> rusqlite::Result<bool> {
    let mut statement = connection.prepare(&format!("PRAGMA journal_mode = {mode}"))?;
    // SQLite commits the change, or fails, only after the first row, so read to the end.
    let answer: Vec<String> =
        statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    Ok(answer == [mode])
}

//! Copies a database into memory without changing its files.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::files::{DATABASE, DatabaseFiles, JOURNAL};
use super::{connect, salvage, sqlite};
use crate::career::Player;
use crate::store::{StoreError, join, schema};

/// Runs `reader` on a database, whether or not another process has it open.
pub(super) fn read<T>(
    files: &DatabaseFiles,
    mut reader: impl FnMut(&Connection) -> Result<T, StoreError>,
) -> Result<T, StoreError> {
    // Opening with locks would create log and index files. So try without locks first, and accept
    // the result if the file did not change meanwhile.
    let changed_at = files.changed_at();
    if files.log_id().is_none() && !files.has_journal() {
        let result = connect::open_unlocked(files).and_then(|source| reader(&source));
        if files.changed_at() == changed_at {
            return result;
        }
    }
    match connect::open_shared(files).and_then(|source| reader(&source)) {
        Err(StoreError::Unwritable | StoreError::Full | StoreError::Other(_)) => {}
        result => return result,
    }
    if !files.has_journal() {
        return reader(&connect::open_unlocked(files)?);
    }
    // A crash has left a half-written change. Rolling it back needs writing, so work on a copy.
    let scratch = tempfile::tempdir()?;
    let copy = DatabaseFiles::new(&scratch.path().join(DATABASE))?;
    for suffix in [JOURNAL, ""] {
        fs::write(copy.path(suffix), fs::read(files.path(suffix))?)?;
    }
    reader(&Connection::open(copy.database())?)
}

/// A migrated copy, checked as the database is at each opening.
pub(super) fn checked(source: &Connection, playing: &Player) -> Result<Connection, StoreError> {
    // Check the header before copying, since another program's file may be huge.
    schema::version(source)?;
    let mut copy = Connection::open_in_memory()?;
    sqlite::copy_pages(source, &mut copy)?;
    schema::check(&copy)?;
    schema::migrate(&copy, playing)?;
    Ok(copy)
}

pub(super) fn fully_checked(
    source: &Connection,
    playing: &Player,
) -> Result<Connection, StoreError> {
    let copy = checked(source, playing)?;
    schema::check_whole(&copy).map(|()| copy)
}

/// Copies what can be read of another Saper's database, given as a file or its folder. The flag
/// tells whether everything could be read.
pub(in crate::store) fn read_other(
    path: &Path,
    playing: &Player,
) -> Result<(Connection, bool), StoreError> {
    let path = if path.is_dir() { path.join(DATABASE) } else { path.to_owned() };
    // Opening a named pipe would wait for a writer.
    if !path.is_file() {
        return Err(StoreError::Foreign);
    }
    read(&DatabaseFiles::new(&path.canonicalize()?)?, |source| {
        match fully_checked(source, playing) {
            Err(StoreError::Damaged) => match salvage::copy_readable_rows(source, playing)? {
                salvaged if salvaged.is_whole || join::count_games(&salvaged.rows)? > 0 => {
                    Ok((salvaged.rows, salvaged.is_whole))
                }
                _ => Err(StoreError::Damaged),
            },
            copy => Ok((copy?, true)),
        }
    })
}

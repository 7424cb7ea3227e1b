use std::path::Path;

use rusqlite::Connection;

use super::join::{Imported, join};
use super::{StoreError, disk};
use crate::career::Player;

/// Another Saper's database, read into memory.
#[derive(Debug)]
pub struct Import {
    connection: Connection,
    is_whole: bool,
}

impl Import {
    /// Reads a database of any version without changing it. `path` is the file or its folder.
    pub fn read(path: &Path, playing: &Player) -> Result<Self, StoreError> {
        let (connection, is_whole) = disk::read_other(path, playing)?;
        Ok(Self { connection, is_whole })
    }
}

pub(super) fn import(ours: &Connection, import: &Import) -> rusqlite::Result<Imported> {
    Ok(Imported { is_partial: !import.is_whole, ..join(ours, &import.connection)? })
}

use std::io::{self, ErrorKind};

use rusqlite::{ErrorCode, ffi};

use super::LockHolder;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("the database was written by a newer version of Saper")]
    Newer,
    #[error("the database belongs to another program")]
    Foreign,
    #[error("the database is damaged")]
    Damaged,
    #[error("the disk is full")]
    Full,
    #[error("the database or its folder cannot be written")]
    Unwritable,
    #[error("another program has locked the database")]
    Busy,
    #[error("another Saper has the data folder")]
    InUse(LockHolder),
    #[error("the game is not in the history")]
    NoSuchGame,
    #[error("the game's record is not valid")]
    BadRecord,
    /// Holds the system's own description.
    #[error("the database cannot be used: {0}")]
    Other(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error().map(|cause| (cause.code, cause.extended_code.get())) {
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => Self::Damaged,
            // No stored value comes near SQLite's size limit, so a length field must be corrupt.
            Some((ErrorCode::TooBig, _)) => Self::Damaged,
            Some((ErrorCode::DiskFull, _) | (_, ffi::SQLITE_IOERR_SHMSIZE)) => Self::Full,
            Some(
                (ErrorCode::ReadOnly | ErrorCode::CannotOpen, _)
                | (_, ffi::SQLITE_IOERR_WRITE | ffi::SQLITE_IOERR_SHMOPEN),
            ) => Self::Unwritable,
            Some((ErrorCode::DatabaseBusy, _)) => Self::Busy,
            // SQLite has no code for this fault in a header.
            _ if error.to_string().starts_with("unsupported file format") => Self::Damaged,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::Full,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::Unwritable,
            // A file stands where a folder is needed.
            ErrorKind::AlreadyExists | ErrorKind::NotADirectory => Self::Unwritable,
            _ => Self::Other(error.to_string()),
        }
    }
}

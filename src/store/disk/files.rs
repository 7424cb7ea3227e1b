//! A database's files, as the file system sees them.
//!
//! Nothing here opens a database that is in use: closing it would release SQLite's locks on it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::Connection;
use tracing::warn;

use super::sqlite;
use crate::store::StoreError;

pub(crate) const DATABASE: &str = "saper.db";
pub(super) const JOURNAL: &str = "-journal";
const LOG: &str = "-wal";
const SHARED_MEMORY: &str = "-shm";
/// The database goes last, so that an interrupted move leaves no stale log beside a new one.
const SUFFIXES: [&str; 4] = [LOG, SHARED_MEMORY, JOURNAL, ""];
/// A new database, while it is being filled.
const DRAFT: &str = "-draft";
/// A damaged database's complete replacement. Once this file exists, it counts as the database.
const READY: &str = "-ready";
const SMALLEST_PAGE: u64 = 512;

/// Identifies a file, so that another file under the same name is noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    pub fn of(metadata: io::Result<Metadata>) -> Option<Self> {
        metadata.ok().map(|metadata| Self { device: metadata.dev(), inode: metadata.ino() })
    }
}

#[derive(Clone, Debug)]
pub(super) struct DatabaseFiles(PathBuf);

impl DatabaseFiles {
    pub fn new(database: &Path) -> io::Result<Self> {
        // SQLite would take a relative path that begins with “file:” for a URI.
        std::path::absolute(database).map(Self)
    }

    pub fn sibling(&self, name: &str) -> Self {
        Self(self.0.with_file_name(name))
    }

    pub fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    pub fn database(&self) -> &Path {
        &self.0
    }

    pub fn path(&self, suffix: &str) -> PathBuf {
        let mut path = self.0.clone();
        path.as_mut_os_string().push(suffix);
        path
    }

    /// The file that has the games, also in the middle of a replacement.
    pub fn newest(&self) -> PathBuf {
        self.path(if self.is_being_replaced() { READY } else { "" })
    }

    pub fn id(&self) -> Option<FileId> {
        FileId::of(self.newest().metadata())
    }

    pub fn log_id(&self) -> Option<FileId> {
        FileId::of(self.path(LOG).metadata())
    }

    pub fn changed_at(&self) -> Option<SystemTime> {
        self.newest().metadata().and_then(|metadata| metadata.modified()).ok()
    }

    /// Whether the write-ahead log may hold changes that the newest file lacks.
    pub fn has_log(&self) -> bool {
        !self.is_being_replaced() && self.size(LOG) > 0
    }

    pub fn has_journal(&self) -> bool {
        !self.is_being_replaced() && self.size(JOURNAL) > 0
    }

    pub fn is_missing(&self) -> bool {
        self.newest().metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    /// Whether the file is so short that SQLite would take it for a new database.
    pub fn is_too_short(&self) -> bool {
        self.0.metadata().is_ok_and(|metadata| metadata.len() < SMALLEST_PAGE)
    }

    pub fn is_being_replaced(&self) -> bool {
        self.path(READY).exists()
    }

    pub fn create_folder(&self) -> io::Result<()> {
        let missing = self.folder().ancestors().take_while(|folder| !folder.exists()).count();
        fs::create_dir_all(self.folder())?;
        for parent in self.folder().ancestors().skip(1).take(missing) {
            sync(parent);
        }
        Ok(())
    }

    /// SQLite would apply the log of a database that has gone to the next one of that name.
    pub fn remove_log(&self) -> io::Result<()> {
        self.remove_each(&[LOG, SHARED_MEMORY, JOURNAL])
    }

    pub fn remove(&self) -> io::Result<()> {
        self.remove_each(&SUFFIXES)
    }

    /// Makes the database a copy of `source`. The file appears atomically, so an empty file always
    /// means damage.
    pub fn create_from(&self, source: &Connection) -> Result<(), StoreError> {
        self.write_draft(source)?;
        self.remove_log()?;
        Ok(self.rename(DRAFT, &self.0)?)
    }

    /// Writes the replacement atomically: a failure or a kill leaves no partial one.
    pub fn write_replacement(&self, source: &Connection) -> Result<(), StoreError> {
        self.write_draft(source)?;
        Ok(self.rename(DRAFT, &self.path(READY))?)
    }

    /// Renames the damaged database, moves the replacement into its place, and returns the damaged
    /// file's new path. If this is interrupted, the next call finishes it.
    pub fn replace(&self) -> io::Result<PathBuf> {
        let aside = |number| self.sibling(&format!("saper-damaged-{number}.db"));
        let is_taken = |number, suffix: &str| aside(number).path(suffix).symlink_metadata().is_ok();
        let present: Vec<&str> =
            SUFFIXES.into_iter().filter(|suffix| self.path(suffix).exists()).collect();
        let mut number = 1_u64;
        // If no file is present, an interrupted call has moved them all: find the number it used.
        while present.iter().any(|suffix| is_taken(number, suffix))
            || (present.is_empty() && is_taken(number + 1, ""))
        {
            number += 1;
        }
        for suffix in present {
            self.rename(suffix, &aside(number).path(suffix))?;
        }
        self.rename(READY, &self.0)?;
        Ok(aside(number).0)
    }

    fn write_draft(&self, source: &Connection) -> Result<(), StoreError> {
        let draft = Self(self.path(DRAFT));
        draft.remove()?;
        let fill = || {
            let mut connection = Connection::open(&draft.0)?;
            // An incomplete draft is never used, so it needs no journal and only one sync at the
            // end.
            connection.execute_batch(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF",
            )?;
            sqlite::copy_pages(source, &mut connection)?;
            sqlite::set_journal_mode(&connection, "wal")?;
            drop(connection);
            Ok(File::open(&draft.0)?.sync_all()?)
        };
        fill().inspect_err(|_| drop(draft.remove()))
    }

    fn rename(&self, suffix: &str, to: &Path) -> io::Result<()> {
        fs::rename(self.path(suffix), to).map(|()| sync(self.folder()))
    }

    fn remove_each(&self, suffixes: &[&str]) -> io::Result<()> {
        suffixes.iter().try_for_each(|suffix| match fs::remove_file(self.path(suffix)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            result => result,
        })
    }

    fn size(&self, suffix: &str) -> u64 {
        self.path(suffix).metadata().map_or(0, |metadata| metadata.len())
    }
}

/// A failure is only logged, because some file systems cannot sync a folder.
fn sync(folder: &Path) {
    if let Err(error) = File::open(folder).and_then(|opened| opened.sync_all()) {
        warn!(%error, ?folder, "cannot sync a folder");
    }
}

//! The database's files, as the file system sees them.
//!
//! Nothing here opens `saper.db`: closing it would release the locks that SQLite holds on it.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use tracing::warn;

use super::StoreError;

const NAME: &str = "saper.db";
const ASIDE: &str = "saper-damaged-";
const LOG: &str = "-wal";
const SHARED_MEMORY: &str = "-shm";
/// The database goes last, so that an interrupted move leaves no stale log beside a new one.
const SUFFIXES: [&str; 4] = [LOG, SHARED_MEMORY, "-journal", ""];
/// A damaged database's successor, while it is being filled.
const DRAFT: &str = "-draft";
/// The successor once it is complete. From then on it is the database, whatever its name.
const READY: &str = "-ready";
/// Release 1's note that it had met damage.
const SUSPECT: &str = "-suspect";
const SMALLEST_PAGE: u64 = 512;
const LOCK_RETRY: Duration = Duration::from_millis(5);

/// Tells a file from another that has taken its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { device: metadata.dev(), inode: metadata.ino() })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Files {
    folder: PathBuf,
}

impl Files {
    pub fn new(folder: &Path) -> io::Result<Self> {
        // SQLite would take a relative path that begins with “file:” for a URI.
        Ok(Self { folder: std::path::absolute(folder)? })
    }

    /// Creates the folder if need be. Until the result is dropped, no other store connects to the
    /// database or replaces it.
    pub fn lock_folder(&self, patience: Duration) -> Result<File, StoreError> {
        self.create_folder()?;
        let folder = File::open(&self.folder)?;
        let deadline = Instant::now() + patience;
        loop {
            match folder.try_lock() {
                Ok(()) => return Ok(folder),
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                    thread::sleep(LOCK_RETRY);
                }
                Err(TryLockError::WouldBlock) => return Err(StoreError::Busy),
                Err(TryLockError::Error(error)) => {
                    warn!(%error, "going on without a lock on the data folder");
                    return Ok(folder);
                }
            }
        }
    }

    pub fn database(&self) -> PathBuf {
        self.path("")
    }

    /// The file that has the games, also in the middle of a replacement.
    pub fn newest(&self) -> PathBuf {
        self.path(if self.is_being_replaced() { READY } else { "" })
    }

    pub fn newest_id(&self) -> Option<FileId> {
        FileId::of(&self.newest())
    }

    pub fn changed_at(&self) -> Option<SystemTime> {
        self.newest().metadata().and_then(|metadata| metadata.modified()).ok()
    }

    pub fn log_id(&self) -> Option<FileId> {
        FileId::of(&self.path(LOG))
    }

    /// Whether the write-ahead log may hold changes that the newest file lacks.
    pub fn has_log(&self) -> bool {
        !self.is_being_replaced() && self.size(LOG).is_some_and(|size| size > 0)
    }

    pub fn is_blank(&self) -> bool {
        match self.database().metadata() {
            Ok(metadata) => metadata.len() == 0,
            Err(error) => error.kind() == ErrorKind::NotFound,
        }
    }

    /// Whether there is a remnant that SQLite would take for a new database and write over.
    pub fn is_remnant(&self) -> bool {
        self.size("").is_some_and(|size| size < SMALLEST_PAGE && (size > 0 || self.has_log()))
    }

    /// SQLite would apply the log of a database that has gone to the next one of that name.
    pub fn remove_log(&self) -> io::Result<()> {
        self.remove(LOG)?;
        self.remove(SHARED_MEMORY)
    }

    /// Removes what a killed salvage, or release 1, has left behind.
    pub fn remove_leftovers(&self) {
        for suffix in [DRAFT, SUSPECT] {
            if let Err(error) = self.remove(suffix) {
                warn!(%error, "cannot remove {NAME}{suffix}");
            }
        }
    }

    /// Has `fill` write a successor to the database. After a failure or a kill there is none.
    pub fn write_successor<T>(
        &self,
        fill: impl FnOnce(&Path) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let draft = self.path(DRAFT);
        self.remove(DRAFT)?;
        let written = fill(&draft).and_then(|value| {
            File::open(&draft)?.sync_all()?;
            fs::rename(&draft, self.path(READY))?;
            sync(&self.folder);
            Ok(value)
        });
        self.remove_leftovers();
        written
    }

    pub fn is_being_replaced(&self) -> bool {
        self.path(READY).exists()
    }

    /// Sets the database aside, puts its successor in its place, and returns where it went. If
    /// this is interrupted, the next call goes on from there.
    pub fn replace(&self) -> io::Result<PathBuf> {
        let aside = |number, suffix: &str| self.folder.join(format!("{ASIDE}{number}.db{suffix}"));
        let is_taken = |number, suffix: &str| aside(number, suffix).symlink_metadata().is_ok();
        let present: Vec<&str> =
            SUFFIXES.into_iter().filter(|suffix| self.path(suffix).exists()).collect();
        let mut number = 1_u64;
        if present.is_empty() {
            // They went before the interruption.
            while is_taken(number + 1, "") {
                number += 1;
            }
        }
        while present.iter().any(|suffix| is_taken(number, suffix)) {
            number += 1;
        }
        for suffix in present {
            fs::rename(self.path(suffix), aside(number, suffix))?;
        }
        sync(&self.folder);
        fs::rename(self.path(READY), self.database())?;
        sync(&self.folder);
        Ok(aside(number, ""))
    }

    pub fn was_set_aside(&self, id: FileId) -> bool {
        let mut entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.any(|entry| {
            entry.file_name().as_encoded_bytes().starts_with(ASIDE.as_bytes())
                && FileId::of(&entry.path()) == Some(id)
        })
    }

    /// Puts the names in the folder on the disk.
    pub fn sync_folder(&self) {
        sync(&self.folder);
    }

    fn create_folder(&self) -> io::Result<()> {
        let missing = self.folder.ancestors().take_while(|folder| !folder.exists()).count();
        fs::create_dir_all(&self.folder)?;
        for parent in self.folder.ancestors().skip(1).take(missing) {
            sync(parent);
        }
        Ok(())
    }

    fn remove(&self, suffix: &str) -> io::Result<()> {
        match fs::remove_file(self.path(suffix)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            result => result,
        }
    }

    fn path(&self, suffix: &str) -> PathBuf {
        self.folder.join(format!("{NAME}{suffix}"))
    }

    fn size(&self, suffix: &str) -> Option<u64> {
        self.path(suffix).metadata().ok().map(|metadata| metadata.len())
    }
}

/// Some file systems cannot sync a folder, which is no reason to save nothing.
fn sync(folder: &Path) {
    if let Err(error) = File::open(folder).and_then(|opened| opened.sync_all()) {
        warn!(%error, ?folder, "cannot sync a folder");
    }
}

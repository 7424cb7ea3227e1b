//! The database's files, as the file system sees them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const NAME: &str = "saper.db";
const LOG: &str = "-wal";
/// An empty file that asks the next opening for a thorough check.
const SUSPECT: &str = "-suspect";
/// The database goes last, so that an interrupted move leaves no stale log beside a new one.
const SUFFIXES: [&str; 4] = [LOG, "-shm", "-journal", ""];
const SMALLEST_PAGE: u64 = 512;

#[derive(Debug)]
pub(super) struct Files {
    folder: PathBuf,
}

impl Files {
    pub fn create_folder(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        // SQLite would take a relative path that begins with “file:” for a URI.
        Ok(Self { folder: std::path::absolute(folder)? })
    }

    pub fn database(&self) -> PathBuf {
        self.path("")
    }

    pub fn uri(&self, query: &str) -> String {
        let path = self.database().into_os_string().into_encoded_bytes();
        let escaped: String = path.iter().map(|byte| format!("%{byte:02X}")).collect();
        format!("file:{escaped}?{query}")
    }

    /// Whether the write-ahead log may hold changes that the database lacks.
    pub fn has_log(&self) -> bool {
        self.size(LOG).is_some_and(|size| size > 0)
    }

    /// Whether there is a remnant that SQLite would take for a new database and write over.
    pub fn is_remnant(&self) -> bool {
        self.size("").is_some_and(|size| size < SMALLEST_PAGE && (size > 0 || self.has_log()))
    }

    pub fn is_suspect(&self) -> bool {
        self.path(SUSPECT).exists()
    }

    /// A failure can be ignored: the damage is met again, or the check is made once more.
    pub fn set_suspect(&self, suspect: bool) {
        let path = self.path(SUSPECT);
        let _ = if suspect { fs::write(path, []) } else { fs::remove_file(path) };
    }

    /// Moves the database and its companions to an unused name, and returns it.
    pub fn set_aside(&self) -> io::Result<PathBuf> {
        let aside = |number, suffix| self.folder.join(format!("saper-damaged-{number}.db{suffix}"));
        let mut number = 1_u64;
        while SUFFIXES.iter().any(|suffix| aside(number, suffix).symlink_metadata().is_ok()) {
            number += 1;
        }
        for suffix in SUFFIXES.iter().filter(|suffix| self.path(suffix).exists()) {
            fs::rename(self.path(suffix), aside(number, suffix))?;
        }
        self.set_suspect(false);
        Ok(aside(number, &""))
    }

    fn path(&self, suffix: &str) -> PathBuf {
        self.folder.join(format!("{NAME}{suffix}"))
    }

    fn size(&self, suffix: &str) -> Option<u64> {
        self.path(suffix).metadata().ok().map(|metadata| metadata.len())
    }
}

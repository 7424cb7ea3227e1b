//! One process writes a data folder. Up to SQLite 3.51.2, two writers can corrupt a database.

use std::env;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use tracing::warn;

use super::files::FileId;
use crate::store::StoreError;

/// Where the Saper that has the folder runs. Either part is empty if it is not known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LockHolder {
    pub computer: String,
    pub display: String,
}

/// The kernel releases the lock when its process ends, however that happens.
#[derive(Debug)]
pub(super) struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self, StoreError> {
        let path = folder.join("saper.lock");
        let mut file = File::options().append(true).create(true).open(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let text = fs::read_to_string(&path).unwrap_or_default();
                let mut lines = text.lines().map(str::to_owned);
                let [computer, display] = [(); 2].map(|()| lines.next().unwrap_or_default());
                return Err(StoreError::InUse(LockHolder { computer, display }));
            }
            Err(TryLockError::Error(error)) => warn!(%error, "this file system has no locks"),
        }
        let computer = fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
        let display = env::var("WAYLAND_DISPLAY").or(env::var("DISPLAY")).unwrap_or_default();
        // The lock works without this description, so a failure such as a full disk is ignored.
        let _ = file.set_len(0).and_then(|()| writeln!(file, "{}\n{display}", computer.trim()));
        Ok(Self { file, path })
    }

    /// A lock whose file was deleted keeps nobody out.
    pub fn is_held(&self) -> bool {
        FileId::of(self.path.metadata())
            .is_some_and(|id| Some(id) == FileId::of(self.file.metadata()))
    }
}

impl Drop for Lock {
    /// Unlocks explicitly, since a child process that is just starting shares the open file.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

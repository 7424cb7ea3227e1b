//! Goes through files and folders, and tells by their names which to read.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archives;
use super::source::{Kind, Problem, Sink, Source, Stopped, Unreadable, read_bytes};
use crate::solver::Cancel;
use crate::store::DATABASE;

/// Those of the files that an import takes.
pub const EXTENSIONS: [&str; 8] = ["rawvf", "avf", "rmv", "mvf", "evf", "evfs", "zip", "db"];

/// Whether the path holds many games, and so can only be imported.
pub fn is_collection(path: &Path) -> bool {
    path.is_dir()
        || matches!(Kind::of(path), Some(Kind::Zip | Kind::Evfs))
        || database_in(path).is_some()
}

/// Another Saper's database, if the path is one or is the folder that holds it.
pub fn database_in(path: &Path) -> Option<PathBuf> {
    const SIGNATURE: [u8; 15] = *b"SQLite format 3";
    let file = if path.is_dir() { path.join(DATABASE) } else { path.to_owned() };
    let has_signature = || {
        let mut start = [0; SIGNATURE.len()];
        File::open(&file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == SIGNATURE
    };
    let has_extension =
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("db"));
    (file.is_file() && (has_extension || has_signature())).then_some(file)
}

pub(super) fn walk(paths: &[PathBuf], cancel: &Cancel, sink: &mut Sink) -> Result<(), Stopped> {
    // Links can lead to one folder in countless ways, even without a loop. A loop is let through,
    // for the walk to report it.
    let mut folders = HashSet::new();
    let identity = |path: &Path| path.metadata().ok().map(|folder| (folder.dev(), folder.ino()));
    let mut is_new = |entry: &walkdir::DirEntry| {
        let Some(folder) = entry.file_type().is_dir().then(|| identity(entry.path())).flatten()
        else {
            return true;
        };
        let mut above = entry.path().ancestors().skip(1).take(entry.depth());
        folders.insert(folder) || above.any(|path| identity(path) == Some(folder))
    };
    for path in paths {
        for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(&mut is_new) {
            if cancel.is_cancelled() {
                return Err(Stopped);
            }
            match entry {
                // Opening a named pipe would wait for a writer.
                Ok(entry) if entry.file_type().is_file() => {
                    read_file(entry.path(), entry.depth() == 0, sink)?;
                }
                Ok(_) => {}
                Err(error) => {
                    if let Some(unreadable) = unreadable(error, path) {
                        sink(Err(unreadable))?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// `None` for a broken link whose name is not that of a replay.
fn unreadable(error: walkdir::Error, root: &Path) -> Option<Unreadable> {
    /// Linux's ELOOP, for links that lead only to each other.
    const TOO_MANY_LINKS: i32 = 40;
    let (path, is_named) = (error.path().unwrap_or(root).to_owned(), error.depth() == 0);
    let problem = match error.into_io_error() {
        Some(error) if error.raw_os_error() == Some(TOO_MANY_LINKS) => Problem::LoopOfLinks,
        Some(_) if !is_named && !path.exists() && Kind::of(&path).is_none() => return None,
        Some(error) => error.into(),
        None => Problem::LoopOfLinks,
    };
    Some(Unreadable { name: path.display().to_string(), problem })
}

/// A file that the player has named is tried whatever its extension.
fn read_file(path: &Path, is_named: bool, sink: &mut Sink) -> Result<(), Stopped> {
    let kind = Kind::of(path);
    if kind.is_none() && !is_named {
        return Ok(());
    }
    let name = path.display().to_string();
    let (metadata, file) = match File::open(path).and_then(|file| Ok((file.metadata()?, file))) {
        Ok(opened) => opened,
        Err(error) => return sink(Err(Unreadable { name, problem: error.into() })),
    };
    let (modified, size) = (metadata.mtime(), metadata.len());
    let (format, bytes) = match kind {
        Some(Kind::Zip) => return archives::zip(BufReader::new(file), size, &name, modified, sink),
        Some(Kind::Evfs) => return archives::evfs(BufReader::new(file), &name, modified, sink),
        Some(Kind::Replay(format)) => (Some(format), read_bytes(file, size)),
        None => (None, read_bytes(file, size)),
    };
    match bytes {
        Ok(bytes) => sink(Ok(Source { name, modified, format, bytes })),
        Err(_) if kind.is_none() => Ok(()),
        Err(problem) => sink(Err(Unreadable { name, problem })),
    }
}

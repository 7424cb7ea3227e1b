//! Files that the binaries carry and that C libraries can only read from a folder, such as
//! catalogues and the settings schema. With them Saper runs the same installed or not.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;

pub enum UnpackedFolder {
    Cached(PathBuf),
    /// Used when no cache folder can be written. The folder is deleted on drop.
    Temporary(TempDir),
}

impl AsRef<Path> for UnpackedFolder {
    fn as_ref(&self) -> &Path {
        match self {
            Self::Cached(path) => path,
            Self::Temporary(folder) => folder.path(),
        }
    }
}

/// A path below `share` in the prefix that the running binary is installed in.
pub fn installed(path: &str) -> Option<PathBuf> {
    let binary = env::current_exe().ok()?;
    Some(binary.parent()?.parent()?.join("share").join(path))
}

/// A folder that holds these files, given by relative path and content. It is named after the
/// content, so that versions of Saper never read each other's.
pub fn unpack(files: &[(&str, &[u8])]) -> io::Result<UnpackedFolder> {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let name = format!("saper/{:016x}", hasher.finish());
    let absolute =
        |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
    let lasting = [cache, absolute("XDG_RUNTIME_DIR")].into_iter().flatten();
    if let Some(folder) =
        lasting.map(|base| base.join(&name)).find(|folder| write(folder, files).is_ok())
    {
        return Ok(UnpackedFolder::Cached(folder));
    }
    let folder = tempfile::Builder::new().prefix("saper-").tempdir()?;
    write(folder.path(), files)?;
    Ok(UnpackedFolder::Temporary(folder))
}

fn write(folder: &Path, files: &[(&str, &[u8])]) -> io::Result<()> {
    for (name, content) in files {
        let path = folder.join(name);
        if fs::read(&path).is_ok_and(|found| found == *content) {
            continue;
        }
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent)?;
        let mut file = tempfile::NamedTempFile::new_in(parent)?;
        file.write_all(content)?;
        file.persist(path)?;
    }
    Ok(())
}

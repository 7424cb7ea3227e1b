use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::{Document, Format, FormatError, MAX_FILE_SIZE};

/// Reads a file by its extension, or by its content if the extension means nothing.
pub fn read_file(path: &Path) -> Result<Document, FormatError> {
    // Opening a FIFO would wait for a writer, so look first.
    let metadata = ordinary_file(fs::metadata(path)?)?;
    let format = match Format::from_path(path) {
        Err(FormatError::UnknownExtension) => None,
        format => Some(format?),
    };
    if metadata.len() > MAX_FILE_SIZE as u64 {
        return Err(FormatError::TooLarge);
    }
    read_stream(File::open(path)?, format)
}

/// Reads to the end of a stream, or until it has passed the limit on a file's size.
pub fn read_stream(stream: impl Read, format: Option<Format>) -> Result<Document, FormatError> {
    let mut bytes = Vec::new();
    stream.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    super::read(&bytes, format)
}

/// Saves in the format that the extension names.
pub fn write_file(document: &Document, path: &Path) -> Result<(), FormatError> {
    replace_file(path, &super::write(document, Format::from_path(path)?)?)
}

/// The file is replaced whole or not at all.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), FormatError> {
    // Replace what a symbolic link points to, not the link.
    let (path, old) = match path.canonicalize() {
        Ok(real) => (real, Some(ordinary_file(fs::metadata(path)?)?.permissions())),
        Err(_) => (std::path::absolute(path)?, None),
    };
    if old.as_ref().is_some_and(Permissions::readonly) {
        return Err(io::Error::from(ErrorKind::PermissionDenied).into());
    }
    // The umask narrows this mode, as for any new file.
    let mut file = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(&path))?;
    if let Some(permissions) = old {
        file.as_file().set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(io::Error::from)?;
    Ok(())
}

fn ordinary_file(metadata: Metadata) -> Result<Metadata, FormatError> {
    if metadata.is_dir() {
        Err(io::Error::from(ErrorKind::IsADirectory).into())
    } else if metadata.is_file() {
        Ok(metadata)
    } else {
        Err(FormatError::NotAFile)
    }
}

//! The files and codes that players exchange: `.mine`, `.mbf`, `.rawvf` and board codes.

mod code;
mod document;
mod error;
mod file;
mod lines;
mod mbf;
mod mine;
mod rawvf;

use std::path::Path;

pub use code::{CodeError, decode_code, encode_code, looks_like_code};
pub use document::{Document, Replay};
pub use error::{FormatError, Problem};
pub use file::{read_file, read_stream, replace_file, write_file};

pub(crate) const MAX_MEGABYTES: usize = 32;
/// In bytes.
pub const MAX_FILE_SIZE: usize = MAX_MEGABYTES << 20;

/// Other programs' replays, which are known by name only.
const UNSUPPORTED: [&str; 4] = ["avf", "evf", "mvf", "rmv"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A board or a position, as text.
    Mine,
    /// A bare layout, as bytes.
    Mbf,
    /// A replay, as text.
    Rawvf,
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn from_path(path: &Path) -> Result<Self, FormatError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "mine" => Ok(Self::Mine),
            "mbf" | "abf" => Ok(Self::Mbf),
            "rawvf" => Ok(Self::Rawvf),
            known if UNSUPPORTED.contains(&known) => Err(FormatError::Unsupported { extension }),
            _ => Err(FormatError::UnknownExtension),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Mine => "mine",
            Self::Mbf => "mbf",
            Self::Rawvf => "rawvf",
        }
    }
}

/// Reads a file's bytes. Without a format, their content tells it.
pub fn read(bytes: &[u8], format: Option<Format>) -> Result<Document, FormatError> {
    if bytes.len() > MAX_FILE_SIZE {
        return Err(FormatError::TooLarge);
    }
    if bytes.is_empty() {
        return Err(FormatError::Empty);
    }
    if format.map_or_else(|| mbf::is_likely(bytes), |format| format == Format::Mbf) {
        return Ok(Document::Board(mbf::read(bytes)?));
    }
    let text = lines::decode(bytes);
    let first = lines::split(&text).next().ok_or(FormatError::Empty)?.text;
    let is_replay = match format {
        Some(format) => format == Format::Rawvf,
        None if first.starts_with(|start: char| start.is_ascii_digit()) => false,
        None if first.contains(':') => true,
        None => return Err(FormatError::UnknownContent),
    };
    if is_replay { rawvf::read(&text).map(Document::Replay) } else { mine::read(&text) }
}

/// Writes a document. A replay written as a board gives its board as it was at the outset.
pub fn write(document: &Document, format: Format) -> Result<Vec<u8>, FormatError> {
    let bytes = match (document, format) {
        (Document::Position(position), Format::Mine) => mine::write_position(position).into(),
        (Document::Replay(replay), Format::Rawvf) => {
            rawvf::write(&replay.record, replay.player.as_deref())?.into()
        }
        (_, Format::Mine) => mine::write_board(document.board()?)?.into(),
        (_, Format::Mbf) => mbf::write(&document.board()?.layout),
        (_, Format::Rawvf) => {
            let board = document::with_start_opened(document.board()?)?;
            rawvf::write(&document::loaded(board), None)?.into()
        }
    };
    if bytes.len() > MAX_FILE_SIZE { Err(FormatError::TooLarge) } else { Ok(bytes) }
}

//! Board codes: `saper1-`, then Crockford's base 32 of the width, the height, the start cell (two
//! bytes), a bit a cell for the mines, and a CRC-32 of all these. Version 1 must never change.

use std::sync::LazyLock;

use data_encoding::{Encoding, Specification};

use crate::engine::{Board, Cell, Layout, Params, SizeLimit};

const NAME: &str = "saper";
const VERSION: char = '1';
const NO_START: u16 = u16::MAX;
/// Twice the length of the largest board's code.
const MAX_SYMBOLS: usize = 4096;

static BASE32: LazyLock<Encoding> = LazyLock::new(|| {
    let symbols = "0123456789abcdefghjkmnpqrstvwxyz".into();
    Specification { symbols, ..Specification::new() }.encoding().expect("32 distinct symbols")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    #[error("not a board code")]
    NotACode,
    #[error("the board code is of an unknown version")]
    Version,
    #[error("the board code is mistyped or incomplete")]
    Damaged,
}

/// A board with open cells and no start cell starts at the first of its lowest numbers.
pub fn encode_code(board: &Board) -> String {
    let (layout, grid) = (&board.layout, board.layout.grid());
    let lowest = board.opened.iter().copied().min_by_key(|&cell| (layout.number(cell), cell));
    let start = board.start.or(lowest).map_or(NO_START, |cell| cell as u16);
    let mut bitmap = vec![0; grid.area().div_ceil(8)];
    for mine in layout.mines() {
        bitmap[mine / 8] |= bit(mine);
    }
    let mut bytes = vec![grid.width() as u8, grid.height() as u8];
    bytes.extend(start.to_be_bytes());
    bytes.extend(bitmap);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("{NAME}{VERSION}-{}", BASE32.encode(&bytes))
}

/// Letter case, spaces, line breaks and punctuation mean nothing.
pub fn decode_code(text: &str) -> Result<Board, CodeError> {
    let symbols = symbols(text);
    let body = after_name(&symbols).ok_or(CodeError::NotACode)?;
    let body = body.strip_prefix(VERSION).ok_or(CodeError::Version)?;
    let bytes = BASE32.decode(body.as_bytes()).ok();
    bytes.and_then(|bytes| unpack(&bytes)).ok_or(CodeError::Damaged)
}

/// Whether the text is meant as a code, sound or not, rather than as a file's name.
pub fn looks_like_code(text: &str) -> bool {
    let is_path = text.trim_end().trim_end_matches('.').contains(['.', '/']);
    !is_path && after_name(&symbols(text)).is_some()
}

fn symbols(text: &str) -> String {
    let symbols = text.chars().filter(|symbol| symbol.is_alphanumeric());
    symbols.take(MAX_SYMBOLS).map(|symbol| symbol.to_ascii_lowercase()).collect()
}

fn after_name(symbols: &str) -> Option<&str> {
    symbols.strip_prefix(NAME).filter(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
}

fn unpack(bytes: &[u8]) -> Option<Board> {
    let (content, &checksum) = bytes.split_last_chunk()?;
    let (&[width, height, high, low], bitmap) = content.split_first_chunk()?;
    let grid = Params::new(width.into(), height.into(), 0, SizeLimit::Large).ok()?.grid();
    if crc32fast::hash(content).to_le_bytes() != checksum || bitmap.len() != grid.area().div_ceil(8)
    {
        return None;
    }
    let mines = (0..bitmap.len() * 8).filter(|&cell| bitmap[cell / 8] & bit(cell) != 0);
    let layout = Layout::new(grid, mines).ok()?;
    let start =
        Some(u16::from_be_bytes([high, low])).filter(|&start| start != NO_START).map(Cell::from);
    let is_safe = |cell| cell < grid.area() && !layout.is_mine(cell);
    start.is_none_or(is_safe).then(|| Board::new(layout, start))
}

fn bit(cell: Cell) -> u8 {
    0x80 >> (cell % 8)
}

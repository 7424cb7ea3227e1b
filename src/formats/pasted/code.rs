//! Board codes: `saper1-`, then Crockford's base 32 of the width, the height, the start cell (two
//! bytes), a bit a cell for the mines, and a CRC-32 of all these. Version 1 must never change.

use std::sync::LazyLock;

use data_encoding::{Encoding, Specification, Translate};

use super::{CodeError, bitmap, has_mine, start_of};
use crate::engine::{Board, Cell, Grid, Layout, Params, SizeLimit};

const NAME: &str = "saper";
const VERSION: char = '1';
const NO_START: u16 = u16::MAX;
const HEADER_AND_CHECKSUM_BYTES: usize = 8;

/// Decoding accepts the look-alike letters o, i and l as the digits 0, 1 and 1.
static BASE32: LazyLock<Encoding> = LazyLock::new(|| {
    let symbols = "0123456789abcdefghjkmnpqrstvwxyz".into();
    let translate = Translate { from: "oil".into(), to: "011".into() };
    let specification = Specification { symbols, translate, ..Specification::new() };
    specification.encoding().expect("32 distinct symbols")
});

pub fn encode_code(board: &Board) -> String {
    let grid = board.layout.grid();
    let mut bytes = vec![grid.width() as u8, grid.height() as u8];
    bytes.extend(start_of(board).map_or(NO_START, |cell| cell as u16).to_be_bytes());
    bytes.extend(bitmap(&board.layout));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("{NAME}{VERSION}-{}", BASE32.encode(&bytes))
}

/// Ignores letter case, spaces, line breaks and punctuation, but a code must end where a word ends.
pub(super) fn find(text: &str) -> impl Iterator<Item = Result<Board, CodeError>> {
    let (mut symbols, mut word_ends) = (String::new(), Vec::new());
    for word in text.split(|sign: char| !sign.is_ascii_alphanumeric()) {
        symbols += &word.to_ascii_lowercase();
        word_ends.push(symbols.len());
    }
    let starts: Vec<usize> = symbols.match_indices(NAME).map(|(at, _)| at + NAME.len()).collect();
    starts.into_iter().filter_map(move |start| {
        let (version, body) = symbols.as_bytes()[start..].split_first()?;
        let board = || {
            let (board, length) = decode(body)?;
            word_ends.binary_search(&(start + 1 + length)).is_ok().then_some(board)
        };
        match version {
            b'1' => Some(board().ok_or(CodeError::Damaged)),
            b'i' | b'l' => board().map(Ok),
            digit => digit.is_ascii_digit().then_some(Err(CodeError::Version)),
        }
    })
}

/// Decodes the board at the start of `symbols`. Also returns how many symbols it used.
fn decode(symbols: &[u8]) -> Option<(Board, usize)> {
    let &[width, height, ..] = &BASE32.decode(symbols.get(..8)?).ok()?[..] else {
        return None;
    };
    let grid = Params::new(width.into(), height.into(), 0, SizeLimit::Large).ok()?.grid();
    let length = BASE32.encode_len(HEADER_AND_CHECKSUM_BYTES + grid.area().div_ceil(8));
    Some((unpack(grid, &BASE32.decode(symbols.get(..length)?).ok()?)?, length))
}

fn unpack(grid: Grid, bytes: &[u8]) -> Option<Board> {
    let (content, &checksum) = bytes.split_last_chunk()?;
    let (&[_, _, high, low], bitmap) = content.split_first_chunk()?;
    if crc32fast::hash(content).to_le_bytes() != checksum {
        return None;
    }
    let mines = (0..bitmap.len() * 8).filter(|&cell| has_mine(bitmap, cell));
    let layout = Layout::new(grid, mines).ok()?;
    let start =
        Some(u16::from_be_bytes([high, low])).filter(|&start| start != NO_START).map(Cell::from);
    let is_safe = |cell| cell < grid.area() && !layout.is_mine(cell);
    start.is_none_or(is_safe).then(|| Board::new(layout, start))
}

//! Game IDs of Simon Tatham's Mines: `WIDTHxHEIGHT:X,Y,`, then `m` or `u`, then the mines in hex.

use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use sha1_smol::Sha1;

use super::{CodeError, bitmap, grid, has_mine, start_of};
use crate::engine::{Board, Grid, Layout};
use crate::formats::document;

/// The ID is masked, so that a person cannot read the mines from it.
pub fn encode_tatham_id(board: &Board) -> String {
    let grid = board.layout.grid();
    let mut bytes = bitmap(&board.layout);
    let (first, second) = halves(&mut bytes);
    mask(first, second);
    mask(second, first);
    clear_spare_bits(second, grid);
    let start = start_of(board).map(|cell| format!("{},{},", grid.column(cell), grid.row(cell)));
    let digits = &HEXLOWER.encode(&bytes)[..grid.area().div_ceil(4)];
    format!("{}x{}:{}m{digits}", grid.width(), grid.height(), start.unwrap_or_default())
}

pub(super) fn find(text: &str) -> impl Iterator<Item = Result<Board, CodeError>> {
    text.match_indices([':', '#']).filter_map(move |(at, sign)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let settings = &before[before.trim_end_matches(is_settings_character).len()..];
        let (width, rest) = split_digits(settings);
        let height = rest.strip_prefix(['x', 'X', '×']).map(|rest| split_digits(rest).0);
        let is_alone =
            settings == before.trim_start() && !after.trim_end().contains(char::is_whitespace);
        let is_tagged = split_coordinate(after)
            .is_some_and(|(_, rest)| split_coordinate(rest).is_some())
            || after.starts_with(['m', 'M', 'u', 'U']);
        // In a message, a lone number before a colon is more often a time of day.
        if width.is_empty() || !(height.is_some() || is_alone || is_tagged) {
            return None;
        } else if sign == "#" || after.starts_with(['r', 'R']) {
            return Some(Err(CodeError::Seed));
        }
        Some(grid(width, height.unwrap_or(width)).and_then(|grid| board(grid, after)))
    })
}

fn is_settings_character(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || sign == '×'
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(text.len()))
}

/// A number with a comma after it, and the rest.
fn split_coordinate(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = split_digits(text.trim_start());
    let rest = rest.strip_prefix(',').filter(|_| !digits.is_empty())?;
    Some((digits.parse().unwrap_or(usize::MAX), rest))
}

fn board(grid: Grid, description: &str) -> Result<Board, CodeError> {
    let place =
        split_coordinate(description).and_then(|(x, rest)| Some((x, split_coordinate(rest)?)));
    let rest = place.map_or(description, |(_, (_, rest))| rest).trim_start();
    let mut bytes = read_digits(rest.strip_prefix(['m', 'M', 'u', 'U']).unwrap_or(rest), grid)?;
    if rest.starts_with(['m', 'M']) {
        let (first, second) = halves(&mut bytes);
        mask(second, first);
        clear_spare_bits(second, grid);
        mask(first, second);
    }
    let layout = Layout::new(grid, grid.cells().filter(|&cell| has_mine(&bytes, cell)));
    let layout = layout.map_err(|_| CodeError::AllMines)?;
    let start = place.map(|(x, (y, _))| grid.cell(x, y).ok_or(CodeError::IdStart)).transpose()?;
    document::with_start_opened(&Board::new(layout, start)).map_err(|_| CodeError::IdStart)
}

/// A message may have broken the digits into lines, and may go on after them.
fn read_digits(text: &str, grid: Grid) -> Result<Vec<u8>, CodeError> {
    let (expected, mut digits) = (grid.area().div_ceil(4), String::new());
    for piece in text.split_whitespace() {
        let length = piece.find(|sign: char| !sign.is_ascii_hexdigit()).unwrap_or(piece.len());
        digits += &piece[..length];
        if length < piece.len() || digits.len() >= expected {
            break;
        }
    }
    let wrong_length = CodeError::IdLength { expected, found: digits.len() };
    if digits.len() != expected {
        return Err(wrong_length);
    } else if expected % 2 == 1 {
        digits.push('0');
    }
    HEXLOWER_PERMISSIVE.decode(digits.as_bytes()).map_err(|_| wrong_length)
}

fn halves(bytes: &mut [u8]) -> (&mut [u8], &mut [u8]) {
    bytes.split_at_mut(bytes.len() / 2)
}

fn mask(target: &mut [u8], seed: &[u8]) {
    for (counter, chunk) in target.chunks_mut(sha1_smol::DIGEST_LENGTH).enumerate() {
        let digest = Sha1::from([seed, counter.to_string().as_bytes()].concat()).digest().bytes();
        for (byte, mask) in chunk.iter_mut().zip(digest) {
            *byte ^= mask;
        }
    }
}

fn clear_spare_bits(bytes: &mut [u8], grid: Grid) {
    if let Some(last) = bytes.last_mut() {
        *last &= 0xff << (grid.area().next_multiple_of(8) - grid.area());
    }
}

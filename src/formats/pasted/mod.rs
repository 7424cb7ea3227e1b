//! Boards that travel as a few characters: Saper's codes, Tatham's game IDs, and links. Each is
//! found wherever it stands in a message. Nothing is fetched.

pub mod code;
mod link;
pub mod tatham;

use crate::engine::{Board, Cell, Grid, Layout, Params, ParamsError, SizeLimit};

/// The most bytes of pasted text: many times the longest ID, yet still quick to search.
pub(crate) const MAX_PASTED: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("not a board code, a game ID or a link to a board")]
    NotACode,
    #[error("the text is longer than {MAX_PASTED} bytes")]
    TooLong,
    #[error("the board code is of an unknown version")]
    Version,
    #[error("the board code is mistyped or incomplete")]
    Damaged,
    #[error(transparent)]
    Params(ParamsError),
    #[error("every cell is a mine")]
    AllMines,
    #[error("the game ID is a random seed")]
    Seed,
    #[error("the game ID has {found} digits instead of {expected}")]
    IdLength { expected: usize, found: usize },
    #[error("the game ID's start is outside the board or on a mine")]
    IdStart,
    #[error("the link lacks the parameter {0}")]
    LinkLacks(char),
    #[error("the link's b is no size")]
    LinkSize,
    #[error("character {place} of the link's m is {found:?}")]
    LinkCharacter { place: usize, found: char },
}

/// Finds a board in a text. If every candidate is invalid, the first one's error is returned.
pub fn decode_code(text: &str) -> Result<Board, CodeError> {
    if text.len() > MAX_PASTED {
        return Err(CodeError::TooLong);
    }
    let mut first_error = None;
    for found in code::find(text).chain(link::find(text)).chain(tatham::find(text)) {
        match found {
            Ok(board) => return Ok(board),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or(CodeError::NotACode))
}

fn grid(width: &str, height: &str) -> Result<Grid, CodeError> {
    let side = |digits| Params::parse_number(digits).unwrap_or(-1);
    let params = Params::new(side(width), side(height), 0, SizeLimit::Large);
    params.map(Params::grid).map_err(CodeError::Params)
}

/// A bit for each cell in reading order, highest first.
fn bitmap(layout: &Layout) -> Vec<u8> {
    let mut bitmap = vec![0; layout.grid().area().div_ceil(8)];
    for mine in layout.mines() {
        bitmap[mine / 8] |= 0x80 >> (mine % 8);
    }
    bitmap
}

fn has_mine(bitmap: &[u8], cell: Cell) -> bool {
    bitmap[cell / 8] & 0x80 >> (cell % 8) != 0
}

/// A board with open cells and no start cell starts at the first of its lowest numbers.
fn start_of(board: &Board) -> Option<Cell> {
    let lowest = board.opened.iter().copied().min_by_key(|&cell| (board.layout.number(cell), cell));
    board.start.or(lowest)
}

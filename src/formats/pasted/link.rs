//! Links of the PTT ZiNi calculator and of Llama Sweeper, which have the board in `b` and `m`.

use super::{CodeError, grid};
use crate::engine::{Board, Grid, Layout, Preset};

const CELLS_PER_DIGIT: usize = 5;

pub(super) fn find(text: &str) -> impl Iterator<Item = Result<Board, CodeError>> {
    // A link may touch the words around it, as in Chinese, which has no spaces.
    let is_border = |sign: char| !sign.is_ascii_alphanumeric() && !"=&;?#/.%+-_".contains(sign);
    text.split(is_border).filter_map(|word| {
        let word = word.replace("&amp;", "&");
        // Llama's parameters come after the “#”, where a parser of addresses would not look.
        let query = word.rsplit(['?', '#', ';']).find(|part| part.contains('='))?;
        let query = query.trim_end_matches(|sign: char| !sign.is_alphanumeric() && sign != '=');
        let value = |name| {
            form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key.eq_ignore_ascii_case(name))
        };
        let is_theirs =
            ["llamasweeper", "zini"].iter().any(|name| word.to_lowercase().contains(name));
        match (value("b"), value("m")) {
            (Some((_, size)), Some((_, mines))) => Some(board(&size, &mines)),
            (Some(_), None) if is_theirs => Some(Err(CodeError::LinkLacks('m'))),
            (None, Some(_)) if is_theirs => Some(Err(CodeError::LinkLacks('b'))),
            _ => None,
        }
    })
}

fn size(digits: &str) -> Result<Grid, CodeError> {
    if let Some(preset) = ["1", "2", "3"].iter().position(|preset| *preset == digits) {
        return Ok(Preset::ALL[preset].params().grid());
    } else if digits.len() < 2 || !digits.bytes().all(|sign| sign.is_ascii_digit()) {
        return Err(CodeError::LinkSize);
    }
    // The digits are the width and then the height. Halving them would misread 9×100 as 91×00.
    let middle = if digits.len() == 4 && digits.ends_with("100") { 1 } else { digits.len() / 2 };
    grid(&digits[..middle], &digits[middle..])
}

fn board(digits: &str, mines: &str) -> Result<Board, CodeError> {
    let grid = size(digits)?;
    let digit = |(place, found): (usize, char)| {
        found.to_digit(32).ok_or(CodeError::LinkCharacter { place, found })
    };
    let digits: Vec<u32> = (1..).zip(mines.chars()).map(digit).collect::<Result<_, _>>()?;
    // Llama takes missing digits as zeros.
    let has_mine = |cell: &usize| {
        digits
            .get(cell / CELLS_PER_DIGIT)
            .is_some_and(|digit| digit & 0b10000 >> (cell % CELLS_PER_DIGIT) != 0)
    };
    let layout =
        Layout::new(grid, grid.cells().filter(has_mine)).map_err(|_| CodeError::AllMines)?;
    Ok(Board::new(layout, None))
}

//! `.mine`, of JSMinesweeper and of David Hill's Java programs: `WIDTHxHEIGHTxMINES`, then a character
//! a cell.

use super::{Document, FormatError, Problem, SeenPosition, document, lines};
use crate::engine::{Board, Cell, Layout, Params, ParamsError, Position, SizeLimit, Square};

const CHARACTERS: &str = "0 1 2 3 4 5 6 7 8 H M ? F";

/// A line after the rows that marks a Java program's file, where `M` is a flag and `m` a hidden
/// mine.
const JAVA_SIGNATURE: &str = "Game created by";
const JAVA_REMARK: &str = "MSG:";

pub fn is_header(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit())
        && params(line) != Err(ParamsError::Syntax)
}

fn params(line: &str) -> Result<Params, ParamsError> {
    // A lone “×” in an old code page may be decoded wrongly, so any non-ASCII sign counts as one.
    let is_times = |sign: char| !sign.is_ascii() && !sign.is_whitespace();
    Params::parse(&line.replace(is_times, "x"), SizeLimit::Large)
}

fn begins_with(line: &str, words: &str) -> bool {
    line.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
}

pub fn read(text: &str) -> Result<Document, FormatError> {
    let mut lines = lines::split(text);
    let header = lines.next().ok_or(FormatError::Empty)?;
    let params = params(header.text).map_err(|error| match error {
        ParamsError::Syntax => Problem::Header.at(header.number),
        error => Problem::Params(error).at(header.number),
    })?;
    let grid = params.grid();
    let mut rows = lines::read_rows(&mut lines, header.number, grid, CHARACTERS)?;
    let after_rows = lines.next();
    let is_java =
        after_rows.into_iter().chain(lines).any(|line| begins_with(line.text, JAVA_SIGNATURE));
    if let Some(extra) = after_rows.filter(|line| !is_java && !begins_with(line.text, JAVA_REMARK))
    {
        return Err(Problem::ExtraRow { expected: grid.height() }.at(extra.number));
    }
    for sign in &mut rows.cells {
        *sign = if is_java && *sign == 'M' { 'F' } else { sign.to_ascii_uppercase() };
    }

    let square = |cell: Cell| match rows.cells[cell] {
        'F' => Square::Mine,
        digit @ '0'..='8' => Square::Open(digit as u8 - b'0'),
        _ => Square::Closed,
    };
    let mines = grid.cells().filter(|&cell| matches!(rows.cells[cell], 'M' | '?' | 'F'));
    let hidden: Vec<Cell> =
        grid.cells().filter(|&cell| matches!(rows.cells[cell], 'M' | '?')).collect();
    let seen_position = || SeenPosition::checked(Position::from_fn(params, square), &hidden);
    let Some(layout) = Layout::new(grid, mines).ok().filter(|layout| layout.params() == params)
    else {
        return Ok(Document::Position(seen_position()));
    };

    let mut board = Board::new(layout, None);
    for cell in grid.cells() {
        match (square(cell), board.layout.number(cell)) {
            (Square::Open(shown), Some(mines)) if shown != mines => {
                // The flags equal the mine count, but some may be wrong. Then this is a position.
                if let Some(seen) =
                    hidden.is_empty().then(seen_position).filter(SeenPosition::has_bad_flags)
                {
                    return Ok(Document::Position(seen));
                }
                let problem = Problem::WrongNumber { column: grid.column(cell) + 1, shown, mines };
                return Err(problem.at(rows.lines[grid.row(cell)]));
            }
            (Square::Open(_), _) => board.opened.push(cell),
            (Square::Mine, _) => board.flagged.push(cell),
            (Square::Closed, _) => {}
        }
    }
    Ok(Document::Board(board))
}

pub fn write_board(board: &Board) -> Result<String, FormatError> {
    let position = document::given_position(&document::with_start_opened(board)?);
    Ok(write(&position, |cell| board.layout.is_mine(cell)))
}

pub fn write_position(position: &Position) -> String {
    write(position, |_| false)
}

fn write(position: &Position, is_mine: impl Fn(Cell) -> bool) -> String {
    let rows = lines::write_rows(position.grid(), |cell| match position.square(cell) {
        Square::Open(number) => char::from(b'0' + number),
        Square::Mine => 'F',
        Square::Closed if is_mine(cell) => 'M',
        Square::Closed => 'H',
    });
    format!("{}\n{rows}", position.params())
}

//! JSMinesweeper's `.mine`: `WIDTHxHEIGHTxMINES`, then a character a cell.

use super::{Document, FormatError, Problem, document, lines};
use crate::engine::{Board, Cell, Layout, Params, ParamsError, Position, SizeLimit, Square};

const CHARACTERS: &str = "0 1 2 3 4 5 6 7 8 H M ? F";

pub fn read(text: &str) -> Result<Document, FormatError> {
    let mut lines = lines::split(text);
    let header = lines.next().ok_or(FormatError::Empty)?;
    let params = Params::parse(header.text, SizeLimit::Large).map_err(|error| match error {
        ParamsError::Syntax => Problem::Header.at(header.number),
        error => Problem::Params(error).at(header.number),
    })?;
    let grid = params.grid();
    let rows = lines::read_rows(&mut lines, header.number, grid, CHARACTERS)?;
    if let Some(extra) = lines.next() {
        return Err(Problem::ExtraRow { expected: grid.height() }.at(extra.number));
    }

    let square = |cell: Cell| match rows.cells[cell] {
        'F' => Square::Mine,
        digit @ '0'..='8' => Square::Open(digit as u8 - b'0'),
        _ => Square::Closed,
    };
    let mines = grid.cells().filter(|&cell| matches!(rows.cells[cell], 'M' | '?' | 'F'));
    let Some(layout) = Layout::new(grid, mines).ok().filter(|layout| layout.params() == params)
    else {
        return Ok(Document::Position(Position::from_fn(params, square)));
    };

    let mut board = Board::new(layout, None);
    for cell in grid.cells() {
        match (square(cell), board.layout.number(cell)) {
            (Square::Open(shown), Some(mines)) if shown != mines => {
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
    let rows = lines::write_rows(position.grid(), |cell| match position.squares()[cell] {
        Square::Open(number) => char::from(b'0' + number),
        Square::Mine => 'F',
        Square::Closed if is_mine(cell) => 'M',
        Square::Closed => 'H',
    });
    format!("{}\n{rows}", position.params())
}

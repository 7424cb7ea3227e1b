//! A small picture made of the board's own cells.

use gtk::prelude::*;
use saper::engine::CellState;
use saper::text::marking::{Highlight, Marking};

use super::button::MineButton;
use super::look::Look;

/// Each character of the rows is a cell.
pub fn illustration(rows: &[&str], cell_size: i32) -> gtk::Grid {
    let grid = gtk::Grid::builder().valign(gtk::Align::Center).build();
    grid.update_state(&[gtk::accessible::State::Hidden(true)]);
    for (row, signs) in (0..).zip(rows) {
        for (column, sign) in (0..).zip(signs.bytes()) {
            let (state, highlight) = match sign {
                b'0'..=b'8' => (CellState::Open(sign - b'0'), None),
                b'c' => (CellState::Open(2), Some(Highlight::Clue)),
                b's' => (CellState::Hidden, Some(Highlight::Safe)),
                b'm' => (CellState::Hidden, Some(Highlight::Mine)),
                b'g' => (CellState::Hidden, Some(Highlight::Guess)),
                b'F' => (CellState::Flag, None),
                b'?' => (CellState::Question, None),
                b'*' => (CellState::Mine, None),
                b'X' => (CellState::Exploded, None),
                b'W' => (CellState::WrongFlag, None),
                _ => (CellState::Hidden, None),
            };
            let cell = MineButton::illustration();
            cell.set_size_request(cell_size, cell_size);
            let marking = Marking { highlight, ..Marking::default() };
            cell.set_look(Look { face: state.into(), marking, ..Look::default() });
            grid.attach(&cell, column, row, 1, 1);
        }
    }
    grid
}

//! What a screen reader is told of the board.

use std::cell::RefCell;
use std::rc::Rc;

use gettextrs::gettext;
use gtk::prelude::*;
use gtk::{gdk, glib};
use saper::engine::{Cell, Move};
use saper::text::Fill;

use super::grid::MinesGrid;
use crate::ui::app::words;
use crate::ui::widgets::announce;

/// GTK sends a signal for each cell that is renamed. More than these would hold up the frame.
const MOST_RENAMED_IN_FRAME: usize = 8;

/// Holds a move's names and message until its frame is painted. The names then change all at once,
/// so that nobody reads half a move.
#[derive(Default)]
pub struct Speech {
    cells: RefCell<Vec<Cell>>,
    message: RefCell<Option<String>>,
}

impl Speech {
    pub fn rename(self: &Rc<Self>, grid: &MinesGrid, cells: Vec<Cell>, may_wait: bool) {
        if cells.is_empty() {
            return;
        }
        self.flush(grid);
        let waits = may_wait && cells.len() > MOST_RENAMED_IN_FRAME;
        self.cells.replace(cells);
        if !waits {
            return self.flush(grid);
        }
        let (speech, grid) = (self.clone(), grid.clone());
        glib::idle_add_local_full((gdk::PRIORITY_REDRAW as i32 + 1).into(), move || {
            speech.flush(&grid);
            glib::ControlFlow::Break
        });
    }

    /// Says what a move did, unless the focused cell's new name says it. A move that did nothing is
    /// told too, or a blind player would wonder whether the key was heard.
    pub fn tell_move(&self, grid: &MinesGrid, action: Move, changed: usize) {
        let is_read_out = grid.button(action.cell()).is_some_and(|button| button.has_focus());
        let message = match (action, changed) {
            (Move::Chord(_), _) | (_, 2..) => words::cells_opened(changed),
            (_, 1) if is_read_out => return,
            _ => words::cell_state(grid.face(action.cell()).state),
        };
        if self.cells.borrow().is_empty() {
            announce(grid, &message);
        } else {
            self.message.replace(Some(message));
        }
    }

    fn flush(&self, grid: &MinesGrid) {
        for button in self.cells.take().into_iter().filter_map(|cell| grid.button(cell)) {
            button.update_name();
        }
        if let Some(message) = self.message.take() {
            announce(grid, &message);
        }
    }
}

pub fn read_neighbours(grid: &MinesGrid) {
    let directions = [
        // Translators: a screen reader says these for a cell's neighbours: “above left: flag”.
        (-1, -1, gettext("above left: {state}")),
        (0, -1, gettext("above: {state}")),
        (1, -1, gettext("above right: {state}")),
        (-1, 0, gettext("left: {state}")),
        (1, 0, gettext("right: {state}")),
        (-1, 1, gettext("below left: {state}")),
        (0, 1, gettext("below: {state}")),
        (1, 1, gettext("below right: {state}")),
    ];
    let neighbours = directions.iter().filter_map(|(columns, rows, phrase)| {
        let cell = grid.shape()?.offset(grid.cursor(), *columns, *rows)?;
        Some(phrase.fill(&[("state", &words::cell_state(grid.face(cell).state))]))
    });
    announce(grid, &neighbours.collect::<Vec<_>>().join("; "));
}

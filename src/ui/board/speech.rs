//! What a screen reader is told of a move.

use std::cell::RefCell;

use adw::subclass::prelude::*;
use gtk::prelude::*;
use gtk::{gdk, glib};
use saper::engine::{Cell, Move};

use super::MinesBoard;
use crate::ui::app::words;
use crate::ui::widgets::announce;

/// GTK sends a signal for each cell that is renamed. More than these would hold up the frame.
const FEW: usize = 8;

/// What waits until the frame of a move is painted. The names change all at once, so that nobody
/// reads half a move.
#[derive(Default)]
pub struct Untold {
    cells: RefCell<Vec<Cell>>,
    message: RefCell<Option<String>>,
}

impl MinesBoard {
    /// Says what a move that is already showing did, unless the focused cell's new name does. Also
    /// for a move that did nothing: a blind player would wonder whether the key was heard.
    pub fn tell(&self, action: Move, changed: usize) {
        let cell = action.cell();
        let is_read_out = self.grid().button(cell).is_some_and(|button| button.has_focus());
        let message = match (action, changed) {
            (Move::Chord(_), _) | (_, 2..) => words::cells_opened(changed),
            (_, 1) if is_read_out => return,
            _ => words::cell_state(self.state(cell)),
        };
        if self.imp().untold.cells.borrow().is_empty() {
            announce(self, &message);
        } else {
            self.imp().untold.message.replace(Some(message));
        }
    }

    pub(super) fn rename(&self, cells: &[Cell]) {
        self.imp().untold.cells.borrow_mut().extend(cells);
        if cells.len() <= FEW {
            return self.catch_up_on_names();
        }
        let board = self.downgrade();
        glib::idle_add_local_full(
            glib::Priority::from(gdk::PRIORITY_REDRAW as i32 + 1),
            move || {
                if let Some(board) = board.upgrade() {
                    board.catch_up_on_names();
                }
                glib::ControlFlow::Break
            },
        );
    }

    pub(super) fn catch_up_on_names(&self) {
        let untold = &self.imp().untold;
        for button in untold.cells.take().into_iter().filter_map(|cell| self.grid().button(cell)) {
            button.update_name();
        }
        if let Some(message) = untold.message.take() {
            announce(self, &message);
        }
    }
}

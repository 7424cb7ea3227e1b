//! Probabilities on the cells. A large board has them only where it is in view: styling and
//! describing thousands of cells would take a quarter of a second at every move.

use std::cell::RefCell;

use adw::subclass::prelude::*;
use saper::engine::{Cell, Grid};
use saper::solver::Analysis;

use super::MinesBoard;

/// A board of up to this many cells has them all over, for a screen reader that reads it whole.
const SMALL: usize = 30 * 30;

#[derive(Default)]
pub struct Chances {
    analysis: RefCell<Option<Analysis>>,
    /// While a proof is drawn, the colours are its own.
    is_colourless: std::cell::Cell<bool>,
    /// The cells that have them now, in order.
    shown: RefCell<Vec<Cell>>,
}

impl MinesBoard {
    /// The analysis must be of the board that is showing.
    pub fn set_chances(&self, analysis: Option<Analysis>) {
        self.imp().chances.analysis.replace(analysis);
        self.show_chances();
    }

    pub(super) fn set_chances_colourless(&self, is_colourless: bool) {
        if self.imp().chances.is_colourless.replace(is_colourless) != is_colourless {
            self.show_chances();
        }
    }

    pub(super) fn show_chances(&self) {
        let (chances, grid) = (&self.imp().chances, self.grid());
        let shape = grid.shape().filter(|_| chances.analysis.borrow().is_some());
        let wanted = shape.map(|shape| self.cells_with_chances(shape)).unwrap_or_default();
        let before = chances.shown.replace(wanted.clone());
        for cell in before.into_iter().filter(|cell| wanted.binary_search(cell).is_err()) {
            grid.change(cell, |look| look.chance = None);
        }
        for cell in wanted {
            let chance = chances.analysis.borrow().as_ref().and_then(|found| found.chance(cell));
            let is_colourless = chance.is_some() && chances.is_colourless.get();
            grid.change(cell, |look| (look.chance, look.is_colourless) = (chance, is_colourless));
        }
    }

    /// The cursor's cell is read out before it is scrolled into view.
    fn cells_with_chances(&self, shape: Grid) -> Vec<Cell> {
        if shape.area() <= SMALL {
            return shape.cells().collect();
        }
        let mut cells: Vec<Cell> = self.grid().cells_in_view().collect();
        if let Err(place) = cells.binary_search(&self.grid().cursor()) {
            cells.insert(place, self.grid().cursor());
        }
        cells
    }
}

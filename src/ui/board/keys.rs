//! Playing by keyboard, and reading the board out.

use gettextrs::gettext;
use gtk::gdk::{Key, ModifierType};
use gtk::glib;
use gtk::prelude::*;
use saper::engine::{Cell, Grid, Input};
use saper::text::Fill;

use super::MinesBoard;
use crate::ui::app::keyboard::{Stroke, is_enter};
use crate::ui::app::words;
use crate::ui::widgets::announce;

/// Further than any edge.
const EDGE: isize = 1000;

impl MinesBoard {
    pub(super) fn key_controller(&self) -> gtk::EventControllerKey {
        let controller = gtk::EventControllerKey::new();
        // Or the scrolled window would take Home, End and the page keys for itself.
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        let board = self.downgrade();
        controller.connect_key_pressed(move |controller, _, _, _| {
            let press = board.upgrade().zip(Stroke::pressed(controller));
            glib::Propagation::from(press.is_some_and(|(board, stroke)| board.handle_key(stroke)))
        });
        controller
    }

    fn handle_key(&self, stroke: Stroke) -> bool {
        let (grid, cursor) = (self.grid(), self.grid().cursor());
        let Some(shape) = grid.shape() else {
            return false;
        };
        let (target, input) = (destination(stroke, shape, cursor), input(stroke));
        if target.is_none() && input.is_none() {
            return false;
        }
        let cell = target.unwrap_or(cursor);
        grid.set_cursor(cell, true);
        grid.grab_focus();
        self.viewport().reveal(cell);
        match input {
            Some(Input::Click) if self.is_idle() => self.urge(),
            Some(input) => self.send(input, cell),
            None => {}
        }
        true
    }

    pub(super) fn read_neighbours(&self) {
        let Some(shape) = self.grid().shape().filter(|_| self.is_mapped()) else {
            return;
        };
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
            let cell = shape.offset(self.grid().cursor(), *columns, *rows)?;
            Some(phrase.fill(&[("state", &words::cell_state(self.state(cell)))]))
        });
        announce(self, &neighbours.collect::<Vec<_>>().join("; "));
    }
}

fn input(stroke: Stroke) -> Option<Input> {
    let enter = is_enter(stroke.key);
    if stroke.character() == Some('f') || (enter && stroke.modifiers == ModifierType::SHIFT_MASK) {
        Some(Input::Mark)
    } else {
        ((enter || stroke.key == Key::space) && stroke.modifiers.is_empty()).then_some(Input::Click)
    }
}

fn destination(stroke: Stroke, shape: Grid, from: Cell) -> Option<Cell> {
    let to_corner = stroke.modifiers == ModifierType::CONTROL_MASK;
    let (columns, rows) = match stroke.key {
        Key::Home | Key::KP_Home if to_corner => (-EDGE, -EDGE),
        Key::End | Key::KP_End if to_corner => (EDGE, EDGE),
        _ if !stroke.modifiers.is_empty() => return None,
        Key::Left | Key::KP_Left | Key::a => (-1, 0),
        Key::Right | Key::KP_Right | Key::d => (1, 0),
        Key::Up | Key::KP_Up | Key::w => (0, -1),
        Key::Down | Key::KP_Down | Key::s => (0, 1),
        Key::Home | Key::KP_Home => (-EDGE, 0),
        Key::End | Key::KP_End => (EDGE, 0),
        Key::Page_Up | Key::KP_Page_Up => (0, -EDGE),
        Key::Page_Down | Key::KP_Page_Down => (0, EDGE),
        _ => return None,
    };
    shape.cell(
        shape.column(from).saturating_add_signed(columns).min(shape.width() - 1),
        shape.row(from).saturating_add_signed(rows).min(shape.height() - 1),
    )
}

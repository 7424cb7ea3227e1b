//! Taps and long presses on a cell.

use gtk::prelude::*;
use gtk::{gdk, glib};
use saper::engine::{Cell, CellState, Input};

use super::MinesBoard;
use crate::ui::widgets::presses;

impl MinesBoard {
    pub(super) fn touch_controllers(&self, cell: Cell) -> [gtk::EventController; 2] {
        // A drag gesture, because a click gesture also fires for a finger that slid.
        let tap = gtk::GestureDrag::builder().touch_only(true).build();
        tap.connect_drag_update(|tap, x, y| {
            if tap.widget().is_some_and(|cell| cell.drag_check_threshold(0, 0, x as i32, y as i32))
            {
                tap.set_state(gtk::EventSequenceState::Denied);
            }
        });
        tap.connect_drag_end(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |tap, _, _| {
                let kind = tap.current_event().map(|event| event.event_type());
                if kind == Some(gdk::EventType::TouchEnd) && presses::claim() {
                    board.point_at(cell);
                    board.send(board.tap_input(cell), cell);
                }
            }
        ));

        let hold = gtk::GestureLongPress::builder().touch_only(true).build();
        hold.connect_pressed(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |hold, _, _| {
                hold.set_state(gtk::EventSequenceState::Claimed);
                if !presses::claim() {
                    return;
                }
                board.point_at(cell);
                board.send(board.hold_input(cell), cell);
            }
        ));
        [tap.upcast(), hold.upcast()]
    }

    /// What a tap or a left click does: with the flag switch on, it marks a closed cell.
    pub(super) fn tap_input(&self, cell: Cell) -> Input {
        let is_open = matches!(self.state(cell), CellState::Open(_));
        if self.taps_flag() && !is_open && !self.asking() { Input::Mark } else { Input::Click }
    }

    /// What a long press or a right click does, which is what a tap does not.
    pub(super) fn hold_input(&self, cell: Cell) -> Input {
        if self.tap_input(cell) == Input::Mark { Input::Click } else { Input::Mark }
    }
}

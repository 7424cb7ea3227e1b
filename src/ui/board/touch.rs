//! Taps and long presses on a cell.

use gtk::prelude::*;
use gtk::{gdk, glib};
use saper::engine::{Cell, CellState, Input};

use super::MinesBoard;
use super::look::Note;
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

    /// What a tap or a left click does. A marked start can only be opened.
    pub(super) fn tap_input(&self, cell: Cell) -> Input {
        let note = self.grid().button(cell).and_then(|button| button.face().note);
        if self.is_swapped(cell) && note != Some(Note::Start) { Input::Mark } else { Input::Click }
    }

    /// What a long press or a right click does.
    pub(super) fn hold_input(&self, cell: Cell) -> Input {
        if self.is_swapped(cell) { Input::Click } else { Input::Mark }
    }

    /// The flag switch swaps opening and marking on closed cells.
    fn is_swapped(&self, cell: Cell) -> bool {
        self.taps_flag() && !self.asking() && !matches!(self.state(cell), CellState::Open(_))
    }
}

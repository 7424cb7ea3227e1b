//! Taps and long presses on a cell.

use gtk::prelude::*;
use gtk::{gdk, glib};
use saper::engine::Cell;

use super::grid::MinesGrid;
use crate::ui::widgets::{contacts, presses};

/// `handle` is told the cell, and whether the press was long. Each touch is seen on its way to a
/// button, in time to give that button its gestures.
pub fn listen<Board: ObjectType>(grid: &MinesGrid, board: &Board, handle: fn(&Board, Cell, bool)) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    let board = board.downgrade();
    controller.connect_event(move |controller, event| {
        if event.event_type() == gdk::EventType::TouchBegin
            && let Some(grid) = controller.widget().and_downcast::<MinesGrid>()
            && let Some(cell) = grid.cell_under(event)
            && let Some(button) = grid.button(cell)
        {
            contacts::note_press(event);
            let board = board.clone();
            let pressed = move |is_long| {
                if let Some(board) = board.upgrade().filter(|_| presses::claim()) {
                    handle(&board, cell, is_long);
                }
            };
            button.ensure_controllers(|| gestures(pressed));
        }
        glib::Propagation::Proceed
    });
    grid.add_controller(controller);
}

fn gestures(pressed: impl Fn(bool) + Clone + 'static) -> Vec<gtk::EventController> {
    // A drag gesture, because a click gesture also fires for a finger that slid.
    let tap = gtk::GestureDrag::builder().touch_only(true).build();
    tap.connect_drag_update(|tap, x, y| {
        if tap.widget().is_some_and(|cell| cell.drag_check_threshold(0, 0, x as i32, y as i32)) {
            tap.set_state(gtk::EventSequenceState::Denied);
        }
    });
    let tapped = pressed.clone();
    tap.connect_drag_end(move |tap, _, _| {
        if tap.current_event().is_some_and(|event| event.event_type() == gdk::EventType::TouchEnd) {
            tapped(false);
        }
    });
    let hold = gtk::GestureLongPress::builder().touch_only(true).build();
    hold.connect_pressed(move |hold, _, _| {
        hold.set_state(gtk::EventSequenceState::Claimed);
        pressed(true);
    });
    vec![tap.upcast(), hold.upcast()]
}

//! Zooming by key, wheel and pinch.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{gdk, glib};

use super::hover::Hover;
use super::viewport::MinesViewport;

const STEP: f64 = 1.25;
/// How far a touchpad scrolls for one step, in pixels.
const PIXELS_PER_STEP: f64 = 30.0;

pub fn by_key(viewport: &MinesViewport, steps: i32) {
    viewport.zoom_by(STEP.powi(steps), None);
    if viewport.grid().shows_ring() {
        viewport.reveal(viewport.grid().cursor());
    }
}

pub fn listen(board: &gtk::Widget, viewport: &MinesViewport, hover: Rc<Hover>) {
    listen_to_wheel(board, viewport, hover);
    board.add_controller(pinch_controller(viewport));
}

fn listen_to_wheel(board: &gtk::Widget, viewport: &MinesViewport, hover: Rc<Hover>) {
    let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::VERTICAL);
    wheel.set_propagation_phase(gtk::PropagationPhase::Capture);
    let viewport = viewport.downgrade();
    wheel.connect_scroll(move |wheel, _, distance| {
        let zooms = wheel.current_event_state().contains(gdk::ModifierType::CONTROL_MASK);
        let per_step = if wheel.unit() == gdk::ScrollUnit::Wheel { 1.0 } else { PIXELS_PER_STEP };
        if let Some(viewport) = viewport.upgrade().filter(|_| zooms) {
            viewport.zoom_by(STEP.powf(-distance / per_step), hover.position());
        }
        zooms.into()
    });
    board.add_controller(wheel);
}

fn pinch_controller(viewport: &MinesViewport) -> gtk::GestureZoom {
    let pinch = gtk::GestureZoom::new();
    pinch.set_propagation_phase(gtk::PropagationPhase::Capture);
    let size_before = Rc::new(Cell::new(0.0));
    pinch.connect_begin(glib::clone!(
        #[weak]
        viewport,
        #[strong]
        size_before,
        move |pinch, _| {
            size_before.set(viewport.cell_size());
            pinch.set_state(gtk::EventSequenceState::Claimed);
        }
    ));
    pinch.connect_scale_changed(glib::clone!(
        #[weak]
        viewport,
        move |pinch, scale| {
            viewport.zoom(Some(size_before.get() * scale), pinch.bounding_box_center());
        }
    ));
    pinch
}

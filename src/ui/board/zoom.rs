//! Zooming by key, wheel and pinch.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{gdk, glib};

use super::MinesBoard;
use super::actions::{ZOOM_IN, ZOOM_OUT, ZOOM_TO_FIT};

const STEP: f64 = 1.25;
/// How far a touchpad scrolls for one step, in pixels.
const PIXELS_PER_STEP: f64 = 30.0;

impl MinesBoard {
    pub(super) fn set_up_zoom(&self) {
        let group = self.actions();
        ZOOM_IN.add_to(group, self, |board| board.zoom_by(STEP));
        ZOOM_OUT.add_to(group, self, |board| board.zoom_by(1.0 / STEP));
        ZOOM_TO_FIT.add_to(group, self, |board| board.viewport().zoom(None, None));
        self.add_controller(self.wheel_controller());
        self.add_controller(self.pinch_controller());
    }

    fn zoom_by(&self, factor: f64) {
        let viewport = self.viewport();
        viewport.zoom_by(factor, None);
        if self.grid().shows_ring() {
            viewport.reveal(self.grid().cursor());
        }
    }

    fn wheel_controller(&self) -> gtk::EventControllerScroll {
        let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::VERTICAL);
        wheel.set_propagation_phase(gtk::PropagationPhase::Capture);
        // A scroll event does not say where the pointer is.
        let pointer = Rc::new(Cell::new(None));
        let motion = gtk::EventControllerMotion::new();
        motion.connect_motion(glib::clone!(
            #[strong]
            pointer,
            move |_, x, y| pointer.set(Some((x, y)))
        ));
        self.add_controller(motion);
        let viewport = self.viewport().downgrade();
        wheel.connect_scroll(move |wheel, _, distance| {
            let zooms = wheel.current_event_state().contains(gdk::ModifierType::CONTROL_MASK);
            let per_step =
                if wheel.unit() == gdk::ScrollUnit::Wheel { 1.0 } else { PIXELS_PER_STEP };
            if let Some(viewport) = viewport.upgrade().filter(|_| zooms) {
                viewport.zoom_by(STEP.powf(-distance / per_step), pointer.get());
            }
            zooms.into()
        });
        wheel
    }

    fn pinch_controller(&self) -> gtk::GestureZoom {
        let pinch = gtk::GestureZoom::new();
        pinch.set_propagation_phase(gtk::PropagationPhase::Capture);
        let size_before = Rc::new(Cell::new(0.0));
        let viewport = self.viewport();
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
}

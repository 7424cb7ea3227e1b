//! What the player last pressed with, so that an instruction can be in its words.

use std::cell::Cell;

use gtk::gdk::{self, EventType};
use gtk::glib;
use gtk::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Mouse,
    Keyboard,
    Touch,
}

thread_local! {
    static LATEST: Cell<Device> = Cell::default();
}

pub fn latest() -> Device {
    LATEST.get()
}

pub fn watch(window: &impl IsA<gtk::Widget>) {
    connect_pressed(window, |_, device| LATEST.set(device));
}

/// Hears every press in a widget, before the widget does.
pub fn connect_pressed<W: IsA<gtk::Widget>>(widget: &W, pressed: impl Fn(&W, Device) + 'static) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    let weak = widget.downgrade();
    controller.connect_event(move |_, event| {
        if let Some((widget, device)) = weak.upgrade().zip(device_of(event)) {
            pressed(&widget, device);
        }
        glib::Propagation::Proceed
    });
    widget.add_controller(controller);
}

fn device_of(event: &gdk::Event) -> Option<Device> {
    match event.event_type() {
        EventType::ButtonPress => Some(Device::Mouse),
        EventType::TouchBegin => Some(Device::Touch),
        // Ctrl may be half of a click.
        EventType::KeyPress => {
            (!event.downcast_ref::<gdk::KeyEvent>()?.is_modifier()).then_some(Device::Keyboard)
        }
        _ => None,
    }
}

//! The fingers and mouse buttons that are down on a board. Their end is watched for on the window,
//! since a gesture such as a swipe can keep it from the board.

use std::cell::RefCell;

use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib;
use gtk::prelude::*;

const ANY_BUTTON: ModifierType =
    ModifierType::BUTTON1_MASK.union(ModifierType::BUTTON2_MASK).union(ModifierType::BUTTON3_MASK);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Contact {
    Finger(usize),
    Button(u32),
}

thread_local! {
    static DOWN: RefCell<Vec<Contact>> = RefCell::default();
}

pub fn watch(window: &impl IsA<gtk::Widget>) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.set_propagation_limit(gtk::PropagationLimit::None);
    controller.connect_event(|_, event| {
        DOWN.with_borrow_mut(|down| match event.event_type() {
            EventType::TouchEnd | EventType::TouchCancel | EventType::ButtonRelease => {
                down.retain(|&contact| contact != contact_of(event));
            }
            // A release goes astray if the window loses the pointer while a button is held.
            EventType::MotionNotify if !event.modifier_state().intersects(ANY_BUTTON) => {
                down.retain(|contact| matches!(contact, Contact::Finger(_)));
            }
            _ => {}
        });
        glib::Propagation::Proceed
    });
    window.add_controller(controller);
}

pub fn note_press(press: &gdk::Event) {
    DOWN.with_borrow_mut(|down| down.push(contact_of(press)));
}

pub fn is_any_down() -> bool {
    DOWN.with_borrow(|down| !down.is_empty())
}

fn contact_of(event: &gdk::Event) -> Contact {
    match event.downcast_ref::<gdk::ButtonEvent>() {
        Some(button) => Contact::Button(button.button()),
        None => Contact::Finger(event.event_sequence().as_ptr().addr()),
    }
}

//! Tells the second click of a double click on something that has just gone, such as Resume or a
//! menu item, from a click meant for what lay beneath.

use std::cell::Cell;

use gtk::gdk::{self, EventType};
use gtk::glib;
use gtk::prelude::*;

/// A finger comes down again less exactly than a mouse. In pixels.
const TOUCH_DISTANCE: f64 = 24.0;
/// From this press on, the player can only mean what is there now.
const INSISTENT: u8 = 4;

/// Presses in quick succession on one spot of the window.
#[derive(Clone, Copy)]
struct Run {
    time: u32,
    position: (f64, f64),
    presses: u8,
    is_claimed: bool,
}

thread_local! {
    static RUN: Cell<Option<Run>> = const { Cell::new(None) };
}

/// Notes every press on the window, or on a menu of it.
pub fn watch(native: &impl IsA<gtk::Widget>) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    // Dialogs too.
    controller.set_propagation_limit(gtk::PropagationLimit::None);
    controller.connect_event(|_, event| {
        let button = event.downcast_ref::<gdk::ButtonEvent>().map(gdk::ButtonEvent::button);
        if is_press(event) && button.is_none_or(|button| button <= gdk::BUTTON_SECONDARY) {
            RUN.set(run_with(event));
        }
        glib::Propagation::Proceed
    });
    native.add_controller(controller);
}

/// Takes the latest press for the board, unless it follows up one that was not the board's.
pub fn claim() -> bool {
    let Some(mut run) = RUN.get() else {
        return true;
    };
    run.is_claimed |= run.presses == 1 || run.presses >= INSISTENT;
    RUN.set(Some(run));
    run.is_claimed
}

/// Keeps the rest of a double click from buttons that change their meaning at its first half.
pub fn ignore_follow_ups(buttons: &impl IsA<gtk::Widget>) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.connect_event(|_, event| {
        let is_follow_up = RUN.get().is_some_and(|run| (2..INSISTENT).contains(&run.presses));
        glib::Propagation::from(is_press(event) && is_follow_up)
    });
    buttons.add_controller(controller);
}

fn is_press(event: &gdk::Event) -> bool {
    matches!(event.event_type(), EventType::ButtonPress | EventType::TouchBegin)
}

fn run_with(press: &gdk::Event) -> Option<Run> {
    let (mut x, mut y) = press.position()?;
    if let Some(menu) = press.surface().and_downcast::<gdk::Popup>() {
        x += f64::from(menu.position_x());
        y += f64::from(menu.position_y());
    }
    let settings = gtk::Settings::for_display(&press.display()?);
    let reach = match press.event_type() {
        EventType::TouchBegin => TOUCH_DISTANCE,
        _ => settings.gtk_double_click_distance().into(),
    };
    let first = Run { time: press.time(), position: (x, y), presses: 1, is_claimed: false };
    let before = RUN.get().filter(|run| {
        first.time.wrapping_sub(run.time) <= settings.gtk_double_click_time() as u32
            && (x - run.position.0).abs().max((y - run.position.1).abs()) <= reach
    });
    Some(before.map_or(first, |run| Run {
        presses: run.presses.saturating_add(1),
        is_claimed: run.is_claimed,
        ..first
    }))
}

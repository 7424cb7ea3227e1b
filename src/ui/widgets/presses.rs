//! Tells the second click of a double click on something that has just gone, such as Resume or a
//! menu item, from a click meant for what lay beneath.

use std::cell::Cell;

use gtk::gdk::{self, EventType};
use gtk::glib;
use gtk::prelude::*;

/// A finger comes down again less exactly than a mouse. In pixels.
const TOUCH_DISTANCE: f64 = 24.0;
/// From this press of a series on, it is no longer taken for part of a double click.
const DELIBERATE_PRESS: u8 = 4;

/// Presses in quick succession on one spot of the window.
#[derive(Clone, Copy)]
struct PressSeries {
    time: u32,
    position: (f64, f64),
    presses: u8,
    is_claimed: bool,
}

thread_local! {
    static SERIES: Cell<Option<PressSeries>> = const { Cell::new(None) };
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
            SERIES.set(series_with(event));
        }
        glib::Propagation::Proceed
    });
    native.add_controller(controller);
}

/// Whether the board may act on the latest press: not if it ends a double click begun elsewhere.
pub fn claim() -> bool {
    let Some(mut series) = SERIES.get() else {
        return true;
    };
    series.is_claimed |= series.presses == 1 || series.presses >= DELIBERATE_PRESS;
    SERIES.set(Some(series));
    series.is_claimed
}

/// Keeps the rest of a double click from buttons that change their meaning at its first half.
pub fn ignore_follow_ups(buttons: &impl IsA<gtk::Widget>) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.connect_event(|_, event| {
        let is_follow_up =
            SERIES.get().is_some_and(|series| (2..DELIBERATE_PRESS).contains(&series.presses));
        glib::Propagation::from(is_press(event) && is_follow_up)
    });
    buttons.add_controller(controller);
}

fn is_press(event: &gdk::Event) -> bool {
    matches!(event.event_type(), EventType::ButtonPress | EventType::TouchBegin)
}

fn series_with(press: &gdk::Event) -> Option<PressSeries> {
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
    let first = PressSeries { time: press.time(), position: (x, y), presses: 1, is_claimed: false };
    let before = SERIES.get().filter(|series| {
        first.time.wrapping_sub(series.time) <= settings.gtk_double_click_time() as u32
            && (x - series.position.0).abs().max((y - series.position.1).abs()) <= reach
    });
    Some(before.map_or(first, |series| PressSeries {
        presses: series.presses.saturating_add(1),
        is_claimed: series.is_claimed,
        ..first
    }))
}

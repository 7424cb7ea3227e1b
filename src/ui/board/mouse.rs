//! The mouse. It reads presses and releases one by one, since GTK's click gesture gives up when a
//! second button goes down, which is how players chord.

use std::cell::Cell;

use gtk::gdk::{self, EventType, ModifierType};
use saper::engine::{Button, Buttons, Input, PointerAction};

use crate::ui::widgets::presses;

const MASKS: [(Button, ModifierType); 3] = [
    (Button::Left, ModifierType::BUTTON1_MASK),
    (Button::Middle, ModifierType::BUTTON2_MASK),
    (Button::Right, ModifierType::BUTTON3_MASK),
];

/// The board where an event took place.
pub struct Target {
    /// The event is a press, on a cell that nothing covers.
    pub is_pressed: bool,
    pub takes_input: bool,
    /// Tap to Flag makes a right click open this cell.
    pub right_opens: bool,
}

pub enum Click {
    /// What it does depends on Tap to Flag.
    Left,
    Other(Input),
    MiddlePress,
}

#[derive(Default)]
pub struct Mouse {
    buttons: Cell<Buttons>,
    /// A right click that opens does so on release, unless a chord has come of it.
    opens_on_release: Cell<bool>,
}

impl Mouse {
    pub fn reset(&self) {
        self.buttons.take();
        self.opens_on_release.take();
    }

    pub fn buttons(&self) -> Buttons {
        self.buttons.get()
    }

    /// Whether the event is one of the three buttons, or a motion while any is held.
    pub fn is_concerned_by(&self, event: &gdk::Event) -> bool {
        let is_dragging = MASKS.iter().any(|&(button, _)| self.buttons.get().is_held(button));
        button_of(event).is_some() || (event.event_type() == EventType::MotionNotify && is_dragging)
    }

    /// Returns what a release would do now, and what the event has done.
    pub fn handle(&self, event: &gdk::Event, target: Target) -> (Option<Input>, Option<Click>) {
        let (mut buttons, modifiers) = (self.buttons.get(), event.modifier_state());
        // A release goes astray if the window loses the pointer while a button is held.
        for (other, mask) in MASKS {
            if Some(other) != button_of(event) && !modifiers.contains(mask) {
                buttons.forget(other);
            }
        }
        // GTK makes up motions from the pointer's present state, which can be ahead of a release
        // that is still queued. So a motion changes only the look.
        let Some(button) = button_of(event) else {
            return (buttons.pending(), None);
        };
        let is_release = event.event_type() == EventType::ButtonRelease;
        let input = if is_release {
            release(&mut buttons, button)
        } else if target.is_pressed {
            let control = modifiers.contains(ModifierType::CONTROL_MASK);
            let is_meant = target.takes_input && presses::claim();
            is_meant.then(|| press(&mut buttons, button, control)).flatten()
        } else {
            press_elsewhere(&mut buttons, button);
            None
        };
        self.buttons.set(buttons);
        let opens = self.opens_on_release.take();
        let click = match (input, button) {
            (Some(Input::Click), _) => Some(Click::Left),
            (Some(Input::Mark), Button::Right) if target.right_opens => {
                self.opens_on_release.set(true);
                None
            }
            (Some(input), _) => Some(Click::Other(input)),
            (None, Button::Right) if opens && is_release => Some(Click::Other(Input::Click)),
            (None, Button::Middle) if target.is_pressed => Some(Click::MiddlePress),
            (None, _) => None,
        };
        (buttons.pending(), click)
    }
}

/// `None` for any event but a motion and those of the three buttons.
pub fn action_of(event: &gdk::Event) -> Option<PointerAction> {
    match event.event_type() {
        EventType::MotionNotify => Some(PointerAction::Motion),
        EventType::ButtonPress => button_of(event).map(PointerAction::Press),
        EventType::ButtonRelease => button_of(event).map(PointerAction::Release),
        _ => None,
    }
}

fn button_of(event: &gdk::Event) -> Option<Button> {
    match event.downcast_ref::<gdk::ButtonEvent>()?.button() {
        gdk::BUTTON_PRIMARY => Some(Button::Left),
        gdk::BUTTON_MIDDLE => Some(Button::Middle),
        gdk::BUTTON_SECONDARY => Some(Button::Right),
        _ => None,
    }
}

fn press(buttons: &mut Buttons, button: Button, control: bool) -> Option<Input> {
    let input = buttons.press(button);
    if button == Button::Left && control {
        buttons.spend_left();
        return Some(Input::Mark);
    }
    input
}

/// A button that goes down beside the board does nothing there, except as half of a chord.
fn press_elsewhere(buttons: &mut Buttons, button: Button) {
    if button != Button::Middle {
        press(buttons, button, true);
    }
}

fn release(buttons: &mut Buttons, button: Button) -> Option<Input> {
    let input = buttons.is_held(button).then(|| buttons.release(button))?;
    if input == Some(Input::Chord) {
        buttons.spend_left();
    }
    input
}

//! The mouse. It reads presses and releases one by one, since GTK's click gesture gives up when a
//! second button goes down, which is how players chord.

use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::engine::{Cell, CellState};

use super::{Input, MinesBoard};

const LEFT: ModifierType = ModifierType::BUTTON1_MASK;
const MIDDLE: ModifierType = ModifierType::BUTTON2_MASK;
const RIGHT: ModifierType = ModifierType::BUTTON3_MASK;

/// The buttons that went down on the board and are still held.
#[derive(Clone, Copy, Debug)]
pub struct Mouse {
    held: ModifierType,
    /// The left button's press has had its effect, so its release opens nothing.
    spent: bool,
}

impl Default for Mouse {
    fn default() -> Self {
        Self { held: ModifierType::empty(), spent: false }
    }
}

impl Mouse {
    fn press(&mut self, button: ModifierType, control: bool) -> Option<Input> {
        self.held |= button;
        if button == LEFT {
            self.spent = control;
        }
        let marks = (button == LEFT && control) || (button == RIGHT && !self.held.contains(LEFT));
        marks.then_some(Input::Mark)
    }

    fn release(&mut self, button: ModifierType) -> Option<Input> {
        let was_held = self.held.contains(button);
        let chords = button == MIDDLE || self.held.contains(LEFT | RIGHT);
        self.held -= button;
        if !was_held {
            None
        } else if chords {
            self.spent = true;
            Some(Input::Chord)
        } else {
            (button == LEFT && !self.spent).then_some(Input::Click)
        }
    }

    /// What a release would do now.
    fn pending(self) -> Option<Input> {
        if self.held.contains(MIDDLE) || self.held.contains(LEFT | RIGHT) {
            Some(Input::Chord)
        } else {
            (self.held.contains(LEFT) && !self.spent).then_some(Input::Click)
        }
    }
}

impl MinesBoard {
    pub(super) fn mouse_controller(&self) -> gtk::EventController {
        let controller = gtk::EventControllerLegacy::new();
        let board = self.downgrade();
        controller.connect_event(move |_, event| {
            board.upgrade().inspect(|board| board.handle_mouse(event));
            glib::Propagation::Proceed
        });
        controller.upcast()
    }

    fn handle_mouse(&self, event: &gdk::Event) {
        let button = match event.downcast_ref::<gdk::ButtonEvent>().map(gdk::ButtonEvent::button) {
            Some(gdk::BUTTON_PRIMARY) => LEFT,
            Some(gdk::BUTTON_MIDDLE) => MIDDLE,
            Some(gdk::BUTTON_SECONDARY) => RIGHT,
            None if event.event_type() == EventType::MotionNotify => ModifierType::empty(),
            _ => return,
        };
        let cell = self.cell_under(event);
        let modifiers = event.modifier_state();
        let mut mouse = self.imp().mouse.get();
        // A release goes astray if the window loses the pointer while a button is held.
        mouse.held &= modifiers | button;
        let input = match event.event_type() {
            EventType::ButtonPress => {
                cell.inspect(|&cell| self.point_at(cell));
                mouse.press(button, modifiers.contains(ModifierType::CONTROL_MASK))
            }
            EventType::ButtonRelease => mouse.release(button),
            _ => None,
        };
        // GTK makes up motions from the pointer's present state, which can be ahead of a release
        // that is still queued. So a motion changes only the look.
        if !button.is_empty() {
            self.imp().mouse.set(mouse);
        }
        self.show_pressed(mouse.pending().zip(cell));
        if let Some((input, cell)) = input.zip(cell) {
            self.send(if input == Input::Click { self.tap_input(cell) } else { input }, cell);
        }
    }

    /// Presses down the cells that an input is about to open.
    pub(super) fn show_pressed(&self, pending: Option<(Input, Cell)>) {
        let grid = self.grid();
        let mut cells = Vec::new();
        if let Some(((input, cell), shape)) = pending.zip(grid.shape()).filter(|_| self.playable())
        {
            cells.push(cell);
            if input == Input::Chord || matches!(self.state(cell), CellState::Open(1..)) {
                cells.extend(shape.neighbours(cell));
            }
            cells.retain(|&cell| self.state(cell).can_open());
        }
        let before = self.imp().pressed.replace(cells.clone());
        let risen = before.into_iter().filter(|cell| !cells.contains(cell));
        risen.filter_map(|cell| grid.button(cell)).for_each(|it| it.remove_css_class("pressed"));
        cells
            .iter()
            .filter_map(|&cell| grid.button(cell))
            .for_each(|it| it.add_css_class("pressed"));
    }
}

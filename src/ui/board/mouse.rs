//! The mouse. It reads presses and releases one by one, since GTK's click gesture gives up when a
//! second button goes down, which is how players chord.

use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::engine::{Button, Buttons, Cell, CellState, Input};

use super::MinesBoard;
use crate::ui::widgets::{presses, set_css_class};

const MASKS: [(Button, ModifierType); 3] = [
    (Button::Left, ModifierType::BUTTON1_MASK),
    (Button::Middle, ModifierType::BUTTON2_MASK),
    (Button::Right, ModifierType::BUTTON3_MASK),
];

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

impl MinesBoard {
    /// Listens on the whole page: while a button is held, GTK gives every event to the widget that
    /// it went down on, which need not be a cell.
    pub fn take_pointer_of(&self, page: &impl IsA<gtk::Widget>) {
        let controller = gtk::EventControllerLegacy::new();
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        let board = self.downgrade();
        controller.connect_event(move |_, event| {
            let board = board.upgrade().filter(WidgetExt::is_mapped);
            board.map_or(glib::Propagation::Proceed, |board| board.handle_mouse(event))
        });
        page.add_controller(controller);
    }

    fn handle_mouse(&self, event: &gdk::Event) -> glib::Propagation {
        let mut buttons = self.imp().mouse.get();
        let is_dragging = MASKS.iter().any(|&(button, _)| buttons.is_held(button));
        let button = match event.downcast_ref::<gdk::ButtonEvent>().map(gdk::ButtonEvent::button) {
            Some(gdk::BUTTON_PRIMARY) => Some(Button::Left),
            Some(gdk::BUTTON_MIDDLE) => Some(Button::Middle),
            Some(gdk::BUTTON_SECONDARY) => Some(Button::Right),
            // The thumb's buttons, which would leave the page.
            Some(_) => return self.playable().into(),
            None if event.event_type() == EventType::MotionNotify && is_dragging => None,
            None => return glib::Propagation::Proceed,
        };
        let (cell, modifiers) = (self.cell_under(event), event.modifier_state());
        // A release goes astray if the window loses the pointer while a button is held.
        for (other, mask) in MASKS {
            if Some(other) != button && !modifiers.contains(mask) {
                buttons.forget(other);
            }
        }
        let input = match (event.event_type(), button, cell) {
            (EventType::ButtonPress, Some(button), Some(cell)) if self.is_uncovered(event) => {
                self.point_at(cell);
                let is_meant = (self.playable() || self.asking()) && presses::claim();
                let control = modifiers.contains(ModifierType::CONTROL_MASK);
                is_meant.then(|| press(&mut buttons, button, control)).flatten()
            }
            (EventType::ButtonPress, Some(button), _) => {
                press_elsewhere(&mut buttons, button);
                None
            }
            (EventType::ButtonRelease, Some(button), _) => release(&mut buttons, button),
            _ => None,
        };
        // GTK makes up motions from the pointer's present state, which can be ahead of a release
        // that is still queued. So a motion changes only the look.
        if button.is_some() {
            self.imp().mouse.set(buttons);
        }
        self.show_pressed(buttons.pending().zip(cell));
        // A right click that opens does so on release, unless a chord has come of it.
        let right_opens = button.is_some() && self.imp().right_opens.take();
        let is_press = event.event_type() == EventType::ButtonPress;
        match (input, button, cell) {
            (Some(Input::Click), _, Some(cell)) => self.send(self.tap_input(cell), cell),
            (Some(Input::Mark), Some(Button::Right), Some(cell))
                if self.hold_input(cell) == Input::Click =>
            {
                self.imp().right_opens.set(true)
            }
            (Some(input), _, Some(cell)) => self.send(input, cell),
            (None, Some(Button::Right), Some(cell)) if right_opens && !is_press => {
                self.send(Input::Click, cell)
            }
            (None, Some(Button::Middle), Some(_)) if is_press && self.is_uncovered(event) => {
                self.urge()
            }
            _ => {}
        }
        glib::Propagation::Proceed
    }

    /// Whether no scrollbar or other widget lies over the cell at an event's position.
    fn is_uncovered(&self, event: &gdk::Event) -> bool {
        let top = self.native().zip(self.native_point(event)).and_then(|(native, point)| {
            native.pick(point.x().into(), point.y().into(), gtk::PickFlags::DEFAULT)
        });
        top.is_some_and(|top| top == *self.grid() || top.is_ancestor(self.grid()))
    }

    /// Presses down the cells that an input is about to open.
    pub(super) fn show_pressed(&self, pending: Option<(Input, Cell)>) {
        let grid = self.grid();
        let mut cells = Vec::new();
        if let Some(((input, cell), shape)) =
            pending.zip(grid.shape()).filter(|_| self.playable() && !self.asking())
        {
            cells.push(cell);
            if input == Input::Chord || matches!(self.state(cell), CellState::Open(1..)) {
                cells.extend(shape.neighbours(cell));
            }
            cells.retain(|&cell| self.state(cell).can_open());
        }
        let before = self.imp().pressed.replace(cells.clone());
        for cell in before.into_iter().chain(cells.iter().copied()) {
            if let Some(button) = grid.button(cell) {
                set_css_class(&button, "pressed", cells.contains(&cell));
            }
        }
    }
}

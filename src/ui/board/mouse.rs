//! The mouse. It reads presses and releases one by one, since GTK's click gesture gives up when a
//! second button goes down, which is how players chord.

use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::engine::{Cell, CellState};
use saper::play::Input;

use super::MinesBoard;
use crate::ui::widgets::{presses, set_css_class};

const LEFT: ModifierType = ModifierType::BUTTON1_MASK;
const MIDDLE: ModifierType = ModifierType::BUTTON2_MASK;
const RIGHT: ModifierType = ModifierType::BUTTON3_MASK;

/// The buttons that are held for the board.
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

    /// A button that goes down beside the board does nothing there, except as half of a chord.
    fn press_elsewhere(&mut self, button: ModifierType) {
        self.held |= button - MIDDLE;
        self.spent |= button == LEFT;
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
        let mut mouse = self.imp().mouse.get();
        let button = match event.downcast_ref::<gdk::ButtonEvent>().map(gdk::ButtonEvent::button) {
            Some(gdk::BUTTON_PRIMARY) => LEFT,
            Some(gdk::BUTTON_MIDDLE) => MIDDLE,
            Some(gdk::BUTTON_SECONDARY) => RIGHT,
            // The thumb's buttons, which would leave the page.
            Some(_) => return self.playable().into(),
            None if event.event_type() == EventType::MotionNotify && !mouse.held.is_empty() => {
                ModifierType::empty()
            }
            None => return glib::Propagation::Proceed,
        };
        let cell = self.cell_under(event);
        let modifiers = event.modifier_state();
        // A release goes astray if the window loses the pointer while a button is held.
        mouse.held &= modifiers | button;
        let input = match (event.event_type(), cell) {
            (EventType::ButtonPress, Some(cell)) if self.is_uncovered(event) => {
                self.point_at(cell);
                let is_meant = (self.playable() || self.asking()) && presses::claim();
                let control = modifiers.contains(ModifierType::CONTROL_MASK);
                is_meant.then(|| mouse.press(button, control)).flatten()
            }
            (EventType::ButtonPress, _) => {
                mouse.press_elsewhere(button);
                None
            }
            (EventType::ButtonRelease, _) => mouse.release(button),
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

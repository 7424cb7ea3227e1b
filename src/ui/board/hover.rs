//! Where the pointer rests over the board. Keys and the wheel have no position of their own.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

#[derive(Default)]
pub struct Hover {
    last_position: Cell<(f64, f64)>,
    is_over: Cell<bool>,
    has_moved: Cell<bool>,
}

impl Hover {
    pub fn watch(self: &Rc<Self>, board: &impl IsA<gtk::Widget>) {
        let controller = gtk::EventControllerMotion::new();
        let hover = self.clone();
        let note = move |_: &gtk::EventControllerMotion, x, y| {
            hover.is_over.set(true);
            // GTK also reports a motion when widgets move under a still pointer.
            if hover.last_position.replace((x, y)) != (x, y) {
                hover.has_moved.set(true);
            }
        };
        controller.connect_enter(note.clone());
        controller.connect_motion(note);
        let hover = self.clone();
        controller.connect_leave(move |_| hover.is_over.set(false));
        board.add_controller(controller);
    }

    /// In the board's pixels.
    pub fn position(&self) -> Option<(f64, f64)> {
        self.is_over.get().then(|| self.last_position.get())
    }

    /// Whether the pointer has moved over the board since [`Self::rest`].
    pub fn has_moved(&self) -> bool {
        self.has_moved.get()
    }

    pub fn rest(&self) {
        self.has_moved.set(false);
    }
}

//! A list model of some games of a history.
//!
//! GTK keeps 200 rows of widgets ready, and takes half a second to make or replace them. So an item
//! is only a position in the list: sorting refills the rows that are there, and a new list gets its
//! first rows a few at a time.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gio, glib};
use saper::career::Entry;

use crate::ui::app::signal::{Signal, signals};
use crate::ui::app::task::Timer;

/// The rows that are made or refilled in one step.
const STEP: u32 = 16;
/// From this length on, more items cost no more widgets.
const ROWS_KEPT_BY_GTK: u32 = 208;
/// The first step is painted before the rest is done.
const AFTER_FIRST_STEP: Duration = Duration::from_millis(120);
const BETWEEN_STEPS: Duration = Duration::from_millis(5);

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesGameList {
        pub history: RefCell<Rc<Vec<Entry>>>,
        pub indices: RefCell<Vec<usize>>,
        /// How many items GTK has been told of.
        pub length: Cell<u32>,
        pub next_step: RefCell<Option<Timer>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesGameList {
        const NAME: &str = "MinesGameList";
        type Type = super::MinesGameList;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for MinesGameList {
        signals!(super::MinesGameList::REFILL);
    }

    impl ListModelImpl for MinesGameList {
        fn item_type(&self) -> glib::Type {
            glib::BoxedAnyObject::static_type()
        }

        fn n_items(&self) -> u32 {
            self.length.get()
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            (position < self.length.get()).then(|| glib::BoxedAnyObject::new(position).upcast())
        }
    }
}

glib::wrapper! {
    pub struct MinesGameList(ObjectSubclass<imp::MinesGameList>) @implements gio::ListModel;
}

impl Default for MinesGameList {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl MinesGameList {
    /// Other games may be at these positions now.
    const REFILL: Signal<Self, Range<u32>> = Signal::new("refill");

    pub fn set(&self, history: Rc<Vec<Entry>>, indices: Vec<usize>) {
        self.imp().history.replace(history);
        self.imp().indices.replace(indices);
        Self::REFILL.emit(self, 0..2 * STEP);
        self.grow();
        self.imp().next_step.replace(Some(Timer::after(AFTER_FIRST_STEP, self, |list| {
            Self::REFILL.emit(list, 2 * STEP..u32::MAX);
            list.grow();
        })));
    }

    pub fn count(&self) -> u32 {
        self.imp().indices.borrow().len() as u32
    }

    pub fn game(&self, position: u32) -> Option<Entry> {
        let index = *self.imp().indices.borrow().get(position as usize)?;
        Some(self.imp().history.borrow()[index])
    }

    /// Calls `fill` whenever a cell or a row is to show another game.
    pub fn keep_filled<Slot: IsA<glib::Object>>(
        &self,
        slot: &Slot,
        fill: impl Fn(&Slot, &Entry) + 'static,
    ) {
        let list = self.downgrade();
        let refill = Rc::new(move |slot: &Slot, changed: Range<u32>| {
            let item = slot
                .property::<Option<glib::Object>>("item")
                .and_downcast::<glib::BoxedAnyObject>();
            let position =
                item.map(|item| *item.borrow()).filter(|position| changed.contains(position));
            if let Some(game) = position.and_then(|position| list.upgrade()?.game(position)) {
                fill(slot, &game);
            }
        });
        let on_bind = refill.clone();
        slot.connect_notify_local(Some("item"), move |slot, _| on_bind(slot, 0..u32::MAX));
        Self::REFILL.connect(self, slot, move |slot, changed| refill(slot, changed));
    }

    /// Brings the length a step nearer to the count of games.
    fn grow(&self) {
        let old = self.n_items();
        let new = if old < ROWS_KEPT_BY_GTK { self.count().min(old + STEP) } else { self.count() };
        self.imp().length.set(new);
        self.items_changed(old.min(new), old.saturating_sub(new), new.saturating_sub(old));
        let next_step = (new < self.count()).then(|| Timer::after(BETWEEN_STEPS, self, Self::grow));
        self.imp().next_step.replace(next_step);
    }
}

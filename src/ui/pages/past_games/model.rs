//! A list model of some games of a history. It makes an item only when the table asks for it.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gio, glib};
use saper::career::Entry;

const BLOCK: usize = 4096;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesGameList {
        pub history: RefCell<Rc<Vec<Entry>>>,
        pub indices: RefCell<Vec<usize>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesGameList {
        const NAME: &str = "MinesGameList";
        type Type = super::MinesGameList;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for MinesGameList {}

    impl ListModelImpl for MinesGameList {
        fn item_type(&self) -> glib::Type {
            glib::BoxedAnyObject::static_type()
        }

        fn n_items(&self) -> u32 {
            self.indices.borrow().len() as u32
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            let index = *self.indices.borrow().get(position as usize)?;
            Some(glib::BoxedAnyObject::new(self.history.borrow()[index]).upcast())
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
    /// A list of the same length reports only the blocks that differ, so that the table keeps its
    /// place and focus. GTK 4.18 loses them to an overflow if 65,536 items change at once.
    pub fn set(&self, history: Rc<Vec<Entry>>, indices: Vec<usize>) {
        let old_history = self.imp().history.replace(history.clone());
        let old_indices = self.imp().indices.replace(indices.clone());
        if old_indices.len() != indices.len() {
            return self.items_changed(0, old_indices.len() as u32, indices.len() as u32);
        }
        for (block, (old, new)) in old_indices.chunks(BLOCK).zip(indices.chunks(BLOCK)).enumerate()
        {
            if old.iter().zip(new).any(|(&old, &new)| old_history[old] != history[new]) {
                self.items_changed((block * BLOCK) as u32, old.len() as u32, new.len() as u32);
            }
        }
    }
}

pub fn game_of(item: Option<glib::Object>) -> Option<Entry> {
    Some(*item.and_downcast::<glib::BoxedAnyObject>()?.borrow())
}

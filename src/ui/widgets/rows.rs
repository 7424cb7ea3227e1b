//! A list model of plain values, for a list box.

use std::marker::PhantomData;

use gtk::gio;
use gtk::glib::BoxedAnyObject;
use gtk::prelude::*;

pub struct Rows<T> {
    all: gio::ListStore,
    shown: gtk::SliceListModel,
    values: PhantomData<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        let all = gio::ListStore::new::<BoxedAnyObject>();
        let shown = gtk::SliceListModel::new(Some(all.clone()), 0, i32::MAX as u32);
        Self { all, shown, values: PhantomData }
    }
}

impl<T: Clone + PartialEq + 'static> Rows<T> {
    pub fn show_in<Row: IsA<gtk::Widget>>(
        &self,
        list: &gtk::ListBox,
        row: impl Fn(T) -> Row + 'static,
    ) {
        list.bind_model(Some(&self.shown), move |item| row(value(item)).upcast());
    }

    pub fn get(&self, index: u32) -> Option<T> {
        self.all.item(index).as_ref().map(value)
    }

    pub fn count(&self) -> u32 {
        self.all.n_items()
    }

    /// Keeps the rows at the top that stay the same, and so their focus.
    pub fn set(&self, values: &[T]) {
        let kept =
            (0..).zip(values).take_while(|&(index, new)| self.get(index).as_ref() == Some(new));
        let kept = kept.count();
        let added: Vec<_> = values[kept..].iter().cloned().map(BoxedAnyObject::new).collect();
        self.all.splice(kept as u32, self.count() - kept as u32, &added);
    }

    /// Only the first so many values have a row.
    pub fn set_limit(&self, limit: u32) {
        self.shown.set_size(limit);
    }

    pub fn limit(&self) -> u32 {
        self.shown.size()
    }
}

fn value<T: Clone + 'static>(item: &gtk::glib::Object) -> T {
    item.downcast_ref::<BoxedAnyObject>().expect("the store holds only these").borrow::<T>().clone()
}

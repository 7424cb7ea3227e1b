//! Tells a widget that shows today's date when that has changed.

use std::cell::Cell;
use std::rc::Rc;

use gtk::glib;
use gtk::prelude::*;

use crate::ui::app::dates::{time_until_tomorrow, today};

pub fn watch<W: IsA<gtk::Widget>>(widget: &W, new_day: impl Fn(&W) + 'static) {
    let (day, weak) = (Cell::new(today()), widget.downgrade());
    let check = Rc::new(move || {
        let today = today();
        if let Some(widget) = weak.upgrade().filter(|_| day.replace(today) != today) {
            new_day(&widget);
        }
    });
    // The timer stands still while the computer sleeps.
    let (pointer, on_motion) = (gtk::EventControllerMotion::new(), check.clone());
    pointer.connect_motion(move |_, _, _| on_motion());
    widget.add_controller(pointer);
    let timer = glib::spawn_future_local(async move {
        while let Some(delay) = time_until_tomorrow() {
            glib::timeout_future(delay).await;
            check();
        }
    });
    widget.connect_destroy(move |_| timer.abort());
}

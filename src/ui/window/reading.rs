//! The one file, picture or pasted text that is being read to be shown.

use std::cell::Cell;
use std::rc::Rc;

use gtk::glib;
use gtk::prelude::*;

use super::files::{self, Opened, Source};

#[derive(Default)]
pub struct Reading(Rc<Cell<Option<glib::JoinHandle<()>>>>);

impl Reading {
    /// It takes the place of any other.
    pub fn start(
        &self,
        window: &gtk::Window,
        source: Source,
        show: impl AsyncFnOnce(Opened) + 'static,
    ) {
        self.stop(window);
        window.set_cursor_from_name(Some("progress"));
        let (window, under_way) = (window.clone(), self.0.clone());
        self.0.set(Some(glib::spawn_future_local(async move {
            let opened = files::read(&window, source).await;
            under_way.take();
            window.set_cursor(None);
            if let Some(opened) = opened {
                show(opened).await;
            }
        })));
    }

    /// A large picture takes a while, and must not arrive over what the player has asked for since.
    pub fn stop(&self, window: &gtk::Window) {
        if let Some(reading) = self.0.take() {
            reading.abort();
            window.set_cursor(None);
        }
    }
}

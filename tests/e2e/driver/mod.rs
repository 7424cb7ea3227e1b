//! Drives a GTK program on a scratch desktop, as a player would.
//!
//! ```ignore
//! let app = Setup::default().language("pl").launch(&[]);
//! app.click(Role::Button, "Play");
//! app.find(Role::Entry, "Width");
//! ```
//!
//! Names are written in English and looked up in the desktop's language. Each input method returns
//! once the program has handled the input, so asserting straight afterwards that nothing changed
//! is sound. What a worker thread or a later frame brings must be awaited with [`App::wait`].

// Tests, screenshots and benchmarks each use a part of the driver.
#![allow(dead_code, unused_imports)]

mod app;
mod bus;
mod catalogue;
mod census;
mod desktop;
mod drag;
mod files;
mod image;
mod input;
mod player;
mod portal;
mod screen;
mod setup;
mod speakers;
mod touch;
mod tree;
mod widgets;
mod xsettings;

use std::thread;
use std::time::{Duration, Instant};

pub use app::App;
pub use desktop::Desktop;
pub use image::{Colour, Image, Point, Rect};
pub use player::Place;
pub use screen::Button;
pub use setup::{Setup, Style};
pub use speakers::Speakers;
pub use touch::Touch;
pub use tree::{Node, Role, State, Tree};

/// Only a failing test waits this long, so it can allow for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(40);

/// Asks until there is an answer, or patience runs out.
pub fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let answer = probe();
        if answer.is_some() || start.elapsed() > PATIENCE {
            return answer;
        }
        thread::sleep((start.elapsed() / 8).clamp(Duration::from_millis(5), PATIENCE / 200));
    }
}

//! Until the player gives the window a size, it grows to suit the board.

use std::cell::RefCell;
use std::env;
use std::ops::RangeInclusive;

use adw::prelude::*;
use gtk::gdk;
use saper::engine::Grid;

use crate::ui::app::settings::Settings;
use crate::ui::widgets::set_css_class;

/// In pixels, as GNOME Mines has them.
const CELL_SIZE: i32 = 36;
/// What a page takes around the cells: margins, and the header, the counters and the panel.
const SURROUNDINGS: (i32, i32) = (12, 200);
/// Left for the desktop's bars where the screen is too small.
const BARS: i32 = 48;
/// Below this width, the header bar's buttons move closer together.
const CRAMPED: i32 = 440;

#[derive(Default)]
pub struct Sizing {
    /// The widths and heights that Saper itself asked for. Any other size is the player's choice.
    own_size: RefCell<Option<[RangeInclusive<i32>; 2]>>,
}

impl Sizing {
    pub fn restore(&self, window: &gtk::Window) {
        for property in ["default-width", "maximized"] {
            window.connect_notify_local(Some(property), |window, _| {
                let is_cramped = window.default_width() < CRAMPED && !window.is_maximized();
                set_css_class(window, "cramped", is_cramped);
            });
        }
        Settings::get().restore_size(window);
        let (width, height) = window.default_size();
        let own = [width..=width, height..=height];
        self.own_size.replace((!Settings::get().has_size()).then_some(own));
        if let Some(last) = Settings::get().last_played().filter(|_| !stays_on_screen(window)) {
            self.make_room_for(window, last.params.grid());
        }
    }

    pub fn remember(&self, window: &gtk::Window) {
        let chosen = (!self.has_own_size(window)).then(|| window.default_size());
        Settings::get().remember_size(chosen, window.is_maximized());
    }

    pub fn make_room_for(&self, window: &gtk::Window, shape: Grid) {
        let is_free = self.has_own_size(window)
            && !window.is_maximized()
            && !window.is_fullscreen()
            && (!window.is_visible() || stays_on_screen(window));
        let Some(screen) = screen_of(window).filter(|_| is_free) else {
            return;
        };
        let cell_size = Settings::get().cell_size().max(CELL_SIZE);
        let side = |now: i32, cells: usize, around: i32, screen: i32| {
            let wanted = cells as i32 * cell_size + around;
            let side = now.max(if wanted <= screen { wanted } else { screen - BARS });
            // The desktop may grant less of the screen, and that is not the player's doing.
            side.min(screen - 3 * BARS)..=side
        };
        let (width, height) = window.default_size();
        let width = side(width, shape.width(), SURROUNDINGS.0, screen.width());
        let height = side(height, shape.height(), SURROUNDINGS.1, screen.height());
        window.set_default_size(*width.end(), *height.end());
        self.own_size.replace(Some([width, height]));
    }

    fn has_own_size(&self, window: &gtk::Window) -> bool {
        let ((width, height), own) = (window.default_size(), self.own_size.borrow());
        own.as_ref().is_some_and(|own| own[0].contains(&width) && own[1].contains(&height))
    }
}

/// Whether the desktop moves a window back when it grows past the screen's edge. Wayland leaves
/// that to the compositor, and tells a window neither where it is nor what will happen.
fn stays_on_screen(window: &gtk::Window) -> bool {
    let desktops = env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
    !WidgetExt::display(window).backend().is_wayland()
        || desktops.split(':').any(|desktop| desktop == "GNOME")
}

fn screen_of(window: &gtk::Window) -> Option<gdk::Rectangle> {
    let display = WidgetExt::display(window);
    let present = window.surface().and_then(|surface| display.monitor_at_surface(&surface));
    Some(present.or_else(|| display.monitors().item(0).and_downcast())?.geometry())
}

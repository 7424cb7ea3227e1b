//! Until the player gives the window a size, it grows to suit the board.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk;
use saper::engine::Grid;

use super::MinesWindow;
use crate::ui::app::settings::Settings;

/// In pixels, as GNOME Mines has them.
const CELL_SIZE: i32 = 36;
/// What a page takes around the cells: margins, and the header, the counters and the panel.
const SURROUNDINGS: (i32, i32) = (12, 200);
/// Left for the desktop's bars where the screen is too small.
const BARS: i32 = 48;
/// Below this width, three window buttons leave no room for a title.
const CRAMPED: i32 = 440;

impl MinesWindow {
    pub(super) fn restore_size(&self) {
        self.connect_default_width_notify(Self::choose_window_buttons);
        self.connect_maximized_notify(Self::choose_window_buttons);
        Settings::get().restore_size(self);
        let (width, height) = self.default_size();
        let own = [width..=width, height..=height];
        self.imp().own_size.replace((!Settings::get().has_size()).then_some(own));
    }

    pub(super) fn remember_size(&self) {
        let chosen = (!self.has_own_size()).then(|| self.default_size());
        Settings::get().remember_size(chosen, self.is_maximized());
    }

    pub(super) fn make_room_for(&self, shape: Grid) {
        let is_free = self.has_own_size() && !self.is_maximized() && !self.is_fullscreen();
        let Some(screen) = self.screen().filter(|_| is_free) else {
            return;
        };
        let cell_size = Settings::get().cell_size().max(CELL_SIZE);
        let side = |now: i32, cells: usize, around: i32, screen: i32| {
            let wanted = cells as i32 * cell_size + around;
            let side = now.max(if wanted <= screen { wanted } else { screen - BARS });
            // The desktop may grant less of the screen, and that is not the player's doing.
            side.min(screen - 3 * BARS)..=side
        };
        let (width, height) = self.default_size();
        let width = side(width, shape.width(), SURROUNDINGS.0, screen.width());
        let height = side(height, shape.height(), SURROUNDINGS.1, screen.height());
        self.set_default_size(*width.end(), *height.end());
        self.imp().own_size.replace(Some([width, height]));
    }

    fn choose_window_buttons(&self) {
        let is_cramped = self.default_width() < CRAMPED && !self.is_maximized();
        if self.imp().is_cramped.replace(is_cramped) == is_cramped {
            return;
        }
        let settings = self.settings();
        if is_cramped {
            let layout = settings.gtk_decoration_layout().unwrap_or_default();
            let sides =
                layout.split(':').map(|side| if side.contains("close") { "close" } else { "" });
            settings.set_gtk_decoration_layout(Some(&sides.collect::<Vec<_>>().join(":")));
        } else {
            settings.reset_property("gtk-decoration-layout");
        }
    }

    fn has_own_size(&self) -> bool {
        let ((width, height), own) = (self.default_size(), self.imp().own_size.borrow());
        own.as_ref().is_some_and(|own| own[0].contains(&width) && own[1].contains(&height))
    }

    fn screen(&self) -> Option<gdk::Rectangle> {
        let display = WidgetExt::display(self);
        let present = self.surface().and_then(|surface| display.monitor_at_surface(&surface));
        Some(present.or_else(|| display.monitors().item(0).and_downcast())?.geometry())
    }
}

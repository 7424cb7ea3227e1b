//! Lays out a board with a panel for hints, proofs and results. The panel's place is kept free, and
//! depends only on the window and the board's shape, so the board never moves under the pointer.
//! The same goes for the figures, at its side or above it, for as long as they are open.

use gtk::prelude::*;
use saper::engine::Grid;

use super::viewport::{MARGIN, fitted_size};
use crate::ui::widgets::place;

/// Lines longer than this are hard to read. These lengths are in pixels, at the usual size of text.
const WIDEST_PANEL: f64 = 820.0;
const LOWEST_PANEL: f64 = 76.0;
const SIDE_PANEL: (f64, f64) = (150.0, 340.0);
const SIDE: f64 = 290.0;
/// With less width than this, the board has none to spare for the side.
const LEAST_WITH_SIDE: f64 = 700.0;
/// The side then stands above the board, and takes at most this share of its height.
const MOST_ABOVE: f64 = 0.45;
/// Where that share is lower than this, the side lies over the panel, and still not over the board.
const LOWEST_ABOVE: f64 = 76.0;

pub struct Stage<'a> {
    pub top: Option<gtk::Widget>,
    pub main: &'a gtk::Box,
    pub panel: &'a gtk::Box,
    pub side: Option<gtk::Widget>,
    pub shape: Option<Grid>,
    pub has_long_text: bool,
}

impl Stage<'_> {
    pub fn allocate(self, width: i32, height: i32) {
        let top = self.top.filter(WidgetExt::should_layout);
        let top_height =
            top.as_ref().map_or(0, |top| top.measure(gtk::Orientation::Vertical, -1).1);
        let scale = adw::LengthUnit::Sp.to_px(1.0, Some(&self.main.settings()));
        let side = self.side.filter(WidgetExt::get_visible);
        let room =
            Room::for_panel(width, height - top_height, self.shape, scale, self.has_long_text);
        let (board_width, board_bottom, panel) = match room {
            Room::Below(panel_height) => {
                let (panel_width, y) =
                    (width.min((WIDEST_PANEL * scale) as i32), height - panel_height);
                (width, y, ((width - panel_width) / 2, y, panel_width, panel_height))
            }
            Room::Beside(panel_width) => {
                let x = width - panel_width;
                (x, height, (x, top_height, panel_width, height - top_height))
            }
        };
        let place_as_panel =
            |widget: &gtk::Widget| place(widget, panel.0, panel.1, panel.2, panel.3);
        place_as_panel(self.panel.upcast_ref());
        let has_room = f64::from(board_width) >= LEAST_WITH_SIDE * scale;
        let side_width = if side.is_some() && has_room { (SIDE * scale) as i32 } else { 0 };
        let board_width = board_width - side_width;
        if let Some(top) = top {
            // Over the middle of the board, if it fits there.
            let fits = top.measure(gtk::Orientation::Horizontal, -1).1 <= board_width;
            let top_width = if fits || side_width > 0 { board_width } else { width };
            place(&top, 0, 0, top_width, top_height);
        }
        let (mut board_top, most_above) =
            (top_height, f64::from(board_bottom - top_height) * MOST_ABOVE);
        match side {
            Some(side) if has_room => place(&side, board_width, 0, side_width, board_bottom),
            Some(side) if most_above < LOWEST_ABOVE * scale => place_as_panel(&side),
            Some(side) => {
                let least_width = side.measure(gtk::Orientation::Horizontal, -1).0;
                let natural =
                    side.measure(gtk::Orientation::Vertical, board_width.max(least_width)).1;
                board_top += natural.min(most_above as i32);
                place(&side, 0, top_height, board_width, board_top - top_height);
            }
            None => {}
        }
        place(self.main, 0, board_top, board_width, board_bottom - board_top);
    }
}

#[derive(Debug, PartialEq)]
enum Room {
    /// With its height.
    Below(i32),
    /// With its width.
    Beside(i32),
}

impl Room {
    /// The panel has what its longest text needs where the board can spare that, and else a share of
    /// the height. In a low window it goes beside a board that is larger so.
    fn for_panel(
        width: i32,
        height: i32,
        shape: Option<Grid>,
        scale: f64,
        has_long_text: bool,
    ) -> Self {
        let (needed, share) = match f64::from(width) / scale {
            ..480.0 => (200.0, 0.32),
            ..780.0 => (150.0, 0.2),
            _ => (100.0, 0.2),
        };
        let (needed, share) =
            if has_long_text { (needed + 40.0, share + 0.12) } else { (needed, share) };
        let needed = (needed * scale) as i32;
        let allowed = (f64::from(height) * share).max(LOWEST_PANEL * scale) as i32;
        let size = |width, height| shape.and_then(|shape| fitted_size(shape, width, height));
        let used = shape.zip(size(width, height)).map(|(shape, size)| size * shape.height() as i32);
        let spare = used.map_or(0, |used| height - used - 2 * MARGIN);
        let below = needed.min(allowed.max(spare));
        let widest =
            (f64::from(width) * 0.41).clamp(SIDE_PANEL.0 * scale, SIDE_PANEL.1 * scale) as i32;
        // A narrow panel is worth seeing the whole board.
        let beside = if size(width - widest, height).is_some() {
            widest
        } else {
            (SIDE_PANEL.0 * scale) as i32
        };
        let is_cramped = below < needed * 3 / 4;
        if is_cramped && size(width - beside, height) > size(width, height - below) {
            Self::Beside(beside)
        } else {
            Self::Below(below)
        }
    }
}

#[cfg(test)]
mod tests {
    use saper::engine::Preset;

    use super::*;

    #[test]
    fn the_board_has_most_of_the_room_in_any_window() {
        for shape in Preset::ALL.map(|preset| preset.params().grid()) {
            for width in (360..4000).step_by(37) {
                for height in (214..2200).step_by(23) {
                    match Room::for_panel(width, height, Some(shape), 1.0, false) {
                        Room::Below(panel) => {
                            let whole = fitted_size(shape, width, height);
                            let costs_nothing = whole.is_some()
                                && fitted_size(shape, width, height - panel) == whole;
                            assert!(panel * 2 < height || costs_nothing, "{width}×{height}");
                        }
                        Room::Beside(panel) => assert!(panel * 2 < width, "{width}×{height}"),
                    }
                }
            }
        }
    }
}

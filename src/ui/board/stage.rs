//! Lays out a board with its panel, the line above it, and the figures while they are open.

use gtk::Orientation::{Horizontal, Vertical};
use gtk::prelude::*;

use super::room::{PADDING, Room, Space};
use super::viewport::MinesViewport;
use crate::ui::widgets::place;

/// Lines longer than this are hard to read. These lengths are in pixels, at the usual size of text.
const WIDEST_PANEL: f64 = 820.0;
/// In a taller panel the buttons would be far from the text.
const TALLEST_PANEL: f64 = 380.0;
/// The width of the line from above the board, when it stands at the side of the panel.
const TOP_IN_STRIP: f64 = 360.0;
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
    pub viewport: &'a MinesViewport,
    pub panel: &'a gtk::Box,
    pub side: Option<gtk::Widget>,
    pub has_long_text: bool,
    pub is_for_play: bool,
}

#[derive(Clone, Copy)]
struct Area {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl Area {
    fn give_to(self, widget: &impl IsA<gtk::Widget>) {
        place(widget, self.x, self.y, self.width, self.height);
    }

    /// Takes a strip off the top, and returns it.
    fn take_top(&mut self, height: i32) -> Self {
        let strip = Self { height, ..*self };
        (self.y, self.height) = (self.y + height, self.height - height);
        strip
    }
}

impl Stage<'_> {
    pub fn allocate(self, width: i32, height: i32) {
        let scale = adw::LengthUnit::Sp.to_px(1.0, Some(&self.main.settings()));
        let side = self.side.clone().filter(WidgetExt::get_visible);
        let has_side_column = side.is_some() && f64::from(width) >= LEAST_WITH_SIDE * scale;
        let rest = width - if has_side_column { (SIDE * scale) as i32 } else { 0 };
        let top = self.top.clone().filter(WidgetExt::should_layout);
        let top_height = |width| top.as_ref().map_or(0, |top| height_at(top, width));
        let room = Room::best(&Space {
            width,
            board_width: rest,
            height,
            top_height: top_height(rest),
            top_height_in_strip: top_height((TOP_IN_STRIP * scale) as i32),
            shape: self.viewport.grid().shape(),
            scale,
            has_long_text: self.has_long_text,
            is_for_play: self.is_for_play,
        });

        let mut board = Area { x: 0, y: 0, width: rest, height };
        let mut top_area = board.take_top(top_height(rest));
        let below = |panel_height| {
            let panel_width = width.min((WIDEST_PANEL * scale) as i32);
            let x = (width - panel_width) / 2;
            Area { x, y: height - panel_height, width: panel_width, height: panel_height }
        };
        let mut covered = 0;
        let panel = match room {
            Room::Below(panel_height) => {
                board.height -= panel_height;
                below(panel_height)
            }
            Room::Over(panel_height) => {
                let is_empty = self.panel.measure(Vertical, -1).1 == 0;
                covered = if is_empty { 0 } else { panel_height };
                board.height -= covered;
                below(covered)
            }
            Room::BelowWithTop { height: strip_height, width: strip_width } => {
                (board.y, board.height) = (0, height - strip_height);
                let x = ((rest - strip_width) / 2).max(0);
                let (panel, width) = (below(strip_height), (TOP_IN_STRIP * scale) as i32);
                let height = top_height(width);
                top_area = Area { x, y: panel.y + (strip_height - height) / 2, width, height };
                Area { x: x + strip_width - panel.width, ..panel }
            }
            Room::Beside(columns) => {
                (board.x, board.width) = (columns.x, columns.board);
                // Over the middle of the board, if it fits there.
                if top.as_ref().is_some_and(|top| top.measure(Horizontal, -1).1 <= board.width) {
                    (top_area.x, top_area.width) = (board.x, board.width);
                }
                Area { x: board.x + board.width, width: columns.panel, ..board }
            }
            Room::BesideWithTop(columns) => {
                let (y, height) = (PADDING, height - 2 * PADDING);
                let (x, width) = (columns.x + PADDING, columns.board - 2 * PADDING);
                board = Area { x, y, width, height };
                let mut column =
                    Area { x: x + width + PADDING / 2, y, width: columns.panel, height };
                top_area = column.take_top(top_height(column.width));
                column.take_top(PADDING);
                Area { height: column.height.min((TALLEST_PANEL * scale) as i32), ..column }
            }
        };
        panel.give_to(self.panel);
        if let Some(top) = &top {
            top_area.give_to(top);
        }
        let most_above = f64::from(board.height + covered) * MOST_ABOVE;
        match side {
            Some(side) if has_side_column => {
                Area { x: rest, y: 0, width: width - rest, height: board.y + board.height }
                    .give_to(&side)
            }
            Some(side) if most_above < LOWEST_ABOVE * scale => panel.give_to(&side),
            Some(side) => {
                board.take_top(height_at(&side, board.width).min(most_above as i32)).give_to(&side)
            }
            None => {}
        }
        self.viewport.set_covered(covered);
        board.give_to(self.main);
    }
}

fn height_at(widget: &gtk::Widget, width: i32) -> i32 {
    widget.measure(Vertical, width.max(widget.measure(Horizontal, -1).0)).1
}

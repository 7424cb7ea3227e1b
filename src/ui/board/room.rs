//! Where the panel for hints, proofs and results goes. That depends only on the window and the
//! board's shape, so the board never moves under the pointer.

use saper::engine::{ShownGrid, Turn};

use super::viewport::{COMFORTABLE, MARGIN, fitted_size};

/// These lengths are in pixels, at the usual size of text.
const LOWEST_PANEL: f64 = 76.0;
const NARROWEST_PANEL: f64 = 150.0;
/// The narrowest and the widest panel beside a board, where it is not cramped.
const COLUMN: (f64, f64) = (240.0, 340.0);
/// In a lower column the controls would leave the panel too little.
const LOWEST_COLUMN_WITH_TOP: f64 = 420.0;
/// The least width and height of a strip that holds both the controls and the panel.
const SHARED_STRIP: (f64, f64) = (1200.0, 92.0);
/// Added around a board with a panel beside it, where it stands near the window's edges.
pub const PADDING: i32 = 12;

pub struct Space {
    pub width: i32,
    /// What the figures leave of the width.
    pub board_width: i32,
    pub height: i32,
    /// Of the line above the board.
    pub top_height: i32,
    /// The same when it stands at the side of the panel.
    pub top_height_in_strip: i32,
    pub shape: Option<ShownGrid>,
    /// Of text.
    pub scale: f64,
    pub has_long_text: bool,
    pub is_for_play: bool,
}

#[derive(Debug, PartialEq)]
pub enum Room {
    /// With its height.
    Below(i32),
    /// The same, but it takes that from the board only while it has something to say.
    Over(i32),
    /// In a strip below the board, with the line from above the board at its start.
    BelowWithTop {
        height: i32,
        width: i32,
    },
    Beside(Columns),
    /// The same, and the line from above the board stands over it.
    BesideWithTop(Columns),
}

#[derive(Debug, PartialEq)]
pub struct Columns {
    /// Where the board's place begins.
    pub x: i32,
    pub board: i32,
    pub panel: i32,
}

impl Room {
    /// Whatever gives the largest cells. Long text stays below the board unless it is cramped there.
    pub fn best(space: &Space) -> Self {
        let (width, height) = (space.board_width, space.height - space.top_height);
        let (below, needed) = space.below();
        let size_below = space.cell_size(width, height - below);
        let is_turned = space.shape.is_some_and(|shape| shape.turn == Turn::Quarter);
        if space.is_for_play && is_turned && size_below < Some(COMFORTABLE) {
            return Self::Over(below);
        }
        // Of two that are as good, the later is taken.
        let roomier = space.shared_strip().into_iter().chain(space.column());
        if let Some((size, room)) = roomier.max_by_key(|(size, _)| *size)
            && Some(size) > size_below
        {
            return room;
        }
        let widest = ((f64::from(width) * 0.41) as i32)
            .clamp(space.scaled(NARROWEST_PANEL), space.scaled(COLUMN.1));
        // A narrow panel is worth seeing the whole board.
        let panel_width = match space.cell_size(width - widest, height) {
            Some(_) => widest,
            None => space.scaled(NARROWEST_PANEL),
        };
        let (is_cramped, board_width) = (below < needed * 3 / 4, width - panel_width);
        if is_cramped && space.cell_size(board_width, height) > size_below {
            Self::Beside(Columns { x: 0, board: board_width, panel: panel_width })
        } else {
            Self::Below(below)
        }
    }
}

impl Space {
    /// With the size of cell that it gives.
    fn column(&self) -> Option<(i32, Room)> {
        let (width, shape) = (self.board_width, self.shape.filter(|_| !self.has_long_text)?);
        let has_top = self.is_for_play && self.height >= self.scaled(LOWEST_COLUMN_WITH_TOP);
        let height = self.height - if has_top { 2 * PADDING } else { self.top_height };
        let size = self.cell_size(width - self.scaled(COLUMN.0) - 2 * PADDING, height)?;
        let board = size * shape.width() as i32 + 2 * (MARGIN + PADDING);
        let panel = (width - board).min(self.scaled(COLUMN.1));
        // The board is in the middle of the window, as far as the panel lets it be.
        let columns = Columns { x: ((width - board) / 2).min(width - panel - board), board, panel };
        Some((size, if has_top { Room::BesideWithTop(columns) } else { Room::Beside(columns) }))
    }

    fn shared_strip(&self) -> Option<(i32, Room)> {
        let strip = self.scaled(SHARED_STRIP.1).max(self.top_height_in_strip);
        let size = self.cell_size(self.board_width, self.height - strip)?;
        let fits = self.is_for_play && self.width >= self.scaled(SHARED_STRIP.0);
        // As wide as the board, if that is enough.
        let width = (size * self.shape?.width() as i32).max(self.scaled(SHARED_STRIP.0));
        fits.then_some((size, Room::BelowWithTop { height: strip, width }))
    }

    /// The height of a panel below the board, and the height that its longest text needs. It has
    /// that where the board can spare it, and else a share.
    fn below(&self) -> (i32, i32) {
        let (needed, share) = match f64::from(self.width) / self.scale {
            ..480.0 => (200.0, 0.32),
            ..780.0 => (150.0, 0.2),
            _ => (100.0, 0.2),
        };
        let (needed, share) =
            if self.has_long_text { (needed + 40.0, share + 0.12) } else { (needed, share) };
        let (needed, height) = (self.scaled(needed), self.height - self.top_height);
        let allowed = ((f64::from(height) * share) as i32).max(self.scaled(LOWEST_PANEL));
        let fitted = self.cell_size(self.board_width, height).zip(self.shape);
        let spare =
            fitted.map_or(0, |(size, shape)| height - size * shape.height() as i32 - 2 * MARGIN);
        (needed.min(allowed.max(spare)), needed)
    }

    fn cell_size(&self, width: i32, height: i32) -> Option<i32> {
        fitted_size(self.shape?, width, height)
    }

    fn scaled(&self, length: f64) -> i32 {
        (length * self.scale) as i32
    }
}

#[cfg(test)]
mod tests {
    use saper::engine::Preset;

    use super::*;

    #[test]
    fn the_panel_fits_any_window_and_leaves_the_board_most_of_it() {
        let sizes = (360..4000)
            .step_by(37)
            .flat_map(|width| (214..2200).step_by(23).map(move |height| (width, height)));
        for (width, height) in sizes {
            for shape in Preset::ALL.map(|preset| Some(preset.params().grid().into())) {
                let space = Space {
                    width,
                    board_width: width,
                    height: height + 40,
                    top_height: 40,
                    top_height_in_strip: 75,
                    shape,
                    scale: 1.0,
                    has_long_text: false,
                    is_for_play: true,
                };
                match Room::best(&space) {
                    Room::Below(panel)
                    | Room::Over(panel)
                    | Room::BelowWithTop { height: panel, .. } => {
                        let whole = space.cell_size(width, height);
                        let costs_nothing =
                            whole.is_some() && space.cell_size(width, height - panel) == whole;
                        assert!(panel * 2 < height || costs_nothing, "{width}×{height}");
                    }
                    Room::Beside(columns) | Room::BesideWithTop(columns) => {
                        let Columns { x, board, panel } = columns;
                        assert!(x >= 0 && x + board + panel <= width, "{width}×{height}");
                        let below = space.cell_size(width, height - space.below().0);
                        assert!(space.cell_size(board, height + 40) > below, "{width}×{height}");
                    }
                }
            }
        }
    }
}

//! When a wide board is turned a quarter.

use gtk::prelude::*;
use saper::engine::{Grid, Turn};

/// In pixels. A board whose cells are this large is left as it is.
const LARGE_ENOUGH: f64 = 36.0;
/// The height of the header bar and the counters.
const ABOVE_BOARD: f64 = 130.0;
/// Turning must make the cells this much larger, to be worth the surprise.
const LEAST_GAIN: f64 = 1.15;

/// It goes by the window alone, so that a game and its review agree.
pub fn in_window(grid: Grid, window: &gtk::Window) -> Turn {
    let is_laid_out = window.width() > 0;
    in_size(
        grid,
        if is_laid_out { (window.width(), window.height()) } else { window.default_size() },
    )
}

fn in_size(grid: Grid, (width, height): (i32, i32)) -> Turn {
    let (across, down) = (f64::from(width), f64::from(height) - ABOVE_BOARD);
    let cell = |columns: usize, rows: usize| (across / columns as f64).min(down / rows as f64);
    let (upright, turned) = (cell(grid.width(), grid.height()), cell(grid.height(), grid.width()));
    let is_wide = grid.width() > grid.height();
    if is_wide && upright < LARGE_ENOUGH && turned >= upright * LEAST_GAIN {
        Turn::Quarter
    } else {
        Turn::None
    }
}

#[cfg(test)]
mod tests {
    use saper::engine::Preset;

    use super::*;

    #[test]
    fn only_a_wide_board_in_a_tall_window_is_turned() {
        let [beginner, _, expert] = Preset::ALL.map(|preset| preset.params().grid());
        for size in [(360, 640), (360, 720), (720, 1440), (800, 1280)] {
            assert_eq!(
                (in_size(expert, size), in_size(beginner, size)),
                (Turn::Quarter, Turn::None)
            );
        }
        for size in [(360, 294), (720, 360), (860, 640), (800, 800), (2160, 3840)] {
            assert_eq!(in_size(expert, size), Turn::None, "{size:?}");
        }
    }
}

//! A grid that is shown turned.

use saper::engine::{Preset, ShownGrid, Turn};
use saper::text::cells_in_words;

fn turned() -> ShownGrid {
    ShownGrid { grid: Preset::Expert.params().grid(), turn: Turn::Quarter }
}

#[test]
fn a_turn_takes_the_corners_round_clockwise() {
    let corners = [0, 29, 479, 450].map(|cell| (turned().column(cell), turned().row(cell)));
    assert_eq!(corners, [(15, 0), (15, 29), (0, 29), (0, 0)]);
    assert_eq!([turned().cell(16, 0), turned().cell(0, 30)], [None; 2]);
}

#[test]
fn each_cell_and_its_middle_come_back_from_their_place_on_the_screen() {
    let (shown, grid) = (turned(), turned().grid);
    for cell in grid.cells() {
        assert_eq!(shown.cell(shown.column(cell), shown.row(cell)), Some(cell));
        let on_grid = (grid.column(cell) as f32 + 0.5, grid.row(cell) as f32 + 0.5);
        let on_screen = (shown.column(cell) as f32 + 0.5, shown.row(cell) as f32 + 0.5);
        assert_eq!(shown.point_on_screen(on_grid), on_screen);
        assert_eq!(shown.point_on_grid(on_screen), on_grid);
    }
}

#[test]
fn cells_are_named_in_the_screens_reading_order() {
    assert_eq!(cells_in_words(turned(), &[0, 1, 30]), "row 1, columns 15 and 16; row 2, column 16");
}

//! A grid that is shown turned.

use saper::engine::{Game, Mode, Move, Params, Preset, Record, ShownGrid, SizeLimit, Sketch, Turn};
use saper::generator::generate;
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

#[test]
fn a_game_is_known_in_a_screenshot_that_is_turned_or_cropped() {
    let begun = |seed| {
        let (params, mode) = (Preset::Expert.params(), Mode::Opening);
        let layout = generate(params, mode, 0, seed, &Default::default(), &Default::default());
        let mut game = Game::new(Record::new(params, mode)).unwrap();
        game.lay(layout.clone().unwrap(), 0);
        for cell in (0..300).filter(|&cell| !layout.as_ref().unwrap().is_mine(cell)) {
            game.play(Move::Open(cell), Default::default());
        }
        game
    };
    let (game, other) = (begun(1), begun(2));
    let seen = Sketch::of_game(&game);
    for (width, height, column, row) in [(16, 30, 0, 0), (8, 8, 7, 11)] {
        let grid = Params::new(width, height, 0, SizeLimit::Large).unwrap().grid();
        let there = |cell| turned().cell(column + grid.column(cell), row + grid.row(cell)).unwrap();
        let faces = grid.cells().map(|cell| seen.faces[there(cell)]).collect();
        let screenshot = Sketch { faces, ..Sketch::closed(grid) };
        assert!(screenshot.shows(&game) && !screenshot.shows(&other), "{width}×{height}");
    }
}

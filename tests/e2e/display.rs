//! The board on every size and style of screen.

use std::collections::HashSet;

use crate::driver::{App, Button, Place, Rect, Role, Setup};
use crate::fixtures::{BOARD, NOT_SAVED, change_database, expect_focus, layout};
use crate::review::{REPLAY, SUMMARY};

/// The part of the window that the board may fill.
fn view(app: &App) -> Rect {
    let (grid, tree) = (app.find(Role::Grid, "Board"), app.tree());
    app.rect(tree.around(&grid).find(|node| node.role == Role::ScrollPane).unwrap())
}

fn cell_rect(app: &App, place: Place) -> Rect {
    app.rect(&app.cell(place))
}

/// Checks that all cells are equal squares in view, and returns their side.
#[track_caller]
fn expect_whole_board(app: &App) -> i32 {
    let (cells, view) = (app.cell_rects(), view(app));
    assert!(app.desktop.screen.area().contains(view), "{view:?} is off the screen");
    let side = cells[0].1.width;
    for (place, cell) in cells {
        assert!(view.contains(cell), "{place:?} at {cell:?} is outside {view:?}");
        assert_eq!((cell.width, cell.height), (side, side), "{place:?}");
    }
    side
}

#[test]
fn expert_fits_a_small_laptop_and_is_sharp_with_large_text_and_at_scale_2() {
    let laptop = || Setup::default().screen(1366, 768);
    let mut text_widths = Vec::new();
    for setup in [laptop(), laptop().large_text(), laptop().scale(2)] {
        let app = setup.launch(&["--board", "expert"]);
        text_widths.push(app.rect(&app.find(Role::Label, "Flags: 0 of 99")).width);
        assert!(expect_whole_board(&app) >= 24);
        // A blurred edge would put a third colour between a cell's and the gap's.
        let (first, last) = (cell_rect(&app, (8, 1)), cell_rect(&app, (8, 30)));
        let line = Rect { y: first.centre().1, width: last.right() - first.x, height: 1, ..first };
        app.move_to((0, 0));
        app.wait_eq(|| app.screenshot().pixels(line).collect::<HashSet<_>>().len(), 2);
    }
    assert!(text_widths.is_sorted_by(|one, next| one < next), "{text_widths:?}");
}

#[test]
fn the_board_follows_the_window_from_4k_down_to_the_smallest() {
    let app = Setup::default().large_text().screen(3840, 2160).launch(&["--board", "beginner"]);
    app.wait_for_fresh_board(9, 9);
    for (width, height) in [(3840, 2160), (1920, 1080), (360, 720), (360, 294)] {
        app.resize(width, height);
        let (side, view) = (expect_whole_board(&app), view(&app));
        let room = view.width.min(view.height);
        assert!(side * 9 > room * 85 / 100, "cells of {side} in {view:?}");
        let controls = ["Back", "New Game", "Hint", "Main Menu", "Tap to Flag", "Pause"];
        let counters = ["Mines left: 10", "Flags: 0 of 10", "Time: 0:00"];
        let controls = controls.map(|name| app.find(Role::Button, name));
        for node in controls.into_iter().chain(counters.map(|name| app.find(Role::Label, name))) {
            let rect = app.rects(&[&node])[0];
            let shows = rect.width > 0 && app.window_rect().holds(rect.centre());
            assert!(shows, "{} is at {rect:?}", node.name);
        }
    }
}

#[test]
fn a_big_board_scrolls_and_zooms_after_the_focus_and_shades_its_open_edges() {
    let app = Setup::default().window(360, 294).launch(&["--board", "expert"]);
    app.wait_for_fresh_board(30, 16);
    let view = view(&app);
    // Left, top, right, bottom. Along an edge that is shaded, not even a gap is pale.
    let shaded = || {
        let (image, upright, level) =
            (app.screenshot(), Rect { width: 1, ..view }, Rect { height: 1, ..view });
        [
            upright,
            level,
            Rect { x: view.right() - 1, ..upright },
            Rect { y: view.bottom() - 1, ..level },
        ]
        .map(|edge| image.pixels(edge).all(|colour| colour.luminance() < 0.6))
    };
    let go = |keys, place| {
        app.keys(keys);
        expect_focus(&app, place);
        app.wait_until("the focus to be in view", || view.contains(cell_rect(&app, place)));
        cell_rect(&app, place).width
    };
    app.wait_eq(shaded, [false, false, true, true]);
    let side = go("ctrl+End", (16, 30));
    app.wait_eq(shaded, [true, true, false, false]);
    assert!(go("ctrl+equal ctrl+equal", (16, 30)) > side);
    go("Home", (16, 1));
    go("End Page_Up s s s s s s a a a a a a a a a", (7, 21));
    app.wait_eq(shaded, [true; 4]);
    assert!(go("ctrl+minus ctrl+minus ctrl+minus", (7, 21)) < side);
    assert_eq!(go("ctrl+0", (7, 21)), side);

    // The wheel scrolls, and a click lands on the cell that is now under the pointer.
    for _ in 0..12 {
        app.click_at(view.centre(), Button::WheelDown);
    }
    app.wait_eq(|| shaded()[3], false);
    // The scrollbar, which widens as the pointer nears, leaves all of the last row free.
    let (x, _) = app.cell_point((16, 3));
    let foot = (x, cell_rect(&app, (16, 3)).bottom() - 2);
    app.move_to((x, view.bottom() - 2));
    let bar = app.tree().with_role(Role::ScrollBar).next().unwrap().clone();
    assert!(!app.rect(&bar).holds(foot));
    app.click_at(foot, Button::Right);
    assert_eq!(app.places_of('F'), [(16, 3)]);

    // With Ctrl it zooms about the pointer.
    let point = app.cell_point((15, 4));
    app.desktop.screen.key("ctrl", true);
    for _ in 0..4 {
        app.click_at(point, Button::WheelUp);
    }
    app.desktop.screen.key("ctrl", false);
    app.wait_until("the cells to grow", || cell_rect(&app, (15, 4)).width > 2 * side);
    assert!(cell_rect(&app, (15, 4)).holds(point));
}

#[test]
fn nothing_covers_the_board_at_the_end_and_one_key_or_click_starts_anew() {
    let app = Setup::default().play(BOARD);
    let before = app.cell_rects();
    app.win(&layout(BOARD));
    assert_eq!(app.cell_rects(), before, "a roomy window leaves the board where it was");
    app.keys("ctrl+r");
    app.resize(360, 294);
    app.open((2, 2));
    app.lose(&layout(BOARD));
    app.find_containing("guess");
    expect_whole_board(&app);
    let (view, window) = (view(&app), app.window_rect());
    let buttons = ["Undo Move", "Review", "Play Again", "Dismiss"].map(|name| (Role::Button, name));
    for (role, name) in buttons.into_iter().chain([(Role::Label, "Game Over")]) {
        let rect = app.rect(&app.find(role, name));
        assert!(window.contains(rect) && view.intersection(rect).is_none(), "{name} at {rect:?}");
    }
    app.click(Role::Button, "Play Again");
    app.wait_for_fresh_board(5, 4);

    app.desktop.run(&["--board", "2x2x3"]);
    app.wait_for_fresh_board(2, 2);
    app.keys("space");
    app.find(Role::Label, "You Won");
    app.keys("n");
    assert_eq!(app.board(), ["##", "##"]);

    // Where the result leaves a larger board only a strip, that still shows a few rows.
    app.desktop.run(&["--board", "9x9x80"]);
    app.wait_for_fresh_board(9, 9);
    app.keys("space");
    app.find(Role::Label, "A new best time!");
    app.wait_until("four rows", || self::view(&app).contains(cell_rect(&app, (4, 1))));
}

#[test]
fn right_to_left_no_scrollbar_covers_cells_and_the_reviews_marks_follow_its_slider() {
    let app =
        Setup::default().env("LANG", "he_IL.UTF-8").window(500, 500).launch(&["--board", "expert"]);
    app.wait_for_fresh_board(30, 16);
    app.keys("ctrl+equal ctrl+equal ctrl+equal ctrl+equal");
    for (keys, corner) in [("ctrl+Home", (1, 1)), ("ctrl+End", (16, 30))] {
        app.keys(keys);
        app.wait_until("the corner to be in view", || view(&app).contains(cell_rect(&app, corner)));
        let tree = app.tree();
        assert_eq!(tree.with_role(Role::ScrollBar).count(), 2);
        for bar in tree.with_role(Role::ScrollBar) {
            assert_eq!(app.rect(bar).intersection(cell_rect(&app, corner)), None);
        }
    }

    app.load("lost.rawvf", REPLAY);
    app.find(Role::Label, SUMMARY);
    app.keys("Home");
    app.find_containing("Move 1 of 6");
    let slider = app.rect(&app.find(Role::Slider, "Timeline"));
    let (x, _) = app.rect(&app.find(Role::Image, "Lucky Guess")).centre();
    assert!(x > slider.centre().0, "the second move is near the start, which is at the right");
    app.click_at((x, slider.centre().1), Button::Left);
    app.find_containing("Move 2 of 6");
}

#[test]
fn digits_follow_a_change_of_the_system_font() {
    let desktop = Setup::default().desktop();
    let settings = desktop.screen.own_settings();
    let app = desktop.launch(&["--board", "3x3x7"]);
    app.open((2, 2));
    app.move_to((0, 0));
    let cell = cell_rect(&app, (2, 2));
    let ink =
        || app.screenshot().pixels(cell).map(|colour| colour.luminance() < 0.1).collect::<Vec<_>>();
    let before = app.wait("the digit", || Some(ink()).filter(|ink| ink.contains(&true)));
    app.desktop.screen.set_font(&settings, "Serif Italic 11");
    app.wait_until("the digit to slant", || ink() != before);
}

#[test]
fn the_board_stays_as_it_is_when_a_hint_a_proof_a_result_or_a_banner_comes_or_goes() {
    let app = Setup::default().launch(&[]);
    let square = ["........."; 6]
        .into_iter()
        .chain(["*..*..*..", ".*.*...*.", "*...*..**"])
        .map(String::from);
    let wide = (0..16).map(|row| if row == 14 { "*..".repeat(10) } else { ".".repeat(30) });
    let boards: [Vec<String>; 2] = [square.collect(), wide.collect()];
    for (rows, width, height) in
        [(0, 360, 640), (0, 600, 700), (0, 700, 480), (1, 700, 480), (0, 360, 294)]
    {
        let rows: Vec<&str> = boards[rows].iter().map(String::as_str).collect();
        app.resize(width, height);
        app.load_board(&rows);
        let corners = [(1, 1), (rows.len(), rows[0].len())].map(|place| app.cell(place));
        let layout = || (corners.each_ref().map(|corner| app.rect(corner)), view(&app));
        let before = layout();
        assert!(before.1.width * before.1.height * 5 > width * height * 2, "{before:?}");
        let expect_still = |sign: &str| {
            app.find_containing(sign);
            assert_eq!(layout(), before, "{sign} at {width}×{height}");
        };
        app.keys("ctrl+Home space h");
        expect_still("Look at");
        app.keys("h");
        expect_still("no mines");
        let lock = change_database(&app.desktop, "BEGIN IMMEDIATE");
        app.keys("ctrl+Home Page_Down Up Up space Down space Down space");
        expect_still("Game Over");
        expect_still(NOT_SAVED);
        drop(lock);
        app.wait_until("the banner to go", || !app.shows(NOT_SAVED));
        app.keys("ctrl+z");
        expect_still("Mines left");
    }
}

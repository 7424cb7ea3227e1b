//! Playing by touch, and with it everything else under Wayland.

use crate::driver::{App, Button, Place, Point, Role, Setup, State};
use crate::fixtures::{BOARD, CHORDED, layout, saved_with};
use crate::hints::ONE_ONE;

fn tap(app: &App, place: Place) {
    app.touch().tap(app.cell_point(place));
}

/// Keeps a finger on a cell until the board's row reads as expected.
#[track_caller]
fn hold(app: &App, place: Place, row: &str) {
    app.touch().down(0, app.cell_point(place));
    app.wait_eq(|| app.board()[place.0 - 1].clone(), row);
    app.touch().up(0);
}

/// Moves each finger from one point to another, all together, and leaves them down.
fn slide(app: &App, fingers: &[(Point, Point)]) {
    const STEPS: i32 = 10;
    for (finger, (from, _)) in (0..).zip(fingers) {
        app.touch().down(finger, *from);
    }
    for step in 1..=STEPS {
        let between = |from, to| from + (to - from) * step / STEPS;
        for (finger, (from, to)) in (0..).zip(fingers) {
            app.touch().slide(finger, (between(from.0, to.0), between(from.1, to.1)));
        }
    }
}

#[test]
fn a_tap_opens_a_long_press_marks_and_the_switch_swaps_them() {
    let app = Setup::default().wayland().screen(400, 700).play(BOARD);
    tap(&app, (2, 2));
    hold(&app, (1, 1), "F####");
    tap(&app, (1, 1));
    tap(&app, (2, 2));
    app.expect_board(CHORDED);
    // A question mark would not stop an opening on release.
    hold(&app, (4, 3), "##F##");
    hold(&app, (4, 3), "##?##");

    app.touch().tap(app.reach(&app.find(Role::Button, "Tap to Flag")));
    app.wait_until("the switch", || app.find(Role::Button, "Tap to Flag").is(State::Pressed));
    tap(&app, (1, 4));
    tap(&app, (3, 4));
    tap(&app, (2, 3));
    hold(&app, (1, 5), "F11F1");
    app.expect_board(&["F11F1", "1122#", "111F#", "##?##"]);
    saved_with(&app, 10);
}

#[test]
fn a_slide_scrolls_and_a_pinch_zooms_and_neither_opens() {
    let app = Setup::default().wayland().screen(400, 400).launch(&["--board", "expert"]);
    app.wait_for_fresh_board(30, 16);
    let corner = app.cell((1, 1));
    let before = app.rect(&corner);

    slide(&app, &[((300, 250), (150, 250))]);
    app.wait_until("the board to scroll", || app.rect(&corner).x < before.x - 100);
    app.touch().up(0);

    slide(&app, &[((160, 250), (120, 250)), ((240, 250), (280, 250))]);
    app.wait_until("the cells to grow", || app.rect(&corner).width > before.width * 3 / 2);
    for finger in 0..2 {
        app.touch().up(finger);
    }

    // Touches are handled in order, so this mark shows that none before it was a move.
    app.touch().down(0, (200, 250));
    app.wait_until("a flag", || app.places_of('F').len() == 1);
    app.touch().up(0);
    saved_with(&app, 1);
}

#[test]
fn the_mouse_and_the_keyboard_play_under_wayland() {
    let app = Setup::default().wayland().screen(800, 600).play(BOARD);
    app.mark((1, 1));
    app.open((2, 2));
    app.expect_board(&["F####", "#1###", "#####", "#####"]);
    app.keys("space");
    app.expect_board(CHORDED);
    app.win(&layout(BOARD));
    app.keys("ctrl+q");
    assert!(app.wait("the program to end", || app.exit_status()).success());
}

#[test]
fn a_slow_scroll_on_a_touchpad_zooms() {
    let app = Setup::default().wayland().play(BOARD);
    let side = || app.cell_rects()[0].1.width;
    let (before, point) = (side(), app.cell_point((2, 2)));
    app.move_to(point);
    // Weston passes the key on in its own time, and the mark shows that it has.
    app.desktop.screen.key("ctrl", true);
    app.click_at(point, Button::Left);
    app.wait_eq(|| app.places_of('F'), [(2, 2)]);
    // Each is worth less than a tenth of a pixel.
    for _ in 0..400 {
        app.touch().scroll(0.05);
    }
    app.wait_until("the cells to shrink", || side() < before * 9 / 10);
}

#[test]
fn a_tap_asks_why_while_that_switch_is_on() {
    let app = Setup::default().wayland().play(&ONE_ONE);
    tap(&app, (1, 1));
    app.expect_board(&["....", "1111", "####", "####"]);
    for button in ["Hint", "Why?"] {
        app.touch().tap(app.reach(&app.find(Role::Button, button)));
    }
    app.wait_until("the switch", || app.find(Role::Button, "Why?").is(State::Pressed));
    tap(&app, (3, 1));
    app.find(Role::Label, "This cell is a mine.");
    app.expect_board(&["....", "1111", "####", "####"]);
}

//! Playing with the mouse.

use std::thread;
use std::time::Duration;

use crate::driver::Button::{Back, Left, Middle, Right};
use crate::driver::{App, Colour, Place, Point, Role, Setup};
use crate::fixtures::{BOARD, CHORDED, continue_ranked, expect_names, saved_with};

const AROUND: [Place; 7] = [(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2), (3, 3)];
const READY_TO_CHORD: &[&str] = &["F####", "#1###", "#####", "#####"];

/// The background of a closed cell, from a board that has none open.
fn closed_colour(app: &App) -> Colour {
    app.wait("the board to be painted", || {
        let colours = app.cell_colours();
        Some(colours[0].1)
            .filter(|colour| colour.luminance() < 0.6 && colours.iter().all(|c| c.1 == *colour))
    })
}

/// Waits until these closed cells, and no others, are as pale as open ones.
#[track_caller]
fn expect_pressed(app: &App, closed: Colour, expected: &[Place]) {
    let (mut cells, board) = (app.cell_rects(), app.board());
    cells.retain(|((row, column), _)| b"#F?".contains(&board[row - 1].as_bytes()[column - 1]));
    let pressed = || {
        let image = app.screenshot();
        let pale = cells.iter().filter(|(_, rect)| {
            image.pixel((rect.x + rect.width / 6, rect.centre().1)).contrast(closed) > 1.5
        });
        pale.map(|(place, _)| *place).collect::<Vec<_>>()
    };
    app.wait_eq(pressed, expected);
}

#[test]
fn a_press_follows_the_pointer_and_opens_on_release() {
    let app = Setup::default().play(BOARD);
    let closed = closed_colour(&app);
    let [first, next, last] = [(2, 2), (2, 3), (4, 3)].map(|place| app.cell_point(place));
    let counters = app.rect(&app.find(Role::Label, "Mines left: 5")).centre();

    app.move_to(first);
    app.press(Left);
    expect_pressed(&app, closed, &[(2, 2)]);
    app.move_to(next);
    expect_pressed(&app, closed, &[(2, 3)]);
    app.move_to(counters);
    expect_pressed(&app, closed, &[]);
    app.release(Left);
    assert_eq!(app.board(), ["#####"; 4]);

    let screen = &app.desktop.screen;
    screen.move_pointer(first);
    screen.button(Left, true);
    screen.move_pointer(next);
    app.release(Left);
    assert_eq!(app.board(), ["#####", "##2##", "#####", "#####"]);

    // Held for longer than a long press takes.
    app.move_to(last);
    app.press(Left);
    thread::sleep(Duration::from_millis(700));
    assert_eq!(app.board()[3], "#####");
    app.release(Left);
    assert_eq!(app.board()[3], "##1##");
    expect_pressed(&app, closed, &[]);
}

#[test]
fn each_way_to_chord_previews_the_neighbours_and_opens_them_on_release() {
    let app = Setup::default().play(BOARD);
    let closed = closed_colour(&app);
    app.open((2, 2));
    app.mark((1, 1));
    for buttons in [&[Left][..], &[Middle], &[Left, Right], &[Right, Left]] {
        app.move_to(app.cell_point((2, 2)));
        for &button in buttons {
            app.press(button);
        }
        expect_pressed(&app, closed, &AROUND);
        assert_eq!(app.board(), READY_TO_CHORD, "{buttons:?}");
        for &button in buttons.iter().rev() {
            app.release(button);
        }
        assert_eq!(app.board(), CHORDED, "{buttons:?}");
        app.keys("ctrl+z");
        expect_pressed(&app, closed, &[]);
    }

    // On a closed cell a chord neither opens nor marks, whichever button rises first.
    app.move_to(app.cell_point((4, 3)));
    for [first, second] in [[Left, Right], [Right, Left]] {
        app.press(Left);
        app.press(Right);
        app.release(first);
        app.release(second);
    }
    app.click_at(app.cell_point((4, 3)), Middle);
    assert_eq!(app.board(), READY_TO_CHORD);
}

#[test]
fn a_flag_lands_on_press_and_the_same_hold_goes_on_to_chord() {
    let app = Setup::default().play(BOARD);
    app.open((2, 2));
    app.move_to(app.cell_point((1, 1)));
    app.press(Right);
    assert_eq!(app.board(), READY_TO_CHORD);
    app.move_to(app.cell_point((2, 2)));
    app.press(Left);
    assert_eq!(app.board(), READY_TO_CHORD);
    app.release(Left);
    assert_eq!(app.board(), CHORDED);
    app.release(Right);
    assert_eq!(app.board(), CHORDED);

    app.desktop.screen.key("ctrl", true);
    app.open((4, 3));
    app.desktop.screen.key("ctrl", false);
    assert_eq!(app.board()[3], "##F##");
}

#[test]
fn a_chord_trusts_the_flags_and_needs_their_exact_number() {
    let app = Setup::default().play(BOARD);
    app.open((2, 3));
    for (flags, board) in [
        (&[(1, 4)][..], ["###F#", "##2##", "#####", "#####"]),
        (&[(3, 4), (2, 2)], ["###F#", "#F2##", "###F#", "#####"]),
    ] {
        for &place in flags {
            app.mark(place);
        }
        for place in [(2, 3), flags[0]] {
            app.open(place);
            app.click_at(app.cell_point(place), Middle);
        }
        assert_eq!(app.board(), board);
    }

    // This chord opens the last safe cell that has no flag, and the mine.
    app.desktop.write("small.mine", "2x2x1\nMH\nHH\n");
    app.desktop.run(&["small.mine"]);
    app.wait_for_fresh_board(2, 2);
    app.open((2, 2));
    app.mark((1, 2));
    app.open((2, 2));
    app.expect_board(&["XW", "11"]);
    app.find(Role::Label, "Game Over");
    assert_eq!(app.look(Role::Label, "You Won"), None);
}

#[test]
fn no_click_is_dropped_or_doubled_at_twenty_a_second_or_faster() {
    let app = Setup::default().play(&["*.*.*.*.*.*.*.*", "...............", "*.*.*.*.*.*.*.*"]);
    let cells = app.cell_rects();
    let point = |place| cells.iter().find(|(listed, _)| *listed == place).unwrap().1.centre();
    let mut moves = 0;
    for (columns, pause) in [(1..=5, 50), (6..=15, 0)] {
        for column in columns {
            // Two clicks on one cell are a double click to GTK: here they open and then chord, or
            // flag and then ask.
            for (row, button) in [(2, Left), (2, Left), (3, Right), (3, Right)] {
                app.desktop.screen.click(point((row, column)), button);
                thread::sleep(Duration::from_millis(pause));
                moves += 1;
            }
        }
    }
    app.expect_board(&["###############", "242424242424242", "???????????????"]);
    saved_with(&app, moves);
}

#[test]
fn a_game_is_won_by_chording() {
    let app = Setup::default().play(BOARD);
    app.open((2, 2));
    for (flags, number) in
        [(&[(1, 1)][..], (2, 2)), (&[(1, 4), (3, 4)], (2, 3)), (&[], (2, 4)), (&[], (3, 3))]
    {
        for &place in flags {
            app.mark(place);
        }
        app.open(number);
    }
    app.find(Role::Label, "You Won");
    app.expect_board(&["F11F1", "11222", "111F2", "F112F"]);
    app.click(Role::Button, "Figures");
    expect_names(&app, &["Left Clicks: 1", "Right Clicks: 3", "Chords: 4", "Efficiency: 188%"]);
}

#[test]
fn no_click_falls_between_cells_not_even_where_four_corners_meet() {
    let app = Setup::default().play(BOARD);
    let cells = app.cell_rects();
    let (_, cell) = cells[7];
    // A diagonal through the cell's corner, long enough for the error in its position.
    for (clicks, step) in (1..).zip(-12..12) {
        app.click_at((cell.x + step, cell.y + step), Right);
        saved_with(&app, clicks);
    }
}

fn double_click(app: &App, point: Point, is_gone: impl Fn() -> bool) {
    app.click_at(point, Left);
    app.wait_until("what was clicked to go", is_gone);
    app.cell_rects();
    app.click_at(point, Left);
}

#[test]
fn the_second_click_on_something_that_has_just_gone_is_no_move() {
    // However slow the machine, the two clicks make a double click.
    let setup = Setup::default().gtk_setting("gtk-double-click-time", "60000").window(500, 500);
    let app = continue_ranked(setup.desktop(), Duration::ZERO);
    let (board, cells) = (app.board(), app.cell_rects());
    let is_on_board = |point| cells.iter().any(|(_, cell)| cell.holds(point));
    for (keys, role, name) in [
        ("p", Role::Button, "Resume"),
        ("Escape", Role::Button, "Continue"),
        ("F10", Role::MenuItem, "Show Probabilities"),
    ] {
        app.keys(keys);
        let point = app.reach(&app.find(role, name));
        assert!(is_on_board(point), "{name} lies over no cell");
        double_click(&app, point, || app.look(role, name).is_none());
        assert_eq!(app.board(), board, "{name}");
    }
    app.mark((1, 1));
    saved_with(&app, 2);
}

#[test]
fn the_thumb_button_does_nothing_to_a_running_game() {
    let app = Setup::default().play(BOARD);
    app.open((2, 2));
    app.click_at(app.cell_point((1, 1)), Back);
    app.mark((1, 1));
    assert_eq!(app.board(), READY_TO_CHORD);

    // From a finished game it goes back.
    app.open((1, 4));
    app.click_at(app.cell_point((4, 3)), Back);
    app.find(Role::Button, "Play");
}

#[test]
fn a_right_button_held_from_beside_the_board_chords_with_a_left_click() {
    let app = Setup::default().play(BOARD);
    app.open((2, 2));
    app.mark((1, 1));
    app.move_to(app.rect(&app.find(Role::Label, "Mines left: 4")).centre());
    app.press(Right);
    app.click_at(app.cell_point((4, 3)), Left);
    assert_eq!(app.board(), READY_TO_CHORD);
    app.click_at(app.cell_point((2, 2)), Left);
    app.release(Right);
    assert_eq!(app.board(), CHORDED);
}

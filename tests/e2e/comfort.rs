//! What makes a run of games pleasant: the size of cells, the clock, and motion.

use std::time::Duration;

use crate::driver::{Button, Role, Setup, State};
use crate::fixtures::{BOARD, continue_ranked, layout};

#[test]
fn only_a_window_that_the_player_has_not_sized_grows_to_cells_of_36_pixels() {
    let mut app = Setup::default().launch(&[]);
    let first = app.window_rect();
    app.click(Role::Button, "Expert");
    app.wait_for_fresh_board(30, 16);
    app.wait_eq(|| app.cell_size(), 36);
    app.restart();
    app.wait_eq(|| app.window_rect(), first);

    app.resize(700, 600);
    app.click(Role::Button, "Expert");
    app.wait_for_fresh_board(30, 16);
    app.wait_eq(|| (app.window_rect().width, app.cell_size()), (700, 22));
}

#[test]
fn a_chosen_cell_size_outlasts_boards_restarts_and_the_limits_of_zoom() {
    let mut app = Setup::default().launch(&["--board", "beginner"]);
    app.wait_for_fresh_board(9, 9);
    let fitted = app.wait("the cells' places", || Some(app.cell_size()).filter(|&size| size > 40));
    app.keys("ctrl+minus");
    let chosen = app.wait("smaller cells", || Some(app.cell_size()).filter(|&size| size < fitted));
    app.keys(&["ctrl+minus"; 12].join(" "));
    app.wait_until("the smallest cells", || app.cell_size() < 13);
    while app.cell_size() < chosen {
        let before = app.cell_size();
        app.keys("ctrl+equal");
        app.wait_until("larger cells", || app.cell_size() > before);
    }
    assert_eq!(app.cell_size(), chosen);
    app.quit();
    app.start(&["--board", "5x5x3"]);
    app.wait_for_fresh_board(5, 5);
    app.wait_eq(|| app.cell_size(), chosen);
}

#[test]
fn a_size_in_pixels_holds_in_the_game_and_in_its_review() {
    let app = Setup::default().play(BOARD);
    let fitted = app.wait("the cells' places", || Some(app.cell_size()).filter(|&size| size > 40));
    app.open_preferences("Board");
    app.click(Role::CheckBox, "Fixed Cell Size");
    app.click(Role::Label, "Cell Size in Pixels");
    app.wait_eq(|| app.focused().map(|node| node.role), Some(Role::SpinButton));
    app.keys("ctrl+a 2 7 Return Escape");
    app.wait_eq(|| app.cell_size(), 27);
    app.open((1, 1));
    app.click(Role::Button, "Review");
    app.find(Role::Slider, "Timeline");
    app.wait_eq(|| app.cell_size(), 27);

    app.go_back();
    app.open_preferences("Board");
    app.click(Role::CheckBox, "Fixed Cell Size");
    app.keys("Escape");
    app.wait_eq(|| app.cell_size(), fitted);
}

#[test]
fn in_a_landscape_window_the_board_has_the_whole_height_and_the_result_is_beside_it() {
    let app = Setup::default().window(860, 640).play(&["*......."; 8]);
    app.wait_until("large cells", || app.cell_size() >= 69);
    let corner = app.rect(&app.cell((8, 8)));
    app.open((1, 1));
    assert!(app.rect(&app.find(Role::Label, "Game Over")).x >= corner.right());
    assert_eq!(app.rect(&app.cell((8, 8))), corner);
}

#[test]
fn under_weston_a_showing_window_keeps_its_size_and_the_next_opens_to_suit_the_board() {
    let mut app = Setup::default().wayland_desktop().screen(1280, 900).launch(&[]);
    app.find(Role::Button, "Expert");
    app.wait_until("Weston to give the window the keys", || {
        app.keys("3");
        !app.board().is_empty()
    });
    app.wait_eq(|| app.cell_size(), 28);
    app.keys("ctrl+q");
    app.wait("the program to end", || app.exit_status());
    app.start(&[]);
    app.wait_until("a wider window", || app.rect(&app.tree().nodes[0]).width >= 30 * 36);
}

#[test]
fn a_narrow_window_keeps_the_desktops_buttons() {
    let setup = Setup::default().gtk_setting("gtk-decoration-layout", ":minimize,maximize,close");
    let app = setup.window(360, 640).launch(&["--board", "intermediate"]);
    for name in ["Minimize", "Maximize", "Close", "Hint", "Main Menu"] {
        assert!(app.window_rect().contains(app.rect(&app.find(Role::Button, name))), "{name}");
    }
}

#[test]
fn a_hidden_clock_shows_with_the_result_and_the_game_ranks() {
    let app = continue_ranked(Setup::default().desktop(), Duration::from_secs(7));
    app.find_containing("Time: 0:");
    app.open_preferences("Board");
    app.click(Role::CheckBox, "Hide the Clock");
    app.keys("Escape");
    app.click(Role::Button, "Resume");
    app.wait_until("the clock to go", || !app.shows("Time: "));
    app.keys("c");
    assert!(!app.hear("Mines left: 5").concat().contains("Time"));
    app.win(&layout(BOARD));
    app.find(Role::Label, "A new best time!");
    assert!(app.clock() >= 7);
}

#[test]
fn nothing_moves_on_a_desktop_that_asks_for_reduced_motion() {
    for (wish, moves) in [("no-preference", true), ("reduce", false)] {
        let setup = Setup::default().gtk_setting("gtk-enable-animations", "true");
        let app = setup.preload("reduced_motion").env("MOTION_WISH", wish).play(BOARD);
        app.keys("f");
        app.expect_counters(1, 5);
        assert_eq!(app.output().contains("the board moves"), moves, "{wish}");
    }
}

#[test]
fn with_tap_to_flag_the_right_button_opens_also_after_a_restart() {
    let mut app = Setup::default().play(&["*..", "..*"]);
    app.click(Role::Button, "Tap to Flag");
    app.restart();
    app.load_board(&["*..", "..*"]);
    assert!(app.find(Role::Button, "Tap to Flag").is(State::Pressed));
    app.click_at(app.cell_point((1, 1)), Button::Left);
    // A chord that begins with the right button, on a mine.
    app.move_to(app.cell_point((2, 3)));
    app.press(Button::Right);
    app.press(Button::Left);
    app.release(Button::Left);
    app.release(Button::Right);
    app.click_at(app.cell_point((2, 1)), Button::Right);
    app.expect_board(&["F##", "1##"]);

    app.keys("ctrl+d");
    app.wait_for_fresh_board(15, 15);
    app.click_at(app.cell_point(app.places_described("Start here.")[0]), Button::Left);
    app.wait_until("the start to open", || !app.places_of('.').is_empty());
}

#[test]
fn a_number_places_its_flags_only_by_preference() {
    for (is_on, row) in [("false", ".2##"), ("true", ".2F#")] {
        let app = Setup::default().setting("flag-from-numbers", is_on).play(&["..*.", "..**"]);
        app.open((1, 1));
        app.open((1, 2));
        app.expect_board(&[row; 2]);
    }
}

#[test]
fn motion_ends_in_the_picture_that_there_is_without_it() {
    let [still, moving] = ["false", "true"].map(|animations| {
        let setup = Setup::default().gtk_setting("gtk-enable-animations", animations);
        let app = setup.launch(&["--board", "9x9x10", "--mode", "opening", "--seed", "7"]);
        app.wait_for_fresh_board(9, 9);
        app.keys("Right Down space ctrl+End f");
        app.move_to((0, 0));
        app
    });
    still.wait_until("both moves", || still.places_of('F').len() == 1);
    assert!(still.places_of('.').len() > 1);
    moving.wait_eq(|| moving.board(), still.board());
    moving.wait_until("the same picture", || moving.cell_colours() == still.cell_colours());
}

#[test]
fn the_board_has_the_keys_at_launch_and_keeps_them_as_the_window_changes_shape() {
    for width in [860, 360] {
        let app = Setup::default().window(width, 640).launch(&["--board", "5x5x3"]);
        for (width, height) in [(1000, 700), (400, 700), (400, 300)] {
            let focus = || app.focused().map(|node| node.name);
            app.wait_eq(focus, Some("hidden, row 1, column 1".to_owned()));
            app.resize(width, height);
        }
        app.keys("f");
        app.wait_eq(|| app.places_of('F'), [(1, 1)]);
    }
}

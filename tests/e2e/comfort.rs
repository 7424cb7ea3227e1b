//! What makes a run of games pleasant: the size of cells, the way to the next game, and motion.

use crate::driver::{App, Button, Role, Setup, State};

fn cell_size(app: &App) -> i32 {
    app.rect(&app.cell((1, 2))).x - app.rect(&app.cell((1, 1))).x
}

#[test]
fn only_a_window_that_the_player_has_not_sized_grows_to_cells_of_36_pixels() {
    let mut app = Setup::default().launch(&[]);
    let first = app.window_rect();
    app.click(Role::Button, "Expert");
    app.wait_for_fresh_board(30, 16);
    app.wait_eq(|| cell_size(&app), 36);
    app.restart();
    app.wait_eq(|| app.window_rect(), first);

    app.resize(700, 600);
    app.click(Role::Button, "Expert");
    app.wait_for_fresh_board(30, 16);
    app.wait_eq(|| (app.window_rect().width, cell_size(&app)), (700, 22));
}

#[test]
fn a_chosen_cell_size_outlasts_boards_restarts_and_the_limits_of_zoom() {
    let mut app = Setup::default().launch(&["--board", "beginner"]);
    app.wait_for_fresh_board(9, 9);
    let fitted = app.wait("the cells' places", || Some(cell_size(&app)).filter(|&size| size > 40));
    app.keys("ctrl+minus");
    let chosen = app.wait("smaller cells", || Some(cell_size(&app)).filter(|&size| size < fitted));
    app.keys(&["ctrl+minus"; 12].join(" "));
    app.wait_until("the smallest cells", || cell_size(&app) < 13);
    while cell_size(&app) < chosen {
        let before = cell_size(&app);
        app.keys("ctrl+equal");
        app.wait_until("larger cells", || cell_size(&app) > before);
    }
    assert_eq!(cell_size(&app), chosen);
    app.quit();
    app.start(&["--board", "5x5x3"]);
    app.wait_for_fresh_board(5, 5);
    app.wait_eq(|| cell_size(&app), chosen);
}

#[test]
fn one_press_starts_the_next_game_but_not_a_press_meant_for_the_last() {
    let app = Setup::default().launch(&[]);
    let presses: [&dyn Fn(); 3] = [&|| app.keys("space"), &|| app.keys("Return"), &|| {
        app.click_at(app.cell_point((1, 1)), Button::Middle)
    }];
    for press in presses {
        app.load_board(&["*..", "..*"]);
        app.while_stopped(|screen| {
            for key in ["space", "space", "Return"] {
                screen.stroke(key);
            }
        });
        app.expect_board(&["X##", "##*"]);
        app.wait_until("the next game", || {
            press();
            app.look(Role::Label, "Unranked · Classic").is_none()
        });
    }

    app.load_board(&["*...", "...*"]);
    app.keys("space ctrl+e");
    app.find(Role::Slider, "Timeline");
    app.keys("F2");
    app.wait_for_fresh_board(4, 2);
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

//! The controls that a player can choose, and the ways to the next game.

use saper::engine::Move;

use crate::driver::{App, Button, Role, Setup, State};
use crate::fixtures::{BOARD, CHORDED, expect_focus, saved_with};
use crate::learning::expect_description;

const BEGUN: &[&str] = &["F####", "#1###", "#####", "#####"];

fn ask_for_key(app: &App, command: &str) {
    app.click(Role::ListItem, command);
    app.find(Role::Label, "Press the new key.");
}

#[test]
fn keys_act_under_the_pointer_until_an_arrow_takes_over() {
    let app = Setup::default().play(BOARD);
    app.move_to(app.cell_point((2, 2)));
    app.keys("f");
    app.expect_board(&["F####", "#####", "#####", "#####"]);
    app.open_preferences("Keys");
    app.click(Role::CheckBox, "Keys Follow the Pointer");
    app.keys("Escape");
    app.wait_gone(Role::Dialog, "Preferences");

    let press_at = |place, key| {
        app.move_to(app.cell_point(place));
        app.keys(key);
    };
    press_at((2, 2), "space");
    app.expect_board(BEGUN);
    press_at((2, 2), "v");
    app.expect_board(CHORDED);
    press_at((4, 1), "f");
    app.keys("Right f");
    app.wait_eq(|| app.places_of('F'), [(1, 1), (4, 1), (4, 2)]);
    // Off the board a key does nothing, like a click there.
    app.move_to(app.cell_point((4, 4)));
    app.move_to(app.reach(&app.find(Role::Button, "New Game")));
    app.keys("f space");
    press_at((1, 4), "f");
    app.wait_eq(|| app.places_of('F'), [(1, 1), (1, 4), (4, 1), (4, 2)]);
    saved_with(&app, 6);
}

#[test]
fn a_board_key_can_be_changed_and_reset_and_a_clash_is_named() {
    let mut app = Setup::default().launch(&[]);
    app.open_preferences("Keys");
    assert!(!app.find(Role::Button, "Reset").is(State::Sensitive));
    ask_for_key(&app, "Mark");
    app.keys("F5");
    app.find_containing("That key cannot be used.");
    app.keys("j");
    app.wait_gone(Role::Button, "Replace");
    ask_for_key(&app, "Open or Chord");
    app.keys("d");
    app.find_containing("D is already the key for “Move Right”.");
    app.keys("h");
    app.find_containing("H is already the key for “Hint”.");
    app.click(Role::Button, "Replace");
    app.wait_gone(Role::Button, "Replace");
    app.keys("Escape");
    app.wait_gone(Role::Dialog, "Preferences");

    app.restart();
    app.keys("ctrl+shift+slash");
    expect_description(&app, Role::ListItem, "Mark", "J, Shift+");
    app.wait_eq(|| app.find(Role::ListItem, "Hint").description, "Ctrl+H");
    app.load_board(BOARD);
    app.keys("f space j d s h");
    app.expect_board(BEGUN);
    expect_focus(&app, (2, 2));

    app.open_preferences("Keys");
    app.click(Role::Button, "Reset");
    app.keys("Escape");
    app.click(Role::Button, "Resume");
    app.keys("j space");
    app.expect_board(CHORDED);
}

#[test]
fn the_guided_game_names_the_present_keys() {
    let setup = Setup::default().setting("board-keys", "{'open': 'o', 'mark': 'Escape'}");
    let app = setup.launch(&[]);
    app.keys("ctrl+l");
    app.click(Role::Button, "Your First Game");
    app.find(Role::Label, "Open a Cell");
    app.keys("x");
    app.find_containing("and press O to open it.");
    app.keys("o");
    // A key that cannot be chosen counts as none, which leaves the one that always works.
    app.find_containing("and press Shift+");
}

#[test]
fn without_chord_by_clicking_a_click_on_a_number_is_wasted_and_the_other_ways_chord() {
    let app = Setup::default().play(BOARD);
    app.open_preferences("Rules");
    app.click(Role::CheckBox, "Chord by Clicking");
    app.keys("Escape");
    app.wait_gone(Role::Dialog, "Preferences");
    let chords: [&dyn Fn(); 2] =
        [&|| app.click_at(app.cell_point((2, 2)), Button::Middle), &|| app.keys("space")];
    for chord in chords {
        app.mark((1, 1));
        app.open((2, 2));
        app.open((2, 2));
        assert_eq!(saved_with(&app, 3).record.moves[2].action, Move::Open(6));
        app.expect_board(BEGUN);
        chord();
        app.expect_board(CHORDED);
        app.keys("ctrl+r");
        app.wait_for_fresh_board(5, 4);
    }
}

#[test]
fn without_chord_by_clicking_a_finger_chords_by_a_long_press() {
    let app = Setup::default().wayland().setting("chord-by-click", "false").play(BOARD);
    app.mark((1, 1));
    for _ in 0..2 {
        app.touch().tap(app.cell_point((2, 2)));
    }
    saved_with(&app, 3);
    app.expect_board(BEGUN);
    app.touch().down(0, app.cell_point((2, 2)));
    app.expect_board(CHORDED);
}

#[test]
fn digits_start_the_presets_in_the_mode_that_is_showing() {
    let app = Setup::default().launch(&[]);
    app.click(Role::Radio, "Opening");
    for (key, width, height) in [("2", 16, 16), ("3", 30, 16), ("1", 9, 9)] {
        app.keys(key);
        app.wait_for_fresh_board(width, height);
        app.find(Role::Label, "Opening");
    }
    // On the start page a digit is its tile, and so continues a game.
    app.mark((1, 1));
    app.go_back();
    app.find(Role::Button, "Continue");
    app.keys("1");
    app.wait_eq(|| app.places_of('F'), [(1, 1)]);
    app.keys("1");
    app.wait_for_fresh_board(9, 9);
}

#[test]
fn what_made_no_move_in_a_lost_game_starts_the_next_at_once() {
    let app = Setup::default().launch(&[]);
    for by_key in [true, false] {
        app.load_board(&["*..", "..*"]);
        let mine = app.cell_point((1, 1));
        app.while_stopped(|screen| {
            screen.click(mine, Button::Left);
            if by_key { screen.stroke("space") } else { screen.click(mine, Button::Middle) }
        });
        app.wait_gone(Role::Label, "Unranked · Classic");
        app.wait_for_fresh_board(3, 2);
    }
}

#[test]
fn a_key_meant_for_the_lost_game_does_not_start_the_next() {
    let app = Setup::default().play(&["*...", "...*"]);
    app.while_stopped(|screen| {
        for key in ["space", "Right", "space", "Right", "Return"] {
            screen.stroke(key);
        }
    });
    app.expect_board(&["X###", "###*"]);
    app.wait_until("the next game", || {
        app.keys("space");
        app.look(Role::Label, "Unranked · Classic").is_none()
    });

    app.load_board(&["*....", "....*"]);
    app.keys("space ctrl+e");
    app.find(Role::Slider, "Timeline");
    app.keys("F2");
    app.wait_for_fresh_board(5, 2);
}

//! The modes, and what each preference changes.

use crate::driver::{App, Colour, Place, Role, Setup, State};
use crate::fixtures::{BOARD, CHORDED};

/// Flips switches in Preferences, and resumes the game that this paused.
fn flip(app: &App, switches: &[(&str, bool)]) {
    app.open_preferences("Rules");
    for &(name, on) in switches {
        assert_eq!(app.find(Role::CheckBox, name).is(State::Checked), !on, "{name}");
        app.click(Role::CheckBox, name);
        app.wait_eq(|| app.find(Role::CheckBox, name).is(State::Checked), on);
    }
    app.keys("Escape");
    app.wait_gone(Role::Dialog, "Preferences");
    if app.look(Role::Label, "Paused").is_some() {
        app.click(Role::Button, "Resume");
    }
}

fn pixels(app: &App, place: Place) -> Vec<Colour> {
    app.move_to((0, 0));
    let rect = app.rect(&app.cell(place));
    app.screenshot().pixels(rect).collect()
}

#[test]
fn opening_mode_opens_an_area_or_as_much_as_the_mines_allow() {
    let app = Setup::default().launch(&[]);
    app.click(Role::Button, "Play");
    assert!(app.find(Role::Radio, "Classic").is(State::Checked));
    app.click(Role::Radio, "Opening");
    app.fill_board(5, 5, 16);
    app.click(Role::Button, "Start");
    app.wait_for_fresh_board(5, 5);
    app.open((3, 3));
    app.expect_board(&["FFFFF", "F535F", "F3.3F", "F535F", "FFFFF"]);

    for (mines, place, number) in [(20, (3, 3), '4'), (22, (1, 1), '1'), (21, (5, 5), '.')] {
        app.desktop.run(&["--board", &format!("5x5x{mines}"), "--mode", "opening"]);
        app.expect_counters(0, mines);
        app.open(place);
        assert!(app.places_of(number).contains(&place), "{mines} mines: {:?}", app.board());
    }
}

#[test]
fn large_boards_raises_the_limit_that_points_to_it() {
    let mut app = Setup::default().launch(&[]);
    app.click(Role::Button, "Play");
    app.fill("Width", "16");
    app.find(Role::Label, "Large Boards");
    app.keys("Escape");
    app.wait_gone(Role::Dialog, "New Game");
    flip(&app, &[("Large Boards", true)]);
    app.restart();
    app.click(Role::Button, "Play");
    app.fill("Width", "101");
    app.find_containing("Width must be a whole number from 2 to 100.");
    app.fill_board(100, 2, 20);
    app.click(Role::Button, "Start");
    app.wait_for_fresh_board(100, 2);
}

#[test]
fn question_marks_and_winning_by_flagging_can_be_turned_off() {
    let app = Setup::default().play(&["*..", "..."]);
    flip(&app, &[("Question Marks", false), ("Win by Flagging", false)]);
    app.mark((1, 3));
    app.mark((1, 3));
    assert_eq!(app.board(), ["###", "###"]);
    // The game that was on keeps its rule.
    for (board, wins) in [(["F1.", "11."], true), (["F##", "#1#"], false)] {
        app.open((2, 2));
        app.mark((1, 1));
        assert_eq!(app.board(), board);
        assert_eq!(app.look(Role::Label, "You Won").is_some(), wins);
        app.keys("ctrl+r");
    }
}

#[test]
fn numbers_warn_of_too_many_flags_and_dim_when_finished_only_if_asked() {
    let app = Setup::default().play(BOARD);
    app.open((2, 2));
    app.mark((1, 1));
    app.open((2, 2));
    assert_eq!(app.board(), CHORDED);
    app.mark((4, 1));
    app.mark((4, 2));
    let (finished, surplus, neither) = ((2, 2), (3, 1), (1, 3));
    let notes = || [finished, surplus, neither].map(|place| app.cell(place).description);
    // All three are ones, so they look alike unless something sets them apart.
    let stand_out =
        || [finished, surplus].map(|place| pixels(&app, place) != pixels(&app, neither));
    assert_eq!(notes(), ["", "", ""]);
    app.wait_eq(stand_out, [false, false]);

    flip(&app, &[("Warn of Too Many Flags", true)]);
    app.wait_eq(notes, ["", "Too many flags.", ""]);
    app.wait_eq(stand_out, [false, true]);
    flip(&app, &[("Dim Finished Numbers", true)]);
    app.wait_eq(notes, ["Finished.", "Too many flags.", ""]);
    app.wait_eq(stand_out, [true, true]);

    app.mark((4, 2));
    app.mark((1, 1));
    assert_eq!(notes(), ["", "", ""]);
}

//! A wide board in a tall window.

use saper::engine::{Mark, Move};

use crate::driver::{Button, Role, Setup};
use crate::fixtures::{expect_focus, saved_with};

/// Turned, its left end is at the top and its first row on the right.
const WIDE: &[&str] = &["..*.........", "............", "..*........*"];

#[test]
fn expert_fills_a_phone_and_stays_put_under_a_result() {
    let app = Setup::default().window(360, 720).launch(&["--board", "expert", "--seed", "1"]);
    app.wait_for_fresh_board(16, 30);
    let (window, first) = (app.window_rect(), app.rect(&app.cell((1, 1))));
    let last = app.rect(&app.cell((30, 16)));
    assert!(window.contains(first) && window.contains(last));
    assert!(window.bottom() - last.bottom() < 30 && app.cell_size() >= 19);
    app.open((1, 1));
    app.keys("h");
    app.find(Role::Button, "Hide Hint");
    assert_eq!(app.rect(&app.cell((1, 1))), first);
}

#[test]
fn clicks_arrows_and_words_follow_the_screen_and_the_record_does_not() {
    let app = Setup::default().window(360, 720).launch(&[]);
    app.load("wide.mine", "12x3x3\nHHMHHHHHHHHH\nHHHHHHHHHHHH\nHHMHHHHHHHHM\n");
    app.wait_for_fresh_board(3, 12);
    app.open((1, 3));
    app.wait_eq(|| app.board()[..3].to_vec(), ["...", "121", "###"]);
    app.keys("Down Down f");
    expect_focus(&app, (3, 3));
    let record = saved_with(&app, 2).record;
    let moves = Vec::from_iter(record.moves.iter().map(|timed| timed.action));
    assert_eq!(moves, [Move::Open(0), Move::Mark(2, Mark::Flag)]);
    assert!(record.moves[0].mouse.made_move, "the pointer is recorded on that cell");

    app.keys("e");
    app.hear("above left: 2; above: 1; left: hidden");
    app.open((3, 1));
    app.click(Role::Button, "Review");
    app.wait_eq(|| app.places_described("The move is made here."), [(3, 1)]);
    app.hear("The 1 in row 2, column 3");
}

#[test]
fn a_hint_is_worded_anew_when_the_board_turns() {
    let app = Setup::default().window(860, 640).play(WIDE);
    app.open((1, 1));
    app.keys("h");
    assert!(app.hear("Look here:").concat().contains("The 2 in row 2, column 2"));
    app.resize(360, 720);
    app.wait_eq(|| app.board().len(), 12);
    app.wait_until("the cell's new place", || {
        app.keys("h");
        app.take_announcements().concat().contains("The cell in row 3, column 2 is safe.")
    });
}

#[test]
fn the_board_does_not_turn_while_a_button_is_down_on_it() {
    let app = Setup::default().window(860, 640).play(WIDE);
    app.move_to(app.cell_point((2, 2)));
    app.press(Button::Middle);
    app.resize(360, 720);
    app.wait_until("smaller cells", || app.cell_size() < 36);
    assert_eq!(app.board().len(), 3);
    app.release(Button::Middle);
    app.wait_for_fresh_board(3, 12);
    app.resize(860, 640);
    app.wait_for_fresh_board(12, 3);
}

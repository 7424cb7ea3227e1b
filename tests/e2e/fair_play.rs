//! No way through the pages brings back a rank that was lost, or loses a game that was not.

use saper::store::Store;

use crate::driver::{App, Role, Setup};

/// A ranked game with one cell open.
fn begun() -> App {
    let app = Setup::default().launch(&["--board", "8x8x40"]);
    app.open((4, 4));
    app.saved_layout();
    app
}

fn unfinished_games(app: &App) -> usize {
    Store::open(&app.desktop.data_folder()).unwrap().unfinished().unwrap().games.len()
}

#[test]
fn a_lost_game_cannot_be_taken_back_from_a_toast() {
    let app = begun();
    let layout = app.saved_layout();
    app.keys("Escape");
    app.click(Role::Button, "Continue");
    app.lose(&layout);
    app.click(Role::Button, "Review");
    app.find(Role::Button, "Next Move");
    app.keys("ctrl+n");
    app.click(Role::Button, "Start");
    app.wait_for_fresh_board(8, 8);
    assert!(app.look(Role::Button, "Undo").is_none());
    app.wait_eq(|| unfinished_games(&app), 0);
}

#[test]
fn a_game_taken_back_after_a_retry_is_unranked() {
    let app = begun();
    let board = app.board();
    app.keys("ctrl+r");
    app.click(Role::Button, "Undo");
    app.wait_eq(|| app.board(), board);
    app.find_containing("Unranked");
}

#[test]
fn a_second_new_game_and_a_move_leave_the_way_back_open() {
    let app = begun();
    let board = app.board();
    app.keys("F2 F2 f");
    app.click(Role::Button, "Undo");
    app.wait_eq(|| app.board(), board);
}

//! No way through the pages brings back a rank that was lost, or loses a game that was not.

use crate::driver::{App, Role, Setup};
use crate::fixtures::stored;
use crate::storing::Storing;

/// A ranked game with one cell open.
fn begun() -> App {
    let app = Setup::default().launch(&["--board", "8x8x40"]);
    app.open((4, 4));
    app.saved_layout();
    app
}

fn unfinished_games(app: &App) -> usize {
    stored(&app.desktop).unfinished().len()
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
    app.wait_until("a new game", || !app.shows("Review") && app.places_of('X').is_empty());
    assert!(app.look(Role::Button, "Undo").is_none());
    app.wait_eq(|| unfinished_games(&app), 0);
}

#[test]
fn a_game_taken_back_after_a_retry_is_unranked() {
    let app = well_under_way();
    let board = app.board();
    app.keys("ctrl+r");
    app.click(Role::Button, "Undo");
    app.wait_eq(|| app.board(), board);
    app.find_containing("Unranked");
}

#[test]
fn the_way_back_covers_no_cell_and_lasts_until_the_next_move() {
    let app = well_under_way();
    app.resize(700, 480);
    let board = app.board();
    app.keys("F2 F2");
    let undo = app.rect(&app.find(Role::Button, "Undo"));
    assert!(app.cell_rects().iter().all(|(_, cell)| cell.intersection(undo).is_none()));
    app.click(Role::Button, "Undo");
    app.wait_eq(|| app.board(), board);

    app.keys("F2");
    app.find(Role::Label, "Game discarded");
    app.keys("f");
    app.wait_gone(Role::Label, "Game discarded");
    // One move is only a restart.
    app.keys("F2");
    app.wait_until("a fresh board", || app.places_of('F').is_empty());
    assert!(!app.shows("Game discarded"));
}

/// With too many moves to be a restart.
fn well_under_way() -> App {
    let app = begun();
    let closed = app.places_of('#')[0];
    for _ in 0..6 {
        app.mark(closed);
    }
    app
}

//! Other programs' replays in the review, and their boards by way of the clipboard.

use saper::engine::{Game, Status};
use saper::formats::{self, Document};

use crate::driver::{App, Role, Setup};
use crate::fixtures::expect_names;
use crate::recorders::{avf, evf, evf_events};

/// The pointer rests on the first cell for a long while, and then wins on the last.
const SLOW: &str = "Width: 4\nHeight: 2\nMines: 1\nBoard:\n000*\n0000\nEvents:\n\
    0.000 lc (8 8)\n0.000 lr (8 8)\n0.300 mv (8 24)\n600.000 mv (50 20)\n600.100 lr (50 20)\n";

/// Whether the arrow's ink is a little below and right of the middle of a cell.
pub fn has_pointer(app: &App, place: (usize, usize)) -> bool {
    let rect = app.rect(&app.cell(place));
    let (x, y) = (rect.x + rect.width * 17 / 32, rect.y + rect.height * 17 / 32);
    app.screenshot().pixel((x + 3, y + 9)).luminance() < 0.05
}

#[test]
fn a_review_names_the_player_program_and_date_and_counts_the_mouse() {
    let app = Setup::default().window(1100, 700).launch(&[]);
    app.load("game.avf", avf());
    app.find(Role::Label, "Ola · Minesweeper Arbiter 0.52.3 · 18 October 2022");
    app.keys("ctrl+g");
    app.click(Role::Button, "All Figures");
    expect_names(&app, &["Left Clicks: 2", "Right Clicks: 1", "Chords: 1", "Path: 176"]);
}

#[test]
fn the_pointer_moves_between_two_moves() {
    let app = Setup::default().launch(&[]);
    app.load("slow.rawvf", SLOW);
    app.find_containing("Move 1 of 2");
    app.wait_until("the pointer at the first click", || has_pointer(&app, (1, 1)));
    assert!(!has_pointer(&app, (2, 1)));
    app.keys("p");
    app.wait_until("the pointer to move on", || has_pointer(&app, (2, 1)));
    app.find_containing("Move 2 of 2");
}

#[test]
fn other_rules_are_told_in_place_of_a_verdict() {
    let app = Setup::default().launch(&[]);
    app.load("game.evf", evf(4, 7, &evf_events()));
    app.find_containing("Other rules: mines moved during this game");
    app.load("cheat.rawvf", format!("Lives: 3\n{}", SLOW.replace("(50 20)", "(50 4)")));
    app.find_containing("Other rules: this game had cheat settings (Lives)");
    app.keys("End");
    app.find(Role::Label, "Saper cannot follow this game’s rules to its end.");
    assert!(!app.shows("luck") && !app.shows("lost"));
}

#[test]
fn ids_links_and_hills_files_open_pasted_and_as_arguments() {
    let app = Setup::default().launch(&[]);
    for (text, board) in [
        ("6x4:4,3,m014fdc", &["######", "######", "###311", "###1.."][..]),
        ("https://llamasweeper.com/#/game/board-editor?b=53&m=g41", &["#####"; 3]),
        ("4x3x2\nM100\n1111\nhhhm\nGame created by Minesweeper Coach\n", &["F1..", "1111", "####"]),
    ] {
        assert!(app.desktop.run(&[text]).status.success());
        app.expect_board(board);
        app.load_board(&["*.", ".."]);
        app.desktop.set_clipboard(text);
        app.keys("ctrl+v");
        app.expect_board(board);
    }
    app.drop_data("text/uri-list", "https://llamasweeper.com/#/game/board-editor?b=62&m=g\r\n");
    app.wait_for_fresh_board(6, 2);
}

#[test]
fn a_board_is_copied_as_a_tatham_id() {
    let app = Setup::default().launch(&["7x5:1,1,u040019408"]);
    app.click(Role::Button, "Main Menu");
    app.click(Role::MenuItem, "Share");
    app.click(Role::MenuItem, "Copy as Tatham ID");
    app.hear("Game ID copied");
    assert_eq!(app.desktop.clipboard(), "7x5:1,1,m5591ec6b0");
}

#[test]
fn a_lost_games_wrong_flag_is_named_and_its_cell_is_closed() {
    let app = Setup::default().launch(&[]);
    app.load("lost.mine", include_str!("../cases/lost-with-wrong-flag.mine"));
    app.find_containing("The flag in row 2, column 3 is wrong");
    app.wait_until("its analysis", || app.places_described("Certainly safe.").contains(&(2, 3)));
}

#[test]
fn a_win_by_flagging_with_help_is_reviewed_as_it_was_played() {
    let app = Setup::default().play(&["*....", ".....", "....*"]);
    app.open((1, 2));
    app.keys("h");
    app.find(Role::Button, "Hide Hint");
    app.mark((1, 1));
    app.mark((3, 5));
    app.find(Role::Label, "You Won");
    app.save_file("won.rawvf");
    app.hear("File saved");
    let Ok(Document::Replay(replay)) = formats::read_file(&app.desktop.home().join("won.rawvf"))
    else {
        panic!("no replay was saved");
    };
    assert_eq!(Game::new(replay.record).unwrap().status(), Status::Won);
    assert!(app.desktop.run(&["won.rawvf"]).status.success());
    app.find(Role::Label, "No mistakes. No lucky guesses. Played with help.");
    app.find_containing("Move 1 of 3");
}

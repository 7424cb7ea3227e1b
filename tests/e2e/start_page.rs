//! R1 and R2.

use std::time::Duration;

use saper::career::{GameId, StoredGame};
use saper::engine::{Game, Layout, Mode, Move, Params, Record, SizeLimit};

use crate::driver::{App, Desktop, Role, Setup, State};
use crate::storing::{Storing, try_open};

/// Stores a ranked win, on a board whose mines fill its last cells.
fn store_win(desktop: &Desktop, board: &str, mode: Mode, player: &str, milliseconds: u64) {
    let params = Params::parse(board, SizeLimit::Standard).unwrap();
    let (grid, time) = (params.grid(), Duration::from_millis(milliseconds));
    let layout = Layout::new(grid, grid.area() - params.mines()..grid.area()).unwrap();
    let mut game = Game::new(Record::new(params, mode)).unwrap();
    let first = grid.area() - params.mines() - 1;
    game.lay(layout, first);
    game.play(Move::Open(first), Duration::ZERO);
    for cell in 0..first {
        game.play(Move::Open(cell), time);
    }
    let record = game.record().clone();
    let stored =
        StoredGame { id: GameId(rand::random()), player: player.into(), record, elapsed: time };
    try_open(desktop.data_folder()).unwrap().finish(&stored, 0).unwrap();
}

fn launch_with_results(setup: Setup) -> App {
    let desktop = setup.setting("last-played", "('8x8x12', 'classic')").desktop();
    store_win(&desktop, "8x8x12", Mode::Classic, "Bogna", 61_500);
    store_win(&desktop, "8x8x12", Mode::Classic, "Ada", 9_870);
    store_win(&desktop, "8x8x11", Mode::Classic, "Fewer Mines", 1_000);
    store_win(&desktop, "8x8x12", Mode::Opening, "Other Mode", 2_000);
    store_win(&desktop, "beginner", Mode::Classic, "Other Size", 3_000);
    let app = desktop.launch(&[]);
    app.wait_eq(|| app.best_times(), ["1. Ada, 9.87 s", "2. Bogna, 61.50 s"]);
    app
}

#[test]
fn r01_every_button_of_the_start_page_works() {
    let app = Setup::default().launch(&[]);
    for (button, dialog) in
        [("Play", "New Game"), ("How to Play", "How to Play"), ("About", "About")]
    {
        app.click(Role::Button, button);
        app.find(Role::Dialog, dialog);
        app.keys("Escape");
        app.wait_gone(Role::Dialog, dialog);
    }
    assert_eq!(app.look(Role::Button, "Continue"), None);
    app.click(Role::Button, "Quit");
    assert!(app.wait_for_exit().success());
}

#[test]
fn access_keys_press_the_buttons_in_front() {
    let app = Setup::default().launch(&[]);
    app.find(Role::Button, "Play");
    app.keys("alt+p");
    app.find(Role::Button, "Start");
    // Quit is behind the dialog.
    app.keys("alt+q alt+s");
    app.wait_for_fresh_board(8, 8);
}

#[test]
fn r02_results_rank_only_against_the_same_board_and_mode() {
    let app = launch_with_results(Setup::default());
    let mut shown = "8×8, 12 mines · Classic";
    for (category, row) in [
        ("8×8, 11 mines · Classic", "1. Fewer Mines, 1.00 s"),
        ("8×8, 12 mines · Opening", "1. Other Mode, 2.00 s"),
        ("Beginner · Classic", "1. Other Size, 3.00 s"),
    ] {
        app.click(Role::ComboBox, shown);
        shown = category;
        app.click(Role::Label, category);
        app.wait_eq(|| app.best_times(), [row]);
    }
}

#[test]
fn r02_the_list_is_for_the_board_last_played() {
    let mut app = launch_with_results(Setup::default());
    app.set_up_game("Ada", 8, 8, 11);
    app.go_back();
    app.wait_eq(|| app.best_times(), ["1. Fewer Mines, 1.00 s"]);
    app.restart();
    app.wait_eq(|| app.best_times(), ["1. Fewer Mines, 1.00 s"]);
}

#[test]
fn r02_the_list_is_in_the_corner_when_wide_and_below_the_buttons_when_narrow() {
    const MARGIN: i32 = 48;
    let app = launch_with_results(Setup::default().window(1100, 700));
    let rect = |role, name| app.rect(&app.find(role, name));
    let (window, list) = (app.window_rect(), rect(Role::List, "Best Times"));
    assert!((0..MARGIN).contains(&(window.right() - list.right())), "{list:?} in {window:?}");
    assert!((0..MARGIN).contains(&(window.bottom() - list.bottom())), "{list:?} in {window:?}");
    assert!(list.x > rect(Role::Button, "Play").right());

    app.resize(360, 700);
    app.wait_until("the list to go below the buttons", || {
        let list = rect(Role::List, "Best Times");
        list.y > rect(Role::Button, "Quit").bottom() && list.x >= 0 && list.right() <= 360
    });
}

#[test]
fn a_tile_starts_its_preset_in_the_chosen_mode_and_ends_no_game() {
    let app = launch_with_results(Setup::default().setting("player-name", "'Other Size'"));
    let tile = |name| app.find(Role::Button, name).description;
    app.wait_eq(|| tile("Beginner"), "9×9, 10 mines · Best 3.00 s");
    assert_eq!(tile("Expert"), "30×16, 99 mines · No best time yet");
    app.click(Role::Radio, "No Guess");
    app.wait_eq(|| tile("Beginner"), "9×9, 10 mines · No best time yet");

    let mut boards = Vec::new();
    for (preset, width) in [("Intermediate", 16), ("Expert", 30)] {
        app.click(Role::Button, preset);
        app.wait_for_fresh_board(width, 16);
        app.find(Role::Label, "No Guess");
        app.open((8, 8));
        app.wait_until("an opening", || !app.places_of('.').is_empty());
        boards.push((preset, app.board()));
        app.go_back();
    }
    for (preset, board) in boards {
        app.wait_until("the tile to tell", || tile(preset).starts_with("In Progress"));
        app.click(Role::Button, preset);
        app.wait_eq(|| app.board(), board);
        app.go_back();
    }
}

#[test]
fn the_fifth_time_is_in_view_on_a_phone() {
    for language in ["en", "pl", "mk"] {
        let desktop = Setup::default().language(language).window(360, 640).desktop();
        for seconds in 1..=5 {
            store_win(&desktop, "8x8x12", Mode::Classic, "Ada", 1000 * seconds);
        }
        let app = desktop.launch(&[]);
        app.wait_eq(|| app.best_times().len(), 5);
        let list = app.find(Role::List, "Best Times");
        app.wait_until("the whole list", || app.window_rect().contains(app.rect(&list)));
    }
}

#[test]
fn the_tagline_shows_only_while_there_is_room() {
    const TAGLINE: &str = "Clear the minefield by logic alone";
    let app = Setup::default().window(1100, 700).launch(&[]);
    app.find(Role::Label, TAGLINE);
    app.resize(360, 700);
    app.wait_gone(Role::Label, TAGLINE);
    app.resize(1100, 700);
    app.find(Role::Label, TAGLINE);
}

#[test]
fn a_first_run_shows_the_best_times_of_a_tile_and_says_what_the_chosen_mode_does() {
    let app = Setup::default().launch(&[]);
    app.find_containing("Beginner · Classic");
    app.find(Role::Label, "The first click is never a mine");
    app.click(Role::Radio, "Opening");
    app.find(Role::Label, "The first click always opens an area");
}

#[test]
fn results_are_shown_although_the_settings_name_no_board() {
    let desktop = Setup::default().desktop();
    store_win(&desktop, "8x8x12", Mode::Classic, "Ada", 9_870);
    let app = desktop.launch(&[]);
    app.wait_eq(|| app.best_times(), ["1. Ada, 9.87 s"]);
}

#[test]
fn change_board_shows_the_board_in_play_and_play_the_last_answers() {
    let app = Setup::default().launch(&["--board", "expert", "--mode", "opening"]);
    let fields = || ["Width", "Height", "Mines"].map(|field| app.entry_text(field));
    app.wait_for_fresh_board(30, 16);
    app.keys("ctrl+shift+n");
    app.wait_eq(fields, ["30", "16", "99"]);
    assert!(app.find(Role::Radio, "Opening").is(State::Checked));
    app.keys("Escape");
    app.wait_gone(Role::Dialog, "New Game");
    app.go_back();
    app.click(Role::Button, "Play");
    app.wait_eq(fields, ["8", "8", "12"]);
}

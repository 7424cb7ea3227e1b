//! Board codes, and what giving a board away costs.

use crate::driver::{App, Role, Setup};
use crate::fixtures::open_past_games;

fn paste(app: &App, text: &str) {
    app.desktop.set_clipboard(text);
    app.keys("ctrl+v");
}

#[test]
fn a_copied_code_plays_the_same_board_however_it_comes_back() {
    let mut app =
        Setup::default().launch(&["--board", "7x5x9", "--mode", "opening", "--seed", "3"]);
    app.open((2, 6));
    let layout = app.saved_layout();
    app.lose(&layout);
    let ending = app.board();
    app.keys("ctrl+c");
    app.hear("Board code copied");
    let code = app.desktop.clipboard();
    let expect_same_board = |app: &App| {
        app.wait_for_fresh_board(7, 5);
        assert_eq!(app.places_described("Start here."), [(2, 6)]);
        app.keys("space");
        app.lose(&layout);
        assert_eq!(app.board(), ending);
    };

    let (head, tail) = code.split_at(code.len() / 2);
    paste(&app, &format!(" {head}\r\n {tail}\n"));
    expect_same_board(&app);
    app.drop_data("text/plain;charset=utf-8", &code);
    expect_same_board(&app);
    assert!(app.desktop.run(&[head, tail]).status.success());
    expect_same_board(&app);
    app.quit();
    app.start(&[&code]);
    expect_same_board(&app);

    let typo = format!("{head}{}{}", if tail.starts_with('a') { 'b' } else { 'a' }, &tail[1..]);
    let mistyped = "This board code is mistyped or incomplete.";
    let refusal = app.desktop.run(&[&typo]);
    assert!(!refusal.status.success());
    assert_eq!(String::from_utf8_lossy(&refusal.stderr), format!("saper: {mistyped}\n"));
    let no_board = "No board was found. Saper reads screenshots, its own codes, which begin with \
        “saper1-”, and the boards, game IDs and links of several other programs.";
    for (text, cause) in [(&*typo, mistyped), ("good morning", no_board)] {
        paste(&app, text);
        app.find(Role::Label, cause);
        app.keys("Escape");
        app.wait_gone(Role::Label, cause);
        assert_eq!(app.board(), ending);
    }
}

#[test]
fn a_board_given_away_before_its_end_does_not_rank() {
    let app = Setup::default().launch(&["--board", "5x5x20"]);
    app.open((3, 3));
    app.keys("ctrl+c");
    app.hear("Code copied; this game is now unranked");
    app.win(&app.saved_layout());
    app.find(Role::Label, "This game is unranked.");

    app.keys("n");
    app.open((3, 3));
    app.save_file("game.avf");
    app.find_containing("Saper reads .avf replays, but saves a replay only as .rawvf.");
    app.keys("Escape");
    app.wait_gone(Role::Label, "Could Not Save File");
    app.find(Role::Label, "Classic");
    app.save_file("game.mine");
    app.hear("File saved; this game is now unranked");
    app.find(Role::Label, "Unranked · Classic");
}

#[test]
fn a_slow_save_unranks_the_game_that_was_saved_and_no_later_one() {
    let app = Setup::default().preload("slow_disk").launch(&["--board", "5x5x20"]);
    app.open((3, 3));
    for _ in 0..6 {
        app.mark((1, 1));
    }
    let board = app.board();
    let hang = app.desktop.write("hang", "");
    app.save_file("game.mine");
    app.keys("F2");
    app.wait_for_fresh_board(5, 5);
    std::fs::remove_file(hang).unwrap();
    app.hear("File saved");
    app.find(Role::Label, "Classic");
    app.click(Role::Button, "Undo");
    app.wait_eq(|| app.board(), board);
    app.find(Role::Label, "Unranked · Classic");
}

#[test]
fn a_replay_holds_only_a_name_that_was_typed() {
    for (name, line) in [("''", None), ("'Ada'", Some("Player: Ada"))] {
        // So tall that no toast lies over the past games.
        let setup = Setup::default().screen(1000, 1200).window(900, 1100);
        let app = setup.setting("player-name", name).launch(&["--board", "2x2x3"]);
        let expect_name = |file: &str| {
            app.save_file(file);
            let path = app.desktop.home().join(file);
            let replay = app.wait("the replay", || std::fs::read_to_string(&path).ok());
            assert_eq!(replay.lines().find(|line| line.starts_with("Player")), line);
        };
        app.open((1, 1));
        expect_name("played.rawvf");
        open_past_games(&app);
        app.click(Role::Row, "Won in 0.00 s");
        app.find(Role::Slider, "Timeline");
        expect_name("from-history.rawvf");
    }
}

//! The end of a game, its figures, and what ranks or counts.

use std::time::Duration;

use saper::career::Outcome;

use crate::driver::{App, Role, Setup};
use crate::fixtures::{
    BOARD, begun, category, change_database, continue_ranked, expect_names, layout,
    open_past_games, outcomes, past_games, store, stored, with_history,
};
use crate::storing::Storing;

#[test]
fn a_result_gives_its_time_place_and_margin_and_its_figures_on_request() {
    let desktop = with_history(Setup::default(), &[(true, 1_000), (true, 900_000)]);
    let app = continue_ranked(desktop, Duration::from_secs(10));
    app.open((2, 2));
    app.win(&layout(BOARD));
    app.find(Role::Label, "Place 2 among the wins on this board.");
    let time = stored(&app.desktop).best_times(category()).unwrap()[1].time;
    assert!(time > Duration::from_secs(10));
    let shown = format!("{}.{:02} s", time.as_secs(), time.subsec_millis() / 10);
    app.find(Role::Label, &shown);
    let rate = 15.0 / time.as_secs_f64();
    let margin = format!("{}.{:02} s", time.as_secs() - 1, time.subsec_millis() / 10);
    app.find(Role::Label, &format!("You were {margin} behind your best."));
    assert!(!app.shows("3BV"));
    app.click(Role::Button, "Figures");
    expect_names(&app, &["3BV: 15", &format!("3BV/s: {rate:.2}"), "Efficiency: 94%"]);
    expect_names(&app, &["Left Clicks: 15", "Right Clicks: 0", "Chords: 1"]);
    assert!(!app.shows("ZiNi") && !app.shows("The fewest clicks without flags"));
    app.click(Role::Button, "All Figures");
    expect_names(&app, &["Solved 3BV: 15", "Flagged a Mine: No"]);
    expect_names(&app, &["Correctness: 93.8%", "Throughput: 1.00", "Openings: 0", "Islands: 1"]);
    app.find(Role::Label, "The share of clicks that were useful");
    assert!(app.shows("ZiNi: "));
    app.click(Role::Button, "Dismiss");
    app.wait_eq(|| app.best_times().get(1).cloned(), Some(format!("2. Ada, {shown}")));
}

#[test]
fn the_figures_stay_open_give_nothing_away_and_never_move_the_board() {
    let mut app = Setup::default().play(BOARD);
    app.keys("ctrl+g");
    app.restart();
    app.load_board(BOARD);
    app.open((2, 2));
    expect_names(&app, &["3BV: –", "Efficiency: –", "Left Clicks: 1"]);
    let cells = app.cell_rects();
    app.click(Role::Button, "All Figures");
    expect_names(&app, &["Islands: –", "Correctness: –", "Flagged a Mine: –"]);
    app.lose(&layout(BOARD));
    expect_names(&app, &["3BV: 15", "Solved 3BV: 1", "Estimated Time"]);
    assert_eq!(app.cell_rects(), cells);
    app.click(Role::Button, "Review");
    app.find(Role::Slider, "Timeline");
    expect_names(&app, &["3BV: 15", "Left Clicks: 2"]);
    app.click(Role::Button, "Close Figures");
    app.wait_gone(Role::Button, "Close Figures");
}

#[test]
fn in_a_narrow_window_the_figures_stand_above_the_board_and_last_until_the_next_game_begins() {
    let app = Setup::default().window(360, 640).setting("show-figures", "true").play(BOARD);
    app.open((2, 2));
    let cells = app.cell_rects();
    app.lose(&layout(BOARD));
    expect_names(&app, &["3BV: 15"]);
    assert_eq!(app.cell_rects(), cells);
    assert!(app.rect(&app.find_containing("Chords: 0")).bottom() <= cells[0].1.y);
    app.keys("ctrl+r");
    expect_names(&app, &["Last Game", "3BV: 15", "Left Clicks: 2"]);
    app.open((1, 2));
    expect_names(&app, &["3BV: –", "Left Clicks: 1"]);
}

#[test]
fn r12_a_win_after_trying_flags_is_unranked_and_says_why() {
    let desktop = Setup::default().desktop();
    store(&desktop).save(&begun(&["*1", "11"], (2, 2), Duration::ZERO)).unwrap();
    let app = desktop.launch(&[]);
    app.click(Role::Button, "Continue");
    app.mark((1, 2));
    app.find(Role::Label, "Unranked · Classic");
    app.mark((1, 2));
    app.mark((1, 1));
    expect_names(&app, &["You Won", "This game is unranked."]);
    app.find_containing("Your flags fitted every number but did not win");
}

#[test]
fn giving_up_counts_and_ends_the_streak_until_it_is_undone() {
    let app = continue_ranked(with_history(Setup::default(), &[(true, 1_000)]), Duration::ZERO);
    let expect_outcomes =
        |app: &App, expected: &[Outcome]| app.wait_eq(|| outcomes(&app.desktop), expected);
    app.keys("ctrl+Home f f f f f F2");
    expect_outcomes(&app, &[Outcome::Won, Outcome::GivenUp]);
    app.click(Role::Button, "Undo");
    expect_outcomes(&app, &[Outcome::Won]);
    app.keys("F2 F10");
    app.click(Role::MenuItem, "Statistics");
    expect_names(&app, &["Games: 2", "Win Rate: 50%", "Current Streak: 0"]);
    app.click(Role::Button, "Past Games");
    assert!(past_games(&app)[0].starts_with("Given up after "));
}

#[test]
fn a_win_on_the_first_click_takes_no_time_and_has_no_rate() {
    let app = Setup::default().setting("show-figures", "true").launch(&[]);
    for (board, side) in [("2x2x3", 2), ("9x9x0", 9)] {
        app.desktop.run(&["--board", board]);
        app.wait_for_fresh_board(side, side);
        app.open((1, 1));
        for label in ["You Won", "0.00 s", "A new best time!"] {
            app.find(Role::Label, label);
        }
        expect_names(&app, &["3BV: 1", "3BV/s: –", "Efficiency: 100%"]);
    }
    app.keys("n space");
    app.click(Role::Button, "Statistics");
    expect_names(&app, &["Games: 2", "Best Time: 0.00 s", "Median Time: 0.00 s"]);
}

#[test]
fn a_loss_or_a_win_with_help_or_on_a_known_board_never_ranks() {
    let desktop = with_history(Setup::default(), &[(true, 900_000)]);
    for _ in 0..6 {
        store(&desktop).save(&begun(BOARD, (2, 2), Duration::ZERO)).unwrap();
    }
    let mut app = desktop.launch(&[]);
    // The first cell is a mine.
    for keys in ["space", "h", "ctrl+b", "x y z z y", "space ctrl+z", "ctrl+r"] {
        app.click(Role::Button, "Continue");
        app.expect_board(&["#####", "#1###", "#####", "#####"]);
        app.keys(&format!("ctrl+Home {keys}"));
        if keys == "space" {
            app.find(Role::Label, "Game Over");
        } else {
            app.find(Role::Label, "Unranked · Classic");
            app.keys("ctrl+Home s d space a w f End a f s s f Page_Down d f Home f");
            app.find(Role::Label, "This game is unranked.");
        }
        app.click(Role::Button, "Dismiss");
        app.find(Role::Button, "Play");
    }
    app.restart();
    app.wait_eq(|| app.best_times(), ["1. Ada, 900.00 s"]);
    app.keys("ctrl+i");
    // The loss that was undone is a game too.
    expect_names(&app, &["Games: 8", "Best Time: 900.00 s", "Unranked Wins: 5", "Win Rate: 33.3%"]);
}

#[test]
fn undoing_a_loss_says_so_and_harms_no_history_nor_does_an_unreadable_record() {
    let desktop = with_history(
        Setup::default(),
        &[(true, 1_000), (true, 2_000), (true, 3_000), (false, 4_000)],
    );
    change_database(
        &desktop,
        "UPDATE history SET time_ms = 'spoilt' WHERE time_ms = 2000;
         UPDATE history SET record = x'ff' WHERE time_ms = 3000;",
    );
    let mut app = continue_ranked(desktop, Duration::ZERO);
    let board = app.board();
    app.lose(&layout(BOARD));
    app.click(Role::Button, "Undo Move");
    app.hear("This game is now unranked");
    assert_eq!((app.board(), app.look(Role::Label, "Game Over")), (board.clone(), None));
    app.restart();
    app.wait_eq(|| app.best_times(), ["1. Ada, 1.00 s", "2. Ada, 3.00 s"]);
    open_past_games(&app);
    app.wait_eq(|| past_games(&app).len(), 4);
    assert_eq!(past_games(&app)[1..], ["Lost after 4.00 s", "Won in 3.00 s", "Won in 1.00 s"]);
    app.click(Role::Row, "Won in 3.00 s");
    app.hear("This game could not be read");
    app.keys("Escape Escape");
    app.click(Role::Button, "Continue");
    app.wait_eq(|| app.board(), board);
}

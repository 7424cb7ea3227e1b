//! The end of a game, what ranks, and the statistics.

use std::time::Duration;

use crate::driver::{App, Desktop, Role, Setup, State};
use crate::fixtures::{
    BOARD, begun, category, change_database, continue_ranked, ended, layout, store,
};

/// A desktop with these games of [`BOARD`] behind it, each won or not at so many milliseconds.
fn with_history(games: &[(bool, u64)]) -> Desktop {
    // So tall that a page of past games needs no scrolling.
    let setup = Setup::default().screen(640, 2400).window(620, 2300);
    let desktop = setup.setting("last-played", "('5x4x5', 'classic')").desktop();
    let games = games.iter().map(|&(won, time)| ended(won, Duration::from_millis(time)));
    store(&desktop).finish_all(games.zip(1_700_000_000..)).unwrap();
    desktop
}

#[track_caller]
fn expect_figures(app: &App, figures: &[&str]) {
    for figure in figures {
        app.wait_until(figure, || app.tree().nodes.iter().any(|node| node.name == *figure));
    }
}

fn past_games(app: &App) -> Vec<String> {
    let (list, tree) = (app.find(Role::List, "Past Games"), app.tree());
    tree.inside(&list)
        .filter(|node| node.role == Role::ListItem)
        .map(|node| node.name.clone())
        .collect()
}

#[test]
fn a_result_gives_its_time_figures_and_place() {
    let desktop = with_history(&[(true, 1_000), (true, 900_000)]);
    let app = continue_ranked(desktop, Duration::from_secs(10));
    app.open((2, 2));
    app.win(&layout(BOARD));
    app.find(Role::Label, "Place 2 among the wins on this board.");
    let time = store(&app.desktop).best_times(category()).unwrap()[1].metrics.time;
    assert!(time > Duration::from_secs(10));
    let shown = format!("{}.{:02} s", time.as_secs(), time.subsec_millis() / 10);
    app.find(Role::Label, &shown);
    let rate = 15.0 / time.as_secs_f64();
    app.find(Role::Label, &format!("3BV 15 · {rate:.2} 3BV/s · 16 clicks · 94% efficiency"));
    app.click(Role::Button, "Dismiss");
    app.wait_eq(|| app.best_times().get(1).cloned(), Some(format!("2. Ada, {shown}")));
}

#[test]
fn a_win_on_the_first_click_takes_no_time_and_has_no_rate() {
    let app = Setup::default().launch(&[]);
    for (board, side) in [("2x2x3", 2), ("9x9x0", 9)] {
        app.desktop.run(&["--board", board]);
        app.wait_for_fresh_board(side, side);
        app.open((1, 1));
        for label in ["You Won", "0.00 s", "3BV 1 · 1 click · 100% efficiency", "A new best time!"]
        {
            app.find(Role::Label, label);
        }
    }
    app.keys("n space ctrl+i");
    expect_figures(&app, &["Games: 2", "Best Time: 0.00 s", "Median Time: 0.00 s"]);
}

#[test]
fn a_loss_or_a_win_with_help_or_on_a_known_board_never_ranks() {
    let desktop = with_history(&[(true, 900_000)]);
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
            app.find_containing("3BV 1 of 15");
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
    expect_figures(&app, &["Games: 8", "Best Time: 900.00 s"]);
}

#[test]
fn undoing_a_loss_says_so_and_harms_no_history_nor_does_an_unreadable_record() {
    let desktop = with_history(&[(true, 1_000), (true, 2_000), (true, 3_000), (false, 4_000)]);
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
    app.keys("ctrl+i");
    app.wait_eq(|| past_games(&app).len(), 4);
    assert_eq!(past_games(&app)[1..], ["Lost after 4.00 s", "Won in 3.00 s", "Won in 1.00 s"]);
    app.click(Role::ListItem, "Won in 3.00 s");
    app.hear("This game could not be read");
    app.keys("Escape");
    app.click(Role::Button, "Continue");
    app.wait_eq(|| app.board(), board);
}

#[test]
fn statistics_are_for_one_board_and_clear_only_after_a_confirmation() {
    let games = [
        (true, 9_000),
        (true, 2_500),
        (true, 4_000),
        (false, 1_000),
        (true, 7_000),
        (true, 30_000),
    ];
    let mut app = with_history(&games).launch(&[]);
    app.click(Role::Button, "Main Menu");
    app.click(Role::MenuItem, "Statistics");
    expect_figures(&app, &["Games: 6", "Win Rate: 83%", "Current Streak: 2", "Longest Streak: 3"]);
    expect_figures(&app, &["Best Time: 2.50 s", "Median Time: 7.00 s", "Latest Ranked Wins"]);
    app.wait_eq(|| past_games(&app).len(), 6);
    assert_eq!(past_games(&app)[..3], ["Won in 30.00 s", "Won in 7.00 s", "Lost after 1.00 s"]);

    for (key, sign) in [("Home", "No Games Yet"), ("End", "Games: 6")] {
        let chooser = app.tree().with_role(Role::ComboBox).next().unwrap().name.clone();
        app.click(Role::ComboBox, &chooser);
        app.find_containing("Intermediate");
        app.keys(&format!("{key} Return"));
        expect_figures(&app, &[sign]);
    }

    app.click(Role::Button, "Clear History");
    app.click(Role::Button, "Cancel");
    app.wait_gone(Role::Button, "Cancel");
    assert_eq!(store(&app.desktop).categories().unwrap().len(), 1);
    app.click(Role::Button, "Clear History");
    app.click(Role::Button, "Clear");
    app.find(Role::Label, "No Games Yet");
    assert!(!app.find(Role::Button, "Clear History").is(State::Sensitive));
    app.wait_until("the focus to move on from that button", || app.focused().is_some());
    app.restart();
    app.keys("ctrl+i");
    app.find(Role::Label, "No Games Yet");
}

#[test]
fn statistics_count_100_000_games_and_list_them_a_page_at_a_time() {
    let desktop = with_history(&[(true, 1_000)]);
    change_database(
        &desktop,
        "PRAGMA synchronous = OFF; PRAGMA cache_size = -100000;
         WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 99999)
         INSERT INTO history (id, category, finished_at, won, ranked, time_ms, bbbv, bbbv_cleared,
                              clicks, player, elapsed_ms, record)
         SELECT n, category, finished_at + n, n % 4 > 0, 1, time_ms + 10 * n, bbbv, bbbv_cleared,
                clicks, player, elapsed_ms, record
         FROM copies, history",
    );
    let app = desktop.launch(&[]);
    app.keys("ctrl+i");
    expect_figures(&app, &["Games: 100000", "Win Rate: 75%", "Best Time: 1.00 s"]);
    app.wait_eq(|| past_games(&app).len(), 25);
    assert_eq!(past_games(&app)[0], "Won in 1000.99 s");
    app.click(Role::Button, "Show More");
    app.wait_eq(|| past_games(&app).len(), 50);
    assert_eq!(past_games(&app)[25], "Won in 1000.74 s");
}

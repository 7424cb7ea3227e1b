//! The Statistics page: figures, trends, the table of past games, and the export.

use std::time::Duration;

use saper::career::StoredGame;
use saper::engine::{Game, Mark, Mode, Move, Record};

use crate::driver::{App, Button, Role, Setup, State};
use crate::fixtures::{
    BOARD, begun, change_database, ended, expect_names, layout, open_past_games, past_games, store,
    stored, with_history,
};
use crate::storing::Storing;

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
    let mut app = with_history(Setup::default(), &games).launch(&[]);
    app.click(Role::Button, "Main Menu");
    app.click(Role::MenuItem, "Statistics");
    expect_names(&app, &["Games: 6", "Win Rate: 83.3%", "Current Streak: 2", "Longest Streak: 3"]);
    expect_names(&app, &["Best Time: 2.50 s", "Median Time: 7.00 s"]);
    app.click(Role::Button, "Past Games");
    app.wait_eq(|| past_games(&app).len(), 6);
    assert_eq!(past_games(&app)[..3], ["Won in 30.00 s", "Won in 7.00 s", "Lost after 1.00 s"]);
    app.go_back();
    app.find(Role::Button, "Clear History");

    for (key, sign) in [("Home", "No Games Yet"), ("End", "Games: 6")] {
        let chooser = app.tree().with_role(Role::ComboBox).next().unwrap().name.clone();
        app.click(Role::ComboBox, &chooser);
        app.find_containing("Intermediate");
        app.keys(&format!("{key} Return"));
        expect_names(&app, &[sign]);
    }

    app.click(Role::Button, "Clear History");
    app.click(Role::Button, "Cancel");
    app.wait_gone(Role::Button, "Cancel");
    assert_eq!(stored(&app.desktop).categories().unwrap().len(), 1);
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
fn statistics_count_100_000_games_and_list_them_all_under_headings_that_stay() {
    let desktop = with_history(Setup::default(), &[(true, 1_000)]);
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
    expect_names(&app, &["Games: 100000", "Win Rate: 75%", "Best Time: 1.00 s"]);
    app.click(Role::Button, "Past Games");
    app.find(Role::Label, "100000 games");
    assert_eq!(past_games(&app)[0], "Won in 1000.99 s");
    let heading = app.find(Role::Label, "Efficiency");
    let place = app.rect(&heading);
    app.wait_until("the first game", || {
        app.keys("End");
        app.focused().is_some_and(|row| row.name == "Won in 1.00 s")
    });
    assert_eq!(app.rect(&heading), place);
    app.click(Role::Label, "Time");
    let fastest =
        ["Won in 1.00 s", "Won in 1.01 s", "Won in 1.02 s", "Won in 1.03 s", "Won in 1.05 s"];
    app.wait_eq(|| past_games(&app).into_iter().take(5).collect::<Vec<_>>(), fastest);
    app.wait_eq(|| past_games(&app).get(45).cloned(), Some("Won in 1.59 s".into()));
    app.click(Role::Row, fastest[0]);
    app.find(Role::Slider, "Timeline");
}

#[test]
fn trends_and_the_causes_of_losses_are_worked_out_in_the_background() {
    let desktop = with_history(
        Setup::default(),
        &[(true, 30_000), (false, 1_000), (true, 10_000), (true, 15_000)],
    );
    change_database(&desktop, "UPDATE history SET no_flag = NULL");
    let app = desktop.launch(&[]);
    app.keys("ctrl+i");
    let description = |name| app.find_containing(name).description;
    assert_eq!(description("Time went from 30.00 s to 15.00 s"), "Best: 10.00 s");
    assert_eq!(description("Speed in 3BV/s went from 0.50 to 1.00"), "Best: 1.50");
    // The one number on the board left no cell safe.
    app.wait_eq(|| description("Losses: 1"), "By a mistake: 0, By bad luck: 1, Given up: 0");
    assert!(app.shows("Mistakes a Game went from"));
}

fn choose(app: &App, shown: &str, wanted: &str) {
    app.click(Role::ComboBox, shown);
    // A row of the table may have the same word.
    let choice = app.wait(wanted, || {
        let tree = app.tree();
        tree.inside(app.look_in(&tree, Role::ComboBox, shown)?)
            .find(|node| node.name == wanted)
            .cloned()
    });
    app.click_at(app.reach(&choice), Button::Left);
    app.find(Role::ComboBox, wanted);
}

#[test]
fn past_games_are_sorted_by_a_column_and_filtered() {
    let desktop = with_history(Setup::default(), &[(true, 9_000), (false, 1_000), (true, 4_000)]);
    let mut game = Game::new(begun(BOARD, (2, 2), Duration::ZERO).record).unwrap();
    for mine in layout(BOARD).mines() {
        game.play(Move::Mark(mine, Mark::Flag), Duration::from_millis(3_726_420));
    }
    let record = Record { mode: Mode::Opening, ..game.record().clone() };
    store(&desktop).finish(&StoredGame { record, ..ended(true, Duration::ZERO) }, 0).unwrap();
    let [slow, lost, fast, flagged] =
        ["Won in 9.00 s", "Lost after 1.00 s", "Won in 4.00 s", "Won in 1:02:06.42"];
    let app = desktop.launch(&[]);
    let expect = |rows: &[&str]| app.wait_eq(|| past_games(&app), rows);
    open_past_games(&app);
    expect(&[fast, lost, slow]);
    choose(&app, "Classic", "All Modes");
    expect(&[flagged, fast, lost, slow]);
    app.click(Role::Label, "Time");
    expect(&[fast, slow, flagged, lost]);
    app.click(Role::Label, "Time");
    expect(&[flagged, slow, fast, lost]);
    app.click(Role::Label, "3BV/s");
    expect(&[fast, slow, flagged, lost]);
    choose(&app, "All Outcomes", "Won");
    expect(&[fast, slow, flagged]);
    app.click(Role::Button, "No Flags");
    expect(&[fast, slow]);

    app.resize(360, 2300);
    choose(&app, "Sort: 3BV/s", "Sort: Date");
    app.click(Role::Button, "Reverse Order");
    expect(&[slow, fast]);
}

#[test]
fn times_of_day_follow_the_locale_or_in_a_sandbox_the_portal() {
    for (locale, portal, time) in [
        ("en_US.UTF-8", None, "10:13 PM"),
        ("en_GB.UTF-8", None, "22:13"),
        ("en_US.UTF-8", Some("24h"), "22:13"),
    ] {
        let mut setup = Setup::default().env("TZ", "UTC").env("LANG", locale);
        if portal.is_some() {
            setup = setup.env("FLATPAK_ID", "io.github.saper_game.Saper");
        }
        let desktop = with_history(setup, &[(true, 1_000)]);
        let _portal = portal.map(|format| desktop.serve_clock_format(format));
        let app = desktop.launch(&[]);
        open_past_games(&app);
        app.find(Role::Label, time);
    }
}

#[test]
fn the_export_has_the_command_lines_table_as_a_spreadsheet_of_that_language_reads_it() {
    for (language, separator, seconds) in [("en", b',', "9.25"), ("pl", b';', "9,25")] {
        let setup =
            if language == "en" { Setup::default() } else { Setup::default().language(language) };
        let desktop = with_history(setup, &[(true, 9_250)]);
        let others = ["=1+1", "Żółw, 1.5"]
            .map(|name| (StoredGame { player: name.into(), ..ended(true, Duration::ZERO) }, 0));
        store(&desktop).finish_all(others).unwrap();
        let app = desktop.launch(&[]);
        app.keys("ctrl+i");
        app.click(Role::Button, "Export History");
        app.name_file("Save", "games.csv");
        app.hear("History exported");
        let exported = std::fs::read_to_string(app.desktop.home().join("games.csv")).unwrap();
        let exported = exported.strip_prefix('\u{feff}').expect("it has a byte-order mark");
        let mut table =
            csv::ReaderBuilder::new().delimiter(separator).from_reader(exported.as_bytes());
        let rows: Vec<_> = table.records().map(Result::unwrap).collect();
        assert_eq!([&rows[0][7], &rows[1][1], &rows[2][1]], [seconds, "'=1+1", "Żółw, 1.5"]);

        let printed = app.desktop.command(env!("CARGO_BIN_EXE_saper-cli")).arg("history").output();
        let printed = String::from_utf8(printed.unwrap().stdout).unwrap();
        assert!(printed.starts_with("finished,player,") && printed.contains(",9.25,"));
        assert_eq!(exported == printed, language == "en");
    }
}

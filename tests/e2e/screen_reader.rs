//! Playing without sight.

use saper::engine::{Position, Preset, Square};
use saper::solver::{self, Cancel};

use crate::driver::{App, Role, Setup};
use crate::fixtures::expect_focus;

/// What a screen reader says in answer to the last of some keys: the state in the focused cell's
/// name if that changes, and what is announced.
fn say(app: &App, keys: &str) -> Vec<String> {
    let (way, key) = keys.rsplit_once(' ').unwrap_or(("", keys));
    app.keys(way);
    let before = app.focused().unwrap();
    app.take_announcements();
    app.keys(key);
    let mut said = Vec::new();
    app.wait_until("an answer", || {
        let now = app.focused().filter(|now| now.role == Role::Cell && now.name != before.name);
        said.extend(now.and_then(|now| now.name.split(", ").next().map(String::from)));
        said.extend(app.take_announcements());
        !said.is_empty()
    });
    said
}

#[test]
fn each_move_is_told_once_and_two_keys_read_out_the_surroundings() {
    let app = Setup::default().play(&["...*.", "...*.", "...*."]);
    assert_eq!(app.tree().inside(&app.find(Role::Grid, "Board")).count(), 15);
    for (keys, said) in [
        ("End f", "flag"),
        ("f", "question mark"),
        ("f", "hidden"),
        ("space", "2"),
        ("space", "0 cells opened"),
        ("Left f", "flag"),
        ("space", "flag"),
        ("Down f", "flag"),
        ("Right Up space", "1 cell opened"),
        ("e", "left: flag; below left: flag; below: 3"),
    ] {
        assert_eq!(say(&app, keys), [said], "{keys}");
    }
    app.keys("Home space");
    assert_eq!(app.hear("9 cells opened"), ["9 cells opened"]);
    assert_eq!(app.board(), ["..2F2", "..3F3", "..2##"]);
    assert_eq!(
        say(&app, "Down Right Right e"),
        ["above left: empty; above: 2; above right: flag; left: empty; right: flag; \
          below left: empty; below: 2; below right: hidden"]
    );
    assert_eq!(say(&app, "ctrl+z"), ["hidden", "Move undone"]);
    let counters = say(&app, "c").concat();
    assert!(counters.starts_with("Mines left: 1. Flags: 2 of 3. Time: 0:"), "{counters}");

    // A closed mine and a closed safe cell differ in their places alone.
    let [mine, safe] = [(3, 4), (3, 5)].map(|place| app.cell(place));
    assert_eq!([mine.name, safe.name], ["hidden, row 3, column 4", "hidden, row 3, column 5"]);
    assert_eq!([mine.description, safe.description], ["", ""]);

    assert_eq!(say(&app, "p"), ["Paused"]);
    app.keys("p");
    expect_focus(&app, (2, 3));
    assert!(say(&app, "Down Right space")[1].starts_with("Game Over. "));
    app.wait_eq(|| app.focused().unwrap().name, "exploded mine, row 3, column 4");
}

#[test]
fn a_game_is_won_by_keyboard_from_what_is_reported() {
    let app =
        Setup::default().setting("board", "'9x9x10'").setting("mode", "'no-guess'").launch(&[]);
    app.wait_eq(|| app.focused().map(|node| node.name), Some("Play".into()));
    app.keys("Return");
    app.wait_eq(|| app.focused().map(|node| node.name), Some("Name".into()));
    app.type_text("Ada");
    app.keys("Return");
    app.wait_for_fresh_board(9, 9);

    let params = Preset::Beginner.params();
    let (mut target, mut heard) = (params.grid().centre(), Vec::new());
    loop {
        let (row, column) = (params.grid().row(target), params.grid().column(target));
        app.keys(&format!("ctrl+Home{}{}", " s".repeat(row), " d".repeat(column)));
        expect_focus(&app, (row + 1, column + 1));
        app.keys("space");
        app.wait_until("the move's result", || {
            app.focused().is_some_and(|node| !node.name.starts_with("hidden"))
        });
        heard.extend(app.take_announcements());
        if heard.iter().any(|said| said.starts_with("You Won. ")) {
            break;
        }
        let board = app.board().concat().replace('.', "0").into_bytes();
        let position = Position::from_fn(params, |cell| match board[cell] {
            b'#' => Square::Closed,
            digit => Square::Open(digit - b'0'),
        });
        let analysis = solver::analyse(&position, &Cancel::default()).unwrap();
        target = analysis.safe_cells().next().expect("logic finds a safe cell");
    }
    app.wait_until("the place to be announced", || {
        heard.extend(app.take_announcements());
        heard.contains(&"A new best time!".into())
    });
    app.keys("Escape");
    app.wait_until("the best time", || app.best_times().concat().starts_with("1. Ada, "));
}

//! The thirteen acceptance scenarios of the specification.

use crate::darkening::Shades;
use crate::driver::{App, Role, Setup, State, Style};

const BOARD: &[&str] = &[
    "....*.", //
    "....*.", //
    "....*.", //
    "*...*.",
];
const OPENED: &[&str] = &[
    "...2##", //
    "...3##", //
    "11.3##", //
    "#1.2##",
];

#[track_caller]
fn expect_refusal(app: &App, (width, height, mines): (i64, i64, i64), errors: &[&str]) {
    app.fill_board(width, height, mines);
    for error in errors {
        app.find_containing(error);
    }
    let start = app.find(Role::Button, "Start");
    assert!(!start.is(State::Sensitive), "{width}×{height} with {mines} mines can be started");
    app.keys("Return");
    app.find(Role::Dialog, "New Game");
    assert!(app.board().is_empty());
}

const WIDTH: &str = "Width must be a whole number from 2 to 15.";
const HEIGHT: &str = "Height must be a whole number from 2 to 15.";

#[test]
fn s01_wrong_boards_give_an_error_and_no_game() {
    let app = Setup::default().launch(&[]);
    app.click(Role::Button, "Play");
    expect_refusal(&app, (1, 1, 1), &[WIDTH, HEIGHT]);
    expect_refusal(&app, (5, 1, 2), &[HEIGHT]);
    expect_refusal(&app, (4, 1, 2), &[HEIGHT]);
    expect_refusal(&app, (20, 500, 12), &[WIDTH, HEIGHT]);
    expect_refusal(&app, (5, 6, -4), &["Mines must be a whole number from 0 to 29."]);
    expect_refusal(&app, (3, 3, 10), &["Mines must be a whole number from 0 to 8."]);
    expect_refusal(&app, (1, 10, 5), &[WIDTH]);
    app.fill_board(8, 8, 12);
    app.click(Role::Button, "Start");
    app.wait_for_fresh_board(8, 8);
    app.expect_counters(0, 12);
}

#[test]
fn s01_the_limits_are_exact() {
    let app = Setup::default().launch(&[]);
    for (width, height, mines) in [(2, 2, 0), (2, 2, 3), (15, 15, 224)] {
        app.set_up_game("Ada", width, height, mines);
        app.expect_counters(0, mines);
        app.go_back();
    }
    app.click(Role::Button, "Play");
    expect_refusal(&app, (16, 15, 1), &[WIDTH]);
    expect_refusal(&app, (3, 3, 9), &["Mines must be a whole number from 0 to 8."]);
}

#[test]
fn s02_a_cell_next_to_mines_shows_their_number() {
    let app = Setup::default().play(&["***..", "*.*..", "***.."]);
    for place in [(2, 2), (1, 4), (2, 4)] {
        app.open(place);
    }
    app.expect_board(&["###2#", "#8#3#", "#####"]);
    app.find(Role::Cell, "8, row 2, column 2");
}

#[test]
fn s03_opening_a_mine_shows_it_and_ends_the_game() {
    let app = Setup::default().play(BOARD);
    app.open((1, 4));
    app.open((2, 5));
    app.find(Role::Label, "Game Over");
    app.expect_board(&["###2*#", "####X#", "####*#", "*###*#"]);
}

#[test]
fn s04_a_cell_with_no_mine_near_opens_its_area() {
    let app = Setup::default().play(BOARD);
    app.open((1, 1));
    app.expect_board(OPENED);
}

#[test]
fn s05_a_flag_changes_both_counters() {
    let app = Setup::default().play(BOARD);
    app.expect_counters(0, 5);
    app.mark((1, 5));
    app.find(Role::Cell, "flag, row 1, column 5");
    app.expect_counters(1, 5);
}

#[test]
fn s06_a_question_mark_changes_neither_counter() {
    let app = Setup::default().play(BOARD);
    app.mark((1, 5));
    app.mark((2, 2));
    app.mark((2, 2));
    app.expect_board(&["####F#", "#?####", "######", "######"]);
    app.expect_counters(1, 5);
}

#[test]
fn s07_marking_and_unmarking_keeps_the_counters_right() {
    let app = Setup::default().play(BOARD);
    app.open((1, 1));
    for (state, flags) in [("flag", 1), ("question mark", 0), ("hidden", 0)].repeat(2) {
        app.mark((3, 6));
        app.find(Role::Cell, &format!("{state}, row 3, column 6"));
        app.expect_counters(flags, 5);
    }
}

#[test]
fn s08_opening_all_safe_cells_wins() {
    let app = Setup::default().play(BOARD);
    for place in [(1, 1), (1, 6), (2, 6), (3, 6)] {
        app.open(place);
    }
    assert_eq!(app.look(Role::Label, "You Won"), None);
    app.open((4, 6));
    app.find(Role::Label, "You Won");
    app.expect_board(&["...2F2", "...3F3", "11.3F3", "F1.2F2"]);
}

#[test]
fn s09_flagging_all_mines_wins() {
    for style in [Style::Light, Style::Dark, Style::HighContrast, Style::HighContrastDark] {
        // So dense that the first click can never clear it.
        let app = Setup::default().style(style).launch(&["--board", "3x3x4"]);
        let shades = Shades::of_fresh_board(&app);
        app.open((2, 2));
        app.keys("x y z z y");
        let mines = app.wait(&format!("four dark cells in {style:?}"), || {
            Some(shades.darkened()).filter(|cells| cells.len() == 4)
        });
        for mine in mines {
            assert_eq!(app.look(Role::Label, "You Won"), None);
            app.mark(mine);
        }
        app.find(Role::Label, "You Won");
    }
}

#[test]
fn s10_marking_an_opened_cell_does_nothing() {
    let app = Setup::default().play(BOARD);
    app.open((1, 1));
    app.mark((1, 1));
    app.mark((1, 4));
    assert_eq!(app.board(), OPENED);
    app.expect_counters(0, 5);
}

#[test]
fn s11_new_game_resets_the_cells_and_counters() {
    let app = Setup::default().play(BOARD);
    app.open((1, 1));
    app.mark((1, 5));
    app.mark((1, 6));
    app.expect_counters(2, 5);
    app.wait_until("the clock to run", || app.clock() > 0);
    app.click(Role::Button, "New Game");
    app.wait_for_fresh_board(6, 4);
    app.expect_counters(0, 5);
    assert_eq!(app.clock(), 0);
}

#[test]
fn s12_new_game_ends_the_darkening() {
    let app = Setup::default().launch(&["--board", "3x3x4"]);
    let shades = Shades::of_fresh_board(&app);
    app.open((2, 2));
    app.keys("x y z z y");
    app.wait_eq(|| shades.darkened().len(), 4);
    app.click(Role::Button, "New Game");
    app.wait_for_fresh_board(3, 3);
    app.wait_eq(|| shades.changed(), []);
    app.open((2, 2));
    app.wait_eq(|| shades.changed(), [(2, 2)]);
}

#[test]
fn s13_the_best_five_of_six_wins_stay_on_the_start_page() {
    let mut app = Setup::default().setting("board", "'2x2x2'").launch(&[]);
    let mut results = Vec::new();
    for name in ["Slow", "Ada", "Bogna", "Cvetan", "Dunja", "Ewa"] {
        app.click(Role::Button, "Play");
        app.fill("Name", name);
        app.keys("Return");
        app.wait_for_fresh_board(2, 2);
        app.open((1, 1));
        // So that the order of the times is not the order of the games.
        app.wait_until("the clock", || name != "Slow" || app.clock() >= 2);
        app.win(&app.saved_layout());
        let tree = app.tree();
        let time = tree.with_role(Role::Label).find_map(|label| seconds(&label.name));
        results.push((name, time.expect("the result shows its time")));
        app.click(Role::Button, "Dismiss");
    }

    let mut times: Vec<_> = results.iter().map(|(_, time)| *time).collect();
    times.sort_by(f64::total_cmp);
    let is_right = |(index, row): (usize, &String)| {
        // Two players may tie to the hundredth.
        let mut rows = results.iter().filter(|(_, time)| *time == times[index]);
        rows.any(|(name, time)| *row == format!("{}. {name}, {time:.2} s", index + 1))
    };
    let rows = app.wait(&format!("the best of {results:?}"), || {
        Some(app.best_times())
            .filter(|rows| rows.len() == 5 && rows.iter().enumerate().all(is_right))
    });
    app.restart();
    app.wait_eq(|| app.best_times(), rows);
}

fn seconds(label: &str) -> Option<f64> {
    label.strip_suffix(" s")?.parse().ok()
}

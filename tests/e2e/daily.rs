//! The daily board, on a calendar that the tests turn.

use std::time::Duration;

use saper::engine::{Cell, Day, Game, Mode, Move, Origin, Record};
use saper::generator;
use saper::solver::{self, Cancel};

use crate::driver::{App, Button, Place, Role, Setup, State};
use crate::fixtures::{open_past_games, past_games};

/// 1 March 2030.
const FIRST_OF_MARCH: i32 = 21_974;

/// Launches on that day of March, in a zone where the date is not Greenwich's.
fn launch(day: i32) -> App {
    let with_date = r#"exec faketime -m --exclude-monotonic "$(cat date)" "$0" "$@""#;
    let setup = Setup::default().env("TZ", "NZST-12");
    let desktop = setup.program(&["sh", "-c", with_date, env!("CARGO_BIN_EXE_saper")]).desktop();
    desktop.write("date", morning(day));
    desktop.launch(&[])
}

fn come_back(app: &mut App, day: i32) {
    app.desktop.write("date", morning(day));
    app.restart();
}

fn morning(day: i32) -> String {
    format!("2030-03-{day:02} 08:00:00")
}

fn place(cell: Cell) -> Place {
    (cell / 15 + 1, cell % 15 + 1)
}

/// Opens the day's board at its marked start, and returns the game as the engine has it.
fn begin(app: &App, day: i32) -> Game {
    app.click(Role::Button, "Daily Board");
    open_start(app, day)
}

fn open_start(app: &App, day: i32) -> Game {
    let board = generator::daily(Day(FIRST_OF_MARCH + day - 1));
    let mut game = Game::new(Record::on_board(board, Mode::NoGuess(None), Origin::Loaded)).unwrap();
    let start = game.start_cell().unwrap();
    app.wait_for_fresh_board(15, 15);
    assert_eq!(app.places_described("Start here."), [place(start)]);
    app.keys("space");
    game.play(Move::Open(start), Duration::ZERO);
    game
}

/// Clicks without looking, since reading so large a board after each click would be slow.
fn win(app: &App, mut game: Game) {
    let (rects, layout) = (app.cell_rects(), game.layout().unwrap().clone());
    for cell in layout.grid().cells().filter(|&cell| !layout.is_mine(cell)) {
        if !game.play(Move::Open(cell), Duration::ZERO).is_empty() {
            app.click_at(rects[cell].1.centre(), Button::Left);
        }
    }
    app.find(Role::Label, "You Won");
}

/// The mode as the title bar has it, with the grade of that day's board.
fn mode(day: i32) -> String {
    let board = generator::daily(Day(FIRST_OF_MARCH + day - 1));
    let grade = solver::grade(&board.layout, board.start.unwrap(), &Cancel::default());
    format!("No Guess, {:?}", grade.unwrap())
}

fn status(app: &App, beginning: &str) -> String {
    app.go_back();
    app.find_containing(beginning).name
}

#[test]
fn each_date_has_its_board_and_wins_make_a_streak() {
    let mut app = launch(1);
    app.find(Role::Label, "Not played today");
    win(&app, begin(&app, 1));
    app.find(Role::Label, "1 day in a row");
    assert!(status(&app, "Won today in").ends_with(" s · 1 day in a row"));

    come_back(&mut app, 2);
    app.find(Role::Label, "Not played today · 1 day in a row");
    win(&app, begin(&app, 2));
    assert!(status(&app, "Won today in").ends_with(" s · 2 days in a row"));

    come_back(&mut app, 4);
    app.find(Role::Label, "Not played today");
}

#[test]
fn only_the_first_attempt_counts() {
    let mut app = launch(1);
    let game = begin(&app, 1);
    let board = app.board();
    // A practice run would show the mines of the attempt that counts.
    app.keys("ctrl+r");
    assert_eq!(app.board(), board);
    app.keys("n");
    app.wait_for_fresh_board(15, 15);
    assert_eq!(status(&app, "Started today"), "Started today");

    come_back(&mut app, 1);
    app.click(Role::Button, "Daily Board");
    app.wait_eq(|| app.board(), board);
    app.lose(game.layout().unwrap());
    assert_eq!(status(&app, "Lost today"), "Lost today");

    let game = begin(&app, 1);
    app.find(Role::Label, &format!("Unranked · {}", mode(1)));
    win(&app, game);
    app.find(Role::Label, "This game is unranked.");
    come_back(&mut app, 1);
    app.find(Role::Label, "Lost today");
}

#[test]
fn help_with_the_daily_board_says_that_it_costs_the_streak() {
    let app = launch(1);
    let game = begin(&app, 1);
    app.find(Role::Label, &mode(1));
    app.keys("h");
    app.find(Role::Label, "With this help the game is unranked.");
    win(&app, game);
    assert_eq!(status(&app, "Won today"), "Won today with help");
}

#[test]
fn the_daily_board_cannot_be_rehearsed_or_peeked_at() {
    let mut app = launch(1);
    app.click(Role::Button, "Daily Board");
    app.wait_for_fresh_board(15, 15);
    app.keys("ctrl+r");
    app.find_containing("Daily Board");
    assert!(!app.shows("Unranked"));

    app.keys("x y z z y");
    app.hear("This game is now unranked");
    app.restart();
    app.find_containing("Started today");
    app.click(Role::Button, "Daily Board");
    app.find(Role::Label, &format!("Unranked · {}", mode(1)));
}

#[test]
fn the_marked_start_stays_marked_until_it_is_opened() {
    let app = launch(1);
    let board = generator::daily(Day(FIRST_OF_MARCH));
    let start = place(board.start.unwrap());
    app.click(Role::Button, "Daily Board");
    app.open(place(board.layout.mines().next().unwrap()));
    app.hear("Open the marked cell first");
    app.wait_for_fresh_board(15, 15);
    assert_eq!(app.places_described("Start here."), [start]);
    assert_eq!(status(&app, "Not played today"), "Not played today");
}

#[test]
fn the_way_back_to_a_discarded_attempt_goes_with_the_start_page() {
    let app = launch(1);
    begin(&app, 1);
    app.keys("n f Escape");
    app.click(Role::Button, "Discard Game");
    app.find(Role::Button, "Undo");
    app.find(Role::Label, "Given up today");
    app.keys("ctrl+d");
    app.wait_for_fresh_board(15, 15);
    assert_eq!(app.look(Role::Button, "Undo"), None);
}

#[test]
fn the_start_page_and_the_calendar_follow_the_date_past_midnight() {
    let desktop = Setup::default().fake_clock().env("TZ", "UTC").desktop();
    // Without an “@” the clock stands still.
    let clock = desktop.write("clock", "2030-03-01 23:59:59");
    let app = desktop.launch(&[]);
    app.lose(begin(&app, 1).layout().unwrap());
    assert_eq!(status(&app, "Lost today"), "Lost today");
    app.click(Role::Button, "Daily Calendar");
    // At the default size it is in view without scrolling.
    let copy = app.rect(&app.find(Role::Button, "Copy Result"));
    let dialog = app.rect(&app.find(Role::Dialog, "Daily Calendar"));
    assert_eq!(copy.intersection(dialog), Some(copy));
    std::fs::rename(app.desktop.write("next-clock", "2030-03-02 00:00:00"), clock).unwrap();
    app.wait_until("the new day", || {
        app.find(Role::Button, "2 March 2030: Not played").is(State::Sensitive)
    });
    app.wait_gone(Role::Button, "Copy Result");
    app.keys("Escape");
    app.find(Role::Label, "Not played today");
    begin(&app, 2);
}

#[test]
fn the_calendar_marks_each_day_and_a_past_one_leaves_the_streak_as_it_is() {
    let mut app = launch(1);
    app.lose(begin(&app, 1).layout().unwrap());
    come_back(&mut app, 3);
    win(&app, begin(&app, 3));
    app.find(Role::Label, "3 Mar · Daily Board");
    app.click(Role::Button, "Copy Result");
    app.hear("Result copied");
    let copied = app.desktop.clipboard();
    let [date, time, mistakes, streak] = copied.lines().collect::<Vec<_>>()[..] else {
        panic!("{copied}")
    };
    assert_eq!((date, streak), ("Saper’s daily board of 3 March 2030", "Streak: 1 day"));
    assert!(time.starts_with("Won in ") && mistakes.starts_with("Mistakes: "), "{copied}");
    open_past_games(&app);
    assert!(past_games(&app)[0].starts_with("Daily board won in "));

    app.keys("Escape Escape Escape");
    app.click(Role::Button, "Daily Calendar");
    app.wait_eq(|| app.focused().map(|day| day.name), Some("3 March 2030: Won".into()));
    app.find(Role::Button, "1 March 2030: Lost");
    assert!(!app.find(Role::Button, "4 March 2030: Not played").is(State::Sensitive));
    app.desktop.set_clipboard("nothing");
    app.click(Role::Button, "Copy Result");
    app.wait_eq(|| app.desktop.clipboard(), copied);
    app.click(Role::Button, "Previous Month");
    app.find(Role::Button, "28 February 2030: Not played");
    app.click(Role::Button, "Next Month");
    app.click(Role::Button, "2 March 2030: Missed");
    win(&app, open_start(&app, 2));
    app.find(Role::Label, "2 Mar · Daily Board");
    assert!(status(&app, "Won today in").ends_with(" s · 1 day in a row"));
    app.click(Role::Button, "Daily Calendar");
    app.find(Role::Button, "2 March 2030: Cleared later");
}

#[test]
fn the_calendar_copies_a_day_that_was_given_up_with_help_as_that() {
    let app = launch(1);
    let mine = begin(&app, 1).layout().unwrap().mines().next().unwrap();
    for _ in 0..6 {
        app.mark(place(mine));
    }
    app.keys("x y z z y n f Escape");
    app.click(Role::Button, "Discard Game");
    app.keys("ctrl+i");
    app.click(Role::Button, "Clear History");
    app.click(Role::Button, "Clear");
    app.wait_gone(Role::Label, "Clear History?");
    app.go_back();
    app.click(Role::Button, "Daily Calendar");
    app.find(Role::Button, "1 March 2030: Given up");
    app.click(Role::Button, "Copy Result");
    app.hear("Result copied");
    let copied = app.desktop.clipboard();
    let result = copied.lines().nth(1).unwrap();
    assert!(result.starts_with("Given up after ") && result.ends_with(" · With help"), "{copied}");
}

//! The verdict on a loss, and the review page.

use std::time::{Duration, Instant};

use crate::driver::{App, Button, Place, Role, Setup, State};
use crate::fixtures::open_past_games;
use crate::hints::ONE_ONE;

/// A start, a lucky guess, a flag, a needless guess, a safe move after 40 s, and a fatal 50/50.
pub const REPLAY: &str = include_str!("fixtures/lost.rawvf");
pub const SUMMARY: &str = "1 mistake. 1 lucky guess.";

const PROVEN_MINE: &str = "A mistake: the cell was provably a mine.";
const SEALED: &str = "Nothing could ever have settled this cell, so a guess was needed. Bad luck";
const PLAYED: &str = "The move is made here.";

fn review_replay(setup: Setup) -> App {
    let desktop = setup.desktop();
    desktop.write("lost.rawvf", REPLAY);
    let app = desktop.launch(&["lost.rawvf"]);
    app.find(Role::Label, SUMMARY);
    app
}

#[track_caller]
fn expect_move(app: &App, number: usize) {
    app.find_containing(&format!("Move {number} of 6"));
}

fn played(app: &App) -> Vec<Place> {
    app.places_described(PLAYED)
}

#[test]
fn a_loss_says_at_once_which_of_the_three_it_was() {
    let forced = "No cell was certainly safe, so a guess was needed. Bad luck: its risk was 50%. \
                  Hint would have made the same guess.";
    let proven = format!("{PROVEN_MINE} The 2 in row 1, column 2 has only 2 closed neighbours");
    let needless = "A mistake: this was a guess, at a risk of 25%, while a safe cell existed. \
                    The cell in row 3, column 2 was safe.";
    let app = Setup::default().launch(&[]);
    for (board, mine, verdict) in [
        (&["..*.", "..*."][..], (1, 3), &*proven),
        (&ONE_ONE, (4, 4), needless),
        (&["..*..", "....*"], (1, 3), forced),
    ] {
        app.load_board(board);
        app.open((1, 1));
        app.open(mine);
        app.find(Role::Label, "Game Over");
        app.find_containing(verdict);
        app.hear(&verdict[..20]);
    }
}

#[test]
fn the_result_steps_through_its_proof_on_the_board_as_it_was() {
    let app = Setup::default().play(&ONE_ONE);
    app.open((1, 1));
    app.open((3, 1));
    let lost = app.board();
    app.click(Role::Button, "Show Why");
    app.expect_board(&["....", "1111", "####", "####"]);
    app.wait_until("a set", || !app.places_described("In A.").is_empty());
    assert_eq!(played(&app), [(3, 1)]);
    app.open((3, 2));
    app.find(Role::Label, "This cell is safe.");

    app.click(Role::Button, "Hide Hint");
    app.find(Role::Label, "Game Over");
    assert_eq!((app.board(), played(&app)), (lost, vec![]));
    app.keys("n");
    app.wait_for_fresh_board(4, 4);
    assert!(app.tree().with_role(Role::Cell).all(|cell| cell.description.is_empty()));
}

#[test]
fn the_review_of_a_fatal_chord_marks_its_mine_and_the_wrong_flag() {
    let app = Setup::default().play(&ONE_ONE);
    app.open((1, 1));
    app.mark((3, 2));
    app.open((2, 1));
    app.click(Role::Button, "Review");
    app.find_containing("The flag in row 3, column 2 was wrong.");
    app.wait_eq(|| played(&app), [(2, 1)]);
    app.wait_eq(|| app.places_described("The move opens this mine."), [(3, 1)]);
    assert!(app.places_described("Certainly safe.").contains(&(3, 2)));
}

#[test]
fn on_a_board_larger_than_the_window_the_review_keeps_the_move_and_then_its_proof_in_view() {
    let mut rows = [".".repeat(40), ".".repeat(40), "*..".repeat(13) + "*", ".".repeat(40)];
    rows[3].replace_range(39.., "*");
    let app = Setup::default().window(500, 500).play(&rows.each_ref().map(String::as_str));
    app.keys("space ctrl+End space ctrl+e");
    app.find(Role::Label, "1 mistake. No lucky guesses.");
    app.find(Role::Button, "Next Step");
    let is_in_view = |place| app.window_rect().contains(app.rect(&app.cell(place)));
    app.wait_until("the move to be in view", || is_in_view((4, 40)));
    app.click(Role::Button, "Next Step");
    app.wait_until("the proof to be in view", || {
        let clues = app.places_described("Part of the hint.");
        !clues.is_empty() && clues.into_iter().all(is_in_view)
    });
}

#[test]
fn a_review_opens_on_the_fatal_move_from_the_result_and_from_the_history() {
    let app = Setup::default().play(&["..*.", "..*."]);
    let expect_fatal_move = || {
        app.find(Role::Label, "1 mistake. No lucky guesses.");
        app.find(Role::Label, PROVEN_MINE);
        app.expect_board(&[".2##", ".2##"]);
        assert_eq!(played(&app), [(2, 3)]);
        app.find_containing("has only 2 closed neighbours, A, so those are its mines.");
        assert_eq!(app.places_described("In A."), [(1, 3), (2, 3)]);
    };
    app.open((1, 1));
    app.open((2, 3));
    app.click(Role::Button, "Review");
    expect_fatal_move();
    app.go_back();
    app.find(Role::Label, "Game Over");

    open_past_games(&app);
    app.click(Role::Row, &app.find_containing("Lost after").name);
    expect_fatal_move();
}

#[test]
fn keys_and_buttons_step_through_each_verdict() {
    let app = review_replay(Setup::default());
    expect_move(&app, 6);
    app.keys("Home");
    let lucky = "a guess was needed. It came off, at a risk of 50%.";
    let needless = "A mistake: this was a guess, at a risk of 33.3%, while a safe cell existed.";
    for (number, (verdict, place, board)) in (1..).zip([
        ("The first move is free of risk.", (1, 1), ["#######", "#######"]),
        (lucky, (2, 3), [".1#####", ".1#####"]),
        ("A flag is placed.", (1, 3), [".1#####", ".11####"]),
        (needless, (1, 5), [".1F####", ".11####"]),
        ("This move was provably safe.", (1, 4), [".1F#1##", ".11####"]),
        (SEALED, (2, 6), [".1F11##", ".11####"]),
    ]) {
        expect_move(&app, number);
        app.find_containing(verdict);
        app.expect_board(&board);
        assert_eq!(played(&app), [place]);
        app.keys(if number % 2 == 0 { "Right" } else { "period" });
    }
    app.find(Role::Label, "The game was lost.");
    assert_eq!(app.places_of('X'), [(2, 6)]);

    app.keys("m");
    expect_move(&app, 4);
    app.keys("Home");
    app.click(Role::Button, "Next Mistake");
    expect_move(&app, 4);
    app.keys("period period comma");
    app.find_containing("Move 5 of 6 · 41.20 s · After a pause of 40.00 s");
    app.click(Role::Button, "Previous Move");
    expect_move(&app, 4);
    app.take_announcements();
    app.click(Role::Button, "Next Move");
    let heard = app.take_announcements();
    assert!(heard.iter().any(|said| said.contains("provably safe. Row 1, column 4.")), "{heard:?}");
}

#[test]
fn the_timeline_scrubs_and_its_marks_stand_over_their_moves() {
    let app = review_replay(Setup::default());
    let line = app.reach(&app.find(Role::Slider, "Timeline")).1;
    let tree = app.tree();
    let mut marks: Vec<_> = tree
        .with_role(Role::Image)
        .filter(|mark| ["Mistake", "Lucky Guess", "Long Pause"].contains(&&*mark.name))
        .map(|mark| (app.reach(mark).0, &*mark.name))
        .collect();
    marks.sort_unstable();
    let names: Vec<_> = marks.iter().map(|(_, name)| *name).collect();
    assert_eq!(names, ["Lucky Guess", "Mistake", "Long Pause"]);

    app.move_to((marks[2].0, line));
    app.press(Button::Left);
    for (number, (x, _)) in [2, 4, 5].into_iter().zip(marks) {
        app.move_to((x, line));
        expect_move(&app, number);
    }
    app.release(Button::Left);
}

#[test]
fn a_game_plays_back_at_its_own_pace_or_faster() {
    let app = review_replay(Setup::default());
    app.keys("Home");
    let start = Instant::now();
    app.click(Role::Button, "Play Back");
    expect_move(&app, 5);
    assert!(start.elapsed() >= Duration::from_millis(1200));
    app.click(Role::Button, "Pause");
    app.find(Role::Button, "Play Back");

    // A new speed also shortens the pause that is under way.
    let resumed = Instant::now();
    app.keys("p");
    app.find(Role::Button, "Pause");
    app.click(Role::Button, "1×");
    app.keys("End Return");
    app.find(Role::Label, "The game was lost.");
    assert!(resumed.elapsed() < Duration::from_secs(40), "it played at its own pace");
    app.find(Role::Button, "Play Back");
}

#[test]
fn a_review_and_playing_from_it_leave_the_game_in_progress_alone() {
    let app = Setup::default().launch(&["--board", "5x5x20"]);
    app.open((3, 3));
    app.wait_eq(|| app.places_of('#').len(), 24);
    let game = app.board();
    app.load("lost.rawvf", REPLAY);
    app.find(Role::Label, SUMMARY);
    app.keys("ctrl+b");
    app.wait_until("chances", || !app.places_described("The chance of a mine").is_empty());
    app.go_back();
    app.click(Role::Button, "Resume");
    app.wait_eq(|| app.board(), game.clone());
    app.find(Role::Label, "Classic");

    app.load("lost.rawvf", REPLAY);
    expect_move(&app, 6);
    app.keys("End");
    app.wait_until("the end", || !app.find(Role::Button, "Play From Here").is(State::Sensitive));
    app.keys("Left");
    app.click(Role::Button, "Play From Here");
    app.find(Role::Label, "Unranked · Classic");
    app.expect_board(&[".1F11##", ".11####"]);
    assert!(app.clock() >= 41);
    for place in [(2, 4), (2, 5), (1, 6), (2, 7)] {
        app.open(place);
    }
    app.find(Role::Label, "You Won");
    app.find(Role::Label, "This game is unranked.");

    app.go_back();
    app.click(Role::Button, "Continue");
    app.wait_eq(|| app.board(), game);
    app.find(Role::Label, "Classic");
}

#[test]
fn the_review_fits_a_phone_and_the_smallest_window() {
    let app = review_replay(Setup::default());
    for (width, height) in [(360, 640), (360, 294)] {
        app.resize(width, height);
        for (role, name) in [
            (Role::Cell, "empty, row 1, column 1"),
            (Role::Cell, "hidden, row 2, column 7"),
            (Role::Button, "Hide Hint"),
            (Role::Slider, "Timeline"),
            (Role::Button, "Next Mistake"),
        ] {
            let widget = app.find(role, name);
            app.wait_until(name, || app.window_rect().contains(app.rect(&widget)));
        }
    }
    app.keys("ctrl+Return");
    app.find(Role::Label, "Unranked · Classic");
}

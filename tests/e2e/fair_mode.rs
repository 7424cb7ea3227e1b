//! The mode Fair, and its switch Strict.

use std::fs;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use saper::career::{GameId, StoredGame};
use saper::engine::{Game, Layout, Mark, Mode, Move, Record};

use crate::driver::{App, Role, Setup, State};
use crate::fixtures::{layout, open_past_games, past_games, saved_with, store};
use crate::storing::Storing;

/// Its middle leaves a coin flip at each end.
pub const COIN_FLIPS: &[&str] = &["*.....*", "......."];
/// Its top leaves (4, 2) certainly safe, and the last row to be guessed.
pub const SAFE_ELSEWHERE: &[&str] = &[".....", ".....", ".....", "*.*.*", "*...."];
pub const PROMISE: &str = "A forced guess is always safe";
const RESCUED: &str = "This guess was rescued.";

/// Launches and continues a Fair game that ranks, with these cells opened.
fn continue_with(setup: Setup, layout: Layout, strict: bool, opened: &[usize]) -> App {
    let mut game =
        Game::new(Record { strict, ..Record::new(layout.params(), Mode::Fair) }).unwrap();
    game.lay(layout, opened[0]);
    for &cell in opened {
        game.play(Move::Open(cell), Duration::ZERO);
    }
    let (record, elapsed) = (game.record().clone(), Duration::from_secs(60));
    let desktop = setup.setting("player-name", "'Жана'").desktop();
    let game = StoredGame { id: GameId(1), player: "Жана".into(), record, elapsed };
    store(&desktop).save(&game).unwrap();
    let app = desktop.launch(&[]);
    app.click(Role::Button, "Continue");
    app
}

/// With the middle of the first row opened.
pub fn continue_fair(setup: Setup, rows: &[&str], strict: bool) -> App {
    let app = continue_with(setup, layout(rows), strict, &[rows[0].len() / 2]);
    app.find(Role::Button, "Pause");
    app
}

fn win_by_two_rescues() -> App {
    let app = continue_fair(Setup::default(), COIN_FLIPS, false);
    app.open((1, 1));
    app.expect_board(&["11...1#", "#1...1#"]);
    // Either may be the mine by now.
    let mine = saved_with(&app, 2).record.board.unwrap().layout.is_mine(6);
    app.open((if mine { 1 } else { 2 }, 7));
    app.find(Role::Label, "You Won");
    app
}

#[test]
fn fair_is_chosen_on_the_start_page_and_strict_in_play() {
    let mut app = Setup::default().launch(&[]);
    app.click(Role::Radio, "Fair");
    app.find(Role::Label, PROMISE);
    app.click(Role::Button, "Beginner");
    app.wait_for_fresh_board(9, 9);
    app.find(Role::Label, "Fair");
    app.open((5, 5));
    app.find(Role::Cell, "empty, row 5, column 5");

    app.go_back();
    app.click(Role::Button, "Play");
    app.click(Role::CheckBox, "Strict");
    app.click(Role::Radio, "Opening");
    app.wait_gone(Role::CheckBox, "Strict");
    app.click(Role::Button, "Start");
    app.wait_for_fresh_board(8, 8);
    app.find(Role::Label, "Opening");

    app.restart();
    app.click(Role::Radio, "Fair");
    app.find(Role::Label, &format!("{PROMISE} · Strict"));
    app.click(Role::Button, "Play");
    assert!(app.find(Role::CheckBox, "Strict").is(State::Checked));
    app.click(Role::Button, "Start");
    app.find(Role::Label, "Fair, Strict");
}

#[test]
fn the_command_line_decides_on_strict_and_the_next_game_keeps_that() {
    for (setting, option, heading) in
        [("false", "--strict", "Fair, Strict"), ("true", "--mode=fair", "Fair")]
    {
        let app = Setup::default().setting("strict", setting).launch(&[option, "--seed", "1"]);
        app.find(Role::Label, &format!("Unranked · {heading}"));
        app.keys("F2");
        app.find(Role::Label, heading);
    }
    let refused = Setup::default().desktop().run(&["--strict", "--mode", "classic"]);
    assert!(!refused.status.success());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("only in fair mode"));
}

#[test]
fn in_play_a_rescue_looks_and_sounds_like_luck() {
    let [rescued, lucky] = [COIN_FLIPS, &["......*", "*......"]].map(|rows| {
        let app = continue_fair(Setup::default().setting("show-figures", "true"), rows, false);
        app.expect_board(&["#1...1#"; 2]);
        app.take_announcements();
        app.open((1, 1));
        app.expect_board(&["11...1#", "#1...1#"]);
        let rescues = saved_with(&app, 2).record.rescues().count();
        let nodes = app.tree().nodes.into_iter();
        let words: Vec<_> = nodes
            .map(|node| format!("{} {}", node.name, node.description))
            // The clock, and the figures that follow it.
            .filter(|words| !words.contains("1:0") && !words.contains(" s"))
            .collect();
        let (cell, image) = (app.rect(&app.cell((1, 1))), app.screenshot());
        (rescues, words, app.take_announcements(), image.to_rgb(cell))
    });
    assert_eq!((rescued.0, lucky.0), (1, 0));
    assert_eq!((rescued.1, rescued.2), (lucky.1, lucky.2));
    assert!(rescued.3 == lucky.3, "the cells are drawn differently");
}

#[test]
fn the_result_names_the_rescues_and_the_win_ranks_in_fair() {
    let app = win_by_two_rescues();
    app.hear("2 guesses were rescued.");
    let told = app.find(Role::Label, "2 guesses were rescued.").description;
    assert!(told.starts_with("Rescued: row 1, column"), "{told}");
    let marked = app.places_described(RESCUED);
    assert!(matches!(marked[..], [(1, 1), (_, 7)]), "{marked:?}");
    app.find(Role::Label, "A new best time!");

    open_past_games(&app);
    app.wait_eq(|| past_games(&app).len(), 1);
    app.find_containing("Fair");
    app.keys("Escape");
    app.find(Role::ComboBox, "7×2, 2 mines · Fair");
    app.keys("Escape");
    app.click(Role::Button, "Dismiss");
    app.find(Role::ComboBox, "7×2, 2 mines · Fair");
    app.wait_eq(|| app.best_times().len(), 1);
}

#[test]
fn the_review_of_a_game_and_of_its_saved_replay_shows_the_rescues() {
    let app = win_by_two_rescues();
    let expect_rescues = || {
        app.find_containing("2 guesses were rescued.");
        app.find(Role::Image, "Rescued Guess");
        app.click(Role::Button, "Next Move");
        app.find_containing("The guess was rescued");
    };
    app.save_file("fair.rawvf");
    app.hear("File saved");
    app.click(Role::Button, "Review");
    expect_rescues();

    let saved = fs::read_to_string(app.desktop.home().join("fair.rawvf")).unwrap();
    assert!(saved.contains("MovingMines"), "{saved}");
    app.go_back();
    app.find(Role::Label, "You Won");
    app.load("again.rawvf", saved);
    app.find(Role::Slider, "Timeline");
    expect_rescues();
}

#[test]
fn a_rescued_game_is_resumed_undone_and_retried() {
    let mut app = continue_fair(Setup::default(), COIN_FLIPS, true);
    app.open((1, 1));
    saved_with(&app, 2);
    app.restart();
    app.click(Role::Button, "Continue");
    app.expect_board(&["11...1#", "#1...1#"]);
    app.find(Role::Label, "Fair, Strict");

    app.keys("ctrl+z");
    app.expect_board(&["#1...1#"; 2]);
    app.open((2, 1));
    app.expect_board(&["#1...1#", "11...1#"]);

    app.keys("ctrl+r");
    app.wait_for_fresh_board(7, 2);
    app.find(Role::Label, "Unranked · Fair, Strict");
    for place in [(1, 4), (1, 1), (1, 7)] {
        app.open(place);
    }
    app.expect_board(&["11...11", "F1...1F"]);
}

#[test]
fn a_race_goes_on_when_the_mines_move() {
    let app = win_by_two_rescues();
    app.click(Role::Button, "Review");
    app.click(Role::Button, "Race");
    app.wait_for_fresh_board(7, 2);
    // The recording left a mine under (2, 1).
    for place in [(1, 4), (2, 1), (1, 7)] {
        app.open(place);
    }
    app.find_containing("You won the race by");
    assert!(app.places_described(RESCUED).contains(&(2, 1)));
}

#[test]
fn hint_says_that_a_forced_guess_is_safe() {
    let app = continue_fair(Setup::default(), COIN_FLIPS, true);
    app.click(Role::Button, "Hint");
    app.find_containing("is a forced guess, and in Fair a forced guess is always safe.");
    app.keys("space");
    app.wait_eq(|| app.places_of('#').len(), 3);
}

#[test]
fn a_needless_guess_takes_its_chance_unless_the_game_is_strict() {
    let app = continue_fair(Setup::default(), SAFE_ELSEWHERE, false);
    app.open((5, 1));
    app.find(Role::Label, "Game Over");
    app.keys("ctrl+z");
    app.open((5, 3));
    app.find(Role::Cell, "1, row 5, column 3");

    let app = continue_fair(Setup::default(), SAFE_ELSEWHERE, true);
    app.open((5, 3));
    app.find(Role::Cell, "exploded mine, row 5, column 3");
    app.find_containing("Strict made");
    app.click(Role::Button, "Show Why");
    app.keys(&["h"; 15].join(" "));
    app.wait_until("the safe cell", || {
        matches!(app.places_described("Certainly safe.")[..], [(4, 2 | 4), ..])
    });
}

#[test]
fn under_strict_why_warns_of_a_needless_guess() {
    let app = continue_fair(Setup::default(), SAFE_ELSEWHERE, true);
    app.click(Role::Button, "Hint");
    app.click(Role::Button, "Why?");
    app.open((5, 3));
    app.find(Role::Label, "This guess is needless, so Strict would make it a mine.");
}

#[test]
fn on_the_largest_board_no_input_is_lost_while_a_move_is_judged() {
    // Numbers on a lattice tie the whole board together, and none settles a cell alone.
    let grid = layout(&[".".repeat(100).as_str(); 100]).grid();
    let on_lattice = |cell: &usize| grid.row(*cell) % 2 == 1 && grid.column(*cell) % 2 == 1;
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mines = grid.cells().filter(|cell| *cell == 0 || !on_lattice(cell) && rng.random_bool(0.4));
    let layout = Layout::new(grid, mines.collect::<Vec<_>>()).unwrap();
    let is_mixed = |cell: &usize| {
        let count = |mine| grid.neighbours(*cell).filter(|&at| layout.is_mine(at) == mine).count();
        count(true) > 0 && count(false) > 0
    };
    let opened: Vec<_> = grid.cells().filter(on_lattice).filter(is_mixed).collect();
    let app = continue_with(Setup::default().env("SAPER_LOG", "debug"), layout, false, &opened);

    // Reading ten thousand cells through AT-SPI would take longer than all the rest.
    app.wait_until("the game", || app.output().contains("Began"));
    app.sync();
    app.keys("ctrl+Home space Right f Right f p");
    let record = saved_with(&app, opened.len() + 3).record;
    assert!(app.output().contains("RulingRequested"), "the move was judged at once");
    let moves: Vec<_> = record.moves[opened.len()..].iter().map(|timed| timed.action).collect();
    assert_eq!(moves, [Move::Open(0), Move::Mark(1, Mark::Flag), Move::Mark(2, Mark::Flag)]);
    assert_eq!(record.rescues().count(), 1);
}

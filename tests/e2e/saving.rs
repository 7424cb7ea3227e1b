//! No game is lost: not to a quit, a kill, a full disk or a slip of the hand.

use std::fs;
use std::thread;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::{Pid, Resource, Rlimit, geteuid, getrlimit, prlimit};

use crate::driver::{App, Button, Role, Setup};
use crate::fixtures::{
    BOARD, CHORDED, NOT_SAVED, begun, continue_ranked, layout, saved_with, store, stored,
};
use crate::permissions::set_modes;
use crate::storing::Storing;
use saper::career::RankStatus;

const SAPER: &str = env!("CARGO_BIN_EXE_saper");

#[test]
fn continue_brings_back_the_board_marks_clock_and_rank_after_a_quit() {
    let mut app = continue_ranked(Setup::default().desktop(), Duration::from_secs(600));
    app.keys("f Down Right space ctrl+End f f");
    let board = app.board();
    assert_eq!(board, [CHORDED[0], CHORDED[1], CHORDED[2], "####?"]);
    for ranks in [true, false] {
        let clock = app.clock();
        app.restart();
        app.click(Role::Button, "Continue");
        app.wait_eq(|| app.board(), board.clone());
        app.expect_counters(1, 5);
        assert!(clock >= 600 && (clock..clock + 60).contains(&app.clock()));
        assert_eq!(app.shows("Unranked"), !ranks);
        app.keys("ctrl+End f ctrl+z");
    }
}

#[test]
fn flags_placed_before_the_first_click_come_back_and_that_click_is_safe() {
    let mut app = Setup::default().launch(&["--board", "3x3x8"]);
    app.wait_for_fresh_board(3, 3);
    app.keys("f Right f f");
    app.restart();
    app.click(Role::Button, "Continue");
    app.expect_board(&["F?#", "###", "###"]);
    app.open((3, 3));
    app.expect_board(&["FFF", "FFF", "FF3"]);
    app.find(Role::Label, "A new best time!");
}

#[test]
fn a_kill_at_any_moment_leaves_the_game_as_it_was_after_one_of_its_last_moves() {
    const KILLS: usize = 12;
    const BURST: usize = 8;
    let rows = ["*.*.*.*.*.*.*.*", "..............."].repeat(4);
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    // Marks on mines and clicks on numbers: each changes one cell, and none ends the game.
    let mut plan: Vec<_> =
        (1..=8).flat_map(|row| (1..=15).map(move |column| (row, column))).collect();
    plan.shuffle(&mut rng);
    let is_mine = |(row, column): (usize, usize)| row % 2 == 1 && column % 2 == 1;
    plan.retain(|&place| ![(1, 1), (2, 2)].contains(&place));
    plan.insert(0, (2, 2));

    let desktop = Setup::default().desktop();
    store(&desktop).save(&begun(&rows, plan[0], Duration::from_secs(60))).unwrap();
    let mut app = desktop.launch(&[]);
    let (mut least, mut most) = (1, 1);
    for kill in 0..=KILLS {
        // By key, since a click on the cell that lay under the button would make a double click.
        app.find(Role::Button, "Continue");
        app.keys("alt+c");
        let cells = app.cell_rects();
        let hidden = app.places_of('#');
        let made = cells.len() - hidden.len();
        assert!((least..=most).contains(&made), "{made} moves, not {least} to {most}");
        assert!(plan[..made].iter().all(|place| !hidden.contains(place)));
        assert!(app.clock() >= 60 && !app.shows("Unranked"));
        if kill == KILLS {
            break;
        }
        let play = |moves: std::ops::Range<usize>| {
            for &place in &plan[moves] {
                let point = cells.iter().find(|(listed, _)| *listed == place).unwrap().1.centre();
                let button = if is_mine(place) { Button::Right } else { Button::Left };
                app.desktop.screen.click(point, button);
            }
        };
        (least, most) = (made + 1, made + BURST);
        play(made..least);
        saved_with(&app, least);
        play(least..most);
        thread::sleep(Duration::from_micros(rng.random_range(0..15_000)));
        app.kill();
        app.start(&[]);
    }
}

/// A limit on the size of files fails writes as a full disk does, for root too.
fn limit_files(app: &App, bytes: Option<u64>) {
    let maximum = getrlimit(Resource::Fsize).maximum;
    let limit = Rlimit { current: bytes.or(maximum), maximum };
    prlimit(Pid::from_raw(app.pid() as i32), Resource::Fsize, limit).unwrap();
}

#[test]
fn a_full_disk_is_reported_and_what_was_played_meanwhile_is_saved_once_there_is_room() {
    let setup = Setup::default().program(&["sh", "-c", r#"trap '' XFSZ; exec "$0" "$@""#, SAPER]);
    let mut app = continue_ranked(setup.desktop(), Duration::ZERO);
    app.mark((1, 1));
    saved_with(&app, 2);
    limit_files(&app, Some(2048));
    app.open((2, 2));
    app.find_containing(NOT_SAVED);
    app.keys("Escape");
    app.click(Role::Button, "Continue");
    app.expect_board(CHORDED);
    app.win(&layout(BOARD));
    app.keys("n f");
    app.find_containing(NOT_SAVED);
    saved_with(&app, 2);

    limit_files(&app, None);
    app.keys("f");
    app.wait_until("the warning to go", || !app.shows(NOT_SAVED));
    app.kill();
    app.start(&[]);
    app.click(Role::Button, "Continue");
    app.wait_eq(|| app.places_of('?').len(), 1);
    app.keys("Escape");
    app.wait_eq(|| app.best_times().len(), 1);
    assert!(!app.shows("Other Games in Progress"));
}

#[test]
fn a_read_only_folder_is_reported_still_gives_its_game_and_is_written_once_it_may_be() {
    // Permissions bind root only without this capability.
    let as_root = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", SAPER];
    let desktop =
        Setup::default().program(if geteuid().is_root() { &as_root } else { &[SAPER] }).desktop();
    store(&desktop).save(&begun(BOARD, (2, 2), Duration::ZERO)).unwrap();
    let folder = desktop.data_folder();
    set_modes(&folder, 0o555, 0o444);
    let before = fs::read(folder.join("saper.db")).unwrap();
    let files = fs::read_dir(&folder).unwrap().count();
    let app = desktop.launch(&[]);
    app.find_containing(NOT_SAVED);
    app.click(Role::Button, "Continue");
    app.mark((1, 1));
    app.open((2, 2));
    app.expect_board(CHORDED);
    app.find_containing(NOT_SAVED);
    assert!(fs::read(folder.join("saper.db")).unwrap() == before);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files);

    set_modes(&folder, 0o755, 0o644);
    app.mark((1, 4));
    app.wait_until("the warning to go", || !app.shows(NOT_SAVED));
    saved_with(&app, 4);
}

#[test]
fn new_game_acts_at_once_and_can_be_taken_back() {
    let mut app = continue_ranked(Setup::default().desktop(), Duration::from_secs(600));
    app.keys("f f f f Down Right space");
    app.click(Role::Button, "New Game");
    assert_eq!((app.board(), app.clock()), (vec!["#####".to_owned(); 4], 0));
    app.find(Role::Label, "Game discarded");
    app.click(Role::Button, "Undo");
    app.expect_board(CHORDED);
    assert!(
        app.clock() >= 600 && RankStatus::of(&saved_with(&app, 6).record) == RankStatus::Ranked
    );

    app.keys("ctrl+n");
    app.wait_for_fresh_board(5, 4);
    app.quit();
    assert_eq!(stored(&app.desktop).unfinished(), []);
    app.start(&[]);
    app.find(Role::Label, "Not played today");
    assert_eq!(app.look(Role::Button, "Continue"), None);
}

#[test]
fn many_games_in_progress_are_listed_a_few_at_a_time_and_the_oldest_can_be_continued() {
    let desktop = Setup::default().desktop();
    for minutes in 1..=26 {
        store(&desktop).save(&begun(BOARD, (2, 2), Duration::from_secs(60 * minutes))).unwrap();
    }
    let app = desktop.launch(&[]);
    let rows = || app.tree().nodes.iter().filter(|node| node.name == "Discard Game").count();
    app.wait_eq(rows, 3);
    app.click(Role::Button, "Show More");
    app.wait_eq(rows, 23);

    // The first of the new rows has the focus.
    app.keys("Tab space");
    app.hear("Game discarded");
    app.click(Role::Button, "Dismiss");
    app.wait_gone(Role::Label, "Classic · 22:00");
    app.wait_eq(rows, 23);
    app.click(Role::Button, "Show More");
    app.wait_eq(rows, 24);
    assert!(app.look(Role::Button, "Show More").is_none());
    app.keys("Return");
    app.wait_until("the oldest game", || (60..120).contains(&app.clock()));
}

#[test]
fn a_flag_undone_before_the_first_click_leaves_no_game() {
    let mut app = Setup::default().launch(&["--board", "3x3x2"]);
    app.wait_for_fresh_board(3, 3);
    app.keys("f");
    saved_with(&app, 1);
    app.keys("ctrl+z");
    app.restart();
    app.find(Role::Label, "Not played today");
    assert_eq!(app.look(Role::Button, "Continue"), None);
}

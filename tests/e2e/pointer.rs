//! What a game keeps of the real mouse.

use saper::engine::{Game, Record};

use crate::driver::Button::{Left, Right};
use crate::driver::{App, Role, Setup};
use crate::fixtures::{BOARD, CHORDED, expect_names, saved_with};
use crate::replays::has_pointer;

fn aimed_cells(record: &Record) -> Vec<Option<(usize, usize)>> {
    let aims = record.moves.iter().map(|&timed| record.pointer.aim(timed, record.params.grid()));
    aims.map(|aim| aim.map(|(x, y)| (y as usize + 1, x as usize + 1))).collect()
}

fn review_figures(app: &App) {
    app.click(Role::Button, "Review");
    app.find_containing("Move ");
    app.keys("ctrl+g");
    app.click(Role::Button, "All Figures");
}

#[test]
fn right_then_left_on_a_number_counts_as_one_chord() {
    let app = Setup::default().window(1100, 700).play(BOARD);
    app.open((2, 2));
    app.mark((1, 1));
    app.move_to(app.cell_point((2, 2)));
    app.press(Right);
    app.press(Left);
    app.release(Left);
    app.release(Right);
    app.expect_board(CHORDED);
    app.open((1, 4));
    app.find(Role::Label, "Game Over");
    app.keys("ctrl+g");
    expect_names(&app, &["Left Clicks: 2", "Right Clicks: 1", "Chords: 1"]);
}

#[test]
fn the_review_of_a_mouse_game_shows_the_pointer_and_its_path() {
    let app = Setup::default().window(1100, 700).play(BOARD);
    let first = app.rect(&app.cell((2, 2)));
    app.click_at((first.x + first.width * 17 / 32, first.y + first.height * 17 / 32), Left);
    app.move_to(app.cell_point((4, 2)));
    app.move_to(app.cell_point((4, 4)));
    app.open((1, 4));
    review_figures(&app);
    let path = app.wait("the path", || {
        app.tree().nodes.iter().find_map(|node| node.name.strip_prefix("Path: ")?.parse().ok())
    });
    // Seven cells of 16 pixels, unless a motion came too soon after the click to be kept.
    assert!((30..=120_u32).contains(&path), "{path}");
    app.keys("Home");
    app.wait_until("the pointer at the first click", || has_pointer(&app, (2, 2)));
    app.keys("Right");
    app.find_containing("Move 2 of 2");
    app.click(Role::Button, "Play From Here");
    assert_eq!(aimed_cells(&saved_with(&app, 1).record), [Some((2, 2))]);
}

#[test]
fn a_keyboard_game_has_no_pointer() {
    let app = Setup::default().window(1100, 700).play(BOARD);
    app.keys("Right Return");
    app.move_to(app.cell_point((3, 3)));
    app.move_to(app.cell_point((4, 4)));
    app.keys("Right Return");
    assert!(saved_with(&app, 2).record.pointer.is_empty());
    app.keys("Right Return");
    review_figures(&app);
    expect_names(&app, &["Left Clicks: 3", "Path: –"]);
}

#[test]
fn each_way_to_click_is_aimed_and_a_press_beside_the_board_is_no_click() {
    let app = Setup::default().play(BOARD);
    app.open((2, 2));
    app.desktop.screen.key("ctrl", true);
    app.open((1, 1));
    app.desktop.screen.key("ctrl", false);
    let counters = app.rect(&app.find(Role::Label, "Mines left: 4")).centre();
    app.click_at(counters, Left);
    // This one begins on the board, and so counts.
    app.move_to(app.cell_point((4, 3)));
    app.press(Left);
    app.move_to(counters);
    app.release(Left);
    app.keys("Return");
    app.open((2, 2));
    let record = saved_with(&app, 4).record;
    assert_eq!(aimed_cells(&record), [Some((2, 2)), Some((1, 1)), None, Some((2, 2))]);
    let metrics = Game::new(record).unwrap().metrics();
    assert_eq!((metrics.left, metrics.right, metrics.chords), (3, 1, 1));
}

#[test]
fn the_way_since_the_last_move_is_saved_at_a_pause() {
    let app = Setup::default().play(BOARD);
    app.open((2, 2));
    app.move_to(app.cell_point((4, 5)));
    app.wait_until("the clock to run", || app.clock() > 0);
    app.keys("p");
    app.wait_until("the pointer's last place to be saved", || {
        let last = saved_with(&app, 1).record.pointer.events().last().copied();
        last.is_some_and(|event| (event.x / 16, event.y / 16) == (4, 3))
    });
}

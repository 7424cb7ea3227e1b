//! Mistakes that come back to be practised.

use std::time::Duration;

use saper::career::{Outcome, StoredGame};
use saper::engine::{Game, Move};

use crate::driver::{App, Button, Desktop, Role, Setup};
use crate::fixtures::{begun, outcomes, store};
use crate::learning::{expect_description, risks};
use crate::storing::Storing;

/// A click on (1, 1) shows [`BEFORE`], in which (3, 3) and (3, 6) are safe.
const WALL: &[&str] = &["........", "........", ".*..*..*", "*..*...."];
const BEFORE: &[&str] = &["........", "11111111", "########", "########"];

fn ada() -> Setup {
    Setup::default().setting("player-name", "'Ada'")
}

/// With a game behind it that was lost by a needless guess.
pub fn after_a_loss(setup: Setup) -> Desktop {
    let desktop = setup.setting("player-name", "'Ada'").desktop();
    let stored = begun(WALL, (1, 1), Duration::from_secs(1));
    let mut game = Game::new(stored.record).unwrap();
    game.play(Move::Open(24), stored.elapsed);
    store(&desktop).finish(&StoredGame { record: game.record().clone(), ..stored }, 0).unwrap();
    desktop
}

pub fn start_drill(app: &App) {
    app.click(Role::Button, "Your Mistakes");
    app.find_containing("You opened the dashed cell here, and lost the game.");
}

#[test]
fn a_lost_game_becomes_a_drill_that_comes_back_turned_on_a_later_day() {
    let desktop = ada().fake_clock().env("TZ", "UTC").desktop();
    desktop.write("clock", "2030-03-01 12:00:00");
    store(&desktop).save(&begun(WALL, (1, 1), Duration::ZERO)).unwrap();
    let mut app = desktop.launch(&[]);
    app.click(Role::Button, "Continue");
    app.open((4, 1));
    app.find(Role::Label, "Game Over");
    app.go_back();
    app.click(Role::Button, "Learn");
    start_drill(&app);
    app.expect_board(BEFORE);
    assert_eq!(app.places_described("The move is made here."), [(4, 1)]);
    app.open((3, 6));
    app.find(Role::Label, "Correct");
    app.find_containing("It comes back in 1 day.");
    app.click(Role::Button, "Next");
    app.click(Role::Button, "Done");
    expect_description(&app, Role::Button, "Your Mistakes", "More on 2 Mar");
    app.click(Role::Button, "Your Mistakes");
    app.find(Role::Label, "Nothing to practise now");

    app.quit();
    app.desktop.write("clock", "2030-03-02 08:00:00");
    app.start(&[]);
    app.click(Role::Button, "Learn");
    start_drill(&app);
    assert_eq!(app.places_described("The move is made here."), [(4, 8)]);
    app.open(risks(&app)[0].0);
    app.find_containing("It comes back in 3 days.");
    assert_eq!(outcomes(&app.desktop), [Outcome::Lost]);
}

#[test]
fn a_lucky_click_is_wrong_and_a_drill_can_be_dismissed_and_brought_back() {
    let app = after_a_loss(Setup::default()).launch(&[]);
    app.click(Role::Button, "Learn");
    start_drill(&app);
    app.open((4, 2));
    app.find_containing("Not quite. The dashed cell could be either");
    app.expect_board(BEFORE);
    app.go_back();
    start_drill(&app);
    app.click(Role::Button, "Dismiss Drill");
    app.click(Role::Button, "Undo");
    app.find(Role::Label, "Open a Safe Cell");
    app.go_back();
    start_drill(&app);
    app.keys("Delete");
    app.find(Role::Label, "Drill Dismissed");
    app.go_back();
    expect_description(&app, Role::Button, "Your Mistakes", "come back here");
}

#[test]
fn drills_go_when_the_history_is_cleared() {
    let app = after_a_loss(Setup::default()).launch(&[]);
    app.click(Role::Button, "Learn");
    expect_description(&app, Role::Button, "Your Mistakes", "1 position to practise now");
    app.keys("ctrl+i");
    app.click(Role::Button, "Clear History");
    app.click(Role::Button, "Clear");
    app.wait_eq(|| outcomes(&app.desktop), []);
    app.wait_gone(Role::Button, "Clear");
    app.keys("ctrl+l");
    expect_description(&app, Role::Button, "Your Mistakes", "come back here");
}

#[test]
fn a_review_offers_its_mistake_for_practice() {
    let app = ada().play(WALL);
    app.open((1, 1));
    app.open((4, 1));
    app.click(Role::Button, "Review");
    app.click(Role::Button, "Practise This");
    app.find_containing("Opening the dashed cell was a mistake.");
    app.expect_board(BEFORE);
    app.open((3, 3));
    app.find(Role::Label, "Correct");
    app.click(Role::Button, "Done");
    app.click(Role::Button, "Previous Move");
    app.wait_gone(Role::Button, "Practise This");
}

#[test]
fn a_double_click_on_a_button_does_not_press_the_one_that_takes_its_place() {
    let setup = Setup::default().window(360, 640).gtk_setting("gtk-double-click-time", "60000");
    let app = after_a_loss(setup).launch(&[]);
    app.click(Role::Button, "Learn");
    start_drill(&app);
    let button = app.rect(&app.find(Role::Button, "Dismiss Drill"));
    let point = (button.right() - 20, button.centre().1);
    app.click_at(point, Button::Left);
    assert!(app.rect(&app.find(Role::Button, "Next")).holds(point));
    app.click_at(point, Button::Left);
    app.click(Role::Button, "Undo");
    app.find(Role::Label, "Open a Safe Cell");
}

//! A family on one Saper.

use std::time::Duration;

use saper::career::StoredGame;
use saper::engine::Day;
use saper::learn::LearningProgress;

use crate::driver::{App, Role, Setup};
use crate::fixtures::{
    BOARD, begun, change_database, ended, expect_names, saved_with, store, stored,
};
use crate::storing::Storing;

/// Ada has won once and has a game in progress. Bogna_K has won faster, and lost.
pub fn family(setup: Setup) -> App {
    let setup = setup.setting("player-name", "'Ada'");
    let desktop = setup.setting("last-played", "('5x4x5', 'classic')").desktop();
    let games =
        [("Ada", true, 9), ("Bogna_K", true, 4), ("Bogna_K", false, 1)].map(|(name, won, time)| {
            (StoredGame { player: name.into(), ..ended(won, Duration::from_secs(time)) }, 0)
        });
    store(&desktop).finish_all(games).unwrap();
    store(&desktop).save(&begun(BOARD, (2, 2), Duration::ZERO)).unwrap();
    desktop.launch(&[])
}

pub fn switch(app: &App, from: &str, item: &str) {
    app.click(Role::Button, &format!("Player: {from}"));
    app.click(Role::MenuItem, item);
}

fn change(app: &App, player: &str, item: &str) {
    app.click(Role::Button, &format!("Change “{player}”"));
    app.click(Role::MenuItem, item);
}

fn expect_players(app: &App, names: &[&str]) {
    let listed = || {
        let (list, tree) = (app.find(Role::List, "Players"), app.tree());
        let rows = tree.inside(&list).filter(|node| node.role == Role::ListItem);
        rows.map(|row| row.name.clone()).collect::<Vec<_>>()
    };
    app.wait_eq(listed, names);
}

#[test]
fn someone_who_plays_alone_sees_no_players_and_a_second_name_discards_nothing() {
    let app = Setup::default().launch(&[]);
    app.set_up_game("Ada", 8, 8, 40);
    app.open((4, 4));
    let board = app.board();
    app.go_back();
    app.find(Role::Button, "Continue");
    assert!(!app.shows("Ada"));

    app.set_up_game("Bogna", 5, 5, 3);
    assert_eq!(app.look(Role::Button, "Undo"), None);
    app.go_back();
    app.wait_gone(Role::Button, "Continue");
    switch(&app, "Bogna", "Ada");
    switch(&app, "Ada", "Bogna");
    app.set_up_game("ADA", 5, 5, 3);
    app.go_back();
    app.find_containing("Ada’s game · ");
    app.click(Role::Button, "Continue");
    app.wait_eq(|| app.board(), board);
}

#[test]
fn statistics_and_clear_history_are_each_players_own_and_the_best_times_everyones() {
    let mut app = family(Setup::default());
    app.wait_eq(|| app.best_times(), ["1. Bogna_K, 4.00 s", "2. Ada, 9.00 s"]);
    app.keys("ctrl+i");
    expect_names(&app, &["Games: 1", "Best Time: 9.00 s"]);
    app.go_back();
    switch(&app, "Ada", "Bogna_K");
    app.wait_gone(Role::Button, "Continue");
    app.restart();
    app.keys("ctrl+i");
    expect_names(&app, &["Games: 2", "Win Rate: 50%"]);
    app.click(Role::Button, "Clear History");
    app.click(Role::Button, "Clear");
    app.find(Role::Label, "No Games Yet");
    app.go_back();
    app.wait_eq(|| app.best_times(), ["1. Ada, 9.00 s"]);
}

#[test]
fn a_player_is_renamed_merged_or_removed_and_each_can_be_undone() {
    let app = family(Setup::default());
    let undo = || {
        app.click(Role::Button, "Undo");
        expect_players(&app, &["Ada", "Bogna_K"]);
    };
    switch(&app, "Ada", "Manage Players");
    change(&app, "Ada", "Rename…");
    app.fill("Name", "bogna_k");
    app.find(Role::Label, "Another player has this name.");
    app.fill("Name", "<b>Cveta");
    app.keys("Return");
    expect_players(&app, &["<b>Cveta", "Bogna_K"]);
    undo();
    for answer in ["Cancel", "Remove"] {
        expect_players(&app, &["Ada", "Bogna_K"]);
        change(&app, "Ada", "Remove…");
        app.find_containing("“Ada” has 2 games. They will be deleted");
        app.click(Role::Button, answer);
        app.wait_gone(Role::Label, "Remove Player?");
    }
    expect_players(&app, &["Bogna_K"]);
    let lock = change_database(&app.desktop, "BEGIN IMMEDIATE");
    app.click(Role::Button, "Undo");
    app.find(Role::Label, "Could Not Change Players");
    drop(lock);
    app.keys("Escape");
    app.wait_gone(Role::Label, "Could Not Change Players");
    undo();
    assert_eq!(stored(&app.desktop).unfinished()[0].player.name(), "Ada");
    app.click(Role::Button, "Add Player");
    app.fill("Name", "Darko");
    app.keys("Return");
    expect_players(&app, &["Ada", "Bogna_K", "Darko"]);
    change(&app, "Ada", "Merge Into…");
    app.click(Role::Button, "Merge");
    expect_players(&app, &["Bogna_K", "Darko"]);
    app.keys("ctrl+w");
    app.find_containing("Bogna_K’s game · ");
    app.wait_eq(|| app.best_times(), ["1. Bogna_K, 4.00 s", "2. Bogna_K, 9.00 s"]);
}

#[test]
fn lessons_go_with_a_first_name_unless_games_were_played_without_it() {
    let mut app = Setup::default().launch(&[]);
    app.set_up_game("", 8, 8, 40);
    app.open((4, 4));
    let unnamed = saved_with(&app, 1);
    app.go_back();
    app.set_up_game("Bo", 8, 8, 40);
    app.open((4, 4));
    app.wait_eq(|| stored(&app.desktop).names().len(), 2);
    app.go_back();
    app.set_up_game("", 5, 5, 3);
    app.quit();

    let mut before = store(&app.desktop);
    before.discard(&unnamed).unwrap();
    before
        .note_progress(
            unnamed.player.name(),
            LearningProgress::Lesson("hole", saper::learn::LessonProgress::solved(4)),
        )
        .unwrap();
    drop(before);
    app.start(&[]);
    app.find_containing("Player: ");
    app.set_up_game("Cy", 5, 5, 3);
    app.wait_eq(|| stored(&app.desktop).names(), ["Bo", "Cy"]);
    assert_eq!(
        stored(&app.desktop).overview(&"Cy".into(), Day(0)).unwrap().lessons["hole"].solved,
        4
    );
}

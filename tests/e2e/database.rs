//! The game still plays when its database cannot be used.

use std::fs;
use std::time::Duration;

use crate::driver::{App, Role, Setup};
use crate::fixtures::{
    BOARD, CHORDED, NOT_SAVED, begun, category, change_database, continue_ranked, ended,
    expect_names, layout, open_past_games, saved_with, store, stored,
};
use crate::players::switch;
use crate::storing::{Storing, try_open};

const DATABASE: &str = ".local/share/saper/saper.db";

fn win(app: &App) {
    app.set_up_game("Ada", 2, 2, 3);
    app.open((1, 1));
    app.find(Role::Label, "You Won");
    app.click(Role::Button, "Dismiss");
}

#[test]
fn a_database_that_cannot_be_opened_is_reported_and_saving_begins_once_it_can() {
    let desktop = Setup::default().desktop();
    let obstacle = desktop.write(".local/share/saper", "a file in the folder's place");
    let mut app = desktop.launch(&[]);
    app.find_containing(NOT_SAVED);
    win(&app);
    app.find_containing(NOT_SAVED);
    app.find(Role::Label, "The best times could not be read");
    assert_eq!(fs::read_to_string(&obstacle).unwrap(), "a file in the folder's place");

    fs::remove_file(obstacle).unwrap();
    app.wait_eq(|| app.best_times(), ["1. Ada, 0.00 s"]);
    assert!(!app.shows(NOT_SAVED));
    app.restart();
    app.wait_eq(|| app.best_times(), ["1. Ada, 0.00 s"]);
}

#[test]
fn a_damaged_database_is_set_aside() {
    let desktop = Setup::default().desktop();
    let damaged = "not a database ".repeat(500);
    desktop.write(DATABASE, &damaged);
    let mut app = desktop.launch(&[]);
    let aside = app.desktop.data_folder().join("saper-damaged-1.db");
    app.find_containing(aside.to_str().unwrap());
    app.keys("Escape");
    win(&app);
    app.restart();
    app.wait_eq(|| app.best_times(), ["1. Ada, 0.00 s"]);
    assert_eq!(fs::read_to_string(aside).unwrap(), damaged);
}

#[test]
fn a_newer_database_is_left_untouched() {
    let desktop = Setup::default().desktop();
    drop(try_open(desktop.data_folder()).unwrap());
    let path = desktop.home().join(DATABASE);
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = fs::read(&path).unwrap();
    let app = desktop.launch(&[]);
    app.find_containing("Results are not being saved. The saved games are from a newer version");
    win(&app);
    app.quit_anyway();
    assert!(fs::read(&path).unwrap() == before, "the file has changed");
}

#[test]
fn a_damaged_index_costs_no_game() {
    let desktop = Setup::default().setting("last-played", "('5x4x5', 'classic')").desktop();
    store(&desktop).finish(&ended(true, Duration::from_secs(9)), 0).unwrap();
    store(&desktop).save(&begun(BOARD, (2, 2), Duration::ZERO)).unwrap();
    let root = "SELECT rootpage FROM sqlite_schema WHERE name = 'history_by_time'";
    let page: u32 = change_database(&desktop, "").query_row(root, [], |row| row.get(0)).unwrap();
    let mut bytes = fs::read(desktop.home().join(DATABASE)).unwrap();
    bytes[(page as usize - 1) * 4096..][..4096].fill(0x55);
    desktop.write(DATABASE, bytes);

    let app = desktop.launch(&[]);
    app.wait_eq(|| app.best_times(), ["1. Ada, 9.00 s"]);
    app.click(Role::Button, "Continue");
    app.mark((1, 1));
    saved_with(&app, 2);
}

#[test]
fn a_data_folder_deleted_during_play_is_made_again_with_every_game() {
    let desktop = Setup::default().desktop();
    store(&desktop).finish(&ended(true, Duration::from_secs(9)), 0).unwrap();
    let mut app = continue_ranked(desktop, Duration::ZERO);
    app.mark((1, 1));
    saved_with(&app, 2);
    fs::rename(app.desktop.data_folder(), app.desktop.home().join("trash")).unwrap();
    fs::remove_dir_all(app.desktop.home().join("trash")).unwrap();
    app.open((2, 2));
    app.restart();
    app.wait_eq(|| app.best_times(), ["1. Ada, 9.00 s"]);
    app.click(Role::Button, "Continue");
    app.expect_board(CHORDED);
}

#[test]
fn an_ending_that_fails_for_any_reason_keeps_the_banner_until_it_is_saved() {
    let app = continue_ranked(Setup::default().desktop(), Duration::ZERO);
    let refusal =
        "CREATE TRIGGER refusal BEFORE INSERT ON history BEGIN SELECT RAISE(FAIL, 'no'); END";
    change_database(&app.desktop, refusal);
    app.win(&layout(BOARD));
    app.find_containing(NOT_SAVED);
    app.keys("n f Right f");
    saved_with(&app, 2);
    assert!(app.shows(NOT_SAVED));

    change_database(&app.desktop, "DROP TRIGGER refusal");
    app.wait_until("the banner to go", || !app.shows(NOT_SAVED));
    assert_eq!(stored(&app.desktop).best_times(category()).unwrap().len(), 1);
    assert!(app.output().contains("saving fails"));
}

#[test]
fn under_another_programs_write_lock_pages_open_and_quitting_asks_first() {
    let desktop = Setup::default().desktop();
    store(&desktop).save(&begun(BOARD, (2, 2), Duration::ZERO)).unwrap();
    let lock = change_database(&desktop, "BEGIN IMMEDIATE");
    let mut app = desktop.launch(&[]);
    app.find_containing("Another app is using the saved games.");
    app.keys("ctrl+i");
    app.find(Role::Label, "No Games Yet");
    app.keys("ctrl+d");
    app.wait_for_fresh_board(15, 15);
    app.keys("Escape");
    app.click(Role::Button, "Continue");
    app.mark((1, 1));
    app.open((2, 2));
    app.keys("ctrl+q");
    app.find(Role::Label, "Quit Without Saving?");
    app.click(Role::Button, "Cancel");

    drop(lock);
    app.wait_until("the banner to go", || !app.shows(NOT_SAVED));
    app.kill();
    app.start(&[]);
    app.click(Role::Button, "Continue");
    app.expect_board(CHORDED);
}

#[test]
fn a_disk_that_hangs_stalls_neither_play_nor_quitting() {
    let app = continue_ranked(Setup::default().preload("slow_disk").desktop(), Duration::ZERO);
    app.desktop.write("hang", "");
    app.mark((1, 1));
    app.open((2, 2));
    app.expect_board(CHORDED);
    app.quit_anyway();
}

#[test]
fn a_second_saper_says_where_the_first_is_and_opens_once_that_has_quit() {
    let first = continue_ranked(Setup::default().desktop(), Duration::ZERO);
    let second = Setup::default()
        .env("XDG_DATA_HOME", first.desktop.home().join(".local/share"))
        .launch(&[]);
    second.find(Role::Label, "Saper Is Already Open");
    second.find_containing("Another Saper is using the saved games, on display “:");
    second.keys("ctrl+n ctrl+d");
    assert!(!second.shows("Play") && second.board().is_empty());

    first.mark((1, 1));
    first.open((2, 2));
    first.quit();
    second.click(Role::Button, "Continue");
    second.expect_board(CHORDED);
    assert!(!second.shows(NOT_SAVED));
}

#[test]
fn a_database_that_is_ruined_comes_back_from_the_backup_with_the_latest_game() {
    let desktop = Setup::default().desktop();
    desktop.write(DATABASE, include_bytes!("../store/version-4.db"));
    let mut app = desktop.launch(&[]);
    win(&app);
    app.quit();
    app.desktop.write(DATABASE, "");
    app.start(&[]);
    app.find_containing("14 games were kept. No game was lost.");
    app.keys("Escape");
    app.wait_eq(|| app.best_times(), ["1. Ada, 0.00 s"]);
}

#[test]
fn import_games_joins_another_sapers_and_leaves_the_game_in_progress_to_be_continued() {
    let app = continue_ranked(Setup::default().desktop(), Duration::ZERO);
    let games = [true, false].map(|won| (ended(won, Duration::from_secs(9)), 0));
    try_open(app.desktop.home().join("other")).unwrap().finish_all(games).unwrap();
    app.desktop.write("notes.db", "some notes");
    app.keys("ctrl+i");
    for (file, report) in [
        ("notes.db", "“notes.db”: This is not a file of saved games"),
        ("other/saper.db", "2 games were added."),
        ("other/saper.db", "No games were added. 2 games were already here."),
    ] {
        app.click(Role::Button, "Import Games");
        app.name_file("Open", file);
        if file.starts_with("other") {
            app.click(Role::Button, "Join");
        }
        app.find_containing(report);
        app.keys("Escape");
        app.wait_until("the report to go", || !app.shows(report));
    }
    expect_names(&app, &["Games: 2"]);
    app.go_back();
    app.click(Role::Button, "Continue");
    app.mark((1, 1));
    saved_with(&app, 2);
}

#[test]
fn a_data_folder_of_release_1_opens_with_everything_in_it() {
    let setup = Setup::default().screen(1280, 1400).window(1100, 1300);
    let desktop = setup.setting("last-played", "('4x3x2', 'classic')").desktop();
    desktop.write(DATABASE, include_bytes!("../store/version-1.db"));
    let mut app = desktop.launch(&[]);
    app.wait_eq(|| app.best_times().len(), 3);
    assert_eq!(app.best_times()[..2], ["1. Ѓорѓи 💣, 1.25 s", "2. Żaneta <b>&amp;, 12.34 s"]);
    switch(&app, "player 9", "player 10");
    app.click(Role::Button, "Continue");
    app.expect_board(&["F2?#", "1211", "...."]);
    app.go_back();

    // One name has a NUL in it, and one is empty.
    let mut playing = "player 10";
    for (name, game) in
        [("{name} %s  end", "Won in 1:00:00.00"), ("Unnamed", "Won in 0.10 s, unranked")]
    {
        switch(&app, std::mem::replace(&mut playing, name), name);
        app.restart();
        open_past_games(&app);
        app.click(Role::Row, game);
        app.find_containing(&format!("{name} · "));
        app.keys("Escape Escape Escape");
    }
}

//! The game still plays when its database cannot be used.

use std::fs;

use saper::store::Store;

use crate::driver::{App, Role, Setup};

const DATABASE: &str = ".local/share/saper/saper.db";

fn win(app: &App) {
    app.set_up_game("Ada", 2, 2, 3);
    app.open((1, 1));
    app.find(Role::Label, "You Won");
    app.click(Role::Button, "Dismiss");
}

#[test]
fn a_database_that_cannot_be_opened_is_reported() {
    let desktop = Setup::default().desktop();
    let obstacle = desktop.write(".local/share/saper", "a file in the folder's place");
    let app = desktop.launch(&[]);
    app.find_containing("Results are not being saved.");
    win(&app);
    app.find_containing("Results are not being saved.");
    app.quit();
    assert_eq!(fs::read_to_string(obstacle).unwrap(), "a file in the folder's place");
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
    drop(Store::open(&desktop.data_folder()).unwrap());
    let path = desktop.home().join(DATABASE);
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = fs::read(&path).unwrap();
    let app = desktop.launch(&[]);
    app.find_containing("Results are not being saved. The saved games are from a newer version");
    win(&app);
    app.quit();
    assert!(fs::read(&path).unwrap() == before, "the file has changed");
}

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::run::{Run, cli};
use crate::storing::try_open;

/// In a folder that holds both releases' databases, and is the home of the data too.
fn saper(home: &TempDir, arguments: &str) -> Command {
    let mut command = cli(arguments);
    command.current_dir(home).env("XDG_DATA_HOME", home.path());
    command
}

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("old")).unwrap();
    fs::write(home.path().join("old/saper.db"), include_bytes!("../store/version-1.db")).unwrap();
    fs::write(home.path().join("new.db"), include_bytes!("../store/version-4.db")).unwrap();
    home
}

#[test]
fn a_file_or_its_folder_is_joined_and_twice_is_the_same_as_once() {
    for (path, games, finished) in [("old", 14, 9), ("new.db", 13, 11)] {
        let home = home();
        let import = || saper(&home, &format!("import {path}")).text();
        assert_eq!(import(), format!("{path}: {games} games were added.\n"));
        let history = saper(&home, "history --json").json();
        assert_eq!(history.as_array().unwrap().len(), finished);
        assert_eq!(
            import(),
            format!("{path}: No games were added. {games} games were already here.\n")
        );
        assert_eq!(saper(&home, "history --json").json(), history);
    }
}

#[test]
fn a_bad_file_is_named_and_nothing_is_changed() {
    let home = home();
    fs::write(home.path().join("notes.txt"), "some notes").unwrap();
    for (path, cause) in [
        ("missing.db", "missing.db: There is no such file"),
        ("notes.txt", "notes.txt: This is not a file of saved games"),
        ("/dev/zero", "/dev/zero: This is not a file of saved games"),
    ] {
        let error = saper(&home, &format!("import new.db {path}")).error(1);
        assert!(error.contains(cause), "{error}");
    }
    assert!(!home.path().join("saper").exists());
}

#[test]
fn while_another_saper_has_the_folder_it_says_what_to_do() {
    let home = home();
    let _running = try_open(home.path().join("saper")).unwrap();
    let error = saper(&home, "import new.db").error(1);
    assert!(error.contains("Another Saper is using") && error.contains("Import Games"), "{error}");
}

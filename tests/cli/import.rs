use std::fs;
use std::process::{Command, Stdio};

use saper::store::Store;
use tempfile::TempDir;

use crate::archive::won_replay;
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
    fs::write(home.path().join("notes.db"), "some notes").unwrap();
    for (path, cause) in [
        ("missing.db", "missing.db: There is no such file"),
        ("notes.db", "notes.db: This is not a file of saved games"),
    ] {
        let error = saper(&home, &format!("import new.db {path}")).error(1);
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        saper(&home, "import /dev/zero").error(1).contains("No replays or saved games were found")
    );
    assert!(!home.path().join("saper").exists());
}

#[test]
fn while_another_saper_has_the_folder_it_says_what_to_do() {
    let home = home();
    let _running = try_open(home.path().join("saper")).unwrap();
    let error = saper(&home, "import new.db").error(1);
    assert!(error.contains("Another Saper is using") && error.contains("Import Games"), "{error}");
}

fn write_replays(home: &TempDir, count: u64) {
    fs::create_dir(home.path().join("games")).unwrap();
    for number in 0..count {
        let replay = won_replay("Player: Ola", 5000 + 100 * number);
        fs::write(home.path().join(format!("games/{number}.rawvf")), replay).unwrap();
    }
}

#[test]
fn replays_go_to_the_named_player_or_else_to_the_last_and_a_bad_one_stops_no_other() {
    let home = home();
    write_replays(&home, 3);
    assert_eq!(
        saper(&home, "import games/0.rawvf --player Eve").text(),
        "1 game was added.\nPlayer: Eve\n"
    );
    fs::write(home.path().join("games/bad.avf"), "4").unwrap();
    let output = saper(&home, "import games").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("games/bad.avf: "));
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "2 games were added. 1 game was already here. 1 file could not be read.\nPlayer: Eve\n"
    );
    let game = &saper(&home, "history --json").json()[2];
    assert_eq!(
        (&game["player"], &game["imported"], &game["ranked"]),
        (&"Eve".into(), &true.into(), &false.into())
    );
}

#[test]
fn a_kill_leaves_whole_games_and_importing_again_adds_the_rest() {
    let (home, player) = (home(), "Eve".into());
    write_replays(&home, 4000);
    let stored = || Store::copy_of(&home.path().join("saper")).ok();
    let mut import =
        saper(&home, "import games --player Eve").stdout(Stdio::null()).spawn().unwrap();
    let has_begun = || {
        stored().is_some_and(|mut store| store.count_games(&player).is_ok_and(|games| games > 0))
    };
    while !has_begun() && import.try_wait().unwrap().is_none() {}
    import.kill().unwrap();
    import.wait().unwrap();
    let mut store = stored().unwrap();
    for game in store.history(&player).unwrap() {
        assert_eq!(store.game(game.id).unwrap().0.record.moves.len(), 15);
    }
    saper(&home, "import games --player Eve").text();
    assert_eq!(stored().unwrap().count_games(&player), Ok(4000));
}

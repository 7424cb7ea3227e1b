//! Boards, positions and replays, coming in by every way and going out in every format.

use std::fs::{self, File};

use gtk::gio;
use gtk::prelude::FileExt;

use crate::driver::{App, Role, Setup};
use crate::recorders::every_version;
use crate::review::{REPLAY, SUMMARY};

const BOARD: &str = "4x2x2\n02MH\n02MH\n";
const POSITION: &str = "3x2x1\n01H\n01H\n";
/// 5×2, with mines in the third column.
const MBF: [u8; 8] = [5, 2, 0, 2, 2, 0, 2, 1];

/// Hands over a file of each kind, by its name in the home folder.
fn each_kind_opens_its_page(app: &App, hand_over: impl Fn(&App, &str)) {
    let open = |name: &str, content: &[u8]| {
        app.desktop.write(name, content);
        hand_over(app, name);
    };
    open("a board.MINE", BOARD.as_bytes());
    app.expect_board(&[".2##", ".2##"]);
    app.find(Role::Label, "Unranked · Classic");

    open("position.mine", POSITION.as_bytes());
    app.find(Role::Label, "Analysis");
    app.wait_eq(|| app.places_described("The chance of a mine is 50%."), [(1, 3), (2, 3)]);

    open("żart.rawvf", REPLAY.as_bytes());
    app.find(Role::Label, SUMMARY);

    for sample in
        every_version().iter().filter(|sample| ["0.52", "2007", "2", "4"].contains(&sample.version))
    {
        open("position.mine", POSITION.as_bytes());
        app.find(Role::Label, "Analysis");
        open(&format!("game.{}", sample.format.extension()), &sample.bytes);
        app.find(Role::Label, "8×8, 10 mines · 3.25 s");
        app.find_containing("Ola · ");
    }

    open("board.mbf", &MBF);
    app.wait_for_fresh_board(5, 2);
    app.open((1, 1));
    app.expect_board(&[".2###", ".2###"]);
}

#[test]
fn files_open_from_the_command_line_standard_input_and_the_file_manager() {
    let app = Setup::default().launch(&[]);
    each_kind_opens_its_page(&app, |app, name| assert!(app.desktop.run(&[name]).status.success()));
    each_kind_opens_its_page(&app, open_over_dbus);
    each_kind_opens_its_page(&app, |app, name| {
        let file = File::open(app.desktop.home().join(name)).unwrap();
        assert!(app.desktop.program(&["-"]).stdin(file).status().unwrap().success());
    });
}

#[test]
fn files_open_from_the_chooser() {
    each_kind_opens_its_page(&Setup::default().launch(&[]), App::open_file);
}

#[test]
fn files_open_when_dropped() {
    each_kind_opens_its_page(&Setup::default().launch(&[]), |app, name| {
        let uri = gio::File::for_path(app.desktop.home().join(name)).uri();
        app.drop_data("text/uri-list", &format!("{uri}\r\n"));
    });
}

#[test]
fn a_file_that_may_only_be_moved_is_opened_and_its_source_keeps_it() {
    let app = Setup::default().launch(&[]);
    let uri = gio::File::for_path(app.desktop.write("a.mine", BOARD)).uri();
    assert!(!app.drag("text/uri-list", &format!("{uri}\r\n"), "XdndActionMove"));
    app.expect_board(&[".2##", ".2##"]);
}

#[test]
fn a_name_without_an_extension_gets_one_and_replaces_no_file_unasked() {
    let app = Setup::default().play(&["..*..", "....*"]);
    app.open((1, 1));
    app.mark((1, 3));
    app.save_file("monday");
    app.hear("File saved");
    let saved = || fs::read_to_string(app.desktop.home().join("monday.rawvf")).unwrap();
    let first = saved();
    assert!(first.contains("\nTimestamp: 2") && first.contains("\nHelp: None\n"), "{first}");

    app.save_file("game.mine");
    let as_it_stands = || fs::read_to_string(app.desktop.home().join("game.mine")).ok();
    app.wait_eq(as_it_stands, Some("5x2x2\n01FHH\n01HHM\n".to_owned()));

    // With two names to choose from, the chooser completes neither.
    app.desktop.write("mondays.rawvf", "");
    app.keys("ctrl+s");
    app.type_file_name("Save", "monday");
    app.wait_until("the chooser to offer the whole name", || {
        app.tree().with_role(Role::Entry).any(|entry| app.text(entry) == "monday.rawvf")
    });
    assert_eq!(saved(), first);
}

fn open_over_dbus(app: &App, name: &str) {
    let mut launch = app.desktop.command("gapplication");
    let output = launch.args(["launch", "io.github.saper_game.Saper", name]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_position_is_explained_and_saved_but_not_played() {
    let position = "5x3x2\n00000\n11111\nHHHHH\n";
    let app = Setup::default().launch(&[]);
    app.load("position.mine", position);
    app.wait_eq(|| app.places_described("Certainly safe."), [(3, 3)]);
    app.open((3, 3));
    let before = app.rect(&app.cell((3, 3)));
    app.keys("h h");
    app.find_containing("So its other cell, B, is safe.");
    assert_eq!(app.rect(&app.cell((3, 3))), before);
    app.expect_board(&[".....", "11111", "#####"]);
    app.save_file("copy.mine");
    app.hear("File saved");
    assert_eq!(fs::read_to_string(app.desktop.home().join("copy.mine")).unwrap(), position);

    app.load("impossible.mine", "3x2x1\n02H\n02H\n");
    app.find(Role::Label, "No layout of mines fits this position.");
}

#[test]
fn a_game_saved_in_each_format_reads_back() {
    let app = Setup::default().play(&["..*..", "....*"]);
    app.open((1, 1));
    app.open((1, 3));
    app.find(Role::Label, "Game Over");
    let tree = app.tree();
    let time = &tree.with_role(Role::Label).find(|node| node.name.ends_with(" s")).unwrap().name;
    for name in ["game.rawvf", "game.mine", "game.mbf"] {
        app.save_file(name);
        app.hear("File saved");
    }
    let reopen = |name| assert!(app.desktop.run(&[name]).status.success());

    reopen("game.rawvf");
    app.find(Role::Label, "No mistakes. No lucky guesses.");
    app.find_containing(&format!("Move 2 of 2 · {time}"));
    reopen("game.mbf");
    app.wait_for_fresh_board(5, 2);
    app.open((1, 3));
    app.expect_board(&["##X##", "####*"]);
    reopen("game.mine");
    app.wait_gone(Role::Label, "Game Over");
    app.open((1, 3));
    app.wait_eq(|| [app.places_of('X'), app.places_of('*')], [[(1, 3)], [(2, 5)]]);
}

#[test]
fn a_file_that_cannot_be_read_is_explained_and_costs_no_game() {
    let app = Setup::default().play(&["..*.", "..*."]);
    app.open((1, 1));
    for (name, content, cause) in [
        ("<b>.mine", "3x2x1\nHHM\nHH\n", "Line 3: The row has 2 cells, but the width is 3."),
        ("old.avf", "?", "Byte 1: The header is cut short."),
        ("empty.rawvf", "", "The file is empty."),
    ] {
        app.desktop.write(name, content);
        let refusal = app.desktop.run(&[name]);
        assert!(!refusal.status.success());
        let error = String::from_utf8_lossy(&refusal.stderr);
        assert!(error.ends_with(&format!("{name}: {cause}\n")), "{error}");
        open_over_dbus(&app, name);
        app.find(Role::Label, &format!("“{name}”: {cause}"));
        app.keys("Escape");
        app.wait_gone(Role::Label, "Could Not Open File");
    }

    app.load_board(&["...*", "....", "...."]);
    app.mark((1, 1));
    app.go_back();
    app.click(Role::ListItem, "4×2, 2 mines");
    app.expect_board(&[".2##", ".2##"]);
}

#[test]
fn a_broken_file_from_the_desktop_opens_the_window_to_say_so() {
    let entry = include_str!("../../data/io.github.saper_game.Saper.desktop.in");
    let command = entry.lines().find_map(|line| line.strip_prefix("Exec=saper ")).unwrap();
    let desktop = Setup::default().desktop();
    desktop.write("empty.rawvf", "");
    let app = desktop.launch(&command.replace("%F", "empty.rawvf").split(' ').collect::<Vec<_>>());
    app.find(Role::Label, "“empty.rawvf”: The file is empty.");
}

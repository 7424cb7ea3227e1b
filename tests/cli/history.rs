use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use saper::career::{GameId, StoredGame};
use saper::engine::{Board, Game, Layout, Mode, Move, Origin, Params, Record, SizeLimit};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{Run, cli};
use crate::storing::{Storing, try_open};

fn history(data: &TempDir, options: &str) -> Command {
    let mut command = cli(&format!("history {options}"));
    command.env("XDG_DATA_HOME", data.path());
    command
}

fn rows(data: &TempDir) -> Vec<HashMap<String, String>> {
    let text = history(data, "").text();
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let header = table.headers().unwrap().clone();
    let named = |row: csv::StringRecord| {
        header.iter().zip(&row).map(|(name, cell)| (name.into(), cell.into())).collect()
    };
    table.records().map(|row| named(row.unwrap())).collect()
}

fn with_database(bytes: &[u8]) -> (TempDir, PathBuf) {
    let data = TempDir::new().unwrap();
    let path = data.path().join("saper/saper.db");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    (data, path)
}

const VERSION_1: &[u8] = include_bytes!("../store/version-1.db");

#[test]
fn a_database_of_release_1_is_printed_whole_and_left_as_it_is() {
    let (data, path) = with_database(VERSION_1);
    let games = history(&data, "--json").json();
    let by_flags = json!({
        "finished": "2026-09-21T14:14:20Z", "player": "Ѓорѓи 💣", "board": "4x3x2",
        "mode": "classic", "grade": null, "outcome": "won", "ranked": true, "seconds": 1.25,
        "bbbv": 3, "zini": 3, "bbbv_cleared": 1, "bbbv_per_second": 0.8, "left": 1, "right": 2,
        "chords": 0, "ioe": 0.3333, "correctness": 1.0, "throughput": 0.3333, "openings": 1,
        "islands": 2, "no_flag": false, "helped": false, "daily": false, "estimated_seconds": 3.75,
        "imported": false,
    });
    assert_eq!((&games[1], &games[3]["player"]), (&by_flags, &json!("{name} %s\n\0end")));
    let rows = rows(&data);
    assert_eq!((rows.len(), games.as_array().unwrap().len()), (9, 9));
    for (name, value) in by_flags.as_object().unwrap() {
        let cell = if value.is_null() { String::new() } else { value.to_string().replace('"', "") };
        assert_eq!(rows[1][name], cell, "{name}");
    }
    assert!(rows.is_sorted_by_key(|row| row["finished"].clone()));
    assert!(fs::read(&path).unwrap() == VERSION_1);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn names_stay_text_and_a_running_game_is_no_obstacle() {
    let data = TempDir::new().unwrap();
    let mut running = try_open(data.path().join("saper")).unwrap();
    let layout =
        Layout::new(Params::parse("2x2x1", SizeLimit::Standard).unwrap().grid(), [0]).unwrap();
    let mut game =
        Game::new(Record::on_board(Board::new(layout, None), Mode::Classic, Origin::Random))
            .unwrap();
    game.play(Move::Open(3), Duration::ZERO);
    let names = ["=1+1", "+1", "-1", "@a", "\t=1", "a,\"b", "a;=1+1"];
    for (id, name) in (0..).zip(names) {
        let (record, elapsed) = (game.record().clone(), Duration::from_secs(2));
        running
            .finish(&StoredGame { id: GameId(id), player: name.into(), record, elapsed }, id)
            .unwrap();
    }
    let writer = rusqlite::Connection::open(data.path().join("saper/saper.db")).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE; DELETE FROM history").unwrap();

    let rows = rows(&data);
    let cells: Vec<_> = rows.iter().map(|row| row["player"].as_str()).collect();
    assert_eq!(cells, ["'=1+1", "'+1", "'-1", "'@a", "' =1", "a,\"b", "a;=1+1"]);
    assert_eq!((rows[0]["outcome"].as_str(), rows[0]["seconds"].as_str()), ("given-up", "2.0"));
    assert!(history(&data, "").text().contains(",\"a;=1+1\","));
    assert_eq!(history(&data, "--json").json()[0]["player"], "=1+1");
}

#[test]
fn without_games_there_is_only_a_header_and_nothing_is_made() {
    let data = TempDir::new().unwrap();
    assert!(history(&data, "").text().starts_with("finished,player,board,mode,grade,outcome,"));
    assert_eq!((rows(&data).len(), history(&data, "--json").json()), (0, json!([])));
    assert_eq!(fs::read_dir(&data).unwrap().count(), 0);
}

#[test]
fn damage_is_reported_and_nothing_is_moved() {
    let bytes = "This is not a database. ".repeat(50);
    let (data, path) = with_database(bytes.as_bytes());
    assert!(history(&data, "").error(1).contains("damaged"));
    assert_eq!(fs::read_to_string(path).unwrap(), bytes);

    let (data, path) = with_database(VERSION_1);
    let spoil = "UPDATE history SET record = x'ff' WHERE id = 1";
    rusqlite::Connection::open(path).unwrap().execute_batch(spoil).unwrap();
    let output = history(&data, "--json").output().unwrap();
    let games: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&games[0]["seconds"], &games[0]["zini"], &games[1]["zini"]),
        (&json!(12.34), &Value::Null, &json!(3))
    );
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("1 game is damaged"));
}

use std::fs;

use serde_json::json;

use crate::review::REPLAY;
use crate::run::{Run, cli};

/// Four seconds of clicks on an open cell, and then the win.
fn idle() -> String {
    format!("{REPLAY}1 lr (0 0)\n2 lr (0 0)\n3 lr (0 0)\n4 lr (0 0)\n5 lr (50 20)\n")
}

#[test]
fn advice_comes_as_json_or_in_words() {
    let text = "Clicks that gain nothing cost you 4 s a game. \
                For a few games, click only once you know what will open.";
    let advice = json!({
        "kind": "idle-clicks", "pattern": null, "seconds_per_game": 4.0, "times_per_game": 4.0, "text": text,
    });
    let expected = json!({"games": 1, "seconds_per_game": 5.0, "advice": [advice]});
    assert_eq!(cli("coach - --json").input(idle()).json(), expected);
    assert_eq!(cli("coach -").input(idle()).text(), format!("1 game, of 5.00 s.\n{text}\n"));
}

#[test]
fn saying_nothing_is_an_answer() {
    assert_eq!(cli("coach - --json").input(REPLAY).json()["advice"], json!([]));
    assert!(cli("coach -").input(REPLAY).text().contains("No habit stands out"));
}

#[test]
fn a_bad_file_is_reported_and_the_others_are_summed_up() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("idle.rawvf"), idle()).unwrap();
    fs::write(folder.path().join("short.rawvf"), format!("{REPLAY}1 lr (50 20)")).unwrap();
    let output =
        cli("coach --json idle.rawvf gone.avf short.rawvf").current_dir(&folder).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&report["games"], &report["seconds_per_game"]), (&json!(2), &json!(3.0)));
    assert_eq!(report["advice"][0]["seconds_per_game"], 2.0);
    assert!(String::from_utf8_lossy(&output.stderr).contains("gone.avf"));
    assert_eq!(output.status.code(), Some(1));
    assert!(cli("coach -").input("3x2x1\n1HH\n1HH\n").error(1).contains("not a replay"));
}

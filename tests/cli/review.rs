use serde_json::json;

use crate::run::{Run, cli};

/// The first click opens all but the last column, whose two cells are a coin flip.
pub const REPLAY: &str = "Player: Ola\nWidth: 4\nHeight: 2\nMines: 1\nBoard:\n000*\n0000\nEvents:\n\
                          0.000 lc (0 0)\n0.000 lr (0 0)\n";

#[test]
fn json_has_the_board_the_outcome_and_the_verdicts() {
    let review = cli("review - --json").input(format!("{REPLAY}1.257 lr (50 0)")).json();
    let expected = json!({
        "width": 4, "height": 2, "mines": 1, "bbbv": 2, "seconds": 1.257, "outcome": "lost",
        "moves": [
            {
                "seconds": 0.0, "action": "open", "column": 1, "row": 1,
                "verdict": "start", "risk": null, "best_risk": null, "fatal": false,
            },
            {
                "seconds": 1.257, "action": "open", "column": 4, "row": 1,
                "verdict": "forced-guess", "risk": 0.5, "best_risk": 0.5, "fatal": true,
            },
        ],
    });
    assert_eq!(review, expected);
}

#[test]
fn each_outcome_is_named() {
    for (event, outcome, sentence) in [
        ("", "unfinished", "Left unfinished after 0.00 s"),
        ("2.50 lr (50 20)", "won", "Won in 2.50 s"),
        ("2.50 lr (50 0)", "lost", "Lost after 2.50 s"),
    ] {
        let file = format!("{REPLAY}{event}");
        assert_eq!(cli("review - --json").input(&file).json()["outcome"], outcome);
        let text = cli("review -").input(&file).text();
        assert!(text.starts_with(&format!("Player: Ola\n4×2, 1 mine\n{sentence}")), "{text}");
        assert!(text.contains("row 1, column 1"), "{text}");
    }
}

#[test]
fn a_board_cannot_be_reviewed() {
    assert!(cli("review -").input("2x2x1\nMH\nHH").error(1).contains("not a replay"));
}

use serde_json::json;

use crate::run::{Run, cli};

const ONE_CHORD: &str = "3x2x1\nHMH\nHHH";

#[test]
fn json_has_the_count_the_figures_and_the_moves() {
    let expected = json!({
        "clicks": 3, "exact": true, "bbbv": 5, "zini": 3,
        "moves": [
            { "action": "open", "column": 2, "row": 2 },
            { "action": "flag", "column": 2, "row": 1 },
            { "action": "chord", "column": 2, "row": 2 },
        ],
    });
    assert_eq!(cli("clicks - --json").input(ONE_CHORD).json(), expected);
}

#[test]
fn the_text_gives_the_count_and_then_the_moves() {
    assert_eq!(
        cli("clicks -").input(ONE_CHORD).text(),
        "This board can be cleared in 3 clicks, and no fewer.\n\
         Its 3BV is 5, and its ZiNi is 3.\n\n\
         Open row 2, column 2.\nFlag row 1, column 2.\nChord row 2, column 2.\n"
    );
    assert!(cli("clicks -").input("2x2x0\nHH\nHH").text().contains("in 1 click, and"));
}

#[test]
fn what_is_open_or_flagged_is_ignored() {
    let closed = cli("clicks - --json").input(ONE_CHORD).json();
    assert_eq!(cli("clicks - --json").input("3x2x1\n1MH\n11H").json(), closed);
    assert_eq!(cli("clicks - --json").input("3x2x1\n1FH\nHHH").json(), closed);
}

#[test]
fn a_link_or_a_replay_stands_for_its_board() {
    let linked = cli("clicks ?b=0302&m=80 --json").json();
    assert_eq!(linked, cli("clicks - --json").input(ONE_CHORD).json());

    let replay = include_str!("../cases/lost.rawvf");
    let fewest = cli("clicks - --json").input(replay).json();
    let review = cli("review - --json").input(replay).json();
    assert_eq!((&fewest["bbbv"], &fewest["zini"]), (&review["bbbv"], &review["zini"]));
    assert_eq!(fewest["exact"], true);
}

#[test]
fn a_board_that_is_too_complex_gets_at_most() {
    let board = cli("generate 50x50x1000 --seed 1").text();
    assert!(cli("clicks -").input(&board).text().starts_with("This board takes at most "));
    assert_eq!(cli("clicks - --json").input(&board).json()["exact"], false);
}

#[test]
fn a_position_whose_mines_are_unknown_is_an_error() {
    for arguments in ["clicks -", "clicks - --json"] {
        assert_eq!(
            cli(arguments).input("3x2x1\n1HH\n1HH").error(1),
            "saper-cli: -: This position does not say where all the mines are, \
             so its fewest clicks cannot be found.\n"
        );
    }
}

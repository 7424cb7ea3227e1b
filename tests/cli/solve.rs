use serde_json::json;

use crate::run::{Run, cli};

#[test]
fn json_has_a_row_of_probabilities_for_each_row() {
    let expected = json!({ "probabilities": [[null, 0.5, 0.0], [null, 0.5, 0.0]] });
    assert_eq!(cli("solve - --json").input("3x2x1\n1HH\n1HH").json(), expected);
    // Where the file hides its mine makes no difference.
    assert_eq!(cli("solve - --json").input("3x2x1\n1MH\n1HH").json(), expected);
    let flagged = json!({ "probabilities": [[null, 1.0, 0.0], [null, 0.0, 0.0]] });
    let answer = cli("solve - --json").input("3x2x1\n1FH\n1HH").json();
    assert_eq!(answer["probabilities"], flagged["probabilities"]);
    assert_eq!(answer["assumed_flags"].as_array().map(Vec::len), Some(1));
}

#[test]
fn a_drawing_names_the_unproven_flags_that_its_next_move_does_without() {
    let text = cli("solve -").input("3x2x1\n1FH\n1HH").text();
    assert!(text.contains("though nothing proves them: row 1, column 2."), "{text}");
}

#[test]
fn the_board_is_drawn_and_the_next_move_explained() {
    let text = cli("solve -").input("4x2x2\n01FH\n01HH").text();
    let drawing = "4×2, 2 mines\n\n     1  2  3  4\n  1  . (1) *  #\n  2  .  1 [+] #\n";
    assert!(text.starts_with(drawing), "{text}");
    assert!(text.ends_with("Next move: open row 2, column 3.\n"), "{text}");
}

#[test]
fn a_guess_comes_with_its_risk() {
    let text = cli("solve -").input("2x2x1\n11\nHH").text();
    assert!(text.contains("50%") && text.contains("[#]"), "{text}");
}

#[test]
fn a_finished_board_has_no_next_move() {
    assert!(cli("solve -").input("2x2x1\n11\n1H").text().ends_with("Every safe cell is open.\n"));
}

#[test]
fn an_impossible_or_broken_position_is_an_error() {
    for arguments in ["solve -", "solve - --json"] {
        let error = |input| cli(arguments).input(input).error(1);
        assert_eq!(
            error("2x2x1\n2H\nHH"),
            "saper-cli: -: No layout of mines fits this position. The numbers agree with each other, but not with a total of 1 mine.\n"
        );
        assert!(error("2x2x1\n1H\nH").contains("Line 3: The row has 1 cell"));
        assert_eq!(error(""), "saper-cli: -: The file is empty.\n");
    }
}

#[test]
fn a_wrong_flag_is_named_before_the_analysis() {
    let lost = include_str!("../cases/lost-with-wrong-flag.mine");
    let text = cli("solve -").input(lost).text();
    assert!(text.starts_with("The flag in row 2, column 3 is wrong") && text.contains("Next move"));
    let output = cli("solve - --json").input(lost).output().unwrap();
    let analysis: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(analysis["probabilities"][1][2], 0.0);
    assert!(String::from_utf8(output.stderr).unwrap().contains("row 2, column 3"));
}

#[test]
fn without_a_total_only_what_is_certain_is_given() {
    let position = "4x2x0\nHHHH\n11HH";
    let expected = json!({
        "probabilities": [[null, null, 0.0, null], [null, null, 0.0, null]], "without_total": true,
    });
    assert_eq!(cli("solve - --json").input(position).json(), expected);
    let with_total = cli("solve - --json --mines 2").input(position).json();
    assert_eq!(with_total["probabilities"][0], json!([0.5, 0.5, 0.0, 0.5]));
    let stuck = cli("solve -").input("3x2x0\n1HH\n1HH").text();
    assert!(stuck.starts_with("3×2, total of mines unknown\n") && !stuck.contains('%'), "{stuck}");
    assert!(stuck.ends_with("Knowing the total of mines could help.\n"), "{stuck}");
}

#[test]
fn the_edges_can_be_named_and_the_other_sides_go_on() {
    let cropped = "3x2x1\nHHH\n11H\nGoes on: left";
    let text = cli("solve -").input(cropped).text();
    assert!(text.starts_with("Sides past which the board may go on: left."), "{text}");
    assert!(text.ends_with("Seeing more of the board could help.\n"), "{text}");
    assert!(cli("solve - --edges all").input(cropped).text().contains("Next move"));
    let found = cli("solve - --json --edges Left,bottom").input(cropped).json();
    assert_eq!(found["goes_on"], json!(["top", "right"]));
}

#[test]
fn a_wrong_total_or_side_is_a_wrong_argument() {
    for (options, input, cause) in [
        ("--edges up", "2x2x1\n1H\nHH", "The sides must be all, none, or some of"),
        ("--mines -1", "2x2x1\n1H\nHH", "Mines must be a whole number from 0 to 9999."),
        ("--mines 4", "2x2x1\n1H\nHH", "Mines must be a whole number from 0 to 3."),
        ("--mines 2", "2x2x1\n1M\nHH", "go only with a picture or a position."),
    ] {
        let error = cli(&format!("solve - {options}")).input(input).error(2);
        assert!(error.contains(cause), "{error}");
    }
}

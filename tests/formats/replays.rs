use saper::engine::Mark::{self, Flag, Question};
use saper::engine::Move::{self, Chord, Open};
use saper::engine::{Game, Origin, Square, Status};
use saper::formats::{self, Document, Format};

use crate::samples::{REPLAY_HEAD, refusal, replay, text, variations};

fn game(keys: &str, events: &str) -> Game {
    Game::new(replay(format!("{keys}\n{REPLAY_HEAD}{events}")).record).unwrap()
}

fn actions(game: &Game) -> Vec<Move> {
    game.record().moves.iter().map(|timed| timed.action).collect()
}

/// The moves that events make on cell 5.
fn moves(keys: &str, ids: &str) -> Vec<Move> {
    actions(&game(
        keys,
        &ids.split(' ').map(|id| format!("0.00 {id} (20 20)\n")).collect::<String>(),
    ))
}

#[test]
fn buttons_make_moves_in_every_order() {
    let flag = Move::Mark(5, Flag);
    for (ids, expected) in [
        ("lc mv", vec![]),
        ("lr", vec![Open(5)]),
        ("lc lr lc lr", vec![Open(5), Open(5)]),
        ("sc lr lc lr", vec![Chord(5), Open(5)]),
        ("mc mr", vec![Chord(5)]),
        ("lc rc lr rr", vec![Chord(5)]),
        ("lc rc rr lr lc lr", vec![Chord(5), Open(5)]),
        ("sc rc rr lr", vec![Chord(5)]),
        ("lc rc rr rc rr lr", vec![Chord(5), Chord(5)]),
        ("lc rc rr rc lr rr", vec![Chord(5), Chord(5)]),
        ("rc lc rr lr", vec![flag, Chord(5)]),
        ("rc lc lr lc lr rr", vec![flag, Chord(5), Chord(5)]),
    ] {
        assert_eq!(moves("", ids), expected, "{ids}");
    }
    assert_eq!(moves("SuperClick: On", "lc lr lc lr"), [Open(5), Chord(5)]);
}

#[test]
fn question_marks_follow_the_header_and_the_switch() {
    for (keys, ids, second) in [
        ("", "rc rr rc rr", Mark::None),
        ("Marks: Off", "rc rr rc rr", Mark::None),
        ("Marks: oN", "rc rr rc rr", Question),
        ("QuestionMarks: on", "rc rr rc rr", Question),
        ("", "rc rr mt rc rr", Question),
        ("Marks: On", "rc rr mt rc rr", Mark::None),
    ] {
        assert_eq!(moves(keys, ids), [Move::Mark(5, Flag), Move::Mark(5, second)], "{keys} {ids}");
    }
    assert_eq!(
        actions(&game("", "0.0 rc (0 0)\n0.0 mt\n0.0 rc (0 0)"))[1],
        Move::Mark(0, Question)
    );
}

#[test]
fn the_cell_is_the_one_under_the_release() {
    let events = "0.00 lc 1 1 (0 0) (l)\n0.00 lr 2 1 (41 20) ()\n";
    assert_eq!(actions(&game("SquareSize: 21", events)), [Open(1)]);
    assert_eq!(actions(&game("", events)), [Open(6)]);
}

#[test]
fn off_the_board_only_the_buttons_count() {
    for place in ["-1 5", "5 -1", "64 5", "5 48", "9223372036854775807 -9223372036854775808"] {
        let events = format!("0.0 lc (20 20)\n0.0 lr ({place})\n0.0 rc ({place})\n0.0 lr (20 20)");
        assert_eq!(actions(&game("", &events)), [Chord(5)], "{place}");
    }
}

const WON: &str = "-1.25 rc (0 0)\n-1.20 rr (0 0)\n-0.110 lc (60 0)\n0.000 start\n0.000 lr (60 0)\n\
                   number0 4 1\n1.00 rc (60 40)\n1.10 rr (60 40)\n2.00 lc (0 40)\n2.007 lr (0 40)\n\
                   2.007 won\nwon\n9.00 lr (0 0)\n";

#[test]
fn a_game_ends_when_the_safe_cells_are_open_and_not_by_flags() {
    let game = game("", WON);
    let times: Vec<_> = game.record().moves.iter().map(|timed| timed.time.as_millis()).collect();
    assert_eq!((game.status(), times), (Status::Won, vec![0, 0, 1000, 2007]));
    assert_eq!(game.record().origin, Origin::Loaded);
    assert_eq!(game.record().board.as_ref().unwrap().start, Some(3));
}

#[test]
fn variations_read_as_the_clean_file() {
    let clean = format!("Skin: 3.1\nTimestamp: 1.2.2020.10:20:30\n{REPLAY_HEAD}{WON}");
    let mut files = variations(&clean);
    files.push(clean.replace("Events:\n", "").into());
    for bytes in files {
        assert_eq!(formats::read(&bytes, None).unwrap(), Document::Replay(replay(&clean)));
    }
}

#[test]
fn a_name_may_be_in_any_encoding() {
    let name =
        |bytes: &[u8]| replay([b"Player:", bytes, b"\n", REPLAY_HEAD.as_bytes()].concat()).player;
    assert_eq!(name(" Żaneta: Ѓ ".as_bytes()).unwrap(), "Żaneta: Ѓ");
    assert_eq!(name(b" Ren\xe9e\x1b").unwrap(), "Renée");
    assert_eq!(name(b" "), None);
}

#[test]
fn a_lost_replay_shows_what_was_seen_before_the_fatal_chord() {
    let events = "0.0 lr (20 0)\n1.0 rc (32 0)\n1.0 rr (32 0)\n2.5 mr (20 0)\n2.5 boom";
    assert_eq!(game("", events).status(), Status::Lost);
    let document = Document::Replay(replay(format!("{REPLAY_HEAD}{events}")));
    let mut expected = [Square::Closed; 12];
    expected[1] = Square::Open(1);
    assert_eq!(document.position().squares(), expected);
    assert_eq!(text(&document, Format::Mine), "4x3x2\nM1HH\nHHHH\nHHHM\n");
}

#[test]
fn a_first_click_may_lose() {
    let game = game("", "0.0 lr (0 0)");
    assert_eq!((game.status(), game.record().board.as_ref().unwrap().start), (Status::Lost, None));
}

#[test]
fn a_broken_replay_names_the_line_and_the_cause() {
    for (from, to, message) in [
        ("Width: 4\n", "", "Line 3: The replay has no “Width:” line."),
        ("Board:\n", "", "The replay has no “Board:” line."),
        ("Height: 3", "Height: tall", "Line 2: Height must be a whole number from 2 to 100."),
        ("Width: 4", "Width: 101", "Line 1: Width must be a whole number from 2 to 100."),
        ("Mines: 2", "Mines: 12", "Line 3: Mines must be a whole number from 0 to 11."),
        ("Mines: 2", "Mines: 3", "Line 4: The board has 2 mines, but the file declares 3."),
        ("Board:", "SquareSize: 0\nBoard:", "Line 4: “SquareSize” must be a whole number above 0."),
        ("*000", "*00", "Line 5: The row has 3 cells, but the width is 4."),
        ("*000", "*0x0", "Line 5: Column 3 has “x”, but a cell must be one of these: * 0"),
        ("000*\nEvents:\n", "", "Line 6: The board has 2 rows, but its height is 3."),
        ("000*\n", "", "Line 6: The board has 2 rows, but its height is 3."),
        ("Events:", "Board:", "Line 8: A replay with more than one board cannot be read."),
    ] {
        assert_eq!(refusal(REPLAY_HEAD.replace(from, to), Format::Rawvf), message);
    }
    for event in [
        "0000",
        "1.0 l",
        "1.0 lr",
        "1.0 lr 2 2",
        "1.0 lr (2",
        "1.0 lr (2 x)",
        "1.0 zz (2 2)",
        "lr (2 2)",
        "1.x lr (2 2)",
        "1e99 lr (2 2)",
        "-nan lr (2 2)",
        "this is no event",
    ] {
        let refusal = refusal(format!("{REPLAY_HEAD}{event}"), Format::Rawvf);
        assert!(refusal.starts_with("Line 9: This is not an event"), "{event}: {refusal}");
    }
}

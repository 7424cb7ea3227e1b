use std::collections::HashSet;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use saper::engine::{CellState, Game, Help, Mark, Mode, Move, Origin, Params, Record, Status};
use saper::formats::{self, Document, Format, FormatError, Replay};
use saper::review::{Verdict, review};
use saper::solver::Cancel;

use crate::samples::{BOARD, REPLAY_HEAD, any_game, board, replay, text};
use crate::seeded::seeded;

fn export(record: &Record, player: Option<&str>) -> String {
    text(
        &Replay::of_game(record.clone(), player.map(String::from), 1_666_124_135).into(),
        Format::Rawvf,
    )
}

/// As a program reads it that knows none of Saper's own keys.
fn foreign(file: &str) -> Game {
    let lines: Vec<_> = file.lines().filter(|line| !line.starts_with("Saper")).collect();
    Game::new(replay(lines.join("\n")).record).unwrap()
}

fn cells(game: &Game) -> Vec<CellState> {
    game.grid().cells().map(|cell| game.cell(cell)).collect()
}

fn verdicts(record: &Record) -> Vec<(Move, Verdict, bool)> {
    let steps = review(record, &Cancel::default()).unwrap().steps;
    steps.iter().map(|step| (record.moves[step.index].action, step.verdict, step.fatal)).collect()
}

#[test]
fn any_game_comes_back_with_its_board_outcome_and_time() {
    let mut runner = TestRunner::new(seeded(0));
    let mut kinds = HashSet::new();
    for _ in 0..1500 {
        let ours = any_game().new_tree(&mut runner).unwrap().current();
        let file = export(ours.record(), None);
        let theirs = foreign(&file);
        assert!(!file.contains(" mt ") && !file.ends_with("Events:\n"), "{file}");
        let outcome = |game: &Game| game.status().is_over().then_some(game.status() == Status::Won);
        assert!(!theirs.record().win_by_flagging);
        assert_eq!(theirs.layout(), ours.layout(), "{file}");
        assert_eq!(outcome(&theirs), outcome(&ours), "{file}");
        assert_eq!(theirs.record().time(), ours.record().time(), "{file}");
        assert_eq!(cells(&theirs), cells(&ours), "{file}");
        let again = replay(&file);
        assert_eq!(verdicts(&again.record), verdicts(ours.record()), "{file}");
        assert_eq!(again.record.moves, ours.record().moves, "{file}");
        assert_eq!(again.metrics(), Some(ours.metrics()), "{file}");
        let origin = ours.record().origin;
        assert_eq!(export(&Record { origin, ..again.record }, None), file);

        let last = ours.record().moves.last().map(|timed| std::mem::discriminant(&timed.action));
        kinds.extend(last.map(|last| (outcome(&ours), last)));
    }
    // Each outcome after each kind of move, but no loss by marking.
    assert_eq!(kinds.len(), 8);
}

#[test]
fn a_win_by_flagging_is_written_as_opening_the_rest_and_read_back_as_it_was() {
    let record = Record::on_board(board("4x3x2\nM1HH\nHHHH\nHHHM"), Mode::Classic, Origin::Loaded);
    let mut game = Game::new(record).unwrap();
    game.note_help(Help::Hint);
    game.play(Move::Mark(0, Mark::Flag), Default::default());
    game.play(Move::Mark(11, Mark::Flag), std::time::Duration::from_millis(1050));
    let version = env!("CARGO_PKG_VERSION");
    let expected = format!(
        "RawVF_Version: Rev6\nProgram: Saper\nVersion: {version}\nPlayer: Ola Width: 9\n\
         Timestamp: 2022-10-18T20:15:35Z\nLevel: Custom\nTime: 1.050\nBBBV: 2\nHelp: hint\nMode: UPK\n\
         Width: 4\nHeight: 3\nMines: 2\nMarks: Off\nSquareSize: 16\nSaperStart: None\n\
         SaperWinByFlagging: On\nSaperMouse: None\n\
         SaperAdded: 1-2 7-12\nBoard:\n*000\n0000\n000*\nEvents:\n\
         0.000 lc 2 1 (24 8)\n0.000 lr 2 1 (24 8)\n0.000 rc 1 1 (8 8)\n0.000 rr 1 1 (8 8)\n\
         1.050 rc 4 3 (56 40)\n1.050 rr 4 3 (56 40)\n1.050 lc 3 1 (40 8)\n1.050 lr 3 1 (40 8)\n\
         1.050 lc 1 2 (8 24)\n1.050 lr 1 2 (8 24)\n1.050 lc 1 3 (8 40)\n1.050 lr 1 3 (8 40)\n"
    );
    assert_eq!(export(game.record(), Some("Ola\nWidth: 9")), expected);
    let again = replay(expected);
    assert_eq!(
        (&again.record, again.metrics(), again.path()),
        (game.record(), Some(game.metrics()), None)
    );
}

#[test]
fn question_marks_that_were_switched_need_no_switch_in_the_file() {
    let mut game =
        Game::new(Record::on_board(board(BOARD), Mode::Classic, Origin::Loaded)).unwrap();
    for (cell, question_marks) in [(8, true), (8, true), (9, false), (9, false), (8, false)] {
        game.play(game.mark_move(cell, question_marks), Default::default());
    }
    let file = export(game.record(), None);
    assert_eq!(cells(&foreign(&file)), cells(&game));
    assert_eq!(replay(&file).record.moves, game.record().moves);

    let source = replay(format!(
        "{REPLAY_HEAD}0 rc (0 0)\n0 rr (0 0)\n0 rc (0 0)\n0 mt\n0 rc (0 0)\n0 rc (0 0)"
    ));
    let file = text(&source.clone().into(), Format::Rawvf);
    assert!(!file.contains(" mt "), "{file}");
    assert_eq!(foreign(&file).cell(0), CellState::Question);
    assert_eq!((replay(&file).metrics(), replay(&file).record), (source.metrics(), source.record));
}

#[test]
fn a_game_is_saved_as_a_board_as_it_stands_until_it_is_over() {
    let start = "4x3x2\nMHHH\nHHHH\nHHHM\n";
    let mut game =
        Game::new(Record::on_board(board(start), Mode::Classic, Origin::Loaded)).unwrap();
    let saved =
        |game: &Game| text(&Replay::of_game(game.record().clone(), None, 0).into(), Format::Mine);
    assert_eq!(saved(&game), start);
    for action in [Move::Open(3), Move::Mark(0, Mark::Flag), Move::Mark(8, Mark::Flag)] {
        game.play(action, Default::default());
    }
    assert_eq!(saved(&game), "4x3x2\nF100\nH111\nHHHM\n");
    game.play(Move::Open(11), Default::default());
    assert_eq!(saved(&game), start);
}

#[test]
fn a_recording_is_saved_with_its_header_and_every_event() {
    let header = "Program: Arbiter\nVersion: 0.52\nTimestamp: 27.2.2018.14:52:54:7716\nSkin: 3.1\nLives: 3\n";
    let events =
        "-0.110 lc 1 2 (3 20)\n0.000 lr 1 2 (4 21)\n0.010 mv 0 2 (-7 22)\n9.000 sc 1 1 (0 0)\n";
    let source = replay(format!("{header}{REPLAY_HEAD}{events}"));
    let file = text(&source.into(), Format::Rawvf);
    assert!(file.contains(header) && file.ends_with(events) && !file.contains("Saper"), "{file}");
}

#[test]
fn a_game_with_no_mines_laid_cannot_be_saved() {
    let record = Record::new(Params::default(), Mode::Classic);
    let document = Document::from(Replay::of_game(record, None, 0));
    for format in [Format::Mine, Format::Mbf, Format::Rawvf] {
        assert!(matches!(formats::write(&document, format), Err(FormatError::NotStarted)));
    }
}

#[test]
fn a_file_of_an_earlier_saper_has_its_chords_counted_once() {
    let mut game = Game::new(Record::on_board(
        board("4x3x2\nM1HH\nHHHH\nHHHM"),
        Mode::Classic,
        Origin::Loaded,
    ))
    .unwrap();
    game.play(Move::Open(4), Default::default());
    // On a number and then its chord; too long before one; and a flag, which is a click.
    for (cell, marked, chorded) in [(1, 50, 100), (1, 1000, 4000), (0, 5000, 5100)] {
        game.play(Move::Mark(cell, Mark::Flag), std::time::Duration::from_millis(marked));
        game.play(Move::Chord(cell), std::time::Duration::from_millis(chorded));
    }
    let file = export(game.record(), None);
    let right_clicks = |file: &str| replay(file).metrics().unwrap().right;
    let earlier = file.replace("SaperMouse: None\n", "");
    assert_eq!((right_clicks(&file), right_clicks(&earlier)), (3, 2));
    let saved_again = export(&replay(&earlier).record, None);
    assert_eq!(replay(&saved_again).record, replay(&earlier).record);
    assert!(saved_again.contains("0.050 rc 2 1 (24 8)\n0.100 lc 2 1 (24 8)\n"), "{saved_again}");
}

#[test]
fn a_replays_record_alone_is_saved_with_its_clicks_and_its_pointer() {
    let events = "0 lc (60 0)\n0 lr (60 0)\n1 lc (-9 0)\n1 lr (-9 0)\n2 mv (90 40)\n3 rc (-9 0)\n\
                  3 lc (40 40)\n3 lr (40 40)\n3 rr (40 40)\n4 rc (0 900)\n4 rr (0 900)";
    let source = replay(format!("SquareSize: 32\n{REPLAY_HEAD}{events}"));
    let again = replay(export(&source.record, None));
    assert_eq!(source.metrics().map(|metrics| (metrics.left, metrics.right)), Some((2, 1)));
    assert_eq!((again.metrics(), again.path()), (source.metrics(), source.path()));
    assert_eq!(again.record.moves, source.record.moves);
}

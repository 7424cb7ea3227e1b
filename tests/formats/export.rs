use std::collections::HashSet;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use saper::engine::{CellState, Game, Mark, Mode, Move, Origin, Params, Record, Status};
use saper::formats::{self, Document, Format, FormatError, Replay};

use crate::samples::{BOARD, REPLAY_HEAD, any_game, board, replay, text};
use crate::seeded::seeded;

fn export(record: &Record, player: Option<&str>) -> String {
    let replay = Replay { record: record.clone(), player: player.map(String::from) };
    text(&Document::Replay(replay), Format::Rawvf)
}

fn cells(game: &Game) -> Vec<CellState> {
    game.grid().cells().map(|cell| game.cell(cell)).collect()
}

#[test]
fn any_game_comes_back_with_its_board_outcome_and_time() {
    let mut runner = TestRunner::new(seeded(0));
    let mut kinds = HashSet::new();
    for _ in 0..1500 {
        let ours = any_game().new_tree(&mut runner).unwrap().current();
        let file = export(ours.record(), None);
        let theirs = Game::new(replay(&file).record).unwrap();
        let outcome = |game: &Game| game.status().is_over().then_some(game.status() == Status::Won);
        assert!(!theirs.record().win_by_flagging);
        assert_eq!(theirs.layout(), ours.layout(), "{file}");
        assert_eq!(outcome(&theirs), outcome(&ours), "{file}");
        assert_eq!(theirs.record().time(), ours.record().time(), "{file}");
        assert_eq!(cells(&theirs), cells(&ours), "{file}");
        assert_eq!(replay(export(theirs.record(), None)).record, *theirs.record(), "{file}");

        let last = ours.record().moves.last().map(|timed| std::mem::discriminant(&timed.action));
        kinds.extend(last.map(|last| (outcome(&ours), last)));
    }
    // Each outcome after each kind of move, but no loss by marking.
    assert_eq!(kinds.len(), 8);
}

#[test]
fn a_win_by_flagging_is_written_as_opening_the_rest() {
    let record = Record::on_board(board("4x3x2\nM1HH\nHHHH\nHHHM"), Mode::Classic, Origin::Loaded);
    let mut game = Game::new(record).unwrap();
    game.play(Move::Mark(0, Mark::Flag), Default::default());
    game.play(Move::Mark(11, Mark::Flag), std::time::Duration::from_millis(1050));
    let version = env!("CARGO_PKG_VERSION");
    let expected = format!(
        "RawVF_Version: Rev6\nProgram: Saper\nVersion: {version}\nPlayer: Ola Width: 9\n\
         Level: Custom\nWidth: 4\nHeight: 3\nMines: 2\nMarks: Off\nSquareSize: 16\nTime: 1.050\n\
         BBBV: 2\nBoard:\n*000\n0000\n000*\nEvents:\n\
         0.000 lc 2 1 (24 8)\n0.000 lr 2 1 (24 8)\n0.000 rc 1 1 (8 8)\n0.000 rr 1 1 (8 8)\n\
         1.050 rc 4 3 (56 40)\n1.050 rr 4 3 (56 40)\n1.050 lc 3 1 (40 8)\n1.050 lr 3 1 (40 8)\n\
         1.050 lc 1 2 (8 24)\n1.050 lr 1 2 (8 24)\n1.050 lc 1 3 (8 40)\n1.050 lr 1 3 (8 40)\n"
    );
    assert_eq!(export(game.record(), Some("Ola\nWidth: 9")), expected);
}

#[test]
fn a_replay_saved_as_a_board_gives_the_board_of_its_outset() {
    let mut game =
        Game::new(Record::on_board(board(BOARD), Mode::Classic, Origin::Loaded)).unwrap();
    game.play(Move::Open(10), Default::default());
    let document = Document::Replay(Replay { record: game.record().clone(), player: None });
    assert_eq!(text(&document, Format::Mine), BOARD);
    let untouched = Document::Replay(replay(REPLAY_HEAD));
    assert_eq!(text(&untouched, Format::Mine), "4x3x2\nMHHH\nHHHH\nHHHM\n");
}

#[test]
fn a_game_with_no_mines_laid_cannot_be_saved() {
    let record = Record::new(Params::default(), Mode::Classic);
    let document = Document::Replay(Replay { record, player: None });
    for format in [Format::Mine, Format::Mbf, Format::Rawvf] {
        assert!(matches!(formats::write(&document, format), Err(FormatError::NotStarted)));
    }
}

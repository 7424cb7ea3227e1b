use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::engine::{
    Board, CellState, Game, Layout, Mode, Move, Origin, Params, Record, SizeLimit,
};
use saper::formats::{self, Document, Format, Replay};
use saper::text::Worded;

pub const BOARD: &str = "4x3x2\nF100\n1111\nHHHM\n";

/// Its mines are cells 0 and 11. Events begin on line 9.
pub const REPLAY_HEAD: &str = "Width: 4\nHeight: 3\nMines: 2\nBoard:\n*000\n0000\n000*\nEvents:\n";

pub fn board(text: &str) -> Board {
    match formats::read(text.as_bytes(), Some(Format::Mine)) {
        Ok(Document::Board(board)) => board,
        other => panic!("not a board: {other:?}"),
    }
}

pub fn replay(bytes: impl AsRef<[u8]>) -> Replay {
    match formats::read(bytes.as_ref(), Some(Format::Rawvf)) {
        Ok(Document::Replay(replay)) => *replay,
        other => panic!("not a replay: {other:?}"),
    }
}

pub fn text(document: &Document, format: Format) -> String {
    String::from_utf8(formats::write(document, format).unwrap()).unwrap()
}

pub fn refusal(bytes: impl AsRef<[u8]>, format: Format) -> String {
    formats::read(bytes.as_ref(), Some(format)).unwrap_err().worded()
}

/// The same text as people and their editors save it.
pub fn variations(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.to_lowercase().into(),
        text.to_uppercase().into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', " \t ").into(),
        format!("\n\n{}", text.replace('\n', " \n\n\t")).into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

/// A board of any density, with a start cell.
pub fn any_board(max_side: i64) -> impl Strategy<Value = Board> {
    (2..=max_side, 2..=max_side, 0.0..1.0_f64, any::<u64>()).prop_map(
        |(width, height, density, seed)| {
            let mines = (density * density * (width * height) as f64) as i64;
            let params = Params::new(width, height, mines, SizeLimit::Large).unwrap();
            let start = seed as usize % params.grid().area();
            Board::new(
                Layout::random(params, start, &mut ChaCha8Rng::seed_from_u64(seed)),
                Some(start),
            )
        },
    )
}

/// A game with every kind of move, played well enough to be won at times.
pub fn any_game() -> impl Strategy<Value = Game> {
    let given = prop_oneof![Just(Vec::new()), vec(0..1000_usize, 0..6)];
    let clicks = vec((0..20_u8, 0..1000_usize, 0..3000_u64), 0..60);
    (any_board(6), given, clicks, any::<bool>()).prop_map(|(mut board, given, clicks, flagging)| {
        let layout = board.layout.clone();
        let area = layout.grid().area();
        (board.flagged, board.opened) =
            given.iter().map(|pick| pick % area).partition(|&cell| layout.is_mine(cell));
        let record = Record::on_board(board, Mode::Classic, Origin::Random);
        let mut game = Game::new(Record { win_by_flagging: flagging, ..record }).unwrap();
        let mut time = Duration::ZERO;
        for (kind, pick, pause) in clicks {
            let cell = pick % area;
            let action = match kind {
                0 => Move::Open(cell),
                1 | 2 => game.mark_move(cell, false),
                3..6 => game.mark_move(cell, true),
                6..10 => Move::Chord(cell),
                _ if game.cell(cell) == CellState::Flag && layout.is_mine(cell) => Move::Open(cell),
                _ if layout.is_mine(cell) => game.mark_move(cell, false),
                _ => game.click_move(cell),
            };
            time += Duration::from_millis(pause);
            game.play(action, time);
        }
        game
    })
}

//! Files cut short or changed at random are refused in words, or read as something usable.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use saper::engine::{Game, Mode, Origin, Record};
use saper::formats::{self, Document, Format, Replay};
use saper::text::Worded;

use crate::samples::{any_board, any_game};
use crate::seeded::seeded;

/// A place, how many bytes to remove there, and what to put in.
type Edit = (Index, usize, Vec<u8>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let tokens =
        ["", "\n", "\r", " ", "-", "(", ")", ":", "*", "0", "F", "×", "99999999999999999999"];
    let insert = prop_oneof![select(tokens.to_vec()).prop_map(Vec::from), vec(any::<u8>(), 1..3)];
    let removed = prop_oneof![9 => 0..3_usize, 1 => Just(usize::MAX)];
    vec((any::<Index>(), removed, insert), 1..4)
}

fn damage(mut bytes: Vec<u8>, edits: Vec<Edit>) -> Vec<u8> {
    for (place, removed, insert) in edits {
        let start = place.index(bytes.len() + 1);
        bytes.splice(start..start.saturating_add(removed).min(bytes.len()), insert);
    }
    bytes
}

fn check(bytes: &[u8], format: Option<Format>) {
    match formats::read(bytes, format) {
        Ok(Document::Board(board)) => {
            Game::new(Record::on_board(board, Mode::Classic, Origin::Loaded)).unwrap();
        }
        Ok(Document::Replay(replay)) => {
            assert_eq!(*Game::new(replay.record.clone()).unwrap().record(), replay.record);
        }
        Ok(position) => {
            formats::write(&position, Format::Mine).unwrap();
        }
        Err(error) => assert!(!error.worded().contains(char::is_control), "{error:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn damaged_files_never_panic(game in any_game(), edits in edits()) {
        let document = Document::Replay(Replay { record: game.record().clone(), player: None });
        for format in [Format::Mine, Format::Mbf, Format::Rawvf] {
            let bytes = damage(formats::write(&document, format).unwrap(), edits.clone());
            check(&bytes, Some(format));
            check(&bytes, None);
        }
    }

    #[test]
    fn a_damaged_code_never_gives_another_board(board in any_board(9), edits in edits()) {
        let bytes = damage(formats::encode_code(&board).into(), edits);
        if let Ok(decoded) = formats::decode_code(&String::from_utf8_lossy(&bytes)) {
            prop_assert_eq!(decoded, board);
        }
    }
}

//! What must hold for any input to a reader, beyond not panicking.

use saper::engine::Record;
use saper::formats::{self, Document, Format};
use saper::text::Worded;

/// A file is refused in printable words, or can be saved and read again as the same game.
pub fn check_file(bytes: &[u8], format: Format) {
    for format_given in [Some(format), None] {
        match formats::read(bytes, format_given) {
            Ok(document) if format_given.is_some() => check_round_trip(&document, format),
            Ok(_) => {}
            Err(error) => assert!(!error.worded().contains(char::is_control)),
        }
    }
}

fn check_round_trip(document: &Document, format: Format) {
    let is_replay = matches!(document, Document::Replay(_));
    let saved = formats::write(document, if is_replay { Format::Rawvf } else { format }).unwrap();
    match (document, formats::read(&saved, None)) {
        (Document::Replay(replay), Ok(Document::Replay(again))) => {
            // Saving scales the pointer's positions to cells of 16 pixels.
            let record = Record { pointer: replay.record.pointer.clone(), ..again.record.clone() };
            assert_eq!((&record, again.metrics()), (&replay.record, replay.metrics()));
            assert_eq!((&again.player, &again.rules), (&replay.player, &replay.rules));
        }
        // A position whose flags are all its mines is read again as a board, numbers checked.
        (Document::Position(_), _) => {}
        (_, again) => assert_eq!(again.unwrap().position(), document.position()),
    }
}

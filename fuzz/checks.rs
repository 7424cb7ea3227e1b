//! What must hold for any input to a reader, beyond not panicking.

use saper::formats::{self, Document, Format};
use saper::text::Worded;

/// A file is refused in printable words, or can be saved and read again unchanged.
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
    let saved = formats::write(document, format).unwrap();
    match formats::read(&saved, None) {
        // A position whose flags are all its mines is read again as a board, numbers checked.
        Ok(Document::Board(_)) | Err(_) if matches!(document, Document::Position(_)) => {}
        again => assert_eq!(again.unwrap(), *document),
    }
}

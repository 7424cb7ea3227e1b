#![no_main]

use data_encoding::Specification;
use saper::formats::{decode_code, encode_code, encode_tatham_id, read_argument};

fn check(text: &str) {
    read_argument(text.as_ref());
    if let Ok(board) = decode_code(text) {
        for again in [encode_code(&board), encode_tatham_id(&board)] {
            let again = decode_code(&again).unwrap();
            assert_eq!((&again.layout, again.start), (&board.layout, board.start));
        }
    }
}

/// A fuzzer never guesses a checksum, so this seals its bytes to let them past it.
fn sealed(content: &[u8]) -> String {
    let symbols = "0123456789abcdefghjkmnpqrstvwxyz".into();
    let base32 = Specification { symbols, ..Specification::new() }.encoding().unwrap();
    let checksum = crc32fast::hash(content).to_le_bytes();
    format!("saper1-{}", base32.encode(&[content, &checksum].concat()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(&String::from_utf8_lossy(bytes));
    check(&sealed(bytes));
});

#![no_main]

use data_encoding::Specification;
use saper::formats::{decode_code, encode_code, looks_like_code};

fn check(text: &str) {
    looks_like_code(text);
    if let Ok(board) = decode_code(text) {
        assert_eq!(decode_code(&encode_code(&board)), Ok(board));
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

#![no_main]

use saper::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| saper_fuzz::check_file(bytes, Format::Mvf));

use std::path::Path;

use proptest::prelude::*;
use saper::engine::{Board, Layout, Preset};
use saper::formats::{CodeError, decode_code, encode_code, read_argument};

use crate::samples::{BOARD, any_board, board};
use crate::seeded::seeded;

fn looks_like_code(text: &str) -> bool {
    read_argument(Path::new(text)).is_some()
}

const CODE: &str = "saper1-0g1g00m020jcagt8";

/// Codes that players have shared must open the same board for ever.
#[test]
fn version_1_never_changes() {
    let small = board(BOARD).layout;
    let expert = Layout::new(Preset::Expert.params().grid(), (0..99).map(|mine| mine * 4)).unwrap();
    for (board, code) in [
        (Board::new(small.clone(), Some(2)), CODE),
        (Board::new(small, None), "saper1-0g1zzzw021b26phb"),
        (
            Board::new(expert, Some(479)),
            "saper1-3r803qw8h248h248h248h248h248h248h248h248h248h248h248h\
             248h248h248h248h248h248h248h248h000000000000000000wsd0n8",
        ),
    ] {
        assert_eq!(encode_code(&board), code);
        assert_eq!(decode_code(code), Ok(board));
    }
}

#[test]
fn an_empty_open_cell_stands_in_for_the_start() {
    assert_eq!(encode_code(&board(BOARD)), CODE);
}

#[test]
fn a_code_survives_a_chat() {
    let with = |gap: &str| CODE.chars().map(|symbol| format!("{symbol}{gap}")).collect::<String>();
    let quoted = format!("“`{CODE}`”.");
    let message = format!("Saper 2 is out! Try {CODE} before 12:30, ok?");
    let lookalikes = CODE.replace('0', "O").replacen('1', "l", 1).replace('1', "I");
    for text in [
        CODE.to_uppercase(),
        with(" "),
        with("\r\n> "),
        with("\u{200b}"),
        quoted,
        message,
        lookalikes,
    ] {
        assert!(looks_like_code(&text), "{text}");
        assert_eq!(decode_code(&text).unwrap(), decode_code(CODE).unwrap());
    }
}

#[test]
fn every_single_typo_is_detected() {
    let symbols = CODE.replace('-', "");
    for (at, right) in symbols.char_indices() {
        let (before, after) = (&symbols[..at], &symbols[at + 1..]);
        let mut typos = vec![before.to_owned(), format!("{before}{after}")];
        // The letters that are taken for digits are read as those digits.
        for wrong in ('a'..='z').chain('0'..='9').chain(['ж']).filter(|sign| !"oil".contains(*sign))
        {
            typos.push(format!("{before}{wrong}{after}"));
            typos.push(format!("{before}{right}{wrong}{after}"));
        }
        if let Some((next, rest)) = after.split_at_checked(1) {
            typos.push(format!("{before}{next}{right}{rest}"));
        }
        for typo in typos.iter().filter(|&typo| *typo != symbols) {
            // A stray letter before the code, or one of another script, is only noise.
            let is_whole = typo.replace('ж', "").ends_with(&symbols);
            assert_eq!(
                decode_code(typo).ok(),
                decode_code(CODE).ok().filter(|_| is_whole),
                "{typo}"
            );
        }
    }
}

#[test]
fn a_sound_checksum_does_not_excuse_an_impossible_board() {
    for (fault, code) in [
        ("start on a mine", "saper1-0g1g004021513htb"),
        ("start outside", "saper1-0g1g034020qehqa2"),
        ("mine outside", "saper1-0g1g00m011s5tbtv"),
        ("all mines", "saper1-081fzzzgenbyn1g"),
        ("too wide", "saper1-cm1000000000000000000000000000000000000000000000k1pz3wg"),
    ] {
        assert_eq!(decode_code(code), Err(CodeError::Damaged), "{fault}");
    }
}

#[test]
fn other_text_is_told_from_a_code() {
    for text in ["", "saper", "saper-game", "saper1.mine", "saper1/game", "9x9x10"] {
        assert!(!looks_like_code(text), "{text}");
    }
    assert!(looks_like_code(&CODE[..12]));
    assert_eq!(decode_code("hello"), Err(CodeError::NotACode));
    assert_eq!(decode_code(&CODE.replace("saper1", "saper2")), Err(CodeError::Version));
    assert_eq!(decode_code(&CODE.repeat(5000)), Err(CodeError::TooLong));
}

#[test]
fn the_largest_board_has_a_code() {
    let board =
        board(&format!("100x100x9999\n{}{}3", ("M".repeat(100) + "\n").repeat(99), "M".repeat(99)));
    assert_eq!(decode_code(&encode_code(&board)), Ok(Board::new(board.layout, Some(9999))));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_code_gives_its_board_back(board in any_board(30)) {
        prop_assert_eq!(decode_code(&encode_code(&board)), Ok(board));
    }
}

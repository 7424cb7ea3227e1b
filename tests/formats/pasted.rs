//! Other programs' IDs, links and dialects, by every way that a text comes in.

use std::path::Path;

use proptest::prelude::*;
use saper::engine::{Face, Sketch};
use saper::formats::{self, Document, Format, decode_code, encode_tatham_id};
use saper::solver::Cancel;
use saper::solver::sketch::{FlagCheck, check_flags};
use saper::text::{Worded, flags_in_words};

use crate::samples::{any_board, board, text, variations};
use crate::seeded::seeded;

const SIX_BY_FOUR: &str = "6x4x4\nHHHHHH\nHHMHMH\nMHM311\nHHH100\n";
const SEVEN_BY_FIVE: &str = "7x5x6\n00001MH\n00002HH\n01122MM\n01MHMHH\n01HHMHH\n";
const FIVE_BY_THREE: &str = "5x3x3\nMHHHH\nHHMHH\nHHHHM\n";
const TEN_BY_THREE: &str = "10x3x7\nMMHHHHHHHH\nHHHHMHHHHM\nHHHHHMHHMM\n";

const EXAMPLES: [(&str, &str); 10] = [
    ("6x4:4,3,m014fdc", SIX_BY_FOUR),
    ("6x4:4,3,u00aa00", SIX_BY_FOUR),
    ("6x4n4:4,3,00aa00", SIX_BY_FOUR),
    ("7x5:1,1,m5591ec6b0", SEVEN_BY_FIVE),
    ("7x5:1,1,u040019408", SEVEN_BY_FIVE),
    ("3:u800", "3x3x1\nMHH\nHHH\nHHH\n"),
    ("?b=53&m=g41", FIVE_BY_THREE),
    ("m=g41&c=0101&b=53", FIVE_BY_THREE),
    ("https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/?b=53&m=g41", FIVE_BY_THREE),
    ("https://llamasweeper.com/#/game/board-editor?b=1003&m=o0110j", TEN_BY_THREE),
];

fn sight(text: &str) -> Sketch {
    match formats::read(text.as_bytes(), None) {
        Ok(Document::Position(sight)) => sight,
        other => panic!("not a position: {other:?}"),
    }
}

#[test]
fn an_id_or_a_link_gives_its_board_pasted_as_an_argument_and_in_a_file() {
    for (pasted, expected) in EXAMPLES {
        let message = format!("At 12:30 I lost this one ({pasted}), can you do it?");
        let mut documents = vec![
            formats::read_pasted(pasted),
            formats::read_pasted(&message),
            formats::read_argument(Path::new(pasted)).unwrap(),
            formats::read(pasted.as_bytes(), Some(Format::Mine)),
        ];
        documents.extend(
            variations(&format!("{pasted}\n")).iter().map(|bytes| formats::read(bytes, None)),
        );
        for document in documents {
            assert_eq!(text(&document.unwrap(), Format::Mine), expected, "{pasted}");
        }
    }
    assert_eq!(decode_code("7x5:1,1,m5591\nec6b0"), decode_code(EXAMPLES[3].0));
}

#[test]
fn a_link_or_a_code_is_found_whatever_touches_it() {
    let link = "https://llamasweeper.com/#/game/board-editor?b=53&m=g41";
    for message in [
        format!("Can you solve {link}?"),
        format!("看这个{link}很难"),
        format!("{link},thanks"),
        format!("<{link}|board>"),
        format!("**{link}**"),
        link.replace('&', "&amp;"),
        format!("5x3x3\n{link}"),
        format!("Width: 5, try it\n{link}"),
    ] {
        let document = formats::read_pasted(&message).expect(&message);
        assert_eq!(text(&document, Format::Mine), FIVE_BY_THREE, "{message}");
    }
}

#[test]
fn a_link_gives_its_size_in_every_form() {
    for (digits, size) in [
        ("1", "9x9x1"),
        ("2", "16x16x1"),
        ("3", "30x16x1"),
        ("88", "8x8x1"),
        ("1207", "12x7x1"),
        ("812", "8x12x1"),
        ("5100", "5x100x1"),
        ("100100", "100x100x1"),
    ] {
        assert_eq!(
            decode_code(&format!("b={digits}&m=G")).unwrap().layout.params().to_string(),
            size
        );
    }
}

#[test]
fn what_holds_no_board_says_why() {
    for (pasted, cause) in [
        ("9x9n10#123456", "This is a random seed"),
        ("9x9:r10,u,ab12", "This is a random seed"),
        ("6x4:4,3,m014fd", "has 5 digits for its mines, but should have 6."),
        ("6x4:4,3,m014fdcc", "has 7 digits"),
        ("6x4:2,1,u00aa00", "starts on a mine or outside"),
        ("6x4:6,0,u00aa00", "starts on a mine or outside"),
        ("200x4:u00", "Width must be a whole number from 2 to 100."),
        ("2x2:uf", "Every cell of the board is a mine."),
        ("?b=53&m=gz1", "Character 2 of the link’s parameter “m” is “z”"),
        ("?b=7&m=g41", "“b” is not the size of a board."),
        ("https://llamasweeper.com/#/game/board-editor?b=53", "no parameter “m”"),
        ("See you at 12:30 then", "No board was found."),
        (&"6x4: ".repeat(30_000), "longer than the limit of 100 kB."),
    ] {
        let refusal = formats::read_pasted(pasted).unwrap_err().worded();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn our_id_is_masked_as_tathams_is() {
    let board = decode_code("7x5:1,1,u040019408").unwrap();
    assert_eq!(encode_tatham_id(&board), "7x5:1,1,m5591ec6b0");
}

#[test]
fn letter_case_matters_only_in_a_file_that_hills_programs_have_signed() {
    let rows = "4x3x2\nM100\n1111\nhhhm\n";
    let coach = format!("{rows}Game created by Minesweeper Coach vsn 1.04b\nSeed = 1 (Java RNG)\n");
    assert_eq!(
        formats::read_pasted(&coach).unwrap(),
        Document::Board(board("4x3x2\nF100\n1111\nHHHM"))
    );
    assert!(board(rows).flagged.is_empty());
    let explorer = sight("4x3x2\nM100\n1111\nhhhh\nGame created by Minesweeper Explorer vsn 1");
    assert_eq!(explorer.faces[0], Face::Flag);
    assert_eq!(sight("4x3x2\nF100\n1111\nHHHH\nMSG: a remark\nthat goes on"), explorer);
}

#[test]
fn a_wrong_flag_is_named_and_its_cell_is_closed() {
    let check = |text| check_flags(&sight(text), &[], &Cancel::default()).unwrap();
    let file = include_str!("../cases/lost-with-wrong-flag.mine");
    assert_eq!(
        flags_in_words(sight(file).grid, &check(file)),
        "The flag in row 2, column 3 is wrong, so that cell counts as closed."
    );
    let saved = text(&Document::Position(sight(file)), Format::Mine);
    assert_eq!(saved, "6x5x5\n01HHHH\n01HHHH\n11HHHH\nHHHHHH\nHHHHHH\n");

    // The numbers allow this flag, but the file shows every mine elsewhere.
    assert_eq!(check("4x2x2\n1F?H\n?HHH").wrong, [1]);
    assert_eq!(check("4x3x2\nF100\n1111\nHFHH").wrong, [9]);
    let FlagCheck { wrong, doubtful, .. } = check("5x2x2\n1FHHF\nFHHHH");
    assert_eq!((wrong, doubtful), (vec![], vec![1, 4, 5]));
    assert!(check("4x2x2\n1FHH\nHHHH").is_clean());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_id_gives_its_board_back(board in any_board(40)) {
        let again = decode_code(&encode_tatham_id(&board)).unwrap();
        prop_assert_eq!((again.layout, again.start), (board.layout, board.start));
    }
}

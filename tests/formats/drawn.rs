//! Metasweeper's boards, rows and arrays, chat spoilers, analysis links and MBF as hexadecimal.

use std::path::Path;

use proptest::prelude::*;
use saper::engine::{Board, Face, FlagFault};
use saper::formats::{self, Document, Format};
use saper::text::Worded;

use crate::samples::{any_board, board, refusal, text, variations};
use crate::seeded::seeded;

const HEAD: &str =
    "# MINESWEEPER-BOARD v0.1\n# Render: ascii\nrows: 3\ncolumns: 5\nmines: 3\ngame_mode: 0\n";
const REAL: &str = "*101*\n11022\n0001*\n";
const VIEW: &str = "F101U\n1102U\n0001?\n";
const LOST_VIEW: &str = "#101@\n1102U\n0001X\n";
const SPOILERS: &str = "||:bomb:|| ||:one:|| ||:zero:|| ||:one:|| ||:bomb:||\n\
    ||:one:|| ||:one:|| ||:zero:|| ||:two:|| ||:two:||\n\
    ||:zero:|| ||:zero:|| ||:zero:|| ||:one:|| ||:bomb:||\n";
const HEX: &str = "05 03 00 03 00 00 04 00 04 02";
const LINK: &str =
    "https://davidnhill.github.io/JSMinesweeper/index.html?board=5x3x3&analysis=afadaaad2clSdsSdlS";

const CLOSED_BOARD: &str = "5x3x3\nMHHHM\nHHHHH\nHHHHM\n";
const PLAYED_BOARD: &str = "5x3x3\nF101M\n1102H\n0001M\n";
const POSITION: &str = "5x3x3\nF101H\n1102H\n0001H\n";
const WITHOUT_TOTAL: &str = "5x3x0\nF101H\n1102H\n0001H\n";

fn in_emoji(rows: &str, keycap: &str) -> String {
    let emoji = |sign: char| match sign {
        '0'..='8' => format!("{sign}{keycap}"),
        'U' => "⬜\u{fe0f}".into(),
        _ => "F?*@X#\n"
            .chars()
            .zip("🚩❓💣💣💥❌\n".chars())
            .find(|pair| pair.0 == sign)
            .unwrap()
            .1
            .into(),
    };
    rows.chars().map(emoji).collect()
}

fn pasted(message: &str) -> String {
    text(&formats::read_pasted(message).expect(message), Format::Mine)
}

#[test]
fn each_form_reads_the_same_in_a_message_as_an_argument_and_however_it_is_saved() {
    let keycap = "\u{fe0f}\u{20e3}";
    for (form, expected) in [
        (format!("{HEAD}[real]\n{REAL}[view]\n{VIEW}"), PLAYED_BOARD),
        (format!("{HEAD}[view]\n{VIEW}# The mines\n[real]\n{REAL}"), PLAYED_BOARD),
        (
            format!("{HEAD}[real]\n{}[view]\n{}", in_emoji(REAL, keycap), in_emoji(VIEW, keycap)),
            PLAYED_BOARD,
        ),
        (format!("{HEAD}[real]\n{REAL}"), CLOSED_BOARD),
        (format!("{HEAD}[view]\n{VIEW}"), POSITION),
        (VIEW.into(), WITHOUT_TOTAL),
        (in_emoji(VIEW, keycap), WITHOUT_TOTAL),
        (in_emoji(VIEW, "\u{20e3}"), WITHOUT_TOTAL),
        (REAL.into(), CLOSED_BOARD),
        ("[[11, 1, 0, 1, 10], [1, 1, 0, 2, 12], [0, 0, 0, 1, 10]]".into(), WITHOUT_TOTAL),
        ("[\n [-1,1,0,1,9],\n [1,1,0,2,2],\n [0,0,0,1,-1]\n]\n".into(), CLOSED_BOARD),
        ("[[9.0,1,0,1,9,],[1,1,0,2,2],[0,0,0,1,-1.0], ]".into(), CLOSED_BOARD),
        (SPOILERS.into(), CLOSED_BOARD),
        (HEX.into(), CLOSED_BOARD),
    ] {
        assert_eq!(
            pasted(&format!("I am stuck at 12:30, help!\n```\n{form}\n```\nThanks")),
            expected,
            "{form}"
        );
        let mut documents = vec![formats::read_argument(Path::new(&form)).unwrap()];
        for format in [None, Some(Format::Metasweeper)] {
            documents.extend(variations(&form).iter().map(|bytes| formats::read(bytes, format)));
        }
        for document in documents {
            assert_eq!(text(&document.expect(&form), Format::Mine), expected, "{form}");
        }
    }
}

#[test]
fn a_lost_game_opens_as_it_stood_before_the_loss() {
    let faces = |text: &str| formats::read_pasted(text).unwrap().sketch().faces;
    let expected = faces(&format!("{HEAD}[view]\n{LOST_VIEW}"));
    let wrong_flag = Face::FaultyFlag(FlagFault::Wrong);
    assert_eq!([0, 4, 14].map(|cell| expected[cell]), [wrong_flag, Face::Closed, Face::Closed]);
    assert_eq!(faces(&in_emoji(LOST_VIEW, "\u{20e3}")), expected);
    assert_eq!(faces("[[14,1,0,1,16],[1,1,0,2,10],[0,0,0,1,15]]"), expected);

    let file = format!("{HEAD}[real]\n{REAL}[view]\nF101@\n1102#\n0001X\n");
    let lost = Board { flagged: vec![0, 9], ..board(PLAYED_BOARD) };
    assert_eq!(formats::read_pasted(&file).unwrap(), Document::Board(lost));
}

#[test]
fn spoilers_may_have_emoji_open_cells_and_words_around_them() {
    let message = "💣💣💣\nMines: 3 💣 (||no peeking||)\n\
        Go: ||💥||||1\u{fe0f}\u{20e3}||⬜||1\u{20e3}||||<:kaboom:1234>||\n\
        || :one: ||||1||:stop_button:||:two:||||:two:||\n\
        :white_large_square: 0\u{fe0f}\u{20e3} :zero: :one: ||:boom:||\nGood luck :smile:";
    assert_eq!(pasted(message), "5x3x3\nMH0HM\nHH0HH\n0001M\n");
}

#[test]
fn an_analysis_link_gives_its_position() {
    for message in [LINK.into(), format!("Why (<{LINK}>)?"), LINK.replace('&', "&amp;")] {
        assert_eq!(pasted(&message), POSITION);
    }
    assert!(formats::read_argument(Path::new(LINK)).unwrap().is_ok());
    // A known mine is a closed cell that counts, and a flag too many is a flag that does not.
    assert_eq!(pasted("analysis=acacaaacOb9S"), "2x2x2\nH1\nFH\n");
    // Runs of 12 closed cells and of 8 ones take two digits.
    assert_eq!(pasted("analysis=akacaaadSTll"), "10x2x3\nHHHHHHHHHH\nHH11111111\n");
}

#[test]
fn hexadecimal_may_be_saved_as_an_mbf_file_or_typed_as_in_a_program() {
    for document in [
        formats::read(format!("{HEX}\r\n").as_bytes(), Some(Format::Mbf)),
        formats::read_pasted("It is [0x05, 0x03, 0x00, 0x03, 0x00, 0x00, 0x04, 0x00, 0x04, 0x02]."),
    ] {
        assert_eq!(text(&document.unwrap(), Format::Mine), CLOSED_BOARD);
    }
}

#[test]
fn what_is_broken_says_why() {
    let file = format!("{HEAD}[real]\n{REAL}[view]\n{VIEW}");
    for (broken, cause) in [
        (file.replace("rows: 3\n", ""), "The file has no line “rows”."),
        (file.replace("rows: 3", "rows: three"), "Line 3: The value of “rows” cannot be read."),
        (file.replace("rows: 3", "rows: 300"), "Height must be a whole number from 2 to 100."),
        (file.replace("rows: 3", "rows: 4"), "Line 10: The board has 3 rows, but its height is 4."),
        (file.replace("rows: 3", "rows: 2"), "Line 10: The file goes on after the last row"),
        (file.replace("mines: 3", "mines: 4"), "The board has 3 mines, but the file declares 4."),
        (file.replace("11022", "11023"), "The 3 in row 2, column 5 touches 2 mines."),
        (file.replace("F101U", "1101U"), "The cell in row 1, column 1 is open, but has a mine."),
        (file.replace("11022", "1102U"), "Line 9: Column 5 has “U”"),
        (format!("{HEAD}[view]\n{VIEW}").replace("mines: 3", "mines: 15"), "Mines must be"),
        (HEAD.into(), "The file has no line “[view]”."),
        (VIEW.replace("0001?", "0001"), "Line 3: The row has 4 cells, but the width is 5."),
        (VIEW.replace("0001?", "0O01?"), "Line 3: Column 2 has “O”"),
        ("[[1,10],[10]]".into(), "Row 2 has 1 cell, but the first has 2."),
        ("[[1,10],[10,13]]".into(), "Row 2, column 2 has 13, which stands for no cell."),
        ("[[1,10],[10,".into(), "The array is cut short, or has something other"),
        ("[[-1,1],[1,2]]".into(), "The 2 in row 2, column 2 touches 1 mine."),
        (SPOILERS.replacen(":two:", ":three:", 1), "The 3 in row 2, column 4 touches 2 mines."),
        (SPOILERS.replacen("||:two:||", "", 1), "Line 2: The row has 4 cells"),
        (HEX.replace(" 02", ""), "The file has 9 bytes, but should have 10."),
        (LINK.replace("dlS", "dl"), "The link’s position is mistyped or incomplete."),
        (format!("{LINK}{}", "S".repeat(40)), "The link’s position is mistyped or incomplete."),
        ("analysis=acacaaabM2T".into(), "The link’s position is mistyped or incomplete."),
        ("analysis=zzacaaabV".into(), "Width must be"),
        ("F100\n1100\nHHHH".into(), "No board was found."),
        ("[[1,10],\n[1,2.5]]".into(), "The array is cut short, or has something other"),
        ("1234\n5678".into(), "No board was found."),
        ("He dies: ||Bob||\nSo does ||Eve||".into(), "No board was found."),
    ] {
        let refusal =
            formats::read_argument(Path::new(&broken)).expect(&broken).unwrap_err().worded();
        assert!(refusal.starts_with(cause), "{broken}: {refusal}");
    }
    assert_eq!(refusal("Hello", Format::Metasweeper), "The file has no line “columns”.");
    let saved = formats::write(&Document::Board(board(CLOSED_BOARD)), Format::Metasweeper);
    assert!(saved.unwrap_err().worded().contains("saves a board only as .mine or .mbf"));
}

#[test]
fn a_link_to_tathams_game_may_have_its_signs_escaped() {
    let page = "www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html";
    for link in [format!("https://{page}#9x9n10%23123456"), format!("{page}#9x9n10%23123456")] {
        let refusal = formats::read_argument(Path::new(&link)).unwrap().unwrap_err().worded();
        assert!(refusal.starts_with("This is a random seed"), "{refusal}");
    }
    assert_eq!(pasted(&format!("https://{page}#6x4%3A4%2C3%2Cm014fdc")), pasted("6x4:4,3,m014fdc"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_board_of_any_size_is_told_by_its_content(board in any_board(100)) {
        let (layout, grid) = (&board.layout, board.layout.grid());
        prop_assume!(layout.params().mines() > 0);
        let rows = |cell: &dyn Fn(u8) -> String, mine: &str, between: &str| -> Vec<String> {
            let cells = Vec::from_iter(grid.cells().map(|at| layout.number(at).map_or(mine.into(), cell)));
            cells.chunks(grid.width()).map(|row| row.join(between)).collect()
        };
        let emoji = rows(&|number| format!("{number}\u{fe0f}\u{20e3}"), "💣", "").join("\n");
        let bytes = formats::write(&Document::Board(board.clone()), Format::Mbf).unwrap();
        for form in [
            format!("rows: {}\ncolumns: {}\n[real]\n{emoji}", grid.height(), grid.width()),
            format!("[[{}]]", rows(&|number| number.to_string(), "-1", ", ").join("], [")),
            rows(&|number| format!("||{number}\u{fe0f}\u{20e3}||"), "||:bomb:||", " ").join("\n"),
            bytes.iter().map(|byte| format!("{byte:02X} ")).collect(),
        ] {
            for document in [formats::read(form.as_bytes(), None), formats::read_pasted(&form)] {
                prop_assert_eq!(document.unwrap(), Document::Board(Board::new(layout.clone(), None)));
            }
        }
    }
}

use saper::engine::{Params, Position, Square};
use saper::solver::proof::Pattern;

use crate::positions::{drawn, params};
use crate::proofs::{verify, why};

/// Asserts the pattern that proves the cell marked `X`, in all eight rotations and reflections.
fn assert_named(pattern: Pattern, picture: &str) {
    let upright = drawn(&picture.replace('X', "H"));
    let marked = picture.split_whitespace().skip(1).collect::<String>().find('X').unwrap();
    let (width, height) = (upright.grid().width(), upright.grid().height());
    for turn in 0..8 {
        let mines = upright.params().mines();
        let turned: Params =
            if turn & 4 == 0 { upright.params() } else { params(height, width, mines) };
        let original = |cell| {
            let (column, row) = (turned.grid().column(cell), turned.grid().row(cell));
            let (column, row) = if turn & 4 == 0 { (column, row) } else { (row, column) };
            let column = if turn & 1 == 0 { column } else { width - 1 - column };
            column + width * if turn & 2 == 0 { row } else { height - 1 - row }
        };
        let position = Position::from_fn(turned, |cell| upright.square(original(cell)));
        let cell = turned.grid().cells().find(|&cell| original(cell) == marked).unwrap();
        assert_eq!(position.square(cell), Square::Closed);
        let explanation = why(&position, &[], cell);
        verify(&position, &[], &explanation);
        let found = explanation.proof().and_then(|proof| proof.pattern);
        assert_eq!(found, Some(pattern), "{picture}, turn {turn}: {explanation:?}");
    }
}

#[test]
fn one_number() {
    assert_named(Pattern::AllMines, "4x2x3 2XHH 2HHH");
    assert_named(Pattern::AllSafe, "4x2x2 2H2X 2H2H");
}

#[test]
fn two_numbers() {
    assert_named(Pattern::OneOne, "4x3x3 HHHH HHXH 1111");
    assert_named(Pattern::OneTwo, "4x3x2 01HH 02HH 01XH");
    assert_named(Pattern::OneTwo, "5x3x4 XHHHH H14HH HHHHH");
}

#[test]
fn a_line_along_a_wall() {
    assert_named(Pattern::OneTwoOne, "4x3x3 01HH 02XH 01HH");
    assert_named(Pattern::OneTwoTwoOne, "4x3x4 HHHH XHHH 1221");
}

#[test]
fn known_mines_are_subtracted() {
    assert_named(Pattern::Reduction, "4x3x3 HHXH 2311 F100");
}

#[test]
fn a_number_in_a_gap() {
    assert_named(Pattern::Hole, "5x4x4 HHHHH HHXHH HH1HH 11111");
}

#[test]
fn one_number_overlaps_two_others() {
    assert_named(Pattern::Corner, "5x5x5 XHHHH H3111 H1000 H1000 H1000");
}

#[test]
fn a_bound_is_passed_along() {
    assert_named(Pattern::Chain, "9x2x4 1H2H2H1XH 1H2H2H1HH");
}

#[test]
fn the_mine_count_decides() {
    assert_named(Pattern::Counting, "4x2x1 1HHX HHHH");
    assert_named(Pattern::Counting, "4x2x5 1HHX HHHH");
    assert_named(Pattern::Counting, "3x2x2 1X1 HHH");
}

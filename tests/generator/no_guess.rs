use std::thread;

use saper::engine::{Layout, Mode};
use saper::generator::{GenerateError, Progress, generate, generate_by_repair};
use saper::solver::Cancel;

use super::{logic_clears, make, params};

#[test]
fn logic_alone_clears_every_no_guess_board() {
    let sampled = ["2x2x0", "8x8x12", "beginner", "intermediate", "expert", "100x3x20", "3x100x20"];
    let repaired = ["9x9x35", "15x15x80", "30x16x170", "10x10x70"];
    for (boards, seeds) in [(&sampled[..], 8), (&repaired[..], 3)] {
        for (board, seed) in boards.iter().flat_map(|&text| (0..seeds).map(move |n| (text, n))) {
            let (board, grid) = (params(board), params(board).grid());
            let starts = [grid.centre(), 0, grid.area() - 1, seed * 37 % grid.area()];
            let start = starts[seed % starts.len()];
            let layout = make(board, Mode::NoGuess(None), start, seed as u64).unwrap();
            assert_eq!(layout.params(), board);
            assert_eq!(layout.number(start), Some(0), "{board}, seed {seed}");
            assert!(logic_clears(&layout, start), "{board}, seed {seed}");
        }
    }
}

#[test]
fn where_no_board_exists_none_is_passed_off() {
    // On two rows, a column with one mine is a coin flip.
    assert_eq!(make(params("6x2x3"), Mode::NoGuess(None), 0, 1), Err(GenerateError::NotFound));
}

#[test]
fn big_and_crowded_boards_get_an_answer() {
    for board in ["30x30x240", "50x50x2000", "100x100x2000"].map(params) {
        let start = board.grid().centre();
        match make(board, Mode::NoGuess(None), start, 1) {
            Ok(layout) => assert!(logic_clears(&layout, start), "{board}"),
            Err(error) => assert_eq!((error, board.mines()), (GenerateError::NotFound, 2000)),
        }
    }
}

#[test]
fn a_search_shows_progress_and_stops_when_cancelled() {
    let (cancel, progress) = (Cancel::default(), Progress::default());
    thread::scope(|scope| {
        let hopeless = params("100x2x61");
        let (cancel, progress) = (&cancel, &progress);
        let search =
            scope.spawn(move || generate(hopeless, Mode::NoGuess(None), 0, 1, cancel, progress));
        while progress.fraction() == 0.0 && !search.is_finished() {
            thread::yield_now();
        }
        cancel.cancel();
        let at_cancel = progress.fraction();
        assert_eq!(search.join().unwrap(), Err(GenerateError::Cancelled));
        assert!(at_cancel > 0.0 && progress.fraction() - at_cancel < 0.001);
    });
}

#[test]
fn dense_boards_have_no_empty_edges_or_seams() {
    let board = params("16x16x85");
    let (grid, start) = (board.grid(), board.grid().centre());
    let layouts: Vec<Layout> =
        (0..20).map(|seed| generate_by_repair(board, start, seed).unwrap()).collect();
    let expected = layouts.len() as f64 * board.mines() as f64 / 16.0;
    for line in 0..16 {
        let mines = || layouts.iter().flat_map(Layout::mines);
        let in_row = mines().filter(|&cell| grid.row(cell) == line).count();
        let in_column = mines().filter(|&cell| grid.column(cell) == line).count();
        for share in [in_row, in_column].map(|count| count as f64 / expected) {
            assert!((0.5..1.5).contains(&share), "line {line} has {share} of its share");
        }
    }
}

#[test]
fn the_advice_for_a_single_mine_can_be_followed() {
    let make = |board, start| make(params(board), Mode::NoGuess(None), start, 1);
    assert_eq!(make("3x3x1", 4), Err(GenerateError::NeedsCorner));
    assert!(make("3x3x1", 0).is_ok());
    assert_eq!(make("2x2x1", 0), Err(GenerateError::TooSmall));
}

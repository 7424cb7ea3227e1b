//! The fewest clicks, held to a plain search and played on the real game.

mod search;
#[path = "../common/seeded.rs"]
mod seeded;

use std::ops::RangeInclusive;
use std::time::Duration;

use proptest::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::clicks::{FewestClicks, fewest_clicks};
use saper::engine::{
    Board, Cell, Game, Grid, Layout, LayoutFigures, Mark, Mode, Move, Origin, Params, Record,
    SizeLimit, Status,
};
use saper::solver::Cancel;
use seeded::seeded;

fn params(width: usize, height: usize, mines: usize) -> Params {
    Params::new(width as i64, height as i64, mines as i64, SizeLimit::Large).unwrap()
}

fn random(width: usize, height: usize, mines: usize, seed: u64) -> Layout {
    let start = seed as usize % (width * height);
    Layout::random(params(width, height, mines), start, &mut ChaCha8Rng::seed_from_u64(seed))
}

/// Layouts with sides in these ranges, and mines in this percentage of their cells.
fn layouts(
    widths: RangeInclusive<usize>,
    heights: RangeInclusive<usize>,
    percentages: RangeInclusive<usize>,
) -> impl Strategy<Value = Layout> {
    (widths, heights, percentages, any::<u64>()).prop_map(|(width, height, percent, seed)| {
        random(width, height, width * height * percent / 100, seed)
    })
}

/// The fewest clicks, checked to clear the board without an idle move and to be no worse than the
/// estimates.
fn solved(layout: &Layout) -> FewestClicks {
    let fewest = fewest_clicks(layout, &Cancel::default()).unwrap();
    let record = Record::on_board(Board::new(layout.clone(), None), Mode::Classic, Origin::Loaded);
    let mut game = Game::new(Record { win_by_flagging: false, ..record }).unwrap();
    for &action in &fewest.moves {
        assert!(!game.play(action, Duration::ZERO).is_empty(), "{action:?} changes nothing");
    }
    assert_eq!(game.status(), Status::Won);
    assert!(fewest.moves.len() <= layout.bbbv().min(LayoutFigures::of(layout).zini));
    fewest
}

fn exact_clicks(layout: &Layout) -> usize {
    let fewest = solved(layout);
    assert!(fewest.is_exact);
    fewest.moves.len()
}

fn moved(layout: &Layout, to: Grid, place: impl Fn(usize, usize) -> (usize, usize)) -> Layout {
    let moved = |mine: Cell| {
        let (column, row) = place(layout.grid().column(mine), layout.grid().row(mine));
        to.cell(column, row).unwrap()
    };
    Layout::new(to, layout.mines().map(moved)).unwrap()
}

#[test]
fn every_tiny_board_agrees_with_a_plain_search() {
    let grid = params(4, 3, 0).grid();
    for mines in 0..(1 << grid.area()) - 1 {
        let layout = Layout::new(grid, grid.cells().filter(|cell| mines >> cell & 1 == 1)).unwrap();
        assert_eq!(exact_clicks(&layout), search::fewest_clicks(&layout), "{layout:?}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn small_boards_agree_with_a_plain_search(layout in layouts(4..=5, 4..=4, 5..=30)) {
        prop_assert_eq!(exact_clicks(&layout), search::fewest_clicks(&layout));
    }

    #[test]
    fn narrow_boards_agree_with_a_plain_search(layout in layouts(2..=3, 5..=6, 5..=30)) {
        prop_assert_eq!(exact_clicks(&layout), search::fewest_clicks(&layout));
    }

    /// A turned board is swept in another order, and so prunes other states.
    #[test]
    fn turning_a_board_changes_nothing(layout in layouts(8..=16, 8..=16, 5..=35)) {
        let (width, height) = (layout.grid().width(), layout.grid().height());
        let turned = moved(&layout, params(height, width, 0).grid(), |column, row| {
            (height - 1 - row, width - 1 - column)
        });
        prop_assert_eq!(exact_clicks(&layout), exact_clicks(&turned));
    }

    #[test]
    fn flags_come_just_before_their_chord(layout in layouts(2..=16, 2..=16, 0..=99)) {
        let moves = solved(&layout).moves;
        for run in moves.split_inclusive(|action| !matches!(action, Move::Mark(_, Mark::Flag))) {
            let (&last, flags) = run.split_last().unwrap();
            prop_assert!(flags.is_empty() || matches!(last, Move::Chord(_)));
            for flag in flags {
                prop_assert!(layout.grid().neighbours(last.cell()).any(|near| near == flag.cell()));
            }
        }
    }
}

#[test]
fn expert_boards_are_exact_and_repeat() {
    for seed in 0..20 {
        let layout = random(30, 16, 99, seed);
        let fewest = solved(&layout);
        assert!(fewest.is_exact);
        assert_eq!(fewest_clicks(&layout, &Cancel::default()), Some(fewest));
    }
}

#[test]
fn long_boards_are_exact_either_way_round() {
    for (width, height) in [(100, 2), (2, 100), (100, 12), (12, 100)] {
        exact_clicks(&random(width, height, width * height / 5, 1));
    }
}

#[test]
fn the_emptiest_and_the_fullest_boards_take_one_click() {
    for side in [2, 100] {
        assert_eq!(exact_clicks(&random(side, side, 0, 1)), 1);
        assert_eq!(exact_clicks(&random(side, side, side * side - 1, 1)), 1);
    }
}

#[test]
fn a_board_that_is_too_complex_is_still_cleared_in_fewer_clicks_than_zini() {
    let layout = random(100, 100, 2000, 1);
    let fewest = solved(&layout);
    assert!(!fewest.is_exact);
    assert!(fewest.moves.len() < LayoutFigures::of(&layout).zini);
}

#[test]
fn cancelled_work_has_no_result() {
    let cancel = Cancel::default();
    cancel.cancel();
    for layout in [random(2, 2, 0, 1), random(30, 16, 99, 1), random(100, 100, 2000, 1)] {
        assert_eq!(fewest_clicks(&layout, &cancel), None);
    }
}

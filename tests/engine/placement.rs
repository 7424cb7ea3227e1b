//! Where mines fall: never on the first cell, and with no layout favoured.

use std::collections::BTreeMap;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, Layout, Params};

use crate::support::*;

const DRAWS_A_LAYOUT: usize = 200;

/// Pearson's test at a significance of 0.001, over a known number of layouts.
fn is_uniform(layouts: usize, mut draw: impl FnMut(&mut ChaCha8Rng) -> Layout) -> bool {
    let mut rng = rng(2024);
    let mut counts: BTreeMap<Vec<Cell>, f64> = BTreeMap::new();
    for _ in 0..layouts * DRAWS_A_LAYOUT {
        *counts.entry(draw(&mut rng).mines().collect()).or_default() += 1.0;
    }
    assert_eq!(counts.len(), layouts, "every layout turns up");
    let expected = DRAWS_A_LAYOUT as f64;
    let chi_square: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    // The critical value, by Wilson and Hilferty's approximation; 3.09 is the normal's at 0.001.
    let freedom = (layouts - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    chi_square < freedom * (1.0 - variance + 3.09 * variance.sqrt()).powi(3)
}

#[test]
fn r09_every_layout_that_leaves_the_first_cell_free_is_equally_likely() {
    // 3 mines among 8 cells lie in 56 ways, and 9 among 11 in 55.
    for (board, start, layouts) in [("3x3x3", 0, 56), ("3x3x3", 4, 56), ("4x3x9", 11, 55)] {
        let params = params(board);
        assert!(is_uniform(layouts, |rng| Layout::random(params, start, rng)), "{board}");
    }
}

/// A common shortcut: a mine under the first click moves to the first free cell.
fn moving_the_mine(params: Params, start: Cell, rng: &mut ChaCha8Rng) -> Layout {
    let grid = params.grid();
    let mut mines = rand::seq::index::sample(rng, grid.area(), params.mines()).into_vec();
    if let Some(hit) = mines.iter().position(|&mine| mine == start) {
        mines[hit] = grid.cells().find(|cell| !mines.contains(cell)).unwrap();
    }
    Layout::new(grid, mines).unwrap()
}

#[test]
fn r09_a_biased_placement_fails_the_same_test() {
    let params = params("3x3x3");
    assert!(!is_uniform(56, |rng| moving_the_mine(params, 4, rng)));
    // A slight bias too: one layout in five with a mine in the corner is drawn again.
    assert!(!is_uniform(56, |rng| {
        let first = Layout::random(params, 4, rng);
        if first.is_mine(0) && rng.random_ratio(1, 5) {
            Layout::random(params, 4, rng)
        } else {
            first
        }
    }));
}

#[test]
fn openings_are_equally_likely_too() {
    // 3 mines among the 8 cells away from a corner; and 2 free neighbours among 8.
    for (board, start, layouts) in [("4x3x3", 0, 56), ("3x3x6", 4, 28)] {
        let params = params(board);
        assert!(is_uniform(layouts, |rng| Layout::random_with_opening(params, start, rng)));
    }
}

/// Every count of mines with every first cell, on a few small grids.
fn every_start() -> impl Iterator<Item = (Params, Cell)> {
    ["2x2x0", "3x3x0", "2x7x0", "5x4x0"].into_iter().flat_map(|board| {
        let grid = params(board).grid();
        let all_params =
            (0..grid.area() as i64).map(move |mines| Params::on_grid(grid, mines).unwrap());
        all_params.flat_map(move |params| grid.cells().map(move |start| (params, start)))
    })
}

#[test]
fn r09_the_first_cell_is_never_a_mine() {
    let mut rng = rng(1);
    for (params, start) in every_start() {
        let layout = Layout::random(params, start, &mut rng);
        assert_eq!((layout.mines().count(), layout.is_mine(start)), (params.mines(), false));
    }
}

#[test]
fn an_opening_keeps_as_many_neighbours_safe_as_the_mines_allow() {
    let mut rng = rng(1);
    for (params, start) in every_start() {
        let layout = Layout::random_with_opening(params, start, &mut rng);
        let far_cells = params.grid().area() - 1 - params.grid().neighbours(start).count();
        let fewest = params.mines().saturating_sub(far_cells) as u8;
        assert_eq!(layout.number(start), Some(fewest), "{params} from {start}");
        assert_eq!(layout.params(), params);
    }
}

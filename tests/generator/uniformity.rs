use std::collections::HashMap;

use saper::engine::{Cell, Layout, Mode};

use super::{logic_clears, make, params};

#[test]
fn every_solvable_layout_of_a_small_board_is_equally_likely() {
    const DRAWS_EACH: usize = 25;
    let (board, start) = (params("4x4x4"), 0);
    let grid = board.grid();
    let mut counts: HashMap<Vec<Cell>, usize> = (0u32..1 << grid.area())
        .filter(|bits| bits.count_ones() as usize == board.mines())
        .map(|bits| Layout::new(grid, grid.cells().filter(|cell| bits >> cell & 1 != 0)).unwrap())
        .filter(|layout| layout.number(start) == Some(0) && logic_clears(layout, start))
        .map(|layout| (layout.mines().collect(), 0))
        .collect();
    assert!(counts.len() > 100);

    for seed in 0..counts.len() * DRAWS_EACH {
        let layout = make(board, Mode::NoGuess(None), start, seed as u64).unwrap();
        *counts.get_mut(&layout.mines().collect::<Vec<_>>()).expect("a solvable layout") += 1;
    }

    assert!(counts.values().all(|&count| count > 0));
    let expected = DRAWS_EACH as f64;
    let chi_square: f64 = counts.values().map(|&n| (n as f64 - expected).powi(2) / expected).sum();
    let freedom = (counts.len() - 1) as f64;
    let deviations = (chi_square - freedom) / (2.0 * freedom).sqrt();
    assert!(deviations.abs() < 3.5, "χ² is {chi_square} with {freedom} degrees of freedom");
}

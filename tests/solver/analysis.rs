use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::engine::{Layout, Position, Square};
use saper::solver::{Cancel, Chance, SolveError, analyse};

use crate::brute_force;
use crate::positions::{drawn, lattice, params, showing, small};

fn assert_agrees_with_brute_force(position: &Position) {
    let layouts = brute_force::layouts(position);
    let analysis = analyse(position, &Cancel::default());
    if layouts.is_empty() {
        return assert_eq!(analysis.err(), Some(SolveError::Impossible), "{position:?}");
    }
    let analysis = analysis.unwrap();
    for (cell, square) in position.squares().enumerate() {
        let mined = layouts.iter().filter(|&&mines| mines >> cell & 1 == 1).count();
        let agrees = match analysis.chance(cell) {
            None => matches!(square, Square::Open(_)),
            Some(Chance::Safe) => mined == 0 && square == Square::Closed,
            Some(Chance::Mine) => mined == layouts.len(),
            Some(Chance::Risk(risk)) => {
                (1..layouts.len()).contains(&mined)
                    && (risk - mined as f64 / layouts.len() as f64).abs() < 1e-12
            }
        };
        assert!(agrees, "cell {cell} of {position:?}");
    }
}

#[test]
fn small_positions_agree_with_brute_force() {
    for position in (0..1500).map(small) {
        assert_agrees_with_brute_force(&position);
    }
}

#[test]
fn a_wrong_number_or_total_is_impossible_exactly_when_no_layout_fits() {
    for seed in 0..600 {
        let position = small(seed);
        let (grid, seed) = (position.grid(), seed as usize);
        let recounted = params(grid.width(), grid.height(), seed % grid.area());
        assert_agrees_with_brute_force(&Position::from_fn(recounted, |cell| position.square(cell)));
        assert_agrees_with_brute_force(&Position::from_fn(position.params(), |cell| {
            let is_changed = cell == seed % grid.area();
            if is_changed { Square::Open((seed % 5) as u8) } else { position.square(cell) }
        }));
    }
    assert_agrees_with_brute_force(&Position::from_fn(params(2, 2, 1), |_| Square::Open(255)));
}

#[test]
fn reference_positions_agree() {
    for name in ["beginner", "intermediate", "dense", "expert-early", "expert-late"] {
        let read = |extension| {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solver/positions");
            std::fs::read_to_string(format!("{folder}/{name}.{extension}")).unwrap()
        };
        let position = drawn(&read("mine"));
        let expected: serde_json::Value = serde_json::from_str(&read("json")).unwrap();
        let analysis = analyse(&position, &Cancel::default()).unwrap();
        let grid = position.grid();
        for cell in grid.cells() {
            let expected = expected["probabilities"][grid.row(cell)][grid.column(cell)].as_f64();
            match (analysis.chance(cell).map(Chance::probability), expected) {
                (Some(ours), Some(theirs)) => assert!((ours - theirs).abs() < 1e-9, "{name}"),
                (ours, theirs) => assert_eq!(ours, theirs, "{name}"),
            }
        }
    }
}

#[test]
fn a_position_past_the_budget_gets_no_estimate() {
    assert_eq!(analyse(&lattice(), &Cancel::default()).err(), Some(SolveError::OverBudget));
}

#[test]
fn a_cancelled_analysis_says_so() {
    let cancel = Cancel::default();
    cancel.clone().cancel();
    assert_eq!(analyse(&drawn("2x2x1 1H HH"), &cancel).err(), Some(SolveError::Cancelled));
}

#[test]
fn the_largest_boards_add_up_to_their_numbers_and_total() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (mines, openness) in [(30, 0.02), (2000, 0.1), (2000, 0.8), (5000, 0.2), (9900, 1.0)] {
        let layout = Layout::random(params(100, 100, mines), 0, rng);
        let position = showing(&layout, |_| rng.random_bool(openness));
        let analysis = analyse(&position, &Cancel::default()).unwrap();
        let grid = position.grid();
        let chance = |cell| analysis.chance(cell).map_or(0.0, Chance::probability);
        assert!((grid.cells().map(chance).sum::<f64>() - mines as f64).abs() < 1e-6);
        for cell in grid.cells() {
            match (position.square(cell), analysis.chance(cell)) {
                (Square::Open(number), _) => {
                    let around: f64 = grid.neighbours(cell).map(chance).sum();
                    assert!((around - f64::from(number)).abs() < 1e-9);
                }
                (_, Some(Chance::Safe)) => assert!(!layout.is_mine(cell)),
                (_, Some(Chance::Mine)) => assert!(layout.is_mine(cell)),
                _ => {}
            }
        }
    }
}

/// Rows of `1 H 1` pairs, each satisfied by one shared mine or by two. With one mine to spare, the
/// odds of the second kind are tiny on so large a board, but they are not zero.
#[test]
fn only_a_cell_that_no_layout_mines_is_safe() {
    let pairs = |mines| {
        Position::from_fn(params(100, 100, mines), |cell| match (cell % 100 % 10, cell / 100) {
            (1 | 3, 1) => Square::Open(1),
            _ => Square::Closed,
        })
    };
    let corner = |mines| analyse(&pairs(mines), &Cancel::default()).unwrap().chance(0).unwrap();
    assert_eq!(corner(10), Chance::Safe);
    assert_eq!(corner(10).probability(), 0.0);

    let (interior, split_pair) = (10_000.0 - 10.0 * 15.0, 25.0 / 3.0);
    let expected = split_pair / 5.0 / (interior + 10.0 * split_pair);
    assert!(matches!(corner(11), Chance::Risk(risk) if (risk / expected - 1.0).abs() < 1e-12));
}

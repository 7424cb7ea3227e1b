use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, Grid, Layout, Position, Preset, Square};
use saper::solver::{Cancel, Chance, analyse, autoplay, best_guess};

use crate::brute_force::{self, bits};
use crate::positions::{drawn, params, small};

/// The layouts that leave a cell free, split by the number that it shows.
fn outcomes(grid: Grid, layouts: &[u32], cell: Cell) -> Vec<Vec<u32>> {
    let near = bits(grid.neighbours(cell));
    let mut outcomes: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for &mines in layouts.iter().filter(|&&mines| mines >> cell & 1 == 0) {
        outcomes.entry((mines & near).count_ones()).or_default().push(mines);
    }
    outcomes.into_values().collect()
}

/// The layouts that perfect play wins after opening a cell, with every move tried.
fn wins_after(grid: Grid, layouts: &[u32], cell: Cell) -> usize {
    let wins = |layouts: Vec<u32>| {
        let narrows = |&cell: &Cell| outcomes(grid, &layouts, cell) != [&layouts[..]];
        grid.cells().filter(narrows).map(|cell| wins_after(grid, &layouts, cell)).max().unwrap_or(1)
    };
    outcomes(grid, layouts, cell).into_iter().map(wins).sum()
}

#[test]
fn an_endgame_guess_wins_as_often_as_any() {
    let mut tested = 0;
    for position in (0..2500).map(small) {
        let guess = best_guess(&position, &Cancel::default()).unwrap();
        let Some(guess) = guess.filter(|guess| guess.risk > 0.0) else { continue };
        let (grid, layouts) = (position.grid(), brute_force::layouts(&position));
        if layouts.len() <= 9 {
            let closed = grid.cells().filter(|&cell| position.squares()[cell] == Square::Closed);
            let most = closed.map(|cell| wins_after(grid, &layouts, cell)).max();
            assert_eq!(Some(wins_after(grid, &layouts, guess.cell)), most, "{position:?}");
            tested += 1;
        }
    }
    assert!(tested > 100);
}

#[test]
fn a_safe_cell_beats_any_guess() {
    let guess = best_guess(&drawn("4x2x2 2H2H 2H2H"), &Cancel::default()).unwrap().unwrap();
    assert!([3, 7].contains(&guess.cell) && guess.risk == 0.0);
    assert_eq!(best_guess(&drawn("2x2x1 11 1H"), &Cancel::default()), Ok(None));
}

#[test]
fn an_unavoidable_coin_flip_is_taken_first() {
    let corner = drawn("3x3x6 HHF 36F FFF");
    let position = Position::from_fn(params(12, 12, 20), |cell| {
        let inside = corner.grid().cell(cell % 12, cell / 12);
        inside.map_or(Square::Closed, |cell| corner.squares()[cell])
    });
    let analysis = analyse(&position, &Cancel::default()).unwrap();
    assert!(matches!(analysis.chance(143), Some(Chance::Risk(risk)) if risk < 0.2));
    let guess = best_guess(&position, &Cancel::default()).unwrap().unwrap();
    assert!(guess.cell < 2 && guess.risk == 0.5);
}

#[test]
fn autoplay_wins_about_nine_beginner_games_in_ten() {
    let play = |&seed: &u64| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        autoplay(&Layout::random(Preset::Beginner.params(), 0, rng), 0)
    };
    // A player that peeked would win them all.
    assert!((350..385).contains(&(0..400).filter(play).count()));
}

#[test]
fn autoplay_copes_with_the_extremes() {
    let grid = params(3, 3, 0).grid();
    assert!(autoplay(&Layout::new(grid, []).unwrap(), 4));
    assert!(autoplay(&Layout::new(grid, 1..9).unwrap(), 0));
    assert!(!autoplay(&Layout::new(grid, [4]).unwrap(), 4));
}

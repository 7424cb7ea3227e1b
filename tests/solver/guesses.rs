use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, Grid, Layout, Params, Position, Preset, Square};
use saper::solver::{Cancel, Chance, Conclusion, analyse, autoplay, hint};

use crate::brute_force::{self, bits};
use crate::positions::{drawn, params, small};

/// Hint's cell and its risk, where no cell is safe.
fn best_guess(position: &Position) -> Option<(Cell, f64)> {
    if analyse(position, &Cancel::default()).unwrap().safe_cells().next().is_some() {
        return None;
    }
    let advice = hint(position, &[], &Cancel::default()).unwrap()?;
    let Conclusion::BestGuess { risk } = advice.answer else { panic!("{advice:?} is no guess") };
    Some((advice.cell, risk))
}

/// A drawing in the upper left corner of a closed board.
fn in_corner(drawing: &str, params: Params) -> Position {
    let (corner, grid) = (drawn(drawing), params.grid());
    Position::from_fn(params, |cell| {
        let inside = corner.grid().cell(grid.column(cell), grid.row(cell));
        inside.map_or(Square::Closed, |cell| corner.square(cell))
    })
}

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
        let Some((guess, _)) = best_guess(&position) else { continue };
        let (grid, layouts) = (position.grid(), brute_force::layouts(&position));
        if layouts.len() <= 9 {
            let closed = grid.cells().filter(|&cell| position.square(cell) == Square::Closed);
            let most = closed.map(|cell| wins_after(grid, &layouts, cell)).max();
            assert_eq!(Some(wins_after(grid, &layouts, guess)), most, "{position:?}");
            tested += 1;
        }
    }
    assert!(tested > 100);
}

#[test]
fn there_is_no_guess_among_mines_alone() {
    assert_eq!(best_guess(&drawn("2x2x1 11 1H")), None);
}

#[test]
fn an_unavoidable_coin_flip_is_taken_first() {
    let position = in_corner("3x3x6 HHF 36F FFF", params(12, 12, 20));
    let analysis = analyse(&position, &Cancel::default()).unwrap();
    assert!(matches!(analysis.chance(143), Some(Chance::Risk(risk)) if risk < 0.2));
    assert!(matches!(best_guess(&position), Some((0 | 1, 0.5))));
}

/// The corners are alike, but for the mine that makes one likelier to end in a square of four.
#[test]
fn a_guess_goes_where_it_may_spare_a_coin_flip() {
    let params = Preset::Expert.params();
    let position = Position::from_fn(params, |cell| {
        let place = (params.grid().column(cell), params.grid().row(cell));
        if place == (27, 13) { Square::Mine } else { Square::Closed }
    });
    assert_eq!(best_guess(&position).unwrap().0, 479);
}

/// Whether or not the layouts are few enough to play out, and wherever the search runs out.
#[test]
fn a_guess_is_never_a_certain_mine_and_has_its_exact_risk() {
    let mut tested = 0;
    for seed in 0..60 {
        let layout = Layout::random(params(7, 6, 9), 0, &mut ChaCha8Rng::seed_from_u64(seed));
        let mut is_open = [false; 42];
        let mut next = vec![0];
        while !next.is_empty() && next.iter().all(|&cell| !layout.is_mine(cell)) {
            for cell in next {
                is_open[cell] = true;
            }
            let position = Position::from_fn(layout.params(), |cell| {
                layout.number(cell).filter(|_| is_open[cell]).map_or(Square::Closed, Square::Open)
            });
            let analysis = analyse(&position, &Cancel::default()).unwrap();
            next = analysis.safe_cells().collect();
            if let Some((cell, risk)) = best_guess(&position) {
                let Some(Chance::Risk(exact)) = analysis.chance(cell) else {
                    panic!("{position:?}")
                };
                assert!((risk - exact).abs() < 1e-12, "{position:?}");
                next.push(cell);
                tested += 1;
            }
        }
    }
    assert!(tested > 60);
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

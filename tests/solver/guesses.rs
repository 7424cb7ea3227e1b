use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, Grid, Layout, Params, Position, Preset, Square};
use saper::solver::{Cancel, Chance, Conclusion, GuessNetwork};
use saper::solver::{analyse, autoplay, hint, rival_guesses};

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

/// The positions that need a guess, in a game that follows Hint from the upper left corner.
fn stuck_positions(params: Params, seed: u64) -> Vec<Position> {
    let layout = Layout::random(params, 0, &mut ChaCha8Rng::seed_from_u64(seed));
    let mut is_open = vec![false; params.grid().area()];
    let (mut next, mut stuck) = (vec![0], Vec::new());
    while !next.is_empty() && next.iter().all(|&cell| !layout.is_mine(cell)) {
        for cell in next {
            is_open[cell] = true;
        }
        let position = Position::from_fn(params, |cell| {
            layout.number(cell).filter(|_| is_open[cell]).map_or(Square::Closed, Square::Open)
        });
        next = analyse(&position, &Cancel::default()).unwrap().safe_cells().collect();
        if let Some((cell, _)) = best_guess(&position) {
            next.push(cell);
            stuck.push(position);
        }
    }
    stuck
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
fn a_rivals_outcomes_are_those_of_its_layouts() {
    let mut tested = 0;
    for position in (0..400).map(small) {
        let rivals = rival_guesses(&position, &Cancel::default()).unwrap_or_default();
        for (cell, features) in rivals {
            let layouts = brute_force::layouts(&position);
            let exact = outcomes(position.grid(), &layouts, cell);
            assert_eq!(features.outcomes.len(), exact.len(), "{position:?}");
            let near = bits(position.grid().neighbours(cell));
            for alike in exact {
                let number = (alike[0] & near).count_ones() as u8;
                let outcome = features.outcomes.iter().find(|outcome| outcome.number == number);
                let chance = alike.len() as f32 / layouts.len() as f32;
                assert!((outcome.unwrap().chance - chance).abs() < 1e-6, "{position:?}");
            }
            assert!(GuessNetwork::fitted().rate(&features).is_finite(), "{position:?}");
            tested += 1;
        }
    }
    assert!(tested > 100);
}

/// Weights that do not belong to the features change ratings by far more.
#[test]
fn the_network_nudges_some_rivals_past_the_best_rated() {
    let (mut tested, mut overtaken) = (0, 0);
    for position in (0..40).flat_map(|seed| stuck_positions(Preset::Expert.params(), seed)) {
        let rivals = rival_guesses(&position, &Cancel::default()).unwrap();
        let Some((_, first)) = rivals.first() else { continue };
        for (_, rival) in &rivals[1..] {
            let lead = GuessNetwork::fitted().rate(first) - GuessNetwork::fitted().rate(rival);
            assert!((lead - (first.rating - rival.rating)).abs() < 0.1, "{position:?}");
            overtaken += usize::from(lead < 0.0);
            tested += 1;
        }
    }
    assert!((tested / 20..tested / 3).contains(&overtaken), "{overtaken} of {tested}");
}

/// Autoplay remembers early guesses, for each thread.
#[test]
fn a_game_goes_the_same_whatever_was_played_before() {
    let play = |seed: u64| {
        let params = params(8, 8, 12 + seed as usize % 3);
        autoplay(&Layout::random(params, 0, &mut ChaCha8Rng::seed_from_u64(seed)), 0)
    };
    for seed in 0..60 {
        assert_eq!(play(seed), std::thread::spawn(move || play(seed)).join().unwrap(), "{seed}");
    }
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
    for position in (0..60).flat_map(|seed| stuck_positions(params(7, 6, 9), seed)) {
        let (cell, risk) = best_guess(&position).unwrap();
        let analysis = analyse(&position, &Cancel::default()).unwrap();
        let Some(Chance::Risk(exact)) = analysis.chance(cell) else { panic!("{position:?}") };
        assert!((risk - exact).abs() < 1e-12, "{position:?}");
        tested += 1;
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

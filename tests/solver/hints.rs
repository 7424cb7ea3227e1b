use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, Layout, Position, Square};
use saper::solver::{Cancel, Chance, Hint, Reason, SolveError, analyse, hint};
use saper::text::Worded;

use crate::brute_force::{self, Claim};
use crate::positions::{drawn, lattice, params, showing, small};

fn hint_for(position: &Position, flags: &[Cell]) -> Hint {
    hint(position, flags, &Cancel::default()).unwrap().unwrap()
}

fn cites_total(hint: &Hint) -> bool {
    matches!(hint.reason, Reason::MineCount { .. } | Reason::MinesUsedUp { .. })
}

/// The cited numbers prove the mines and the safe cells, and no clue could be left out.
fn assert_proves_itself(position: &Position, hint: &Hint) {
    let cited = [&hint.clues[..], &hint.support].concat();
    let from_cited = Claim { position, clues: &cited, mines: &[], total: false };
    assert!(hint.mines.iter().all(|&it| !from_cited.allows(it, false)), "{hint:?} {position:?}");

    let claim =
        Claim { position, clues: &hint.clues, mines: &hint.mines, total: cites_total(hint) };
    let proves = |claim: Claim| hint.cells.iter().all(|&cell| !claim.allows(cell, true));
    assert!(!hint.cells.is_empty() && proves(claim), "{hint:?} {position:?}");
    assert!(hint.cells.iter().all(|&cell| position.squares()[cell] == Square::Closed));
    for &spared in &hint.clues {
        let fewer: Vec<Cell> = hint.clues.iter().copied().filter(|&it| it != spared).collect();
        assert!(!proves(Claim { clues: &fewer, ..claim }), "{hint:?} {position:?}");
    }
}

/// No proof of a simpler kind exists, even from the numbers without any proven mine.
fn assert_is_simplest(position: &Position, hint: &Hint) {
    let (grid, squares) = (position.grid(), position.squares());
    let numbers: Vec<Cell> =
        grid.cells().filter(|&cell| matches!(squares[cell], Square::Open(_))).collect();
    let finds_safe_cell = |clues: &[Cell]| {
        let claim = Claim { position, clues, mines: &[], total: false };
        grid.cells().any(|cell| squares[cell] == Square::Closed && !claim.allows(cell, true))
    };
    let mut pairs = numbers.iter().flat_map(|&one| numbers.iter().map(move |&other| [one, other]));
    let simpler = match hint.reason {
        Reason::OneNumber { .. } => false,
        Reason::TwoNumbers { .. } => numbers.iter().any(|&one| finds_safe_cell(&[one])),
        Reason::Group => pairs.any(|pair| finds_safe_cell(&pair)),
        _ => finds_safe_cell(&numbers),
    };
    assert!(!simpler, "{hint:?} {position:?}");
}

#[test]
fn the_cited_clues_alone_prove_a_hint_and_nothing_simpler_does() {
    let mut kinds = BTreeSet::new();
    for position in (0..1200).map(small) {
        let layouts = brute_force::layouts(&position);
        let closed = position.grid().cells().filter(|&it| position.squares()[it] == Square::Closed);
        let mined = |cell: Cell| layouts.iter().filter(|&&mines| mines >> cell & 1 == 1).count();
        let fewest = closed.map(mined).min().unwrap_or(layouts.len());
        let Some(hint) = hint(&position, &[], &Cancel::default()).unwrap() else {
            assert_eq!(fewest, layouts.len(), "{position:?}");
            continue;
        };
        if let Reason::Guess { risk } = hint.reason {
            assert!(fewest > 0 && risk < 1.0, "{position:?}");
            assert!((risk - mined(hint.cells[0]) as f64 / layouts.len() as f64).abs() < 1e-12);
        } else {
            assert_proves_itself(&position, &hint);
            assert_is_simplest(&position, &hint);
        }
        assert!(!hint.worded().contains('{'));
        kinds.insert(format!("{:?}", std::mem::discriminant(&hint.reason)));
    }
    assert_eq!(kinds.len(), 6, "every kind of reason is tested");
}

#[test]
fn hints_alone_play_whole_games() {
    for seed in 0..25 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let layout = Layout::random_with_opening(params(10, 8, 18), 0, rng);
        let (mut open, mut flags) = (BTreeSet::from([0]), Vec::new());
        loop {
            let position = showing(&layout, |cell| open.contains(&cell));
            let Some(hint) = hint(&position, &flags, &Cancel::default()).unwrap() else { break };
            assert_eq!(hint.wrong_flag, None);
            if hint.is_guess() {
                assert_eq!(analyse(&position, &Cancel::default()).unwrap().safe_cells().count(), 0);
                open.extend((0..80).find(|it| !open.contains(it) && !layout.is_mine(*it)));
            } else {
                assert_proves_itself(&position, &hint);
                open.extend(hint.cells);
                flags.extend(hint.mines.into_iter().filter(|mine| mine % 2 == 0));
            }
        }
        assert_eq!(open.len(), 80 - 18);
    }
}

#[test]
fn one_number_leans_on_the_mines_that_others_prove() {
    let hint = hint_for(&drawn("4x2x2 2H2H 2H2H"), &[]);
    assert_eq!((&hint.cells, &hint.mines), (&vec![3, 7], &vec![1, 5]));
    assert_eq!((&hint.clues, &hint.support), (&vec![2], &vec![0]));
    assert_eq!(
        hint.worded(),
        "This 2 already touches two mines, so its other neighbours are safe."
    );
}

#[test]
fn two_numbers_are_named_in_their_roles() {
    let hint = hint_for(&drawn("5x3x4 HHHHH H14HH HHHHH"), &[]);
    assert_eq!((&hint.cells, &hint.clues), (&vec![0, 5, 10], &vec![6, 7]));
    assert_eq!(
        hint.worded(),
        "The 4 needs 1 mine in the cells that it shares with the 1. That completes the 1, so its \
         remaining neighbours are safe."
    );
}

#[test]
fn the_mine_count_decides_an_endgame() {
    let hint = hint_for(&drawn("4x2x1 1HHH HHHH"), &[]);
    assert_eq!(hint.reason, Reason::MinesUsedUp { left: 1 });
    assert_eq!((&hint.cells, &hint.clues), (&vec![2, 3, 6, 7], &vec![0]));
    assert!(hint.worded().starts_with("The mine count decides: 1 mine is"));
    assert!(hint_for(&drawn("4x2x2 1HHH HHHH"), &[]).is_guess());

    // Two mines cannot include one that both numbers touch.
    let hint = hint_for(&drawn("3x2x2 1H1 HHH"), &[]);
    assert_eq!((hint.reason, hint.cells), (Reason::MineCount { left: 2 }, vec![1, 4]));
}

#[test]
fn a_wrong_flag_is_pointed_out_and_never_believed() {
    let position = drawn("4x2x2 2H2H 2H2H");
    let hint = hint_for(&position, &[1, 7]);
    assert_eq!((&hint.cells, hint.wrong_flag), (&vec![3, 7], Some(7)));
    assert!(hint.worded().ends_with("The marked flag is wrong: its cell is safe."));

    for position in (0..400).map(small) {
        let analysis = analyse(&position, &Cancel::default()).unwrap();
        let is_flagged = |&cell: &Cell| cell % 3 == 0 && position.squares()[cell] == Square::Closed;
        let flags: Vec<Cell> = position.grid().cells().filter(is_flagged).collect();
        let is_wrong = |&flag: &Cell| analysis.chance(flag) == Some(Chance::Safe);
        let Some(hint) = saper::solver::hint(&position, &flags, &Cancel::default()).unwrap() else {
            continue;
        };
        assert_eq!(hint.wrong_flag.is_some(), flags.iter().any(is_wrong));
        assert!(hint.wrong_flag.iter().all(|flag| is_flagged(flag) && is_wrong(flag)));
        if !hint.is_guess() {
            assert_proves_itself(&position, &hint);
        }
    }
}

#[test]
fn a_cheap_proof_is_found_where_the_analysis_is_over_budget() {
    let hard = lattice();
    assert_eq!(hint(&hard, &[], &Cancel::default()), Err(SolveError::OverBudget));
    let with_empty_corner = Position::from_fn(hard.params(), |cell| match cell {
        9999 => Square::Open(0),
        _ => hard.squares()[cell],
    });
    assert_eq!(analyse(&with_empty_corner, &Cancel::default()).err(), Some(SolveError::OverBudget));
    assert_eq!(hint_for(&with_empty_corner, &[]).cells, [9898, 9899, 9998]);
}

#[test]
fn an_untouched_board_gets_a_corner() {
    let untouched = |side, mines| Position::from_fn(params(side, side, mines), |_| Square::Closed);
    let hint = hint_for(&untouched(100, 2000), &[]);
    assert_eq!(hint.cells, [0]);
    assert_eq!(
        hint.worded(),
        "No cell is certainly safe. This is the best guess, at a risk of 20%."
    );
    assert!(hint_for(&untouched(2, 3), &[]).is_guess());
    assert_eq!(hint_for(&untouched(2, 0), &[]).cells, [0, 1, 2, 3]);
}

#[test]
fn an_impossible_position_gets_no_hint() {
    for text in ["2x2x1 0H HH", "2x2x2 1H HH", "3x2x2 1H2 1H2", "2x2x1 FF HH"] {
        assert_eq!(hint(&drawn(text), &[], &Cancel::default()), Err(SolveError::Impossible));
    }
}

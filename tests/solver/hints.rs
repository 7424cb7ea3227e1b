use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, Layout, Position, Square};
use saper::solver::proof::Counter;
use saper::solver::{Cancel, Chance, Conclusion, Explanation, SolveError, analyse, hint};
use saper::text::ExplanationWords;

use crate::positions::{drawn, lattice, params, showing, small};
use crate::proofs::{verify, why};

fn hint_for(position: &Position, flags: &[Cell]) -> Explanation {
    hint(position, flags, &Cancel::default()).unwrap().unwrap()
}

#[test]
fn a_hint_is_the_safe_cell_with_the_shortest_proof_or_else_a_guess() {
    for position in (0..1200).map(small) {
        let analysis = analyse(&position, &Cancel::default()).unwrap();
        let Some(hint) = hint(&position, &[], &Cancel::default()).unwrap() else {
            let chances = position.grid().cells().filter_map(|cell| analysis.chance(cell));
            assert!(chances.into_iter().all(|chance| chance == Chance::Mine));
            continue;
        };
        verify(&position, &[], &hint);
        let exact = analysis.chance(hint.cell).unwrap().probability();
        assert!((hint.chance().probability() - exact).abs() < 1e-12 && exact < 1.0);
        let is_guess = matches!(hint.answer, Conclusion::BestGuess { .. });
        assert_eq!(is_guess, analysis.safe_cells().next().is_none());
        let length = |explanation: &Explanation| {
            explanation.proof().filter(|proof| !proof.uses_counter()).map(|proof| proof.steps.len())
        };
        let lengths = analysis.safe_cells().filter_map(|cell| length(&why(&position, &[], cell)));
        if let Some(shortest @ ..=2) = lengths.min() {
            assert_eq!(length(&hint), Some(shortest), "{position:?}");
        }
    }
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
            assert_eq!(hint.wrong_flags, [0; 0]);
            verify(&position, &flags, &hint);
            if let Some(proof) = hint.proof() {
                open.extend(proof.cells());
                flags.extend(proof.unflagged_mines().into_iter().filter(|mine| mine % 2 == 0));
            } else {
                open.extend((0..80).find(|cell| !open.contains(cell) && !layout.is_mine(*cell)));
            }
        }
        assert_eq!(open.len(), 80 - 18);
    }
}

#[test]
fn a_hint_goes_from_where_to_look_to_the_cell() {
    let words = ExplanationWords::of(&hint_for(&drawn("5x3x4 HHHHH H14HH HHHHH"), &[]));
    let look = words.look.unwrap();
    assert_eq!(look.shown, "Look at the outlined numbers.");
    assert_eq!(look.spoken, "Look here: The 1 in row 2, column 2. The 4 in row 2, column 3.");
    assert_eq!(words.pattern.as_deref(), Some("1-2"));
    assert_eq!(
        words.steps[0].text.shown,
        "The 4 still needs 4 mines. Only 3 fit outside A, so A holds at least 1. The 1 still needs \
         1 mine, and touches all of A. So its other cells, B, are safe."
    );
    assert!(words.steps[0].text.spoken.starts_with(
        "A covers row 1, columns 2 and 3; row 3, columns 2 and 3. B covers column 1, rows 1, 2 and \
         3. The 4 in row 2, column 3 still needs 4 mines."
    ));
    assert_eq!(words.closing.spoken, "The cell in row 1, column 1 is safe.");
}

#[test]
fn a_wrong_flag_is_pointed_out_and_never_believed() {
    let hint = hint_for(&drawn("4x2x2 2H2H 2H2H"), &[1, 7]);
    assert_eq!((hint.cell, hint.is_flagged, &hint.wrong_flags[..]), (7, true, &[7][..]));
    assert_eq!(hint.proof().unwrap().unflagged_mines(), [5]);
    assert_eq!(ExplanationWords::of(&hint).closing.shown, "This cell is safe. Its flag is wrong.");

    let beside = why(&drawn("4x2x2 2H2H 2H2H"), &[7], 3);
    assert!(ExplanationWords::of(&beside).closing.shown.ends_with("1 wrong flag is in the way."));
}

#[test]
fn the_counter_is_corrected_for_flags_that_are_wrong_or_unproven() {
    let hint = hint_for(&drawn("4x2x1 1HHH HHHH"), &[1, 7]);
    let counter = hint.proof().unwrap().steps[0].counter();
    assert_eq!(counter, Some(Counter { shown: -1, unproven_flags: 2, unflagged_mines: 0 }));
    assert_eq!(hint.wrong_flags, [7]);
    assert_eq!(
        ExplanationWords::of(&hint).steps[0].text.shown,
        "The mine counter shows -1. Adding back 2 unproven flags makes 1. The 1 in row 1, column 1 \
         still needs 1 mine, which must be in A. That leaves no mine for any other closed cell, so \
         B is safe."
    );
}

#[test]
fn among_equal_guesses_an_unflagged_cell_is_taken() {
    let corner = drawn("3x3x6 HHF 36F FFF");
    let coin_flip = Position::from_fn(params(12, 12, 20), |cell| {
        let inside = corner.grid().cell(cell % 12, cell / 12);
        inside.map_or(Square::Closed, |cell| corner.square(cell))
    });
    let untouched = Position::from_fn(params(9, 9, 10), |_| Square::Closed);
    for position in [drawn("2x2x1 11 HH"), drawn("3x2x2 1HH HHH"), coin_flip, untouched] {
        let first = hint_for(&position, &[]);
        let second = hint_for(&position, &[first.cell]);
        assert!(second.cell != first.cell && !second.is_flagged, "{position:?}");
        assert!((first.chance().probability() - second.chance().probability()).abs() < 1e-12);
    }
    assert!(hint_for(&drawn("2x2x1 11 HH"), &[2, 3]).is_flagged);
}

#[test]
fn a_cheap_proof_is_found_where_the_analysis_is_over_budget() {
    let hard = lattice();
    assert_eq!(hint(&hard, &[], &Cancel::default()), Err(SolveError::OverBudget));
    let with_empty_corner = Position::from_fn(hard.params(), |cell| match cell {
        9999 => Square::Open(0),
        _ => hard.square(cell),
    });
    assert_eq!(analyse(&with_empty_corner, &Cancel::default()).err(), Some(SolveError::OverBudget));
    assert_eq!(hint_for(&with_empty_corner, &[]).proof().unwrap().cells(), [9898, 9899, 9998]);
}

#[test]
fn an_untouched_board_gets_a_corner() {
    let untouched = |side, mines| Position::from_fn(params(side, side, mines), |_| Square::Closed);
    let hint = hint_for(&untouched(100, 2000), &[]);
    assert_eq!(hint.cell, 0);
    assert_eq!(
        ExplanationWords::of(&hint).closing.shown,
        "No cell is certainly safe. This cell is the best guess, at a risk of 20%."
    );
    assert_eq!(hint_for(&untouched(2, 3), &[]).answer, Conclusion::BestGuess { risk: 0.75 });
    assert_eq!(hint_for(&untouched(2, 0), &[]).proof().unwrap().cells(), [0, 1, 2, 3]);
}

#[test]
fn an_impossible_position_gets_no_hint() {
    for text in ["2x2x1 0H HH", "2x2x2 1H HH", "3x2x2 1H2 1H2", "2x2x1 FF HH"] {
        assert_eq!(hint(&drawn(text), &[], &Cancel::default()), Err(SolveError::Impossible));
    }
}

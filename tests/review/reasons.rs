//! Forced guesses, and what is said of a single move.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use saper::engine::Move::{self, Chord, Open};
use saper::engine::{Board, Cell, Game, Layout, Mark, Params, Record, SizeLimit, Square};
use saper::formats::{Document, read_file};
use saper::review::{Cause, ExplainedMove, Reason, Verdict, explain_loss, explain_move};
use saper::solver::{Cancel, Chance, Explanation, hint};
use saper::text::{ExplanationWords, Worded};

use crate::{board, ones, record, reviewed, walled};

fn case(name: &str) -> Record {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name);
    let Ok(Document::Replay(replay)) = read_file(&path) else { panic!("{name} is no replay") };
    replay.record
}

fn loss(board: Board, moves: &[Move]) -> ExplainedMove {
    explain_loss(&record(board, moves), &Cancel::default()).unwrap()
}

fn explanation(explained: &ExplainedMove) -> &Explanation {
    match &explained.reason {
        Some(Reason::Certain(explanation) | Reason::SafeElsewhere { safe: explanation, .. }) => {
            explanation
        }
        other => panic!("{other:?} has no proof"),
    }
}

#[test]
fn a_provable_mine_comes_with_its_proof() {
    let loss = explain_loss(&case("lost.rawvf"), &Cancel::default()).unwrap();
    let words = ExplanationWords::of(explanation(&loss));
    assert_eq!((loss.cell, words.steps.len()), (2, 1));
    assert_eq!(
        words.steps[0].text.shown,
        "The 1 in row 1, column 2 has only 1 closed neighbour, A, so that is its mine."
    );
}

#[test]
fn a_coin_flip_is_forced_whatever_is_safe_elsewhere() {
    let record = case("coin-flip.rawvf");
    let step = reviewed(&record).steps[1];
    let cause = Cause::WaitingCannotHelp;
    assert_eq!(step.verdict, Verdict::ForcedGuess { risk: 0.5, best: 0.0, cause });
    let explained = explain_move(&record, step.index, &Cancel::default()).unwrap();
    assert_eq!(explained.reason, Some(Reason::Sealed { risk: 0.5, group: vec![0, 9] }));
    assert_eq!(explain_loss(&record, &Cancel::default()), None);
}

#[test]
fn a_needless_guess_comes_with_a_safe_cell() {
    let loss = loss(ones(), &[Open(0), Open(24)]);
    let safe = explanation(&loss);
    assert!(safe.chance() == Chance::Safe && safe.proof().is_some());
    assert!(loss.worded().ends_with("existed. The cell in row 3, column 3 was safe."));
}

#[test]
fn a_forced_guess_is_set_beside_hints() {
    let loss = loss(board("6x2x2", &[1, 5], Some(0)), &[Open(0), Open(1)]);
    let words = loss.worded();
    assert!(words.contains("its risk was 33.3%. Hint would have tried row"), "{words}");
    assert!(words.ends_with("at a risk of 12.5%."), "{words}");
}

#[test]
fn a_fatal_chord_names_its_mine_and_its_wrong_flags() {
    let flag = |cell| Move::Mark(cell, Mark::Flag);
    let loss = loss(walled(), &[Open(0), Open(9), flag(2), flag(4), flag(10), Chord(9)]);
    assert_eq!((loss.cell, &loss.wrong_flags[..]), (8, &[10][..]));
    assert_eq!(explanation(&loss).chance(), Chance::Mine);
    assert!(loss.worded().starts_with("The flag in row 2, column 5 was wrong."));
}

#[test]
fn ignoring_the_start_cell_is_explained_by_it() {
    assert_eq!(loss(walled(), &[Open(2)]).reason, Some(Reason::MissedStart { start: 0 }));
}

#[test]
fn a_move_that_is_not_there_is_not_explained() {
    let cancel = &Cancel::default();
    let record = record(walled(), &[Open(0), Open(2), Open(3), Open(99)]);
    for index in [2, 3, 4, usize::MAX] {
        assert_eq!(explain_move(&record, index, cancel), None);
    }
    assert_eq!(explain_move(&crate::record(walled(), &[Open(99)]), 0, cancel), None);
}

#[test]
fn the_review_never_faults_what_hint_advises() {
    let params = Params::parse("8x6x11", SizeLimit::Standard).unwrap();
    for seed in 0..80 {
        let layout = Layout::random(params, 0, &mut ChaCha8Rng::seed_from_u64(seed));
        let mut game = Game::new(record(Board::new(layout, Some(0)), &[Open(0)])).unwrap();
        while !game.status().is_over() {
            let hint = hint(&game.position(), &[], &Cancel::default()).unwrap().unwrap();
            game.play(Open(hint.cell), Duration::ZERO);
        }
        assert!(!reviewed(game.record()).steps.iter().any(|step| step.is_mistake()), "{seed}");
    }
}

/// Tries every group of undecided cells against every layout, with a bit for each cell.
fn is_sealed(game: &Game, cell: Cell) -> bool {
    let (grid, position) = (game.grid(), game.position());
    let bits = |cells: &mut dyn Iterator<Item = Cell>| cells.map(|cell| 1u32 << cell).sum::<u32>();
    let near: Vec<u32> = grid.cells().map(|cell| bits(&mut grid.neighbours(cell))).collect();
    let subsets =
        |of: u32| std::iter::successors(Some(of), move |&set| Some(set.checked_sub(1)? & of));
    let fits = |mines: &u32| {
        mines.count_ones() as usize == position.params().mines()
            && grid.cells().all(|cell| match position.square(cell) {
                Square::Open(digit) => (mines & near[cell]).count_ones() == u32::from(digit),
                _ => true,
            })
    };
    let closed = bits(&mut grid.cells().filter(|&cell| position.square(cell) == Square::Closed));
    let layouts: Vec<u32> = subsets(closed).filter(fits).collect();
    let mines = layouts.iter().fold(closed, |all, layout| all & layout);
    let undecided = layouts.iter().fold(0, |any, layout| any | layout) & !mines;
    let is_known = |cells: u32| {
        layouts
            .iter()
            .all(|layout| (layout & cells).count_ones() == (layouts[0] & cells).count_ones())
    };
    subsets(undecided).filter(|group| group >> cell & 1 == 1 && is_known(*group)).any(|group| {
        let mut outside = grid.cells().filter(|&other| (group | mines) >> other & 1 == 0);
        outside.all(|other| is_known(group & near[other]))
    })
}

#[test]
fn waiting_cannot_help_exactly_where_brute_force_finds_a_sealed_group() {
    let params = Params::parse("6x3x5", SizeLimit::Large).unwrap();
    let mut seen = BTreeSet::new();
    for seed in 0..1500 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let layout = Layout::random(params, 0, rng);
        let opened = params.grid().cells().filter(|&cell| !layout.is_mine(cell)).sample(rng, 7);
        let board = Board { opened, ..Board::new(layout, None) };
        let game = Game::new(record(board.clone(), &[])).unwrap();
        for cell in params.grid().cells().filter(|&cell| game.cell(cell).can_open()) {
            let is_forced = match reviewed(&record(board.clone(), &[Open(cell)])).steps[0].verdict {
                Verdict::NeedlessGuess { .. } | Verdict::EarlyGuess { .. } => false,
                Verdict::ForcedGuess { cause: Cause::WaitingCannotHelp, .. } => true,
                _ => continue,
            };
            assert_eq!(is_forced, is_sealed(&game, cell), "{cell} in {board:?}");
            seen.insert(is_forced);
        }
    }
    assert_eq!(seen.len(), 2);
}

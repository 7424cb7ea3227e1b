//! Every proof passes the checker, and the checker passes no corrupted proof.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, Layout, Position, Preset, Square};
use saper::solver::proof::{Role, StepKind};
use saper::solver::{Cancel, Chance, Conclusion, Explanation, SolveError, analyse, explain, hint};
use saper::text::ExplanationWords;

use crate::checker::{Flaw, Transcript, check, simple_mines};
use crate::positions::{drawn, lattice, params, showing, small};
use crate::stuck::stuck_points;
use crate::{brute_force, cases};

pub fn why(position: &Position, flags: &[Cell], cell: Cell) -> Explanation {
    explain(position, flags, cell, &Cancel::default()).unwrap().unwrap()
}

fn may_take(position: &Position, flags: &[Cell]) -> BTreeSet<Cell> {
    let analysis = analyse(position, &Cancel::default()).unwrap();
    let proven = flags.iter().copied().filter(|&flag| analysis.chance(flag) == Some(Chance::Mine));
    proven.chain(simple_mines(position)).collect()
}

/// Checks the proof, if there is one, with its pictures and its words.
pub fn verify(position: &Position, flags: &[Cell], explanation: &Explanation) {
    let Some(proof) = explanation.proof() else { return };
    let transcript = Transcript::of(explanation.cell, proof);
    let outcome = check(position, &may_take(position, flags), &transcript);
    assert_eq!(outcome, Ok(()), "{transcript:?} {position:?}");
    for (step, words) in proof.steps.iter().zip(ExplanationWords::of(explanation).steps) {
        let (sets, text) = (&step.picture.sets, &words.text);
        for cited in step.earlier() {
            let concluded = proof.steps[cited].picture.sets.last().unwrap();
            assert!(sets.iter().any(
                |set| (set.letter, &set.statement) == (concluded.letter, &concluded.statement)
            ));
        }
        let concluded = sets.iter().find(|set| set.role == Role::Concluded);
        let expected = (step.kind == StepKind::Deduce).then_some(&step.statement);
        assert_eq!(concluded.map(|set| &set.statement), expected);
        let letters: BTreeSet<char> = sets.iter().map(|set| set.letter).collect();
        assert_eq!(letters.len(), sets.len());
        let named =
            text.shown.split([' ', ',', '.', ':']).filter_map(|word| word.parse::<char>().ok());
        assert_eq!(
            named.filter(char::is_ascii_uppercase).collect::<BTreeSet<_>>(),
            letters,
            "{text:?}"
        );
        assert!(!text.spoken.contains(['{', '?']) && text.spoken.contains("row"), "{text:?}");
        assert!(text.shown.len() <= if step.counter().is_some() { 400 } else { 240 }, "{text:?}");
    }
}

fn closed_cells(position: &Position) -> impl Iterator<Item = Cell> {
    position.grid().cells().filter(|&cell| !matches!(position.square(cell), Square::Open(_)))
}

/// Some right and some wrong.
fn random_flags(position: &Position, seed: u64) -> Vec<Cell> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let share = [0.0, 0.3, 1.0][seed as usize % 3];
    closed_cells(position).filter(|_| rng.random_bool(share)).collect()
}

/// Explains every closed cell, and asserts that asking why of the mines taken never comes round.
fn explain_all(position: &Position, flags: &[Cell]) -> Vec<Explanation> {
    let all: Vec<_> = closed_cells(position).map(|cell| why(position, flags, cell)).collect();
    let mut leaning: BTreeMap<Cell, &[Cell]> = BTreeMap::new();
    for explanation in &all {
        verify(position, flags, explanation);
        leaning
            .extend(explanation.proof().map(|proof| (explanation.cell, &proof.taken_as_mines[..])));
    }
    while !leaning.is_empty() {
        let before = leaning.clone();
        leaning.retain(|_, mines| mines.iter().any(|mine| before.contains_key(mine)));
        assert!(leaning.len() < before.len(), "{leaning:?} {position:?}");
    }
    all
}

#[test]
fn every_cell_of_a_small_board_is_explained_as_brute_force_finds_it() {
    let (mut proven, mut too_long) = (0, 0);
    for seed in 0..2000 {
        let position = small(seed);
        let layouts = brute_force::layouts(&position);
        for explanation in explain_all(&position, &random_flags(&position, seed)) {
            let mined = layouts.iter().filter(|&&mines| mines >> explanation.cell & 1 == 1).count();
            let risk = mined as f64 / layouts.len() as f64;
            assert!((explanation.chance().probability() - risk).abs() < 1e-12, "{position:?}");
            proven += usize::from(explanation.proof().is_some());
            too_long += usize::from(matches!(explanation.answer, Conclusion::TooLong { .. }));
        }
    }
    assert!(proven > 5000 && too_long * 500 < proven, "{too_long} of {proven}");
}

#[test]
fn scattered_numbers_give_sound_proofs() {
    for seed in 0..60 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let layout = Layout::random(params(7, 6, 11), 0, rng);
        let position = showing(&layout, |_| rng.random_bool(0.5));
        explain_all(&position, &random_flags(&position, seed));
    }
}

#[test]
fn expert_proofs_are_sound_and_short() {
    let (mut easy, mut hard) = (Vec::new(), Vec::new());
    for point in (0..32).flat_map(|seed| stuck_points(Preset::Expert.params(), seed)) {
        let (position, flags) = (&point.position, &point.flags[..]);
        let length = |explanation: Explanation| {
            verify(position, flags, &explanation);
            explanation.proof().map_or(usize::MAX, |proof| proof.steps.len())
        };
        easy.extend(point.easy_cells.iter().map(|&cell| length(why(position, flags, cell))));
        if point.easy_cells.is_empty() {
            hard.push(length(hint(position, flags, &Cancel::default()).unwrap().unwrap()));
        }
    }
    let share = |lengths: &[usize], most| {
        lengths.iter().filter(|&&length| length <= most).count() as f64 / lengths.len() as f64
    };
    assert!(easy.len() > 800 && share(&easy, 4) >= 0.99, "{easy:?}");
    assert!(hard.len() > 5 && share(&hard, 12) >= 0.95, "{hard:?}");
}

#[test]
fn the_checker_rejects_each_kind_of_corruption() {
    let position = cases::position("mine-count.mine");
    let explanation = hint(&position, &[], &Cancel::default()).unwrap().unwrap();
    let sound = Transcript::of(explanation.cell, explanation.proof().unwrap());
    let kinds: Vec<StepKind> = sound.lines.iter().map(|line| line.kind).collect();
    assert_eq!(kinds, [StepKind::Suppose, StepKind::Deduce, StepKind::Deduce, StepKind::Refute]);

    let may_take = may_take(&position, &[]);
    let rejects = |flaw, corrupt: fn(&mut Transcript)| {
        let mut proof = sound.clone();
        corrupt(&mut proof);
        assert_eq!(check(&position, &may_take, &proof), Err(flaw));
    };
    rejects(Flaw::TakesItsOwnCell, |proof| proof.taken_as_mines.push(proof.cell));
    rejects(Flaw::TakesTooMuch, |proof| proof.taken_as_mines.push(479));
    rejects(Flaw::DoesNotFollow, |proof| proof.taken_as_mines.clear());
    rejects(Flaw::TooLong, |proof| proof.lines.resize(13, proof.lines[0].clone()));
    rejects(Flaw::CitesNoNumber, |proof| proof.lines[1].numbers.push(proof.cell));
    rejects(Flaw::CitesTooMuch, |proof| proof.lines[3].numbers.push(30 * 13 + 6));
    rejects(Flaw::CitesOutOfScope, |proof| proof.lines[1].earlier.push(2));
    rejects(Flaw::CitesOutOfScope, |proof| {
        proof.lines.push(proof.lines[1].clone());
        proof.lines[4].earlier.push(2);
    });
    rejects(Flaw::StatesSettledCells, |proof| proof.lines[0].cells = vec![0]);
    rejects(Flaw::BadSupposition, |proof| proof.lines[0].min = 0);
    rejects(Flaw::DoesNotFollow, |proof| proof.lines[0].kind = StepKind::Deduce);
    rejects(Flaw::BadRefutation, |proof| proof.lines[3].count = false);
    rejects(Flaw::BadRefutation, |proof| proof.lines[3].cells = proof.lines[2].cells.clone());
    rejects(Flaw::WrongConclusion, |proof| proof.lines.truncate(3));
    rejects(Flaw::WrongConclusion, |proof| proof.is_mine = true);
}

#[test]
fn no_proof_survives_losing_a_citation_or_claiming_more() {
    let mut tried = 0;
    for position in (0..600).map(small) {
        let Some(hint) = hint(&position, &[], &Cancel::default()).unwrap() else { continue };
        let Some(proof) = hint.proof() else { continue };
        let (sound, may_take) = (Transcript::of(hint.cell, proof), may_take(&position, &[]));
        for index in 0..sound.lines.len() {
            let [mut fewer, mut bolder] = [sound.clone(), sound.clone()];
            let line = &mut fewer.lines[index];
            if line.numbers.pop().or_else(|| line.earlier.pop()).is_some() {
                assert!(check(&position, &may_take, &fewer).is_err(), "{fewer:?} {position:?}");
            }
            let line = &mut bolder.lines[index];
            let wrong = if line.min == 0 { line.cells.len() } else { 0 };
            (line.min, line.max) = (wrong, wrong);
            assert!(check(&position, &may_take, &bolder).is_err(), "{bolder:?} {position:?}");
            tried += 1;
        }
    }
    assert!(tried > 300);
}

#[test]
fn an_undecided_cell_gives_its_risk_and_an_open_one_nothing() {
    let position = drawn("2x2x1 11 HH");
    let explanation = why(&position, &[2], 2);
    assert_eq!(explanation.answer, Conclusion::Undecided { risk: 0.5 });
    assert_eq!(
        ExplanationWords::of(&explanation).closing.shown,
        "This cell could be either: nothing on the board settles it. Its risk of a mine is 50%. \
         Its flag is only a guess."
    );
    for cell in [0, 4, usize::MAX] {
        assert_eq!(explain(&position, &[0, usize::MAX], cell, &Cancel::default()), Ok(None));
    }
}

#[test]
fn a_files_mine_is_proven_where_it_can_be() {
    assert_eq!(why(&drawn("2x2x1 11 1F"), &[], 3).proof().unwrap().steps.len(), 1);
    assert_eq!(why(&drawn("2x2x1 11 HF"), &[], 3).answer, Conclusion::Given);
}

#[test]
fn work_on_the_largest_board_is_bounded_and_can_be_cancelled() {
    assert_eq!(explain(&lattice(), &[], 0, &Cancel::default()), Err(SolveError::OverBudget));
    let position = Position::from_fn(params(100, 100, 1), |cell| match cell {
        0 => Square::Open(1),
        _ => Square::Closed,
    });
    let explanation = why(&position, &[], 9999);
    verify(&position, &[], &explanation);
    assert!(ExplanationWords::of(&explanation).steps[0].text.spoken.contains("9996 cells"));

    let cancelled = Cancel::default();
    cancelled.cancel();
    assert_eq!(explain(&position, &[], 9999, &cancelled), Err(SolveError::Cancelled));
}

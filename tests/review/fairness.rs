//! Early guesses and slips of the hand.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use saper::engine::Move::Open;
use saper::engine::{Board, Cell, Game, Layout, Params, Record, SizeLimit};
use saper::formats::{self, Document};
use saper::learn::drill_causes;
use saper::review::{Step, Verdict, explain_move};
use saper::solver::{Cancel, Chance, analyse};
use saper::text::Worded;

use crate::{record, reviewed};

/// Opens all that can be proven safe, afresh in each round.
fn stays_undecided(mut game: Game, cell: Cell) -> bool {
    loop {
        let analysis = analyse(&game.position(), &Cancel::default()).unwrap();
        if !matches!(analysis.chance(cell), Some(Chance::Risk(_))) {
            return false;
        }
        let Some(safe) = analysis.safe_cells().next() else { return true };
        game.play(Open(safe), game.record().time());
    }
}

#[test]
fn a_needless_guess_is_early_exactly_if_all_the_logic_left_would_not_have_settled_it() {
    let params = Params::parse("9x7x14", SizeLimit::Standard).unwrap();
    let mut seen = BTreeSet::new();
    for seed in 0..100 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let layout = Layout::random_with_opening(params, 0, rng);
        let mut game = Game::new(record(Board::new(layout.clone(), Some(0)), &[Open(0)])).unwrap();
        while !game.status().is_over() {
            let is_safe = |&cell: &Cell| game.cell(cell).can_open() && !layout.is_mine(cell);
            let cell = params.grid().cells().filter(is_safe).choose(rng).unwrap();
            game.play(Open(cell), game.record().time());
        }
        let (record, review) = (game.record(), reviewed(game.record()));
        let drills = drill_causes(record, &review);
        for step in &review.steps {
            let is_early = match step.verdict {
                Verdict::EarlyGuess { .. } => true,
                Verdict::NeedlessGuess { .. } => false,
                _ => continue,
            };
            let before = Game::new(record.retried_from(step.index)).unwrap();
            let cell = record.moves[step.index].action.cell();
            assert_eq!(is_early, stays_undecided(before, cell), "seed {seed}: {step:?}");
            assert_eq!(step.is_mistake(), !is_early);
            assert_eq!(drills.iter().any(|&(index, _)| index == step.index), !is_early);
            if seed < 10 {
                let explained = explain_move(record, step.index, &Cancel::default()).unwrap();
                assert_eq!(explained.step.is_mistake(), !is_early);
                assert_eq!(explained.worded().starts_with("An early guess"), is_early);
            }
            seen.insert(is_early);
        }
    }
    assert_eq!(seen.len(), 2);
}

/// Three clicks, half a second apart, open the two upper rows and cell 17. The last is in the third
/// row, at this time and this many pixels across. Cell 20 is a mine, and cell 21 is proven safe.
fn with_last_click(seconds: f64, x: i32) -> Record {
    let clicks = [(0.0, 8, 8), (0.5, 8, 8), (1.0, 24, 40), (seconds, x, 40)];
    let events = clicks.map(|(time, x, y)| format!("{time} lc ({x} {y})\n{time} lr ({x} {y})\n"));
    let board = "00000000\n00000000\n*0*0*0*0\n00000000\n";
    let text = format!("Width: 8\nHeight: 4\nBoard:\n{board}Events:\n{}", events.concat());
    let Ok(Document::Replay(replay)) = formats::read(text.as_bytes(), None) else {
        panic!("no replay")
    };
    replay.record
}

fn last_step(record: &Record) -> Step {
    *reviewed(record).steps.last().unwrap()
}

#[test]
fn a_near_miss_at_the_usual_pace_is_a_slip_which_is_a_mistake_but_no_drill() {
    let record = with_last_click(1.5, 79);
    let step = last_step(&record);
    assert_eq!((step.is_mistake(), step.meant, step.fatal), (true, Some(21), true));
    assert_eq!(
        (reviewed(&record).mistakes(), drill_causes(&record, &reviewed(&record))),
        (1, vec![])
    );
    assert_eq!(
        explain_move(&record, step.index, &Cancel::default()).unwrap().worded(),
        "A slip of the hand: the click just missed a safe cell. The cell in row 3, column 6 was safe."
    );
}

#[test]
fn a_slip_needs_the_usual_pace_a_safe_cell_within_a_quarter_and_a_pointer() {
    assert_eq!(last_step(&with_last_click(1.5, 76)).meant, Some(21));
    let by_keys = Record { pointer: Default::default(), ..with_last_click(1.5, 79) };
    for record in [with_last_click(3.5, 79), with_last_click(1.5, 75), by_keys] {
        let step = last_step(&record);
        assert_eq!((step.is_mistake(), step.meant), (true, None));
        assert_eq!(drill_causes(&record, &reviewed(&record)).len(), 1);
    }
}

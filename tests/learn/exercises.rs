//! Each lesson's exercises need exactly its pattern, and only a provable answer counts.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::engine::{Cell, CellState, Game, Move};
use saper::learn::{Exercise, Goal, Lesson, Level, Reply, compose};
use saper::solver::proof::Pattern;
use saper::solver::{self, Cancel, Chance};

use crate::clues::{Clue, clues, settled, settling};
use crate::seeded::seeded;
use crate::support::{cells_with, flag, right_moves};

fn exercise(lesson: Lesson, level: Level, facing: usize, seed: u64) -> Exercise {
    compose(lesson, level, facing, &mut ChaCha8Rng::seed_from_u64(seed), &Cancel::default())
        .unwrap()
}

fn is_in_gap(game: &Game, number: &Clue, other: &Clue) -> bool {
    let is_shared =
        |x, y| game.grid().offset(number.at, x, y).is_some_and(|cell| other.cells.contains(&cell));
    [(1, 0), (0, 1)].into_iter().any(|(x, y)| is_shared(x, y) && is_shared(-x, -y))
}

/// The table's name for two numbers that settle something.
fn name_of_pair(game: &Game, one: &Clue, other: &Clue) -> Pattern {
    if one.need == other.need && (is_in_gap(game, one, other) || is_in_gap(game, other, one)) {
        Pattern::Hole
    } else if one.need < one.digit || other.need < other.digit {
        Pattern::Reduction
    } else {
        match (one.digit, other.digit) {
            (1, 1) => Pattern::OneOne,
            (1, 2) | (2, 1) => Pattern::OneTwo,
            digits => panic!("no lesson is about {digits:?}"),
        }
    }
}

/// The numbers of all the pairs are one line with these digits, beside a flat wall.
fn check_wall(game: &Game, pairs: &[Vec<&Clue>], digits: &[usize]) {
    let mut line: Vec<&Clue> = pairs.concat();
    line.sort_by_key(|clue| clue.at);
    line.dedup_by_key(|clue| clue.at);
    assert_eq!(line.iter().map(|clue| clue.digit).collect::<Vec<_>>(), digits);
    assert!(line.iter().all(|clue| clue.need == clue.digit));
    let (grid, step) = (game.grid(), line[1].at - line[0].at);
    assert!([1, grid.width()].contains(&step));
    assert!(line.windows(2).all(|pair| pair[1].at - pair[0].at == step));
    let lane = |&cell: &Cell| if step == 1 { grid.row(cell) } else { grid.column(cell) };
    let lanes: BTreeSet<_> = line.iter().flat_map(|clue| &clue.cells).map(lane).collect();
    assert_eq!(lanes.len(), 1);
}

fn check_pattern(pattern: Pattern, exercise: &Exercise) {
    use Pattern::*;
    let (game, clues) = (exercise.game(), clues(exercise.game()));
    let numbers_needed = match pattern {
        AllMines | AllSafe => 1,
        OneOne | OneTwo | OneTwoOne | OneTwoTwoOne | Reduction | Hole => 2,
        Corner => 3,
        Chain | Counting => 4,
    };
    for fewer in 1..numbers_needed {
        assert!(settling(&clues, fewer).is_empty(), "{fewer} numbers are enough");
    }
    let sets = settling(&clues, numbers_needed.min(3));
    assert_eq!(sets.is_empty(), numbers_needed > 3);
    match pattern {
        AllMines => assert!(sets.iter().all(|set| set[0].need > 0)),
        AllSafe => assert!(sets.iter().all(|set| set[0].need == 0)),
        OneTwoOne => return check_wall(game, &sets, &[1, 2, 1]),
        OneTwoTwoOne => return check_wall(game, &sets, &[1, 2, 2, 1]),
        OneOne | OneTwo | Reduction | Hole => {
            assert!(sets.iter().all(|set| name_of_pair(game, set[0], set[1]) == pattern));
        }
        Corner => {}
        Chain => {
            let cited: Vec<_> =
                clues.iter().filter(|clue| exercise.place().contains(&clue.at)).collect();
            assert!(!settled(&cited).is_empty());
        }
        Counting => assert_eq!(settled(&clues.iter().collect::<Vec<_>>()), []),
    }
    let explanation = match exercise.goal() {
        Goal::FlagMine(explanation) => explanation.clone(),
        _ => exercise.proof(None, &Cancel::default()).unwrap().unwrap(),
    };
    assert_eq!(explanation.proof().unwrap().pattern, Some(pattern), "Hint names another");
}

fn check_fifty_fifty(game: &Game, pair: &[Cell]) {
    let grid = game.grid();
    let shares = |clue: &Clue| clue.need == 1 && clue.cells.iter().eq(pair);
    assert!(clues(game).iter().any(shares));
    for cell in grid.cells().filter(|cell| !pair.contains(cell)) {
        let touched = grid.neighbours(cell).filter(|near| pair.contains(near)).count();
        assert!(touched != 1 || game.cell(cell) == CellState::Flag, "{cell} could tell them apart");
    }
}

/// Tries every move, judging it by an analysis of the visible position alone.
fn check_answers(exercise: &Exercise) {
    let (game, goal) = (exercise.game(), exercise.goal());
    let analysis = solver::analyse(&game.position(), &Cancel::default()).unwrap();
    let risk = |cell| analysis.chance(cell).unwrap().probability();
    assert!(game.flagged().into_iter().all(|cell| risk(cell) == 1.0), "a flag is not proven");
    let closed = cells_with(exercise, |_| true);
    let lowest = closed.iter().map(|&cell| risk(cell)).fold(1.0, f64::min);
    if goal.is_guess() {
        assert!(closed.iter().all(|&cell| matches!(analysis.chance(cell), Some(Chance::Risk(_)))));
    }
    let is_wrong = |action| matches!(exercise.clone().play(action), Reply::Wrong(_));
    for &cell in &closed {
        let limit = if goal.is_guess() { lowest + 1e-9 } else { 0.0 };
        assert_eq!(is_wrong(Move::Open(cell)), risk(cell) > limit, "opening {cell}");
        assert_eq!(
            is_wrong(flag(cell)),
            goal.judges_flags() && risk(cell) < 1.0,
            "flagging {cell}"
        );
    }
    let mut played = exercise.clone();
    let replies: Vec<Reply> =
        right_moves(exercise).into_iter().map(|action| played.play(action)).collect();
    assert!(matches!(replies[..], [Reply::Right(_)] | [Reply::GoOn(_), Reply::Right(_)]));
}

fn check(lesson: Lesson, exercise: &Exercise) {
    match (lesson, exercise.goal()) {
        (Lesson::Pattern(pattern), _) => check_pattern(pattern, exercise),
        (Lesson::FiftyFifty, Goal::OpenFiftyFifty { pair }) => {
            check_fifty_fifty(exercise.game(), pair);
        }
        (Lesson::SafestCell, Goal::OpenSafest { best, worst, .. }) => {
            assert!(best.risk() < worst.risk());
        }
        other => panic!("{other:?}"),
    }
    check_answers(exercise);
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn plain_exercises_need_exactly_their_pattern(seed: u64, facing in 0..4usize) {
        for lesson in Lesson::all() {
            check(lesson, &exercise(lesson, Level::Plain, facing, seed));
        }
    }

    #[test]
    fn so_do_those_among_distracting_numbers(seed: u64, facing in 0..4usize) {
        for lesson in Lesson::all() {
            let exercise = exercise(lesson, Level::Crowded, facing, seed);
            check(lesson, &exercise);
            assert!(clues(exercise.game()).len() > exercise.place().len() + 2);
        }
    }
}

#[test]
fn a_wall_faces_each_way_in_turn() {
    let lesson = Lesson::Pattern(Pattern::OneTwoOne);
    let ways = (0..4).map(|facing| {
        let exercise = exercise(lesson, Level::Plain, facing, 7);
        right_moves(&exercise)[0].cell() as isize - exercise.place()[0] as isize
    });
    assert_eq!(ways.collect::<Vec<_>>(), [7, 1, -7, -1]);
}

#[test]
fn exercises_do_not_repeat() {
    let lesson = Lesson::Pattern(Pattern::OneOne);
    let positions = (0..40).map(|seed| exercise(lesson, Level::Plain, 0, seed).game().position());
    let distinct: BTreeSet<_> = positions.map(|position| format!("{position:?}")).collect();
    assert!(distinct.len() >= 38, "{}", distinct.len());
}

#[test]
fn a_given_flag_cannot_be_made_the_answer() {
    let mut exercise = exercise(Lesson::Pattern(Pattern::AllMines), Level::Crowded, 0, 2);
    let given = exercise.game().flagged()[0];
    for _ in 0..3 {
        assert_eq!(exercise.play(exercise.game().mark_move(given, false)), Reply::NoAnswer);
    }
}

#[test]
fn the_search_can_be_cancelled() {
    let (cancel, rng) = (Cancel::default(), &mut ChaCha8Rng::seed_from_u64(0));
    cancel.cancel();
    assert!(compose(Lesson::FiftyFifty, Level::Crowded, 0, rng, &cancel).is_none());
}

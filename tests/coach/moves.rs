//! How single moves are classed, and that their times add up.

use std::slice;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::coach::{Costs, Habit, Thought};
use saper::engine::Move::{self, Chord, Open};
use saper::engine::{Board, Cell, Game, Layout, Mark, Mode, Origin, Params, Record, SizeLimit};
use saper::solver::proof::Pattern;

use crate::broken_down;

const fn flag(cell: Cell) -> Move {
    Move::Mark(cell, Mark::Flag)
}

fn played(rows: &[&str], moves: &[Move]) -> Record {
    let size = format!("{}x{}x1", rows[0].len(), rows.len());
    let grid = Params::parse(&size, SizeLimit::Large).unwrap().grid();
    let layout = Layout::new(grid, rows.concat().match_indices('*').map(|(cell, _)| cell)).unwrap();
    let mut game =
        Game::new(Record::on_board(Board::new(layout, None), Mode::Classic, Origin::Loaded))
            .unwrap();
    for (second, &action) in (0..).zip(moves) {
        game.play(action, Duration::from_secs(second));
    }
    game.into_record()
}

fn thoughts(rows: &[&str], moves: &[Move]) -> Vec<Thought> {
    broken_down(&played(rows, moves)).moves[1..].iter().map(|timed| timed.thought).collect()
}

/// Each wasted click's index, with its kind.
fn waste(rows: &[&str], moves: &[Move]) -> Vec<(usize, Habit)> {
    let moves = broken_down(&played(rows, moves)).moves;
    moves.iter().filter_map(|timed| Some((timed.index, timed.waste?))).collect()
}

/// Opening cell 0 shows a wall of 1 1 2 1 2 1 1 above cells 14 to 20.
const WALL: &[&str] = &[".......", ".......", ".*.*.*.", "*.*.*.*"];

#[test]
fn a_pattern_is_charged_once_whether_or_not_its_mine_is_flagged() {
    use Thought::{Extra, Routine};
    let one_one = Extra(Habit::Pattern(Pattern::OneOne));
    assert_eq!(
        thoughts(WALL, &[Open(0), Open(16), flag(15), flag(17)]),
        [one_one, Routine, Routine]
    );
    let one_two = thoughts(WALL, &[Open(0), flag(17), Open(14), Open(16)]);
    assert_eq!(one_two[..2], [Extra(Habit::Pattern(Pattern::OneTwo)), Routine]);
}

#[test]
fn a_mistake_counts_against_no_pattern_and_a_forced_guess_is_guessing() {
    assert_eq!(thoughts(WALL, &[Open(0), flag(16), Open(17)]), [Thought::Other; 2]);
    assert_eq!(
        thoughts(&["..*..*", "....*."], &[Open(0), Open(8)]),
        [Thought::Extra(Habit::Guessing)]
    );
}

#[test]
fn a_far_move_is_a_jump_only_if_a_safe_cell_was_at_hand() {
    // Each mine is evident once the rest is open, and so are the safe cells beneath them.
    let rows = ["...............", "...............", ".*...........*.", "..............."];
    let jump = Thought::Extra(Habit::Jumps);
    let moves = [Open(7), Open(30), Open(44), Open(58), Open(59), Open(45)];
    assert_eq!(
        thoughts(&rows, &moves)[1..],
        [jump, Thought::Routine, Thought::Routine, Thought::Routine]
    );
}

/// Opening cell 0 opens the two columns on the left.
const LONE: &[&str] = &["....*", "..*..", "....*"];

#[test]
fn clicks_that_change_nothing_are_idle_and_so_are_both_clicks_of_a_mark_taken_off() {
    let unflag = Move::Mark(7, Mark::None);
    let moves = [Open(0), Open(0), Chord(1), flag(1), flag(7), unflag, Open(2)];
    assert_eq!(waste(LONE, &moves), [1, 2, 3, 4, 5].map(|index| (index, Habit::IdleClicks)));
    assert_eq!(waste(LONE, &[Open(0), flag(7), Chord(1), unflag]), [(3, Habit::IdleClicks)]);
}

#[test]
fn a_flag_is_unused_only_once_no_chord_can_need_it() {
    let cleared = [Open(0), Open(2), Open(12), Open(3), Open(8), Open(13), flag(7), Open(9)];
    assert_eq!(waste(LONE, &cleared), [(6, Habit::UnusedFlags)]);
    assert_eq!(waste(LONE, &[Open(0), flag(7), Open(4)]), []);
    assert_eq!(
        waste(LONE, &[Open(0), flag(7), Chord(1), Chord(2), Chord(11), Chord(12), Open(9)]),
        []
    );
}

#[test]
fn of_the_single_clicks_that_one_chord_would_replace_all_but_the_first_are_missed() {
    let moves = [Open(0), flag(7), Chord(1), Open(3), Open(8)];
    assert_eq!(waste(LONE, &moves), [(4, Habit::MissedChords)]);
    assert_eq!(waste(LONE, &[Open(0), Open(2), Open(3), Open(8)]), []);
}

#[test]
fn the_parts_of_any_games_time_add_up_to_it() {
    let params = Params::parse("12x9x16", SizeLimit::Standard).unwrap();
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..300 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let layout = Layout::random_with_opening(params, 0, rng);
        let board = Board::new(layout.clone(), Some(0));
        let mut game = Game::new(Record::on_board(board, Mode::Classic, Origin::Loaded)).unwrap();
        for _ in 0..rng.random_range(0..500) {
            let cell = rng.random_range(params.grid().cells());
            let action = match layout.is_mine(cell) != rng.random_bool(0.005) {
                true => game.mark_move(cell, seed % 2 == 0),
                false if rng.random_bool(0.7) => Open(cell),
                false => game.click_move(cell),
            };
            let taken =
                Duration::from_millis(rng.random_range(0..40u64).pow(rng.random_range(1..4)));
            game.play(action, game.record().time() + taken);
        }
        let (breakdown, time) = (broken_down(game.record()), game.record().time());
        assert_eq!(breakdown.moves.len(), game.metrics().clicks(), "seed {seed}");
        assert_eq!(breakdown.moves.iter().map(|timed| timed.time).sum::<Duration>(), time);
        assert_eq!(breakdown.time_by_cell().values().sum::<Duration>(), time);
        let costs = Costs::of(slice::from_ref(&breakdown));
        let rounding = Duration::from_micros(1);
        assert!(costs.time_per_game().abs_diff(time) < rounding);
        let charged: Duration = costs.all().map(|cost| cost.time).sum();
        let blamed =
            breakdown.moves.iter().filter(|timed| costs.all().any(|cost| timed.shows(cost.habit)));
        assert!(
            charged <= blamed.map(|timed| timed.time).sum::<Duration>() + rounding,
            "seed {seed}"
        );
        kinds.extend(costs.all().map(|cost| cost.habit.id()));
    }
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}

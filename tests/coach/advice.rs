//! What players are told over many games.

use std::slice;
use std::time::Duration;

use saper::coach::{Breakdown, Costs, Habit, Report, Thought, Trend};
use saper::engine::{Preset, Record};
use saper::solver::Cancel;
use saper::solver::proof::Pattern;

use crate::broken_down;
use crate::scripted::{Script, play};

const EVEN: Script = Script { habit: None, chords: false };

fn games(script: Script, preset: Preset, count: u64) -> Vec<Breakdown> {
    (0..count).map(|seed| broken_down(&play(script, preset, seed))).collect()
}

fn habits(games: &[Breakdown]) -> Vec<Habit> {
    Costs::of(games).advice().iter().map(|advice| advice.habit).collect()
}

#[test]
fn a_player_with_one_habit_is_told_of_it_first() {
    use Habit::{Guessing, IdleClicks, Jumps, MissedChords, UnusedFlags};
    let patterns = [Pattern::OneOne, Pattern::OneTwo, Pattern::Reduction].map(Habit::Pattern);
    for habit in
        [Guessing, Jumps, IdleClicks, UnusedFlags, MissedChords].into_iter().chain(patterns)
    {
        let script = Script { habit: Some(habit), chords: habit == MissedChords };
        assert_eq!(habits(&games(script, Preset::Expert, 8)).first(), Some(&habit));
    }
}

#[test]
fn an_even_player_is_told_nothing_after_one_game_or_many() {
    for chords in [false, true] {
        for preset in Preset::ALL {
            let games = games(Script { chords, ..EVEN }, preset, 12);
            assert_eq!(habits(&games), [], "{preset:?}");
            for game in &games {
                assert_eq!(habits(slice::from_ref(game)), [], "{preset:?}");
            }
        }
    }
}

#[test]
fn one_long_interruption_at_any_move_makes_no_habit_and_hides_none() {
    for habit in [None, Some(Habit::IdleClicks)] {
        let game = games(Script { habit, ..EVEN }, Preset::Expert, 1).remove(0);
        for index in 1..game.moves.len() {
            let mut interrupted = game.clone();
            interrupted.moves[index].time += Duration::from_secs(600);
            assert_eq!(habits(&[interrupted]), Vec::from_iter(habit), "move {index}");
        }
    }
}

#[test]
fn a_pattern_costs_what_its_moves_took_beyond_the_usual() {
    let habit = Habit::Pattern(Pattern::Reduction);
    let mut games = games(EVEN, Preset::Expert, 2);
    let mut slow_moves = 0;
    for timed in games.iter_mut().flat_map(|game| &mut game.moves) {
        let is_slow = timed.thought == Thought::Extra(habit);
        timed.time = Duration::from_millis(if is_slow { 2250 } else { 250 });
        slow_moves += u32::from(is_slow);
    }
    let [advice] = Costs::of(&games).advice()[..] else { panic!("not one piece of advice") };
    assert_eq!((advice.habit, advice.moves), (habit, f64::from(slow_moves) / 2.0));
    assert_eq!(advice.time, Duration::from_secs(2) * slow_moves / 2);
}

#[test]
fn a_report_has_the_trend_and_the_game_that_shows_a_habit_best() {
    let idle = Script { habit: Some(Habit::IdleClicks), ..EVEN };
    let report = |scripts: &[Script]| {
        let records: Vec<Record> =
            scripts.iter().map(|&script| play(script, Preset::Expert, 1)).collect();
        Report::of(records.iter(), &Cancel::default()).unwrap().findings.remove(0)
    };
    let better = report(&[EVEN, idle, EVEN, EVEN]);
    assert!(matches!(better.trend, Trend::Better { to: Duration::ZERO, .. }), "{better:?}");
    assert_eq!((better.advice.habit, better.worst_game), (Habit::IdleClicks, 1));
    assert!(matches!(report(&[EVEN, EVEN, idle, idle]).trend, Trend::Worse { .. }));
    assert_eq!(report(&[idle; 4]).trend, Trend::Steady);
    assert_eq!(report(&[idle; 3]).trend, Trend::TooFewGames);
}

#[test]
fn no_games_or_a_cancelled_report_give_nothing() {
    assert_eq!(Report::of([].iter(), &Cancel::default()), Some(Report::default()));
    let cancelled = Cancel::default();
    cancelled.cancel();
    assert_eq!(Report::of([play(EVEN, Preset::Beginner, 0)].iter(), &cancelled), None);
}

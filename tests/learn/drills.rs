//! Which moves become drills, in what order, and when they come back.

use std::collections::BTreeSet;
use std::time::Duration;

use saper::engine::Move::{Chord, Open};
use saper::engine::{CellState, Day, Game, Move, Record};
use saper::learn::{DrillCause, Due, Goal, LearningProgress, Sitting, Stage, Subject};
use saper::solver::Chance;
use saper::store::{Import, Store};

use crate::support::*;

/// Cell 24 could be either, and is a mine.
pub fn lost() -> Record {
    record(WALL, &[(Open(0), 0), (Open(24), 1)])
}

fn drill_causes(store: &mut Store) -> Vec<(DrillCause, usize)> {
    let due = overview(store, "Ada", TODAY).due;
    due.iter().map(|drill| (drill.cause, drill.id.index)).collect()
}

fn slips_of(record: Record) -> Vec<(DrillCause, usize)> {
    let mut store = Store::in_memory().unwrap();
    finish(&mut store, "Ada", record);
    drill_causes(&mut store)
}

fn pause(seconds: u64) -> DrillCause {
    DrillCause::Pause(Duration::from_secs(seconds))
}

fn answer(store: &mut Store, day: Day, is_right: bool) -> Sitting {
    let mut sitting = drills(store, day);
    let exercise = sitting.exercise().unwrap();
    let action = if is_right { right_moves(exercise)[0] } else { wrong_move(exercise) };
    store.note_progress("Ada", sitting.play(action, day).unwrap()).unwrap();
    sitting
}

#[test]
fn lost_games_come_first_then_lucky_guesses_then_the_longest_pauses() {
    let mut store = Store::in_memory().unwrap();
    finish(&mut store, "Ada", lost());
    finish(&mut store, "Ada", record(WALL, &[(Open(0), 0), (Open(25), 1), (Open(21), 5)]));
    finish(&mut store, "Ada", record(WALL, &[(Open(0), 0), (Open(18), 9)]));
    finish(&mut store, "Ada", record(WALL, &[(Open(0), 0), (Open(18), 2)]));
    let expected = [(DrillCause::Fatal, 1), (DrillCause::Lucky, 1), (pause(9), 1), (pause(4), 2)];
    assert_eq!(drill_causes(&mut store), expected);
}

#[test]
fn a_forced_guess_is_no_drill_however_long_it_took() {
    assert_eq!(slips_of(record(&["..", ".*", "*."], &[(Open(0), 0), (Open(3), 60)])), []);
}

#[test]
fn a_pause_before_a_flag_counts_only_if_the_mine_was_proven() {
    let moves = [(Open(0), 0), (flag(11), 8), (flag(10), 20)];
    assert_eq!(slips_of(record(CORNER, &moves)), [(pause(12), 2)]);
}

#[test]
fn an_inherited_move_is_no_drill() {
    let played = record(WALL, &[(Open(0), 0), (Open(25), 1), (Open(21), 9), (Open(24), 10)]);
    assert_eq!(slips_of(played.clone()).len(), 3);
    assert_eq!(slips_of(Record { inherited: 3, ..played }), [(DrillCause::Fatal, 3)]);
}

#[test]
fn a_sitting_is_short_and_takes_repeats_and_the_latest_games_first() {
    let mut store = Store::in_memory().unwrap();
    let oldest = finish(&mut store, "Ada", lost()).id;
    answer(&mut store, TODAY, true);
    let later: Vec<_> = (0..30).map(|_| finish(&mut store, "Ada", lost()).id).collect();
    let due = overview(&mut store, "Ada", Day(TODAY.0 + 1)).due;
    let games: Vec<_> = due.iter().map(|drill| drill.id.game).collect();
    assert_eq!(games, [oldest, later[29], later[28], later[27], later[26]]);
}

#[test]
fn any_provably_safe_cell_is_right_and_a_lucky_one_is_wrong() {
    let mut store = Store::in_memory().unwrap();
    finish(&mut store, "Ada", lost());
    let sitting = drills(&mut store, TODAY);
    let before = Game::new(lost().retried_from(1)).unwrap();
    assert_eq!(sitting.exercise().unwrap().game().position(), before.position());
    let is_right = |cell| {
        let mut sitting = sitting.clone();
        sitting.play(Open(cell), TODAY);
        matches!(sitting.stage(), Stage::Right(_))
    };
    assert_eq!((16..32).filter(|&cell| is_right(cell)).collect::<Vec<_>>(), [18, 21]);
}

#[test]
fn the_interval_grows_with_right_answers_and_shrinks_after_a_wrong_one() {
    let mut store = Store::in_memory().unwrap();
    finish(&mut store, "Ada", lost());
    let (mut day, mut intervals, mut boards) = (TODAY, Vec::new(), Vec::new());
    for is_right in [false, true, true, true, true, false, true] {
        let sitting = answer(&mut store, day, is_right);
        boards
            .push(sitting.exercise().unwrap().game().layout().unwrap().mines().collect::<Vec<_>>());
        let after = overview(&mut store, "Ada", day);
        let next = after.next_day.unwrap_or(day);
        assert_eq!(after.due.is_empty(), next > day);
        assert!(next == day || overview(&mut store, "Ada", Day(next.0 - 1)).due.is_empty());
        intervals.push(next.0 - day.0);
        day = next;
    }
    assert_eq!(intervals, [0, 1, 3, 7, 15, 5, 11]);
    assert_eq!(boards[0], lost().board.unwrap().layout.mines().collect::<Vec<_>>());
    assert!(boards[1..].iter().all(|board| *board != boards[0]));
    assert!(boards.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(boards.iter().collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn an_answer_after_a_hint_does_not_lengthen_the_interval() {
    let mut store = Store::in_memory().unwrap();
    finish(&mut store, "Ada", lost());
    answer(&mut store, Day(0), true);
    answer(&mut store, Day(1), true);
    let mut sitting = drills(&mut store, TODAY);
    sitting.note_help();
    let progress = sitting.play(right_moves(sitting.exercise().unwrap())[0], TODAY);
    assert!(
        matches!(progress, Some(LearningProgress::Drill(_, it)) if it.due == Due::On(Day(TODAY.0 + 3)))
    );
}

#[test]
fn a_hint_is_remembered_until_the_drill_is_answered_in_any_sitting() {
    let mut store = Store::in_memory().unwrap();
    finish(&mut store, "Ada", lost());
    answer(&mut store, Day(0), true);
    answer(&mut store, Day(1), true);
    let progress = drills(&mut store, TODAY).note_help().unwrap();
    store.note_progress("Ada", progress).unwrap();
    for (day, interval) in [(TODAY.0, 3), (TODAY.0 + 3, 7)] {
        answer(&mut store, Day(day), true);
        assert_eq!(overview(&mut store, "Ada", Day(day)).next_day, Some(Day(day + interval)));
    }
}

#[test]
fn a_drill_that_was_answered_under_a_clock_set_ahead_is_due_once_the_clock_is_right() {
    let mut store = Store::in_memory().unwrap();
    finish(&mut store, "Ada", lost());
    answer(&mut store, Day(TODAY.0 + 4000), true);
    let now = overview(&mut store, "Ada", TODAY);
    assert_eq!((now.due.len(), now.next_day), (1, None));
    answer(&mut store, TODAY, true);
    assert_eq!(overview(&mut store, "Ada", TODAY).next_day, Some(Day(TODAY.0 + 3)));
}

#[test]
fn a_dismissed_drill_never_comes_back_unless_that_is_undone() {
    let mut store = Store::in_memory().unwrap();
    finish(&mut store, "Ada", lost());
    let mut sitting = drills(&mut store, TODAY);
    store.note_progress("Ada", sitting.set_dismissed(true).unwrap()).unwrap();
    assert_eq!(sitting.play(Open(18), TODAY), None);
    let later = overview(&mut store, "Ada", Day(i32::MAX - 1));
    assert!(later.due.is_empty() && later.next_day.is_none());
    store.note_progress("Ada", sitting.set_dismissed(false).unwrap()).unwrap();
    assert_eq!(drill_causes(&mut store), [(DrillCause::Fatal, 1)]);
}

#[test]
fn a_mine_that_was_opened_while_no_cell_was_safe_is_there_to_be_flagged() {
    let played = record(&["..*.", "..*.", "..**"], &[(Open(0), 0), (Open(2), 1)]);
    let mut sitting = Sitting::new(Subject::Mistake(played, 1));
    fill(&mut sitting, 0);
    assert!(matches!(sitting.exercise().unwrap().goal(), Goal::FlagMine(_)));
    assert_eq!(sitting.play(flag(6), TODAY), None);
    assert!(matches!(sitting.stage(), Stage::Right(_)));
}

#[test]
fn a_wrong_flag_stays_in_its_drill_and_can_be_taken_off() {
    let played = record(WALL, &[(Open(0), 0), (flag(18), 1), (Chord(9), 2)]);
    let mut sitting = Sitting::new(Subject::Mistake(played, 2));
    fill(&mut sitting, 0);
    let game = sitting.exercise().unwrap().game().clone();
    assert_eq!(game.cell(18), CellState::Flag);
    let mut again = sitting.clone();
    again.play(Chord(9), TODAY);
    assert!(matches!(again.stage(), Stage::Wrong(_)));
    let unflag: Move = game.mark_move(18, false);
    sitting.play(unflag, TODAY);
    sitting.play(Open(18), TODAY);
    assert!(matches!(sitting.stage(), Stage::Right(attempt) if attempt.chance == Chance::Safe));
}

#[test]
fn a_move_that_is_not_in_its_game_makes_no_exercise() {
    for index in [0, 2, usize::MAX] {
        let mut sitting = Sitting::new(Subject::Mistake(lost(), index));
        fill(&mut sitting, 0);
        assert_eq!(sitting.stage(), Stage::Unavailable, "{index}");
    }
}

/// No safe cell leads to cell 5, which is a mine.
fn lost_early() -> Record {
    record(&["..*..*.", "..*...."], &[(Open(0), 0), (Open(3), 1), (Open(5), 2)])
}

#[test]
fn what_an_earlier_version_stored_as_a_mistake_is_judged_anew_here_and_in_an_import() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = try_open(folder.path()).unwrap();
    finish(&mut store, "Ada", lost());
    let early = finish(&mut store, "Ada", lost_early());
    answer(&mut store, TODAY, true);
    let mut other = Store::copy_of(folder.path()).unwrap();
    drop(store);
    let outdated = format!(
        "UPDATE history SET assessed = 2, mistakes = 1, lost_by_mistake = 1;
         INSERT INTO drills (player, game, move, slip, weight) VALUES ('Ada', {}, 2, 0, 2)",
        early.id.0
    );
    rusqlite::Connection::open(folder.path().join("saper.db"))
        .unwrap()
        .execute_batch(&outdated)
        .unwrap();
    other.import(&Import::read(folder.path(), &"Ada".into()).unwrap()).unwrap();

    for mut store in [try_open(folder.path()).unwrap(), other] {
        assert_eq!(drill_causes(&mut store), [(DrillCause::Fatal, 2)]);
        do_background_job(&mut store);
        let judgement = store.history(&"Ada".into()).unwrap()[1].judgement.unwrap();
        assert_eq!((judgement.mistakes, judgement.lost_by_mistake), (0, Some(false)));
        let overview = overview(&mut store, "Ada", TODAY);
        assert_eq!((overview.due, overview.next_day), (vec![], Some(Day(TODAY.0 + 1))));
    }
}

//! Progress is each player's own, and lasts as games do.

use std::fs;

use saper::engine::{Day, Move, Record};
use saper::learn::{Drill, Due, LearningProgress, Lesson, Schedule};
use saper::review::review;
use saper::solver::Cancel;
use saper::solver::proof::Pattern;
use saper::store::Store;

use crate::drills::lost;
use crate::support::*;

const ANSWERED: Schedule = Schedule { answers: 2, interval: 3, due: Due::On(TODAY), helped: false };

/// A lost game whose drill was answered, and so many right answers in a lesson.
fn learn(store: &mut Store, player: &str, solved: usize) {
    finish(store, player, lost());
    let id = overview(store, player, TODAY).due[0].id;
    store.note_progress(player, LearningProgress::Drill(id, ANSWERED)).unwrap();
    store
        .note_progress(
            player,
            LearningProgress::Lesson("hole", saper::learn::LessonProgress::solved(solved)),
        )
        .unwrap();
}

fn standing(store: &mut Store, player: &str) -> (usize, Vec<Schedule>) {
    let overview = overview(store, player, TODAY);
    let schedules = overview.due.iter().map(|drill: &Drill| drill.schedule).collect();
    (overview.solved(Lesson::Pattern(Pattern::Hole)), schedules)
}

fn family() -> Store {
    let mut store = Store::in_memory().unwrap();
    learn(&mut store, "Ada", 5);
    learn(&mut store, "Bo", 2);
    store
}

fn assert_unchanged(store: &mut Store) {
    assert_eq!(standing(store, "Ada"), (5, vec![ANSWERED]));
    assert_eq!(standing(store, "Bo"), (2, vec![ANSWERED]));
    assert_eq!(standing(store, "Cy"), (0, vec![]));
}

#[test]
fn taking_a_lesson_again_takes_no_progress_away() {
    let mut store = family();
    store
        .note_progress(
            "Ada",
            LearningProgress::Lesson("hole", saper::learn::LessonProgress::solved(1)),
        )
        .unwrap();
    assert_unchanged(&mut store);
}

#[test]
fn clearing_the_history_takes_the_drills_and_leaves_the_lessons() {
    let mut store = family();
    store.clear_history(&"Ada".into()).unwrap();
    assert_eq!(standing(&mut store, "Ada"), (5, vec![]));
    assert_eq!(overview(&mut store, "Ada", Day(0)).next_day, None);
    assert_eq!(standing(&mut store, "Bo"), (2, vec![ANSWERED]));
}

#[test]
fn progress_follows_a_player_who_is_renamed_merged_or_removed_and_comes_back() {
    let mut store = family();
    for (from, to, drills) in [("Ada", "Cy", 1), ("Ada", "Bo", 2), ("Bo", "Ada", 2)] {
        let reversal = store.rename_player(&from.into(), &to.into()).unwrap();
        assert_eq!(standing(&mut store, to), (5, vec![ANSWERED; drills]));
        assert_eq!(standing(&mut store, from), (0, vec![]));
        store.reverse(&reversal).unwrap();
        assert_unchanged(&mut store);
    }
    let reversal = store.remove_player(&"Ada".into()).unwrap();
    assert_eq!(standing(&mut store, "Ada"), (0, vec![]));
    store.reverse(&reversal).unwrap();
    assert_unchanged(&mut store);
}

#[test]
fn a_game_that_is_taken_back_takes_its_drills_along() {
    let mut store = Store::in_memory().unwrap();
    let moves = [0, 25].map(|cell| (Move::Open(cell), 0));
    let game = finish(&mut store, "Ada", record(WALL, &moves));
    assert_eq!(standing(&mut store, "Ada").1.len(), 1);
    store.save(&game).unwrap();
    store.finish(&game, 0).unwrap();
    assert_eq!(standing(&mut store, "Ada").1, []);
}

#[test]
fn progress_outlives_the_deletion_of_its_file_and_another_assessment() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = try_open(folder.path()).unwrap();
    learn(&mut store, "Ada", 5);
    fs::remove_dir_all(folder.path()).unwrap();
    learn(&mut store, "Bo", 2);
    drop(store);
    let database = rusqlite::Connection::open(folder.path().join("saper.db")).unwrap();
    database.execute("UPDATE history SET assessed = 1", []).unwrap();
    let mut store = try_open(folder.path()).unwrap();
    do_background_job(&mut store);
    assert_unchanged(&mut store);
}

#[test]
fn a_game_that_has_just_ended_is_assessed_before_any_that_was_assessed_earlier() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = try_open(folder.path()).unwrap();
    finish(&mut store, "Ada", lost());
    finish(&mut store, "Ada", Record { inherited: 1, ..lost() });
    let database = rusqlite::Connection::open(folder.path().join("saper.db")).unwrap();
    database.execute("UPDATE history SET assessed = 2 - number", []).unwrap();
    assert_eq!(store.unassessed(1).unwrap()[0].record.as_ref().unwrap().inherited, 1);
}

#[test]
fn progress_that_is_not_yet_stored_shows_all_the_same() {
    let mut overview = overview(&mut family(), "Ada", TODAY);
    let later = Day(TODAY.0 + 7);
    let schedule = Schedule { due: Due::On(later), interval: 7, ..ANSWERED };
    overview.note(&LearningProgress::Drill(overview.due[0].id, schedule), TODAY);
    overview
        .note(&LearningProgress::Lesson("hole", saper::learn::LessonProgress::solved(6)), TODAY);
    assert_eq!((overview.due.len(), overview.next_day), (0, Some(later)));
    assert_eq!(overview.solved(Lesson::Pattern(Pattern::Hole)), 6);
}

#[test]
fn moves_that_were_taken_over_count_among_a_games_mistakes_but_make_no_second_drill() {
    let mut store = Store::in_memory().unwrap();
    // A lucky guess, taken over from a loss that was undone, and then a fatal one.
    let played = record(WALL, &[0, 25, 24].map(|cell| (Move::Open(cell), 0)));
    let game = finish(&mut store, "Ada", Record { inherited: 2, ..played });
    assert!(overview(&mut store, "Ada", TODAY).due.iter().map(|drill| drill.id.index).eq([2]));
    let in_review = review(&game.record, &Cancel::default()).unwrap().mistakes();
    let in_statistics = store.history(&game.player).unwrap()[0].judgement.unwrap().mistakes;
    assert_eq!((in_review, in_statistics), (2, 2));
}

use saper::engine::Mode;
use saper::learn::{Goal, LearningProgress, Lesson, Sitting, Stage, example};
use saper::solver::Cancel;
use saper::solver::proof::Pattern;

use crate::support::{TODAY, fill, right_moves, wrong_move};

const LESSON: Lesson = Lesson::Pattern(Pattern::OneOne);

fn answer(sitting: &mut Sitting, is_right: bool) -> Option<LearningProgress> {
    sitting.go_on();
    fill(sitting, (sitting.score().0 + sitting.score().1) as u64);
    let exercise = sitting.exercise().unwrap();
    sitting.play(if is_right { right_moves(exercise)[0] } else { wrong_move(exercise) }, TODAY)
}

#[test]
fn the_course_follows_the_table_of_patterns_under_ids_that_never_change() {
    let ids: Vec<_> = Lesson::all().map(Lesson::id).collect();
    let expected = "all-mines all-safe 1-1 1-2 1-2-1 1-2-2-1 reduction hole corner chain counting \
        safest-cell fifty-fifty";
    assert_eq!(ids.join(" "), expected);
}

#[test]
fn each_lesson_has_a_worked_example_of_its_own_pattern() {
    for lesson in Lesson::all() {
        let example = example(lesson, &Cancel::default()).unwrap_or_else(|| panic!("{lesson:?}"));
        match (lesson, example.goal()) {
            (Lesson::Pattern(pattern), Goal::Follow(explanation)) => {
                assert_eq!(explanation.proof().unwrap().pattern, Some(pattern));
            }
            (Lesson::Pattern(Pattern::OneTwoOne), Goal::FlagWall { safe, .. }) => {
                assert_eq!(safe.len(), 1);
            }
            (Lesson::Pattern(Pattern::OneTwoTwoOne), Goal::FlagWall { safe, .. }) => {
                assert_eq!(safe.len(), 2);
            }
            (Lesson::SafestCell, Goal::OpenSafest { .. }) => {}
            (Lesson::FiftyFifty, Goal::OpenFiftyFifty { .. }) => {}
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn only_the_lessons_on_guessing_offer_a_game_that_may_need_a_guess() {
    for lesson in Lesson::all() {
        let is_graded = matches!(lesson.game().mode, Mode::NoGuess(Some(_)));
        assert_eq!(is_graded, matches!(lesson, Lesson::Pattern(_)));
    }
}

#[test]
fn six_right_answers_complete_a_lesson_and_the_exercises_go_on() {
    let mut sitting = Sitting::of_lesson(LESSON, 0);
    fill(&mut sitting, 0);
    assert_eq!(sitting.stage(), Stage::Example);
    let mut sides = Vec::new();
    for solved in 1..=6 {
        assert_eq!(answer(&mut sitting, false), None);
        let second_try = right_moves(sitting.exercise().unwrap())[0];
        assert_eq!(sitting.play(second_try, TODAY), None);
        assert_eq!(
            answer(&mut sitting, true),
            Some(LearningProgress::Lesson("1-1", saper::learn::LessonProgress::solved(solved)))
        );
        sides.push(sitting.exercise().unwrap().game().grid().width());
    }
    assert_eq!(sides, [6, 6, 6, 9, 9, 9]);
    sitting.go_on();
    assert_eq!(sitting.stage(), Stage::Finished);
    for _ in 0..2 {
        assert_eq!(
            answer(&mut sitting, true),
            Some(LearningProgress::Lesson("1-1", saper::learn::LessonProgress::solved(6)))
        );
    }
}

#[test]
fn a_lesson_goes_on_where_it_was_left_and_a_complete_one_begins_again() {
    assert_eq!(Sitting::of_lesson(LESSON, 4).progress(), (4, 6));
    assert_eq!(Sitting::of_lesson(LESSON, 6).progress(), (0, 6));
}

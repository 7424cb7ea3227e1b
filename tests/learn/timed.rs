//! Sittings against the clock, and the pace that they keep.

use std::time::Duration;

use saper::learn::{LearningProgress, Lesson, Sitting, Stage, Subject, Timed};
use saper::solver::proof::Pattern;
use saper::store::Store;

use crate::support::*;

const LESSON: Lesson = Lesson::Pattern(Pattern::OneTwo);

fn sitting() -> Sitting {
    Sitting::new(Subject::Timed(Timed::new(LESSON, None)))
}

fn answer(sitting: &mut Sitting, seconds: u64) -> Option<LearningProgress> {
    for action in right_moves(sitting.exercise().unwrap()) {
        assert_eq!(sitting.play(action, TODAY), None);
    }
    sitting.time_answer(Duration::from_secs(seconds))
}

/// Answers every exercise in so many seconds, but for one long distraction.
fn complete(sitting: &mut Sitting, seconds: u64) -> LearningProgress {
    let progress = (0..Timed::LENGTH as u64).filter_map(|number| {
        fill(sitting, number);
        answer(sitting, if number == 3 { 900 } else { seconds })
    });
    let [progress] = progress.collect::<Vec<_>>()[..] else { panic!("the pace is not kept once") };
    assert_eq!(sitting.stage(), Stage::Finished);
    progress
}

#[test]
fn the_best_median_pace_is_kept_and_completes_no_lesson() {
    let (mut store, mut sitting) = (Store::in_memory().unwrap(), sitting());
    for (seconds, best) in [(4, 4), (6, 4), (2, 2)] {
        store.note_progress("Ada", complete(&mut sitting, seconds)).unwrap();
        let (overview, best) =
            (overview(&mut store, "Ada", TODAY), Some(Duration::from_secs(best)));
        assert_eq!((overview.pace(LESSON), overview.solved(LESSON)), (best, 0));
        sitting.go_on();
        assert!(matches!(sitting.subject(), Subject::Timed(timed) if timed.best == best));
    }
    store.rename_player(&"Ada".into(), &"Bo".into()).unwrap();
    assert_eq!(overview(&mut store, "Bo", TODAY).pace(LESSON), Some(Duration::from_secs(2)));
}

#[test]
fn neither_a_wrong_answer_nor_one_with_help_is_timed() {
    let mut sitting = sitting();
    fill(&mut sitting, 0);
    sitting.play(wrong_move(sitting.exercise().unwrap()), TODAY);
    sitting.time_answer(Duration::ZERO);
    assert!(matches!(sitting.stage(), Stage::Wrong(_)));
    sitting.go_on();
    fill(&mut sitting, 1);
    sitting.note_help();
    answer(&mut sitting, 1);
    assert_eq!((sitting.stage(), sitting.progress()), (Stage::Preparing, (0, Timed::LENGTH)));
    fill(&mut sitting, 2);
    answer(&mut sitting, 1);
    assert_eq!(sitting.progress(), (1, Timed::LENGTH));
}

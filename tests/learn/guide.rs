use saper::engine::{Move, Status};
use saper::learn::{Guide, GuideReply, LearningProgress};
use saper::solver::Chance;

use crate::clues::{clues, settled, settling};
use crate::support::flag;

fn on_their_own() -> Guide {
    let mut guide = Guide::default();
    while let Some(instruction) = guide.instruction() {
        assert_eq!(guide.play(instruction.action), GuideReply::Made);
    }
    guide
}

#[test]
fn each_move_that_is_asked_for_follows_from_its_outlined_number() {
    let mut guide = Guide::default();
    let mut digits = Vec::new();
    while let Some(instruction) = guide.instruction() {
        let clues = clues(guide.game());
        if let Some(number) = instruction.number {
            let clue = clues.iter().find(|clue| clue.at == number).unwrap();
            digits.push(clue.digit);
            match instruction.action {
                Move::Open(cell) => assert_eq!(settled(&[clue]), [(cell, false)]),
                Move::Mark(cell, _) => assert_eq!(settled(&[clue]), [(cell, true)]),
                Move::Chord(cell) => {
                    assert_eq!((cell, clue.need, clue.cells.len()), (number, 0, 3))
                }
            }
        }
        assert_eq!(guide.play(Move::Open(47)), GuideReply::NotAsked);
        guide.play(instruction.action);
    }
    assert_eq!(digits, [1, 1, 2, 2], "the words name these");
}

#[test]
fn single_numbers_clear_the_rest() {
    let mut guide = on_their_own();
    while !guide.is_won() {
        assert_eq!(guide.achievement(), None);
        let (cell, is_mine) = settled(&settling(&clues(guide.game()), 1)[0])[0];
        assert_eq!(
            guide.play(if is_mine { flag(cell) } else { Move::Open(cell) }),
            GuideReply::Made
        );
    }
    assert_eq!(
        guide.achievement(),
        Some(LearningProgress::Lesson("first-game", saper::learn::LessonProgress::solved(1)))
    );
}

#[test]
fn it_cannot_be_lost_and_no_guess_is_let_through() {
    let mut guide = on_their_own();
    let before = guide.game().position();
    let mut chances = Vec::new();
    for action in [Move::Open(3), Move::Open(7), flag(7), flag(11)] {
        let GuideReply::Refused(attempt, Some(proof)) = guide.play(action) else {
            panic!("{action:?} was made");
        };
        assert!(proof.proof().is_some());
        chances.push(attempt.chance);
    }
    assert!(
        matches!(chances[..], [_, Chance::Risk(_), Chance::Risk(_), Chance::Safe]),
        "{chances:?}"
    );
    assert_eq!((guide.game().position(), guide.game().status()), (before, Status::Playing));
}

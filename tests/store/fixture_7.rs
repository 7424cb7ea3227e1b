//! `version-7.db` was written by Saper 1.2 and never changes. It holds what is new since `version-4.db`.

use std::time::Duration;

use saper::career::{Outcome, RankStatus, StoredGame};
use saper::engine::{
    Button, Day, Game, Grade, Input, Mode, Move, Origin, PointerAction, PointerEvent, Redraw, Rules,
};
use saper::learn::LessonProgress;

use crate::fixture::{FIRST_END, opened};
use crate::support::*;

const DATABASE: &[u8] = include_bytes!("version-7.db");
const PACED: LessonProgress = LessonProgress { solved: 6, pace: Some(Duration::from_millis(1450)) };

/// The mouse opens a cell, and then clicks beside the board.
fn by_mouse(id: i64) -> StoredGame {
    let mut game = Game::new(begun(id).record).unwrap();
    let at = |millis, action, x| PointerEvent { millis, action, x, y: 9 };
    game.track(at(100, PointerAction::Motion, 20), None);
    game.track(at(300, PointerAction::Press(Button::Left), 24), None);
    game.track(at(350, PointerAction::Release(Button::Left), 24), Some(Input::Open));
    game.play(Move::Open(1), ms(350));
    game.track(at(500, PointerAction::Press(Button::Left), 40), None);
    game.track(at(600, PointerAction::Release(Button::Left), -5), Some(Input::Open));
    StoredGame { record: game.record().clone(), elapsed: ms(600), ..begun(id) }
}

/// The mines moved before the second move.
fn fair(game: StoredGame, redraw: Redraw) -> StoredGame {
    with(game, |record| {
        (record.mode, record.strict) = (Mode::Fair, redraw == Redraw::MadeFatal);
        record.moves[0].fair.is_on_earlier_layout = true;
        record.moves[1].fair.redraw = Some(redraw);
    })
}

/// In the order of their ends, which are a minute apart.
fn ended() -> [(StoredGame, Outcome); 4] {
    let diabolical = Mode::NoGuess(Some(Grade::Diabolical));
    [
        (played(by_mouse(1), &[(Move::Open(3), 900)]), Outcome::Won),
        (fair(won(2, 2000), Redraw::Rescued), Outcome::Won),
        (fair(lost(3, 800), Redraw::MadeFatal), Outcome::Lost),
        (with(won(4, 3000), |record| record.mode = diabolical), Outcome::Won),
    ]
}

fn imported() -> [(StoredGame, RankStatus); 2] {
    let by = |rules, time| with(won(0, time), |record| record.origin = Origin::Imported(rules));
    [
        (by(Rules::Ordinary, 400), RankStatus::Imported),
        (by(Rules::MovingMines, 500), RankStatus::ImportedPractice),
    ]
}

#[test]
fn version_7_keeps_pointers_fair_games_and_paces() {
    let (_folder, mut store) = opened(DATABASE);
    assert_eq!(unfinished(&mut store), [by_mouse(5)]);
    let entries = store.history(&PLAYER.into()).unwrap();
    assert_eq!(entries.len(), ended().len());
    for (((game, outcome), entry), minute) in ended().into_iter().zip(entries).zip(0..) {
        assert_eq!((entry.outcome, entry.finished_at), (outcome, FIRST_END + 60 * minute));
        assert_eq!(store.finished(entry.id), Ok(game));
    }
    let lessons = store.overview(&PLAYER.into(), Day(0)).unwrap().lessons;
    assert_eq!(lessons, [("1-2".to_owned(), PACED)].into());
}

#[test]
fn version_7_keeps_imported_games_out_of_the_best_times() {
    let (_folder, mut store) = opened(DATABASE);
    let entries = store.history(&"Żaneta".into()).unwrap();
    assert_eq!(entries.len(), imported().len());
    for ((game, status), entry) in imported().into_iter().zip(entries) {
        assert_eq!(entry.rank_status, status);
        assert_eq!(store.finished(entry.id).unwrap().record, game.record);
    }
    assert_eq!(best(&mut store), [1]);
}

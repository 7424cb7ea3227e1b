//! Undoing, retrying, and games that begin from a record.

use saper::career::RankStatus;
use saper::engine::Move::Open;
use saper::engine::{Board, Game, Help, Origin, Record, RecordError, Status, TimedMove};

use crate::support::*;

const FIELD: &str = "*.*./....";

#[test]
fn undo_takes_back_a_fatal_click_and_the_rank_with_it() {
    let mut game = game(FIELD, &[Open(1), flag(3), Open(0)]);
    game.undo();
    assert_eq!((game.status(), picture(&game).as_str()), (Status::Playing, ".2.F/...."));
    game.undo();
    assert_eq!(game.record().help, [Help::Undo]);
    assert_eq!(RankStatus::of(game.record()), RankStatus::Unranked);
}

#[test]
fn undo_passes_over_idle_clicks_and_keeps_the_layout() {
    let mut game = game(FIELD, &[Open(1), Open(1), flag(1)]);
    game.undo();
    assert_eq!((game.status(), game.layout()), (Status::Ready, Some(&layout(FIELD))));
    assert!(!game.can_undo());
}

#[test]
fn neither_a_win_nor_nothing_can_be_undone() {
    for moves in [&[][..], &[Open(1), flag(0), flag(2)]] {
        let mut game = game(FIELD, moves);
        let before = game.record().clone();
        game.undo();
        assert_eq!(game.record(), &before);
    }
}

#[test]
fn a_retried_board_begins_at_the_chosen_move_and_does_not_rank() {
    let lost = game(FIELD, &[Open(1), Open(4), Open(0)]);
    for (moves, shown) in [(0, "..../...."), (2, ".2../1..."), (99, "!2*./1...")] {
        let game = Game::new(lost.record().retried_from(moves)).unwrap();
        assert_eq!((picture(&game).as_str(), game.record().origin), (shown, Origin::Retried(None)));
        assert_eq!(RankStatus::of(game.record()), RankStatus::Practice);
    }
}

fn given(change: impl FnOnce(&mut Board)) -> Result<Game, RecordError> {
    let mut record = record(FIELD);
    change(record.board.as_mut().unwrap());
    Game::new(record)
}

#[test]
fn a_board_may_come_partly_played() {
    let mut game = given(|board| (board.opened, board.flagged) = (vec![1], vec![0])).unwrap();
    assert_eq!((picture(&game).as_str(), game.status()), ("F2../....", Status::Ready));
    play(&mut game, &[Open(4)]);
    game.undo();
    assert_eq!((picture(&game).as_str(), game.mines_left()), ("F2../....", 1));

    let cleared = given(|board| board.opened = vec![1, 3, 4, 5, 6, 7]).unwrap();
    assert_eq!(cleared.status(), Status::Won);
}

#[test]
fn a_record_that_makes_no_sense_is_refused() {
    use RecordError::{MineGivenAsSafe, Outside, WrongLayout};
    let moves = vec![TimedMove::new(Open(8), ms(0))];
    for (game, error) in [
        (Game::new(Record { moves, ..record(FIELD) }), Outside),
        (Game::new(Record { params: params("4x2x3"), ..record(FIELD) }), WrongLayout),
        (given(|board| board.start = Some(8)), Outside),
        (given(|board| board.opened = vec![8]), Outside),
        (given(|board| board.flagged = vec![8]), Outside),
        (given(|board| board.start = Some(0)), MineGivenAsSafe),
        (given(|board| board.opened = vec![2]), MineGivenAsSafe),
    ] {
        assert_eq!(game.err(), Some(error));
    }
}

#[test]
fn moves_after_the_end_are_dropped() {
    let lost = game(FIELD, &[Open(1), Open(0)]);
    let mut longer = lost.record().clone();
    longer.moves.push(TimedMove::new(Open(3), ms(5000)));
    assert_eq!(Game::new(longer).unwrap().record(), lost.record());
}

//! The daily attempt, as the changes to its game leave it.

use saper::career::{Attempt, GameId, Outcome};
use saper::engine::{Day, Mark, Move};
use saper::store::Store;

use crate::support::*;

const TODAY: Day = Day(20_000);

fn started(game: i64) -> Attempt {
    Attempt::Started { game: GameId(game), helped: false }
}

#[test]
fn opening_a_cell_claims_the_attempt_and_marking_one_does_not() {
    let mut store = Store::in_memory().unwrap();
    let flagged = played(untouched(1), &[(Move::Mark(8, Mark::Flag), 0), (Move::Open(8), 0)]);
    store.save(&on(TODAY, flagged)).unwrap();
    store.save(&begun(2)).unwrap();
    assert_eq!(store.attempts(PLAYER).on(TODAY), Attempt::Untouched);

    store.save(&on(TODAY, begun(1))).unwrap();
    assert_eq!(store.attempts(PLAYER).on(TODAY), started(1));

    store.finish(&on(TODAY, won(1, 1234)), 0).unwrap();
    assert_eq!(result(&mut store, PLAYER, TODAY), Some((Outcome::Won, 1234, false)));
}

#[test]
fn a_restart_gives_the_day_up_and_does_not_free_it_for_another_game() {
    let mut store = Store::in_memory().unwrap();
    store.discard(&on(TODAY, begun(1))).unwrap();
    store.see_day(PLAYER, TODAY).unwrap();
    store.finish(&on(TODAY, won(2, 1000)), 0).unwrap();
    assert_eq!(result(&mut store, PLAYER, TODAY), Some((Outcome::GivenUp, 0, false)));
}

#[test]
fn the_first_end_stands_after_an_undo_and_a_restart() {
    let folder = scratch();
    let loss = on(TODAY, lost(1, 500));
    open(&folder).finish(&loss, 0).unwrap();
    let mut store = open(&folder);
    let resumed = undone(loss, 2);
    store.save(&resumed).unwrap();
    store.finish(&played(resumed, &[(Move::Open(1), 600), (Move::Open(3), 700)]), 1).unwrap();
    assert_eq!(result(&mut store, PLAYER, TODAY), Some((Outcome::Lost, 500, false)));
}

#[test]
fn a_day_that_was_seen_before_its_end_is_helped_and_one_seen_afterwards_is_not() {
    for seen_after in 0..3 {
        let mut store = Store::in_memory().unwrap();
        for step in 0..3 {
            if step == seen_after {
                store.see_day(PLAYER, TODAY).unwrap();
            }
            match step {
                0 => store.save(&on(TODAY, begun(1))).unwrap(),
                _ => store.finish_all([(on(TODAY, won(1, 900)), 0)]).unwrap(),
            }
        }
        assert_eq!(result(&mut store, PLAYER, TODAY), Some((Outcome::Won, 900, seen_after < 2)));
    }
}

#[test]
fn an_attempt_stays_given_up_without_its_game_until_it_is_taken_back() {
    let mut store = Store::in_memory().unwrap();
    store.finish(&on(Day(TODAY.0 - 1), won(9, 900)), 0).unwrap();
    store.finish(&on(TODAY, begun(1)), 0).unwrap();
    store.clear_history(&PLAYER.into()).unwrap();
    assert_eq!(result(&mut store, PLAYER, TODAY), Some((Outcome::GivenUp, 0, false)));
    assert_eq!(store.attempts(PLAYER).streak(TODAY), 0);
    store.save(&on(TODAY, begun(1))).unwrap();
    let attempts = store.attempts(PLAYER);
    assert_eq!((attempts.on(TODAY), attempts.streak(TODAY)), (started(1), 1));
    store.finish(&on(TODAY, won(1, 900)), 0).unwrap();
    assert_eq!(store.attempts(PLAYER).streak(TODAY), 2);
}

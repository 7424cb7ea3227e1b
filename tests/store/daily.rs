//! The daily attempt and its streak.

use saper::engine::{Day, Help, Mark, Move};
use saper::store::{Attempt, Daily, Store};

use crate::support::*;

const TODAY: Day = Day(20_000);

fn attempt(store: &mut Store) -> Attempt {
    store.daily(PLAYER, TODAY).unwrap().attempt
}

#[test]
fn opening_a_cell_claims_the_attempt_and_marking_one_does_not() {
    let mut store = Store::in_memory().unwrap();
    let flagged = played(untouched(1), &[(Move::Mark(8, Mark::Flag), 0), (Move::Open(8), 0)]);
    store.save(&on(TODAY, flagged)).unwrap();
    store.save(&begun(2)).unwrap();
    assert_eq!(attempt(&mut store), Attempt::None);

    store.save(&on(TODAY, begun(1))).unwrap();
    assert_eq!(attempt(&mut store), Attempt::Unfinished);

    store.finish(&on(TODAY, won(1, 1234)), 0).unwrap();
    assert_eq!(attempt(&mut store), Attempt::Won { time: ms(1234), helped: false });
}

#[test]
fn a_restart_does_not_free_the_day_for_another_game() {
    let mut store = Store::in_memory().unwrap();
    store.discard(&on(TODAY, begun(1))).unwrap();
    store.finish(&on(TODAY, won(2, 1000)), 0).unwrap();
    assert_eq!(store.daily(PLAYER, TODAY), Ok(Daily { attempt: Attempt::Unfinished, streak: 0 }));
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
    assert_eq!(attempt(&mut store), Attempt::Lost { time: ms(500) });
}

#[test]
fn any_game_may_end_a_marked_day_and_its_result_is_helped() {
    for was_claimed in [false, true] {
        let mut store = Store::in_memory().unwrap();
        if was_claimed {
            store.save(&on(TODAY, begun(1))).unwrap();
        }
        store.mark_day(PLAYER, TODAY).unwrap();
        store.save(&on(TODAY, begun(2))).unwrap();
        assert_eq!(attempt(&mut store), Attempt::Helped);
        store.finish_all([(on(TODAY, won(3, 900)), 0), (on(TODAY, lost(2, 500)), 1)]).unwrap();
        assert_eq!(attempt(&mut store), Attempt::Won { time: ms(900), helped: true });
    }
}

#[test]
fn a_mark_does_not_change_a_day_that_has_ended() {
    let mut store = Store::in_memory().unwrap();
    store.finish(&on(TODAY, won(1, 900)), 0).unwrap();
    store.mark_day(PLAYER, TODAY).unwrap();
    assert_eq!(attempt(&mut store), Attempt::Won { time: ms(900), helped: false });
}

#[test]
fn help_that_another_instance_saved_counts_against_the_day() {
    let mut store = Store::in_memory().unwrap();
    store.save(&on(TODAY, helped(begun(1), &[Help::Hint]))).unwrap();
    store.finish(&on(TODAY, won(1, 900)), 0).unwrap();
    assert_eq!(attempt(&mut store), Attempt::Won { time: ms(900), helped: true });
}

#[test]
fn the_streak_counts_days_in_a_row_won_without_help() {
    // A letter a day, ending today: won, helped, lost, unfinished, marked or not played.
    let streaks = [
        ("-", 0),
        ("w", 1),
        ("www", 3),
        ("ww-", 2),
        ("wwu", 2),
        ("wwm", 2),
        ("wmw", 1),
        ("wwl", 0),
        ("wwh", 0),
        ("ww--", 0),
        ("w-ww", 2),
        ("wlww-", 2),
        ("whw", 1),
        ("wuw", 1),
        ("wu-", 0),
    ];
    for (days, streak) in streaks {
        let mut store = Store::in_memory().unwrap();
        // A date that was once set ahead changes nothing.
        store.finish(&on(Day(TODAY.0 + 1), won(-1, 900)), 0).unwrap();
        for (ago, letter) in (0..).zip(days.chars().rev()) {
            let (day, id) = (Day(TODAY.0 - ago), ago.into());
            let helped = with(won(id, 900), |record| record.help.push(Help::Hint));
            match letter {
                'w' => store.finish_all([(on(day, won(id, 900)), 0)]).unwrap(),
                'h' => store.finish_all([(on(day, helped), 0)]).unwrap(),
                'l' => store.finish_all([(on(day, lost(id, 900)), 0)]).unwrap(),
                'u' => store.save(&on(day, begun(id))).unwrap(),
                'm' => store.mark_day(PLAYER, day).unwrap(),
                _ => {}
            }
        }
        assert_eq!(store.daily(PLAYER, TODAY).unwrap().streak, streak, "{days}");
    }
}

#[test]
fn an_attempt_that_is_given_up_is_lost_until_it_is_taken_back() {
    let mut store = Store::in_memory().unwrap();
    store.finish(&on(Day(TODAY.0 - 1), won(9, 900)), 0).unwrap();
    store.give_up(&on(TODAY, begun(1)), 0).unwrap();
    assert_eq!(
        store.daily(PLAYER, TODAY),
        Ok(Daily { attempt: Attempt::Lost { time: ms(0) }, streak: 0 })
    );
    store.save(&on(TODAY, begun(1))).unwrap();
    assert_eq!(store.daily(PLAYER, TODAY), Ok(Daily { attempt: Attempt::Unfinished, streak: 1 }));
    store.finish(&on(TODAY, won(1, 900)), 0).unwrap();
    assert_eq!(store.daily(PLAYER, TODAY).unwrap().streak, 2);
}

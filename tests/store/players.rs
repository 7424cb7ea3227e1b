//! Players: what is each one's own, and changes to them with their undoing.

use saper::career::{Attempt, Attempts, Entry, Outcome, StoredGame};
use saper::engine::Day;
use saper::store::{PlayersUndo, Store, StoreError};

use crate::support::*;

const NAMES: [&str; 3] = ["Ada", "Bogna", "Cveta"];

/// Ada wins days 1 and 2, and has only peeked at day 3. Bogna loses day 2 after her, and wins day 3.
fn family() -> Store {
    let mut store = Store::in_memory().unwrap();
    let games = [
        on(Day(1), won(1, 900)),
        on(Day(2), won(2, 900)),
        named("Bogna", on(Day(2), lost(3, 500))),
        named("Bogna", on(Day(3), won(4, 900))),
        won(5, 900),
        named("Bogna", won(6, 800)),
    ];
    store.see_day("Ada", Day(3)).unwrap();
    store.finish_all(games.into_iter().zip(0..)).unwrap();
    store.save(&named("Bogna", begun(7))).unwrap();
    store.save(&begun(8)).unwrap();
    store
}

type Everything = (Vec<String>, Vec<StoredGame>, [(Vec<Entry>, Attempts); 3]);

fn everything(store: &mut Store) -> Everything {
    let own = NAMES.map(|name| (store.history(&name.into()).unwrap(), store.attempts(name)));
    (store.names(), unfinished(store), own)
}

#[test]
fn each_player_has_their_own_history_and_days_and_the_best_times_are_everyones() {
    let mut store = family();
    assert_eq!(
        (history(&mut store), history_of(&mut store, "Bogna")),
        (vec![5, 2, 1], vec![6, 4, 3])
    );
    let streaks = NAMES.map(|name| store.attempts(name).streak(Day(3)));
    assert_eq!((streaks, best(&mut store)), ([2, 1, 0], vec![6, 5]));
}

#[test]
fn a_player_stays_without_games() {
    let mut store = Store::in_memory().unwrap();
    store.add_player("Cveta").unwrap();
    store.finish(&won(1, 900), 0).unwrap();
    store.clear_history(&PLAYER.into()).unwrap();
    assert_eq!(store.names(), ["Ada", "Cveta"]);
}

#[test]
fn a_merge_keeps_the_order_of_play_and_each_days_first_result() {
    for (from, to) in [("Ada", "Bogna"), ("Bogna", "Ada")] {
        let mut store = family();
        store.rename_player(&from.into(), &to.into()).unwrap();
        assert_eq!(store.names(), [to]);
        assert_eq!(history_of(&mut store, to), [6, 5, 4, 3, 2, 1]);
        assert_eq!(store.attempts(to).streak(Day(3)), 3);
        assert_eq!(unfinished(&mut store), [begun(8), begun(7)].map(|game| named(to, game)));
    }
}

#[test]
fn the_first_result_stands_and_not_that_of_whoever_began_first() {
    // Also if both end within one second.
    for ends in [[10, 20], [10, 10]] {
        for (from, to) in [("Bob", "Ada"), ("Ada", "Bob")] {
            let mut store = Store::in_memory().unwrap();
            store.save(&named("Bob", on(Day(1), begun(1)))).unwrap();
            let games = [on(Day(1), lost(2, 500)), named("Bob", on(Day(1), won(1, 900)))];
            store.finish_all(games.into_iter().zip(ends)).unwrap();
            store.rename_player(&from.into(), &to.into()).unwrap();
            assert_eq!(result(&mut store, to, Day(1)), Some((Outcome::Lost, 500, false)));
        }
    }
}

#[test]
fn a_name_that_looks_like_a_stored_one_is_that_player() {
    let mut store = family();
    store.finish(&named("a\u{200b}DA", won(9, 900)), 9).unwrap();
    assert_eq!((store.names().len(), history(&mut store)[0]), (2, 9));
    assert_eq!(store.count_games(&PLAYER.into()), Ok(5));
}

#[test]
fn a_removed_player_takes_all_theirs_along() {
    let mut store = family();
    store.remove_player(&"Bogna".into()).unwrap();
    assert_eq!(store.names(), ["Ada"]);
    assert_eq!((best(&mut store), unfinished(&mut store)), (vec![5], vec![begun(8)]));
    assert_eq!(store.attempts("Bogna").on(Day(3)), Attempt::Untouched);
}

#[test]
fn every_change_is_undone_exactly() {
    type Change = fn(&mut Store) -> Result<PlayersUndo, StoreError>;
    let changes: [Change; 5] = [
        |store| store.rename_player(&"Ada".into(), &"Cveta".into()),
        |store| store.rename_player(&"Ada".into(), &"Bogna".into()),
        |store| store.rename_player(&"Bogna".into(), &"Ada".into()),
        |store| store.remove_player(&"Ada".into()),
        |store| store.remove_player(&"Bogna".into()),
    ];
    for change in changes {
        let mut store = family();
        let before = everything(&mut store);
        let reversal = change(&mut store).unwrap();
        assert_ne!(everything(&mut store), before);
        store.reverse(&reversal).unwrap();
        assert_eq!(everything(&mut store), before);
    }
}

#[test]
fn undoing_a_removal_harms_nothing_that_was_played_meanwhile() {
    let mut store = family();
    let reversal = store.remove_player(&"Bogna".into()).unwrap();
    store.finish(&on(Day(4), won(9, 900)), 9).unwrap();
    store.reverse(&reversal).unwrap();
    assert_eq!(
        (history(&mut store), history_of(&mut store, "Bogna")),
        (vec![9, 5, 2, 1], vec![6, 4, 3])
    );
    assert_eq!(NAMES.map(|name| store.attempts(name).streak(Day(4))), [1, 1, 0]);
}

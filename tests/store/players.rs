//! Players: what is each one's own, and changes to them with their undoing.

use saper::engine::Day;
use saper::store::{Attempt, Attempts, Entry, Reversal, Store, StoreError, StoredGame};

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
    store.mark_day("Ada", Day(3)).unwrap();
    store.finish_all(games.into_iter().zip(0..)).unwrap();
    store.save(&named("Bogna", begun(7))).unwrap();
    store.save(&begun(8)).unwrap();
    store
}

type Everything = (Vec<String>, Vec<StoredGame>, [(Vec<Entry>, Attempts); 3]);

fn everything(store: &mut Store) -> Everything {
    let own = NAMES.map(|name| (store.history(name).unwrap(), store.attempts(name).unwrap()));
    (store.players("").unwrap().names, unfinished(store), own)
}

#[test]
fn each_player_has_their_own_history_and_days_and_the_best_times_are_everyones() {
    let mut store = family();
    assert_eq!(
        (history(&mut store), history_of(&mut store, "Bogna")),
        (vec![5, 2, 1], vec![6, 4, 3])
    );
    let streaks = NAMES.map(|name| store.daily(name, Day(3)).unwrap().streak);
    assert_eq!((streaks, best(&mut store)), ([2, 1, 0], vec![6, 5]));
}

#[test]
fn a_player_stays_without_games() {
    let mut store = Store::in_memory().unwrap();
    store.add_player("Cveta").unwrap();
    store.finish(&won(1, 900), 0).unwrap();
    store.clear_history(PLAYER).unwrap();
    assert_eq!(store.players("").unwrap().names, ["Ada", "Cveta"]);
}

#[test]
fn a_merge_keeps_the_order_of_play_and_each_days_first_result() {
    for (from, to) in [("Ada", "Bogna"), ("Bogna", "Ada")] {
        let mut store = family();
        store.rename_player(from, to).unwrap();
        assert_eq!(store.players("").unwrap().names, [to]);
        assert_eq!(history_of(&mut store, to), [6, 5, 4, 3, 2, 1]);
        assert_eq!(store.daily(to, Day(3)).unwrap().streak, 3);
        assert_eq!(unfinished(&mut store), [begun(8), begun(7)].map(|game| named(to, game)));
    }
}

#[test]
fn a_removed_player_takes_all_theirs_along() {
    let mut store = family();
    store.remove_player("Bogna").unwrap();
    assert_eq!(store.players("").unwrap().names, ["Ada"]);
    assert_eq!((best(&mut store), unfinished(&mut store)), (vec![5], vec![begun(8)]));
    assert_eq!(store.daily("Bogna", Day(3)).unwrap().attempt, Attempt::None);
}

#[test]
fn every_change_is_undone_exactly() {
    type Change = fn(&mut Store) -> Result<Reversal, StoreError>;
    let changes: [Change; 5] = [
        |store| store.rename_player("Ada", "Cveta"),
        |store| store.rename_player("Ada", "Bogna"),
        |store| store.rename_player("Bogna", "Ada"),
        |store| store.remove_player("Ada"),
        |store| store.remove_player("Bogna"),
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
    let reversal = store.remove_player("Bogna").unwrap();
    store.finish(&on(Day(4), won(9, 900)), 9).unwrap();
    store.reverse(&reversal).unwrap();
    assert_eq!(
        (history(&mut store), history_of(&mut store, "Bogna")),
        (vec![9, 5, 2, 1], vec![6, 4, 3])
    );
    assert_eq!(NAMES.map(|name| store.daily(name, Day(4)).unwrap().streak), [1, 1, 0]);
}

//! Best times and the list of past games.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::career::{BestTime, Category, GameId, Rank, StoredGame};
use saper::engine::{Board, Day, Grade, Help, Layout, Mode, Move, Origin, Record, Rules};
use saper::store::{ImportedGame, Store, StoreError};

use crate::support::*;

fn won_at_once(id: i64, Category { params, mode }: Category) -> StoredGame {
    let layout = Layout::new(params.grid(), 1..=params.mines()).unwrap();
    let record = Record::on_board(Board::new(layout, Some(0)), mode, Origin::Random);
    played(StoredGame { record, ..untouched(id) }, &[(Move::Open(0), 0)])
}

#[test]
fn six_wins_leave_the_best_five_in_order_after_a_restart() {
    let folder = scratch();
    let mut store = open(&folder);
    let wins = [(1, 5000), (2, 3000), (3, 9000), (4, 1000), (5, 7000), (6, 9500)];
    let places = wins.map(|(id, time)| place(&mut store, &won(id, time), id).unwrap());
    assert_eq!(places, [1, 1, 3, 1, 4, 6].map(Some));
    drop(store);

    let mut store = open(&folder);
    let first = BestTime { id: GameId(4), player: PLAYER.into(), time: ms(1000) };
    assert_eq!(store.best_times(category()).unwrap()[0], first);
    assert_eq!(best(&mut store), [4, 2, 1, 5, 3]);
}

#[test]
fn a_place_is_among_everyone_and_the_best_before_is_the_players_own() {
    let mut store = Store::in_memory().unwrap();
    for (id, player, time, place, best_before) in [
        (1, "Ada", 5000, 1, None),
        (2, "Bogna", 1000, 1, None),
        (3, "Ada", 4000, 2, Some(5000)),
        (4, "Ada", 4500, 3, Some(4000)),
    ] {
        let rank = Rank { place, best_before: best_before.map(ms) };
        assert_eq!(store.finish(&named(player, won(id, time)), id), Ok(Some(rank)));
    }
}

#[test]
fn of_equal_times_the_earlier_ranks_higher() {
    let mut store = Store::in_memory().unwrap();
    let places = [(9, 50), (3, 50), (5, 40)].map(|(id, at)| place(&mut store, &won(id, 800), at));
    assert_eq!(places, [1, 2, 1].map(|place| Ok(Some(place))));
    assert_eq!(best(&mut store), [5, 9, 3]);
}

#[test]
fn r02_a_result_ranks_only_against_the_same_size_mines_and_mode() {
    let mut store = Store::in_memory().unwrap();
    let categories = [
        ("2x3x0", Mode::Classic),
        ("3x2x0", Mode::Classic),
        ("3x2x0", Mode::Opening),
        ("3x2x0", Mode::NoGuess(None)),
        ("3x2x0", Mode::NoGuess(Some(Grade::Easy))),
        ("3x2x0", Mode::NoGuess(Some(Grade::Fiendish))),
        ("3x2x5", Mode::Classic),
        ("100x100x0", Mode::Classic),
    ]
    .map(|(board, mode)| Category { params: params(board), mode });
    for (id, &category) in categories.iter().enumerate().rev() {
        assert_eq!(place(&mut store, &won_at_once(id as i64, category), 0), Ok(Some(1)));
    }
    assert_eq!(store.categories().unwrap(), categories);
    for (id, category) in (0..).zip(categories) {
        assert!(
            matches!(store.best_times(category).unwrap()[..], [BestTime { id: GameId(only), .. }] if only == id)
        );
    }
    assert!(
        store
            .history(&PLAYER.into())
            .unwrap()
            .iter()
            .rev()
            .map(|game| game.category)
            .eq(categories)
    );
    assert!(best(&mut store).is_empty());
}

#[test]
fn lose_undo_and_quit_keeps_the_history_and_the_game() {
    let folder = scratch();
    let mut store = open(&folder);
    store.finish_all([(won(1, 2000), 1), (lost(2, 500), 2)]).unwrap();
    let resumed = undone(lost(2, 500), 3);
    store.save(&resumed).unwrap();
    drop(store);

    let mut store = open(&folder);
    assert_eq!(unfinished(&mut store), std::slice::from_ref(&resumed));
    assert_eq!(history(&mut store), [2, 1]);
    assert_eq!(store.finished(GameId(2)), Ok(lost(2, 500)));

    let rescued = played(resumed, &[(Move::Open(1), 600), (Move::Open(3), 700)]);
    assert_eq!(store.finish(&rescued, 3), Ok(None));
    assert_eq!((history(&mut store), best(&mut store)), (vec![3, 2, 1], vec![1]));
    assert_eq!(store.finished(GameId(3)), Ok(rescued));
}

#[test]
fn an_unreadable_record_spoils_only_its_own_game() {
    for spoilt in ["x''", "x'0102'", "'text'", "7", "substr(record, 2)"] {
        let folder = scratch();
        let mut store = open(&folder);
        store.finish_all((1..=3).map(|id| (won(id, 1000), id))).unwrap();
        for id in 4..=6 {
            store.save(&begun(id)).unwrap();
        }
        drop(store);
        let spoil = format!(
            "UPDATE history SET record = {spoilt} WHERE id = 2;
             UPDATE unfinished SET record = {spoilt} WHERE id = 5;"
        );
        sqlite(&folder).execute_batch(&spoil).unwrap();

        let mut store = open(&folder);
        assert_eq!(history(&mut store), [3, 2, 1]);
        assert_eq!(store.finished(GameId(2)), Err(StoreError::BadRecord));
        assert_eq!(store.finished(GameId(3)), Ok(won(3, 1000)));
        let games = vec![begun(6), begun(4)];
        let snapshot = store.snapshot().unwrap();
        assert_eq!((snapshot.unfinished, snapshot.unreadable), (games, 1));
        let count = "SELECT count(*) FROM unfinished";
        assert_eq!(sqlite(&folder).query_row(count, [], |row| row.get(0)), Ok(3));
    }
}

#[test]
fn an_unreadable_row_leaves_no_gap() {
    for spoil in ["time_ms = 'x'", "time_ms = -1", "won = 'x'", "category = x'ff'", "category = ''"]
    {
        let folder = scratch();
        let mut store = open(&folder);
        store.finish_all((1..=7).map(|id| (won(id, 1000), id))).unwrap();
        let spoil = format!(
            "UPDATE history SET {spoil} WHERE id = 4;
             UPDATE history SET player = CAST(x'41ff' AS TEXT) WHERE id = 1;"
        );
        sqlite(&folder).execute_batch(&spoil).unwrap();

        assert_eq!(best(&mut store), [1, 2, 3, 5, 6], "{spoil}");
        assert_eq!(history(&mut store), [7, 6, 5, 3, 2]);
        assert_eq!(store.history_chunk(None).unwrap().unreadable, 1);
        assert_eq!(store.categories().unwrap(), [category()]);
        assert_eq!(place(&mut store, &won(8, 2000), 8), Ok(Some(7)));
        assert_eq!(store.finished(GameId(1)).unwrap().player.name(), "A\u{fffd}");
    }
}

#[test]
fn losses_and_helped_or_seen_games_are_never_in_the_best_times() {
    let helped = Help::ALL.map(|help| with(won(0, 10), |record| record.help.push(help)));
    let seen = [Origin::Seeded(1), Origin::Loaded, Origin::Retried(None), Origin::Daily(Day(1))]
        .map(|origin| with(won(0, 10), |record| record.origin = origin));
    let folder = scratch();
    let mut store = open(&folder);
    for (id, game) in (1..).zip(helped.into_iter().chain(seen).chain([lost(0, 10)])) {
        assert_eq!(store.finish(&StoredGame { id: GameId(id), ..game }, id), Ok(None));
    }
    assert_eq!(place(&mut store, &won(99, 60_000), 99), Ok(Some(1)));
    drop(store);

    let mut store = open(&folder);
    assert_eq!(best(&mut store), [99]);
    assert_eq!(history(&mut store).len(), 14);
}

#[test]
fn a_win_on_the_first_click_takes_no_time_and_has_no_rate() {
    let mut store = Store::in_memory().unwrap();
    for (id, board) in [(1, "2x2x3"), (2, "9x9x0")] {
        let category = Category { params: params(board), mode: Mode::Classic };
        assert_eq!(place(&mut store, &won_at_once(id, category), 0), Ok(Some(1)));
        let game = store.history(&PLAYER.into()).unwrap().pop().unwrap();
        assert_eq!((game.time, game.bbbv_per_second()), (ms(0), None));
    }
}

#[test]
fn places_agree_with_a_plain_list() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut store = Store::in_memory().unwrap();
    let mut times = Vec::new();
    for id in 0..300 {
        let (is_won, is_helped) = (rng.random_bool(0.7), rng.random_bool(0.2));
        let time = rng.random_range(1..200);
        let game = if is_won { won(id, time) } else { lost(id, time) };
        let game = with(game, |record| record.help.extend(is_helped.then_some(Help::Hint)));
        let (ranks, best_before) = (is_won && !is_helped, times.iter().min().copied());
        times.extend(ranks.then_some(ms(time)));
        let place = times.iter().filter(|&&other| other <= ms(time)).count();
        assert_eq!(store.finish(&game, id / 3), Ok(ranks.then_some(Rank { place, best_before })));
    }
}

#[test]
fn the_history_is_in_the_order_of_play_whatever_the_clock_said() {
    let mut store = Store::in_memory().unwrap();
    store.finish_all((0..1200).map(|id| (won(id, 900), -id))).unwrap();
    assert!(history(&mut store).into_iter().eq((0..1200).rev()));
    let (mut ids, mut from) = (Vec::new(), None);
    while ids.is_empty() || from.is_some() {
        let stretch = store.history_chunk(from).unwrap();
        ids.extend(stretch.games.iter().map(|game| game.entry.id.0));
        from = stretch.next;
    }
    assert!(ids.into_iter().eq(0..1200));
}

#[test]
fn clearing_the_history_keeps_unfinished_games_daily_attempts_and_other_players() {
    let folder = scratch();
    let mut store = open(&folder);
    store.finish(&on(Day(5), won(1, 900)), 0).unwrap();
    store
        .finish_all(
            (2..500).map(|id| (with(won(id, 1000), |record| record.mode = Mode::Opening), id)),
        )
        .unwrap();
    store.finish(&named("Bogna", won(501, 900)), 0).unwrap();
    store.save(&begun(500)).unwrap();
    store.clear_history(&PLAYER.into()).unwrap();
    assert_eq!((history(&mut store), best(&mut store)), (vec![], vec![501]));
    assert_eq!(store.finished(GameId(2)), Err(StoreError::NoSuchGame));
    assert_eq!(unfinished(&mut store), [begun(500)]);
    assert_eq!(store.attempts(PLAYER).streak(Day(5)), 1);
    let holds_a_game = |bytes: &Vec<u8>| bytes.windows(7).any(|text| text == b"opening");
    assert!(!contents(&folder).values().any(holds_a_game));
}

#[test]
fn the_latest_games_are_the_last_in_the_order_of_play_with_imported_ones_at_their_dates() {
    let mut store = Store::in_memory().unwrap();
    let fair = |game| with(game, |record| record.mode = Mode::Fair);
    store.finish_all((1..=6).map(|id| (won(id, 1000), 100 * id))).unwrap();
    store.finish_all([(named("Bogna", won(7, 1000)), 900), (fair(won(8, 1000)), 650)]).unwrap();
    let imported = [450, 50, 700, 550, 250].map(|date| {
        let origin = Origin::Imported(Rules::Ordinary);
        let game = with(won(0, 2000 + date as u64), |record| record.origin = origin);
        ImportedGame::new(game.record, date).unwrap()
    });
    store.add_imported(&PLAYER.into(), &imported).unwrap();

    let all = [50, 100, 200, 250, 300, 400, 450, 500, 550, 600, 700];
    for count in 0..=all.len() + 1 {
        for category in [Some(category()), None] {
            let latest = store.latest_games(&PLAYER.into(), category, |_| count).unwrap();
            let dates: Vec<_> = latest.into_iter().map(|(_, date)| date).collect();
            assert_eq!(dates, all[all.len().saturating_sub(count)..]);
        }
    }
}

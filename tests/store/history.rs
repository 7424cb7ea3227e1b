//! Best times, statistics and the list of past games.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::engine::{Board, Day, Help, Layout, Metrics, Mode, Move, Origin, Record};
use saper::store::{
    Category, Entry, GameId, Statistics, Store, StoreError, StoredGame, Unfinished,
};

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
    let places = wins.map(|(id, time)| store.finish(&won(id, time), id).unwrap());
    assert_eq!(places, [1, 1, 3, 1, 4, 6].map(Some));
    drop(store);

    let best = open(&folder).best_times(category()).unwrap();
    let metrics = Metrics { time: ms(1000), bbbv: 3, bbbv_cleared: 3, clicks: 3 };
    let player = "player 4".into();
    let first = Entry { id: GameId(4), player, finished_at: 4, won: true, ranked: true, metrics };
    assert_eq!(best[0], first);
    assert_eq!(ids(best), [4, 2, 1, 5, 3]);
}

#[test]
fn of_equal_times_the_earlier_ranks_higher() {
    let mut store = Store::in_memory().unwrap();
    let places = [(9, 50), (3, 50), (5, 40)].map(|(id, at)| store.finish(&won(id, 800), at));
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
        ("3x2x0", Mode::NoGuess),
        ("3x2x5", Mode::Classic),
        ("100x100x0", Mode::Classic),
    ]
    .map(|(board, mode)| Category { params: params(board), mode });
    for (id, &category) in categories.iter().enumerate().rev() {
        assert_eq!(store.finish(&won_at_once(id as i64, category), 0), Ok(Some(1)));
    }
    assert_eq!(store.categories().unwrap(), categories);
    for (id, category) in (0..).zip(categories) {
        assert_eq!(ids(store.best_times(category).unwrap()), [id]);
        assert_eq!(ids(store.history(category, 0, 10).unwrap()), [id]);
        assert_eq!(store.statistics(category).unwrap().games, 1);
    }
    assert_eq!(store.statistics(category()), Ok(Statistics::default()));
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
    assert_eq!(store.game(GameId(2)), Ok(lost(2, 500)));

    let rescued = played(resumed, &[(Move::Open(1), 600), (Move::Open(3), 700)]);
    assert_eq!(store.finish(&rescued, 3), Ok(None));
    assert_eq!((history(&mut store), best(&mut store)), (vec![3, 2, 1], vec![1]));
    assert_eq!(store.game(GameId(3)), Ok(rescued));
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
        assert_eq!(store.game(GameId(2)), Err(StoreError::BadRecord));
        assert_eq!(store.game(GameId(3)), Ok(won(3, 1000)));
        let games = vec![begun(6), begun(4)];
        assert_eq!(store.unfinished(), Ok(Unfinished { games, unreadable: 1 }));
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
        let pages = [0, 4].map(|offset| ids(store.history(category(), offset, 4).unwrap()));
        assert_eq!(pages, [vec![7, 6, 5, 3], vec![2, 1]]);
        assert_eq!(store.statistics(category()).unwrap().games, 6);
        assert_eq!(store.categories().unwrap(), [category()]);
        assert_eq!(store.finish(&won(8, 2000), 8), Ok(Some(7)));
        assert_eq!(store.game(GameId(1)).unwrap().player, "A\u{fffd}");
    }
}

#[test]
fn losses_and_helped_or_seen_games_are_never_in_the_best_times() {
    let helped =
        [Help::Undo, Help::Hint, Help::Probabilities, Help::Xyzzy, Help::Export, Help::Rehearsal]
            .map(|help| with(won(0, 10), |record| record.help.push(help)));
    let seen = [Origin::Seeded(1), Origin::Loaded, Origin::Retried, Origin::Daily(Day(1))]
        .map(|origin| with(won(0, 10), |record| record.origin = origin));
    let folder = scratch();
    let mut store = open(&folder);
    for (id, game) in (1..).zip(helped.into_iter().chain(seen).chain([lost(0, 10)])) {
        assert_eq!(store.finish(&StoredGame { id: GameId(id), ..game }, id), Ok(None));
    }
    assert_eq!(store.finish(&won(99, 60_000), 99), Ok(Some(1)));
    drop(store);

    let mut store = open(&folder);
    assert_eq!(best(&mut store), [99]);
    let statistics = store.statistics(category()).unwrap();
    assert_eq!((statistics.games, statistics.wins, statistics.best), (12, 11, Some(ms(60_000))));
}

#[test]
fn a_win_on_the_first_click_takes_no_time_and_has_no_rate() {
    let mut store = Store::in_memory().unwrap();
    for (id, board) in [(1, "2x2x3"), (2, "9x9x0")] {
        let category = Category { params: params(board), mode: Mode::Classic };
        assert_eq!(store.finish(&won_at_once(id, category), 0), Ok(Some(1)));
        let metrics = store.best_times(category).unwrap()[0].metrics;
        assert_eq!((metrics.time, metrics.bbbv_per_second()), (ms(0), None));
        assert_eq!(store.statistics(category).unwrap().median, Some(ms(0)));
    }
}

#[test]
fn statistics_places_and_pages_agree_with_a_plain_list() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut store = Store::in_memory().unwrap();
    let (mut outcomes, mut times) = (Vec::new(), Vec::new());
    for id in 0..300 {
        let (is_won, is_helped) = (rng.random_bool(0.7), rng.random_bool(0.2));
        let time = rng.random_range(1..200);
        let game = if is_won { won(id, time) } else { lost(id, time) };
        let game = with(game, |record| record.help.extend(is_helped.then_some(Help::Hint)));
        let ranks = is_won && !is_helped;
        outcomes.push(is_won);
        times.extend(ranks.then_some(ms(time)));
        let place = times.iter().filter(|&&other| other <= ms(time)).count();
        assert_eq!(store.finish(&game, id / 3), Ok(ranks.then_some(place)));

        let mut sorted = times.clone();
        sorted.sort();
        let median = match sorted.len() {
            0 => None,
            count if count % 2 == 1 => Some(sorted[count / 2]),
            count => Some((sorted[count / 2 - 1] + sorted[count / 2]) / 2),
        };
        let runs: Vec<usize> = outcomes.split(|won| !won).map(<[_]>::len).collect();
        let expected = Statistics {
            games: outcomes.len(),
            wins: runs.iter().sum(),
            streak: *runs.last().unwrap(),
            longest_streak: *runs.iter().max().unwrap(),
            best: sorted.first().copied(),
            median,
            recent_times: times.iter().rev().take(100).rev().copied().collect(),
        };
        assert_eq!(store.statistics(category()), Ok(expected));
    }
    assert!(times.len() > 100);
    let pages = (0..6).flat_map(|page| ids(store.history(category(), page * 70, 70).unwrap()));
    assert!(pages.eq((0..300).rev()));
}

#[test]
fn clearing_the_history_keeps_unfinished_games_and_daily_attempts() {
    let folder = scratch();
    let mut store = open(&folder);
    store.finish(&with(won(1, 900), |record| record.origin = Origin::Daily(Day(5))), 0).unwrap();
    store.finish_all((2..500).map(|id| (won(id, 1000), id))).unwrap();
    store.save(&begun(500)).unwrap();
    store.clear_history().unwrap();
    assert_eq!(store.categories().unwrap(), []);
    assert_eq!(store.game(GameId(2)), Err(StoreError::NoSuchGame));
    assert_eq!(unfinished(&mut store), [begun(500)]);
    assert_eq!(store.daily(Day(5)).unwrap().streak, 1);
    let holds_a_name = |bytes: &Vec<u8>| bytes.windows(10).any(|text| text == b"player 499");
    assert!(!contents(&folder).values().any(holds_a_name));
}

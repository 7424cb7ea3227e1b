//! `version-1.db` was written by Saper 1.0 and never changes: every version must find all of it.

use std::fs;

use saper::engine::{Day, Help, Mark, Metrics, Mode, Move, Origin, Record};
use saper::store::{Attempt, Category, Daily, Entry, GameId, Statistics, StoredGame};

use crate::support::*;

const FIRST_END: i64 = 1_790_000_000;
const DAY: i32 = 20_720;

fn named(player: &str, game: StoredGame) -> StoredGame {
    StoredGame { player: player.into(), ..game }
}

fn daily(day: i32, game: StoredGame) -> StoredGame {
    with(game, |record| (record.mode, record.origin) = (Mode::NoGuess, Origin::Daily(Day(day))))
}

/// In the order of their ends, which are a minute apart.
fn finished() -> Vec<StoredGame> {
    let flags = [(Move::Mark(0, Mark::Flag), 400), (Move::Mark(2, Mark::Flag), 1250)];
    vec![
        named("Żaneta <b>&amp;", won(1, 12_340)),
        named("Ѓорѓи 💣", played(begun(i64::MAX), &flags)),
        named("'); DROP TABLE history; --", lost(i64::MIN, 800)),
        named("{name} %s\n\0end", won(4, 3_600_000)),
        with(named("", won(5, 100)), |record| {
            record.help = vec![Help::Xyzzy, Help::Hint, Help::Undo, Help::Probabilities];
            record.origin = Origin::Seeded(u64::MAX);
        }),
        daily(DAY - 4, lost(6, 700)),
        daily(DAY - 3, with(won(7, 5000), |record| record.help.push(Help::Hint))),
        daily(DAY - 2, won(8, 6000)),
        daily(DAY - 1, won(9, 7000)),
    ]
}

/// The one saved last comes first.
fn unfinished() -> Vec<StoredGame> {
    let marks = [
        (Move::Mark(0, Mark::Flag), 900),
        (Move::Mark(2, Mark::Question), 1500),
        (Move::Mark(3, Mark::Flag), 2000),
        (Move::Mark(3, Mark::None), 2100),
        (Move::Chord(4), 2600),
    ];
    let unlaid = StoredGame { record: Record::new(params("expert"), Mode::Opening), ..begun(12) };
    vec![
        StoredGame { elapsed: ms(9876), ..played(begun(10), &marks) },
        daily(DAY, begun(11)),
        played(unlaid, &[(Move::Mark(479, Mark::Flag), 0)]),
        with(untouched(13), |record| {
            (record.origin, record.win_by_flagging) = (Origin::Loaded, false);
            let board = record.board.as_mut().unwrap();
            (board.start, board.opened, board.flagged) = (None, vec![1, 4], vec![2]);
        }),
        with(begun(14), |record| record.origin = Origin::Retried),
    ]
}

#[test]
fn a_database_of_version_1_opens_with_everything_in_it() {
    let folder = scratch();
    fs::write(folder.path().join("saper.db"), include_bytes!("version-1.db")).unwrap();
    let mut store = open(&folder);

    assert_eq!(store.unfinished().unwrap().games, unfinished());
    for game in finished() {
        assert_eq!(store.game(game.id), Ok(game));
    }
    let no_guess = Category { mode: Mode::NoGuess, ..category() };
    assert_eq!(store.categories().unwrap(), [category(), no_guess]);
    assert_eq!(history(&mut store), [5, 4, i64::MIN, i64::MAX, 1]);
    assert_eq!(ids(store.history(no_guess, 0, 10).unwrap()), [9, 8, 7, 6]);
    assert_eq!(best(&mut store), [i64::MAX, 1, 4]);
    let loss = Entry {
        id: GameId(i64::MIN),
        player: "'); DROP TABLE history; --".into(),
        finished_at: FIRST_END + 120,
        won: false,
        ranked: true,
        metrics: Metrics { time: ms(800), bbbv: 3, bbbv_cleared: 1, clicks: 2 },
    };
    assert_eq!(store.history(category(), 2, 1).unwrap(), [loss]);
    let statistics = Statistics {
        games: 5,
        wins: 4,
        streak: 2,
        longest_streak: 2,
        best: Some(ms(1250)),
        median: Some(ms(12_340)),
        recent_times: [12_340, 1250, 3_600_000].map(ms).into(),
    };
    assert_eq!(store.statistics(category()), Ok(statistics));

    let win = |time, helped| Attempt::Won { time: ms(time), helped };
    let days = [
        (Attempt::Lost, 0),
        (win(5000, true), 0),
        (win(6000, false), 1),
        (win(7000, false), 2),
        (Attempt::Unfinished, 2),
    ];
    for (day, (attempt, streak)) in (DAY - 4..).zip(days) {
        assert_eq!(store.daily(Day(day)), Ok(Daily { attempt, streak }));
    }
    let continued = played(unfinished().remove(0), &[(Move::Open(3), 10_000)]);
    assert_eq!(store.finish(&continued, FIRST_END + 3600), Ok(Some(2)));
}

//! `version-1.db` was written by Saper 1.0 and never changes: every version must find all of it.

use std::fs;

use saper::engine::{Day, Help, Mark, Mode, Move, Origin, Record};
use saper::statistics::assess;
use saper::store::{
    Attempt, Category, Daily, Effort, Entry, GameId, Judgement, Outcome, Stake, Store, StoredGame,
};
use tempfile::TempDir;

use crate::support::*;

const FIRST_END: i64 = 1_790_000_000;
const DAY: i32 = 20_720;

/// The name of a game that was given none of its own.
fn numbered(game: StoredGame) -> StoredGame {
    if game.player == PLAYER { named(&format!("player {}", game.id.0), game) } else { game }
}

fn version_1() -> (TempDir, Store) {
    let folder = scratch();
    fs::write(folder.path().join("saper.db"), include_bytes!("version-1.db")).unwrap();
    let store = open(&folder);
    (folder, store)
}

fn daily(day: i32, game: StoredGame) -> StoredGame {
    with(game, |record| {
        (record.mode, record.origin) = (Mode::NoGuess(None), Origin::Daily(Day(day)))
    })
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
        with(begun(14), |record| record.origin = Origin::Retried(None)),
    ]
}

#[test]
fn a_database_of_version_1_opens_with_everything_in_it() {
    let (_folder, mut store) = version_1();
    let unfinished: Vec<_> = unfinished().into_iter().map(numbered).collect();
    assert_eq!(store.unfinished().unwrap().games, unfinished);
    let players = store.players("").unwrap().names;
    assert_eq!(players.len(), 14);
    for (game, minute) in finished().into_iter().map(numbered).zip(0..) {
        let [entry] = store.history(&game.player).unwrap()[..] else { panic!("{game:?}") };
        assert_eq!((entry.id, entry.time), (game.id, game.record.time()));
        assert_eq!(
            (entry.finished_at, entry.stake),
            (FIRST_END + 60 * minute, Stake::of(&game.record))
        );
        assert!(players.contains(&game.player));
        assert_eq!(store.game(game.id), Ok(game));
    }
    let no_guess = Category { mode: Mode::NoGuess(None), ..category() };
    assert_eq!(store.categories().unwrap(), [category(), no_guess]);
    assert_eq!(best(&mut store), [i64::MAX, 1, 4]);
    let continued = played(unfinished[0].clone(), &[(Move::Open(3), 10_000)]);
    assert_eq!(place(&mut store, &continued, FIRST_END + 3600), Ok(Some(2)));
}

#[test]
fn its_daily_attempts_all_go_to_the_one_who_played_last() {
    // The name in the settings tells whether the latest unfinished game is later than the history.
    for (named, heir) in
        [("Ѓорѓи 💣", "player 9"), ("Nobody", "player 9"), ("player 10", "player 10")]
    {
        let (_folder, mut store) = version_1();
        store.hand_over_attempts(named).unwrap();
        let win = |time, helped| Attempt::Won { time: ms(time), helped };
        let days = [
            (Attempt::Lost { time: ms(700) }, 0),
            (win(5000, true), 0),
            (win(6000, false), 1),
            (win(7000, false), 2),
            (Attempt::Unfinished, 2),
        ];
        for (day, (attempt, streak)) in (DAY - 4..).zip(days) {
            assert_eq!(store.daily(heir, Day(day)), Ok(Daily { attempt, streak }));
        }
        assert_eq!(store.attempts("player 8").unwrap().first_day(), None);
    }
}

#[test]
fn its_games_get_their_figures_and_a_win_by_flagging_only_what_it_cleared() {
    let (_folder, mut store) = version_1();
    let entry = |store: &mut Store, player| store.history(player).unwrap()[0];
    assert_eq!(entry(&mut store, "Ѓорѓи 💣").bbbv_per_second(), None);
    let assessments = assess(store.unassessed(100).unwrap());
    store.note_assessments(&assessments).unwrap();
    assert_eq!(store.unassessed(100), Ok(vec![]));

    let by_flags = Effort { bbbv_cleared: 1, clicks: 3, no_flag: false };
    assert_eq!(entry(&mut store, "Ѓорѓи 💣").effort, Some(by_flags));
    let loss = Entry {
        id: GameId(i64::MIN),
        category: category(),
        finished_at: FIRST_END + 120,
        outcome: Outcome::Lost,
        stake: Stake::Ranked,
        time: ms(800),
        bbbv: 3,
        effort: Some(Effort { bbbv_cleared: 1, clicks: 2, no_flag: true }),
        judgement: Some(Judgement { mistakes: 1, lost_by_mistake: Some(true) }),
        is_assessed: true,
    };
    assert_eq!(entry(&mut store, "'); DROP TABLE history; --"), loss);
    assert_eq!(best(&mut store), [i64::MAX, 1, 4]);
}

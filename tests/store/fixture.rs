//! `version-1.db` was written by Saper 1.0 and `version-4.db` by Saper 1.1. They are named after
//! their schemas and never change: every version must find all that is in them.

use std::collections::BTreeMap;
use std::fs;

use saper::career::{
    Attempt, Category, ClickCounts, Entry, GameId, Judgement, Outcome, RankStatus, StoredGame,
};
use saper::engine::{Day, Grade, Help, Mark, Mode, Move, Origin, Record};
use saper::learn::{Drill, DrillCause, DrillId, Due, LessonProgress, Schedule};
use saper::statistics::assess;
use saper::store::Store;
use tempfile::TempDir;

use crate::support::*;

pub const FIRST_END: i64 = 1_790_000_000;
const DAY: i32 = 20_720;

/// The name of a game that was given none of its own.
fn numbered(game: StoredGame) -> StoredGame {
    if game.player.name() == PLAYER { named(&format!("player {}", game.id.0), game) } else { game }
}

pub fn opened(database: &[u8]) -> (TempDir, Store) {
    let folder = scratch();
    fs::write(folder.path().join("saper.db"), database).unwrap();
    let store = open(&folder);
    (folder, store)
}

fn version_1() -> (TempDir, Store) {
    opened(include_bytes!("version-1.db"))
}

fn version_4() -> (TempDir, Store) {
    opened(include_bytes!("version-4.db"))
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
    assert_eq!(store.unfinished(), unfinished);
    let players = store.names();
    assert_eq!(players.len(), 14);
    for (game, minute) in finished().into_iter().map(numbered).zip(0..) {
        let [entry] = store.history(&game.player).unwrap()[..] else { panic!("{game:?}") };
        assert_eq!((entry.id, entry.time), (game.id, game.record.time()));
        assert_eq!(
            (entry.finished_at, entry.rank_status),
            (FIRST_END + 60 * minute, RankStatus::of(&game.record))
        );
        assert!(players.iter().any(|name| name == game.player.name()));
        assert_eq!(store.finished(game.id), Ok(game));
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
        let folder = scratch();
        fs::write(folder.path().join("saper.db"), include_bytes!("version-1.db")).unwrap();
        let mut store = Store::open(folder.path(), &named.into()).unwrap();
        let days = [
            (Some((Outcome::Lost, 700, false)), 0),
            (Some((Outcome::Won, 5000, true)), 0),
            (Some((Outcome::Won, 6000, false)), 1),
            (Some((Outcome::Won, 7000, false)), 2),
            (None, 2),
        ];
        for (day, expected) in (DAY - 4..).map(Day).zip(days) {
            assert_eq!((result(&mut store, heir, day), store.attempts(heir).streak(day)), expected);
        }
        assert_eq!(store.attempts("player 8").first_day(), None);
        // The attempt in progress stays with its game.
        assert_eq!(store.attempts("player 11").on(Day(DAY)).game(), Some(GameId(11)));
    }
}

#[test]
fn its_games_get_their_figures_and_a_win_by_flagging_only_what_it_cleared() {
    let (_folder, mut store) = version_1();
    let entry = |store: &mut Store, player: &str| store.history(&player.into()).unwrap()[0];
    assert_eq!(entry(&mut store, "Ѓорѓи 💣").bbbv_per_second(), None);
    let assessments = assess(store.unassessed(100).unwrap());
    store.note_assessments(&assessments).unwrap();
    assert_eq!(store.unassessed(100), Ok(vec![]));

    let by_flags = ClickCounts { bbbv_cleared: 1, clicks: 3, no_flag: false };
    assert_eq!(entry(&mut store, "Ѓорѓи 💣").click_counts, Some(by_flags));
    let loss = Entry {
        id: GameId(i64::MIN),
        category: category(),
        finished_at: FIRST_END + 120,
        outcome: Outcome::Lost,
        rank_status: RankStatus::Ranked,
        time: ms(800),
        bbbv: 3,
        click_counts: Some(ClickCounts { bbbv_cleared: 1, clicks: 2, no_flag: true }),
        judgement: Some(Judgement { mistakes: 1, lost_by_mistake: Some(true) }),
        is_assessed: true,
    };
    assert_eq!(entry(&mut store, "'); DROP TABLE history; --"), loss);
    assert_eq!(best(&mut store), [i64::MAX, 1, 4]);
}

const SECOND_PLAYER: &str = "Ѓорѓи 💣";

/// The history of version 4, in the order of the games' ends, which are a minute apart.
fn ended() -> Vec<(StoredGame, Outcome)> {
    let hard = with(won(2, 2500), |record| record.mode = Mode::NoGuess(Some(Grade::Hard)));
    let aids = [Help::Export, Help::LayoutSeen, Help::TriedFlags, Help::FlagsFromNumbers];
    let later = with(won(9, 900), |record| record.origin = Origin::Retried(Some(Day(DAY - 1))));
    vec![
        (won(1, 12_340), Outcome::Won),
        (hard, Outcome::Won),
        (lost(3, 800), Outcome::Lost),
        (helped(won(4, 600), &aids), Outcome::Won),
        (with(begun(5), |record| record.undone = 6), Outcome::GivenUp),
        (daily(DAY - 2, won(6, 2000)), Outcome::Won),
        (daily(DAY - 1, won(7, 2200)), Outcome::Won),
        (named(SECOND_PLAYER, daily(DAY - 1, lost(8, 700))), Outcome::Lost),
        (named(SECOND_PLAYER, later), Outcome::Won),
        (named(SECOND_PLAYER, won(10, 1500)), Outcome::Won),
        (lost(11, 900), Outcome::Lost),
    ]
}

/// The one saved last comes first.
fn in_progress() -> Vec<StoredGame> {
    vec![daily(DAY, begun(12)), named(SECOND_PLAYER, undone(lost(0, 500), 13))]
}

#[test]
fn a_database_of_version_4_opens_with_its_games_and_players() {
    let (_folder, mut store) = version_4();
    assert_eq!(store.names(), [PLAYER, "Żaneta", SECOND_PLAYER]);
    assert_eq!(crate::support::unfinished(&mut store), in_progress());
    assert_eq!(history(&mut store), [11, 7, 6, 5, 4, 3, 2, 1]);
    assert_eq!(history_of(&mut store, SECOND_PLAYER), [10, 9, 8]);
    for ((game, outcome), minute) in ended().into_iter().zip(0..) {
        let entries = store.history(&game.player).unwrap();
        let entry = entries.iter().find(|entry| entry.id == game.id).unwrap();
        assert_eq!((entry.outcome, entry.finished_at), (outcome, FIRST_END + 60 * minute));
        assert_eq!((entry.category, entry.time), (Category::of(&game.record), game.record.time()));
        assert_eq!(entry.rank_status, RankStatus::of(&game.record));
        assert!(entry.click_counts.is_some() && entry.judgement.is_some(), "{entry:?}");
        assert_eq!(store.finished(game.id), Ok(game));
    }
    assert_eq!(best(&mut store), [10, 1]);
    assert_eq!(place(&mut store, &won(14, 2000), FIRST_END + 3600), Ok(Some(2)));
}

#[test]
fn version_4_keeps_each_players_daily_results() {
    let (_folder, mut store) = version_4();
    for (player, day, ended, streak) in [
        (PLAYER, Day(DAY - 1), Some((Outcome::Won, 2200, false)), 2),
        (PLAYER, Day(DAY), None, 2),
        (SECOND_PLAYER, Day(DAY - 1), Some((Outcome::Lost, 700, false)), 0),
    ] {
        assert_eq!(result(&mut store, player, day), ended);
        assert_eq!(store.attempts(player).streak(day), streak);
    }
    let in_progress = Attempt::Started { game: GameId(12), helped: false };
    assert_eq!(store.attempts(PLAYER).on(Day(DAY)), in_progress);
    assert_eq!(store.days_won_later(&SECOND_PLAYER.into()), Ok([Day(DAY - 1)].into()));

    // That day's board was seen in a review.
    store.finish(&named(SECOND_PLAYER, daily(DAY, won(14, 800))), FIRST_END + 3600).unwrap();
    assert_eq!(result(&mut store, SECOND_PLAYER, Day(DAY)), Some((Outcome::Won, 800, true)));
}

#[test]
fn version_4_keeps_lessons_and_drills_with_their_dates() {
    let (_folder, mut store) = version_4();
    let mut overview = |player: &str, day| store.overview(&player.into(), Day(day)).unwrap();
    let solved = |id: &str, count| (id.to_owned(), LessonProgress::solved(count));
    let lessons = BTreeMap::from([solved("1-2", 2), solved("all-mines", 6)]);
    assert_eq!(overview(PLAYER, DAY).lessons, lessons);
    assert_eq!(overview("Żaneta", DAY).lessons, [solved("fifty-fifty", 1)].into());

    let drill = |game: StoredGame, cause, schedule| Drill {
        id: DrillId { game: game.id, index: 1 },
        cause,
        schedule,
        record: Some(game.record),
    };
    let answered = Schedule { answers: 2, interval: 3, due: Due::On(Day(DAY + 3)), helped: false };
    let fatal = drill(lost(3, 800), DrillCause::Fatal, answered);
    let pause = drill(won(1, 12_340), DrillCause::Pause(ms(6170)), Schedule::default());
    // The drill of game 11 was dismissed, and that of this game's other pause.
    assert_eq!(overview(PLAYER, DAY).due, std::slice::from_ref(&pause));
    assert_eq!(overview(PLAYER, DAY + 3).due, [fatal, pause]);
    assert_eq!(overview(SECOND_PLAYER, DAY).due.len(), 1);
}

/// Opens version 4 as Saper 1.1 would have left it after some more play.
fn version_4_after(sql: &str) -> (TempDir, Store) {
    let folder = scratch();
    fs::write(folder.path().join("saper.db"), include_bytes!("version-4.db")).unwrap();
    sqlite(&folder).execute_batch(sql).unwrap();
    let store = open(&folder);
    (folder, store)
}

#[test]
fn a_day_that_version_4_left_started_for_good_or_called_lost_was_given_up() {
    let given_up = format!(
        "UPDATE daily SET game = 5, won = 0, helped = 0 WHERE day = {DAY} AND player = 'Ada'"
    );
    for sql in ["DELETE FROM unfinished WHERE id = 12", &given_up] {
        let (_folder, mut store) = version_4_after(sql);
        assert_eq!(result(&mut store, PLAYER, Day(DAY)), Some((Outcome::GivenUp, 0, false)));
    }
}

#[test]
fn players_of_version_4_who_look_alike_stay_apart() {
    let (_folder, mut store) = version_4_after("UPDATE history SET player = 'ada' WHERE id = 1");
    store.finish_all([(named("ada", won(20, 900)), 0), (won(21, 900), 0)]).unwrap();
    assert_eq!((history_of(&mut store, "ada"), history(&mut store)[0]), (vec![20, 1], 21));
}

#[test]
fn games_of_earlier_versions_that_took_moves_over_are_assessed_again() {
    let folder = scratch();
    let moves = [(Move::Open(1), 600), (Move::Open(0), 700)];
    let retried = with(played(begun(1), &moves), |record| record.origin = Origin::Retried(None));
    let taken_up = with(retried.clone(), |record| record.inherited = 1);
    open(&folder)
        .finish_all([(retried, 0), (StoredGame { id: GameId(2), ..taken_up }, 0)])
        .unwrap();
    let record = |id: i64| -> Vec<u8> {
        let query = "SELECT record FROM history WHERE id = ?";
        sqlite(&folder).query_row(query, [id], |row| row.get(0)).unwrap()
    };
    // Version 1 of a record lacks the two counts, the notes and the pointer.
    let body = [&[1], &record(1)[1..record(1).len() - 8]].concat();
    let old = [&body[..], &crc32fast::hash(&body).to_le_bytes()].concat();
    let set = |id, bytes: &[u8]| {
        let hex = data_encoding::HEXLOWER.encode(bytes);
        format!("UPDATE history SET record = x'{hex}', ranked = 0 WHERE id = {id};")
    };
    let (_folder, mut store) = version_4_after(&(set(3, &old) + &set(4, &record(2))));
    let games = store.unassessed(100).unwrap();
    let inherited =
        games.iter().map(|game| (game.ending.id.0, game.record.as_ref().unwrap().inherited));
    // Of the older one only the last move is surely the player's own.
    assert!(inherited.eq([(4, 1), (3, 2)]));
}

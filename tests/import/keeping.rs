//! What an imported game is in the history.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use saper::career::{GameId, RankStatus, StoredGame};
use saper::engine::{Day, Game, Grade, Mode, Move, Origin, Record};
use saper::formats::{self, Document, Format, Replay};
use saper::statistics::{Measure, Records, Summary, assess};
use saper::store::Store;

use crate::archive::{won_replay, zip};
use crate::recorders::every_version;
use crate::storing::Storing;
use crate::{folder, history, import};

fn replay(bytes: &[u8]) -> Replay {
    let Ok(Document::Replay(replay)) = formats::read(bytes, None) else { panic!("no replay") };
    *replay
}

fn as_rawvf(replay: Replay) -> Vec<u8> {
    formats::write(&replay.into(), Format::Rawvf).unwrap()
}

/// A ranked win on the board of `won_replay`.
fn own_win(id: i64, milliseconds: u64) -> StoredGame {
    let source = replay(won_replay("", milliseconds).as_bytes()).record;
    let mut game = Game::new(Record::new(source.params, Mode::Classic)).unwrap();
    game.lay(source.board.unwrap().layout, 1);
    for timed in source.moves {
        game.play(Move::Open(timed.action.cell()), timed.time);
    }
    let record = game.into_record();
    StoredGame { id: GameId(id), player: "Ada".into(), elapsed: record.time(), record }
}

#[test]
fn one_game_in_every_format_and_under_any_name_is_added_once_with_its_pointer() {
    let mut store = Store::in_memory().unwrap();
    let mut added = Vec::new();
    for sample in every_version() {
        let name = format!("{}.{}", sample.version, sample.format.extension());
        let files =
            folder(&[(&name, &sample.bytes), ("copy.rawvf", &as_rawvf(replay(&sample.bytes)))]);
        let report = import(&mut store, &files);
        assert_eq!(report.added.len() + report.already_here, 2, "{sample:?}: {report:?}");
        added.extend(report.added);
    }
    assert_eq!(added.len(), 1);
    assert!(!store.finished(added[0]).unwrap().record.pointer.is_empty());
}

#[test]
fn a_replay_of_a_game_played_here_is_already_here_and_another_time_is_another_game() {
    let (mut store, own) = (Store::in_memory().unwrap(), own_win(1, 7000));
    store.finish(&own, 0).unwrap();
    let saved = as_rawvf(Replay::of_game(own.record, None, 1));
    let report = import(
        &mut store,
        folder(&[("a.rawvf", &saved), ("b.rawvf", won_replay("", 7020).as_bytes())]),
    );
    assert_eq!((report.added.len(), report.already_here), (1, 1));
}

#[test]
fn each_stands_at_its_own_date_or_else_its_files() {
    let mut store = Store::in_memory().unwrap();
    store.finish(&own_win(1, 1000), 1_500_000_000).unwrap();
    let files = folder(&[
        ("dated.rawvf", won_replay("Timestamp: 2020-05-05 12:00:00", 2000).as_bytes()),
        ("undated.rawvf", won_replay("", 3000).as_bytes()),
        ("a.zip", &zip(&[("a.rawvf", won_replay("", 4000).as_bytes())])),
    ]);
    let undated = File::open(files.path().join("undated.rawvf")).unwrap();
    undated.set_modified(UNIX_EPOCH + Duration::from_secs(1_400_000_000)).unwrap();
    import(&mut store, &files);
    let year = |at: i64| 1970 + at / 31_557_600;
    let games: Vec<_> = history(&mut store)
        .iter()
        .map(|game| (game.time.as_secs(), year(game.finished_at)))
        .collect();
    assert_eq!(games, [(4, 2011), (3, 2014), (1, 2017), (2, 2020)]);
}

#[test]
fn they_set_records_but_no_best_time_win_rate_or_streak() {
    let mut store = Store::in_memory().unwrap();
    store.finish(&own_win(1, 9000), 0).unwrap();
    let lost = won_replay("", 3000).replace("(56 56)", "(72 56)");
    import(
        &mut store,
        folder(&[
            ("won.rawvf", won_replay("", 5000).as_bytes()),
            ("lost.rawvf", lost.as_bytes()),
            ("lucky.rawvf", won_replay("Mode: Lucky", 1000).as_bytes()),
            ("cheat.rawvf", won_replay("mode: CHEAT", 1100).as_bytes()),
            ("known.rawvf", won_replay("Mode: UPK", 1200).as_bytes()),
        ]),
    );
    let history = history(&mut store);
    let games: Vec<_> = history.iter().collect();
    let summary = Summary::of(&games);
    assert_eq!(
        (summary.imported, summary.wins, summary.win_rate(), summary.streak),
        (5, 1, Some(1.0), 1)
    );
    assert_eq!(store.best_times(history[0].category).unwrap().len(), 1);
    let record = *Records::of(&games).best(Measure::Time, true).unwrap();
    assert_eq!((record.time.as_secs(), record.rank_status), (5, RankStatus::Imported));
}

#[test]
fn their_mistakes_are_counted_and_make_no_drills() {
    // The second click is on a mine that the 2s prove.
    let lost = "Width: 4\nHeight: 2\nBoard:\n00*0\n00*0\nEvents:\n0 lr (8 8)\n1 lr (40 24)\n";
    let mut store = Store::in_memory().unwrap();
    import(&mut store, folder(&[("a.rawvf", lost.as_bytes())]));
    let assessments = assess(store.unassessed(10).unwrap());
    store.note_assessments(&assessments).unwrap();
    assert_eq!(history(&mut store)[0].judgement.unwrap().mistakes, 1);
    let overview = store.overview(&"Ada".into(), Day(20_000)).unwrap();
    assert!(overview.due.is_empty() && overview.next_day.is_none());
}

#[test]
fn an_import_is_undone_or_all_of_them_cleared_and_own_games_stay() {
    let mut store = Store::in_memory().unwrap();
    store.finish(&own_win(1, 9000), 0).unwrap();
    let [first, second] =
        [2000, 3000].map(|time| folder(&[("a.rawvf", won_replay("", time).as_bytes())]));
    import(&mut store, &first);
    let (before, added) = (history(&mut store), import(&mut store, &second).added);
    store.remove_imported(&added).unwrap();
    assert_eq!(history(&mut store), before);
    store.clear_imported(&"Ada".into()).unwrap();
    assert_eq!(history(&mut store), before[..1]);
    assert_eq!(import(&mut store, &first).added.len(), 1);
}

#[test]
fn a_saved_game_keeps_its_mode_and_that_its_board_was_known() {
    let hard = Mode::NoGuess(Some(Grade::Hard));
    for (mode, origin, is_known) in [
        (hard, Origin::Random, false),
        (Mode::Opening, Origin::Retried(None), true),
        (Mode::Classic, Origin::Seeded(7), true),
    ] {
        let record = Record { mode, origin, ..own_win(1, 5000).record };
        let saved = as_rawvf(Replay::of_game(record, None, 0));
        // Saving it again changes nothing of that.
        let setup = replay(&as_rawvf(replay(&saved))).setup;
        assert_eq!((setup.mode, setup.is_board_known), (mode, is_known));
    }
}

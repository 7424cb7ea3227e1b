//! Figures, trends and lists that are made of a history, against plain models of them.

#[path = "../common/seeded.rs"]
mod seeded;

use std::time::Duration;

use proptest::prelude::*;
use saper::career::{Category, ClickCounts, Entry, GameId, Judgement, Outcome, RankStatus};
use saper::engine::{Mode, Preset};
use saper::statistics::{
    Column, Feat, Filter, Losses, Measure, Records, SortOrder, Spacing, Summary, Trend, select,
};

use crate::seeded::seeded;

fn entry(outcome: Outcome, rank_status: RankStatus, millis: u64) -> Entry {
    Entry {
        id: GameId(0),
        category: Category { params: Preset::Beginner.params(), mode: Mode::Classic },
        finished_at: 0,
        outcome,
        rank_status,
        time: Duration::from_millis(millis),
        bbbv: 20,
        click_counts: Some(ClickCounts { bbbv_cleared: 20, clicks: 25, no_flag: true }),
        judgement: None,
        is_assessed: true,
    }
}

/// A letter a game. Won: ranked, daily, with help, or on a past day. Lost: by a mistake, by bad
/// luck, with help, or on a past day. Given up.
fn summary(games: &str) -> Summary {
    let judged = |by_mistake| Entry {
        judgement: Some(Judgement { mistakes: 1, lost_by_mistake: Some(by_mistake) }),
        ..entry(Outcome::Lost, RankStatus::Ranked, 1)
    };
    let game = |(letter, second): (char, u64)| match letter {
        'W' => entry(Outcome::Won, RankStatus::Ranked, 1000 * second),
        'D' => entry(Outcome::Won, RankStatus::Daily, 1),
        'H' => entry(Outcome::Won, RankStatus::Unranked, 1),
        'P' => entry(Outcome::Won, RankStatus::Practice, 1),
        'm' => judged(true),
        'b' => judged(false),
        'h' => entry(Outcome::Lost, RankStatus::Unranked, 1),
        'p' => entry(Outcome::Lost, RankStatus::Practice, 1),
        _ => entry(Outcome::GivenUp, RankStatus::Ranked, 1),
    };
    let games: Vec<_> = games.chars().zip(1..).map(game).collect();
    Summary::of(&games.iter().collect::<Vec<_>>())
}

#[test]
fn only_fair_wins_raise_the_win_rate_and_the_streak_and_help_hides_no_loss() {
    for (games, win_rate, streak, longest, apart) in [
        ("", None, 0, 0, 0),
        ("HH", None, 0, 0, 2),
        ("WWWg", Some(0.75), 0, 3, 0),
        ("WHW", Some(1.0), 2, 2, 1),
        ("mHHW", Some(0.5), 1, 1, 2),
        ("WWhW", Some(0.75), 1, 2, 0),
        ("DpPD", Some(1.0), 2, 2, 1),
    ] {
        let summary = summary(games);
        assert_eq!((summary.games, summary.win_rate()), (games.len(), win_rate), "{games}");
        let counts = (summary.streak, summary.longest_streak, summary.unranked_wins);
        assert_eq!(counts, (streak, longest, apart), "{games}");
    }
}

#[test]
fn times_are_of_ranked_wins_and_losses_are_divided_by_cause() {
    let summary = summary("HWmWDbmgWhpW");
    assert_eq!(
        (summary.best.map(|game| game.time), summary.median),
        (Some(Duration::from_secs(2)), Some(Duration::from_millis(6500)))
    );
    assert_eq!(summary.losses, Losses { by_mistake: 2, by_bad_luck: 1, given_up: 1, unjudged: 1 });
}

#[test]
fn a_record_is_broken_only_by_a_better_fair_win_of_its_kind() {
    let win = |millis, bbbv, clicks, no_flag| Entry {
        bbbv,
        click_counts: Some(ClickCounts { bbbv_cleared: bbbv, clicks, no_flag }),
        ..entry(Outcome::Won, RankStatus::Ranked, millis)
    };
    let records = Records::of(&[&win(10_000, 20, 25, true), &win(9000, 10, 10, false)]);
    let best = |measure| Feat::Best { measure, no_flag: true };
    let faster = win(9500, 20, 25, true);
    for (game, broken) in [
        (win(10_000, 20, 25, true), vec![]),
        (faster, vec![best(Measure::Time), best(Measure::Speed), Feat::TimeFor3Bv(20)]),
        (win(11_000, 30, 30, true), vec![best(Measure::Speed), best(Measure::Efficiency)]),
        (Entry { outcome: Outcome::Lost, ..faster }, vec![]),
        (Entry { rank_status: RankStatus::Unranked, ..faster }, vec![]),
        (Entry { rank_status: RankStatus::Practice, ..faster }, vec![]),
    ] {
        assert_eq!(records.clone().broken_by(&game), broken, "{game:?}");
    }
}

#[test]
fn by_date_a_break_from_play_is_a_gap_and_a_days_games_are_one_point() {
    let games = [(0, 9000), (0, 7000), (8, 6000), (10, 5000)].map(|(day, millis)| Entry {
        finished_at: day * 24 * 60 * 60,
        ..entry(Outcome::Won, RankStatus::Imported, millis)
    });
    let trend = Trend::of(Measure::Time, Spacing::ByDate, &games.each_ref()).unwrap();
    let points: Vec<_> = trend.points.iter().map(|point| (point.place, point.value)).collect();
    assert_eq!(points, [(0.0, 8000.0), (0.8, 6000.0), (1.0, 5000.0)]);
}

fn any_history() -> impl Strategy<Value = Vec<Entry>> {
    let stakes = [
        RankStatus::Ranked,
        RankStatus::Ranked,
        RankStatus::Daily,
        RankStatus::Unranked,
        RankStatus::Practice,
    ];
    let kind = (0..3_usize, 0..5_usize, 0..3_usize, 0..3_usize);
    let figures =
        (0..40_u64, 1..9_u32, prop::option::of(any::<bool>()), prop::option::of(0..4_u32));
    let game = (kind, figures).prop_map(
        move |((outcome, rank_status, board, mode), (time, bbbv, no_flag, mistakes))| Entry {
            category: Category { params: Preset::ALL[board].params(), mode: Mode::ALL[mode] },
            bbbv,
            click_counts: no_flag.map(|no_flag| ClickCounts {
                bbbv_cleared: bbbv,
                clicks: 1 + time as u32 % 7,
                no_flag,
            }),
            judgement: mistakes.map(|mistakes| Judgement { mistakes, lost_by_mistake: None }),
            ..entry(Outcome::ALL[outcome], stakes[rank_status], time * 250)
        },
    );
    prop::collection::vec(game, 0..400).prop_map(|games| {
        games.into_iter().zip(0..).map(|(game, id)| Entry { id: GameId(id), ..game }).collect()
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_trend_runs_from_the_first_games_to_the_last_and_knows_its_best(history in any_history()) {
        let games: Vec<_> = history.iter().collect();
        let is_fair = |game: &&Entry| game.outcome == Outcome::Won && game.rank_status <= RankStatus::Daily;
        let is_loss = |game: &&Entry| game.outcome != Outcome::Won && game.rank_status != RankStatus::Practice;
        let times: Vec<_> = history.iter().filter(is_fair).map(|game| game.time.as_millis() as f64).collect();
        let counted = history.iter().filter(|game| is_fair(game) || is_loss(game));
        let wins: Vec<_> = counted.map(|game| f64::from(is_fair(&game))).collect();
        for (measure, values) in [(Measure::Time, times), (Measure::WinRate, wins)] {
            let Some(trend) = Trend::of(measure, Spacing::ByGame, &games) else {
                prop_assert!(values.is_empty());
                continue;
            };
            let means: Vec<f64> = values.windows(trend.run).map(|run| run.iter().sum::<f64>() / trend.run as f64).collect();
            prop_assert_eq!((trend.points[0].value, trend.points.last().unwrap().value), (means[0], *means.last().unwrap()));
            let best = if measure == Measure::Time { values.into_iter().reduce(f64::min) } else { means.into_iter().reduce(f64::max) };
            prop_assert_eq!(Some(trend.best), best);
        }
    }

    #[test]
    fn a_selection_is_the_start_of_a_plain_sorted_list(
        history in any_history(),
        (board, mode, outcome) in (0..6_usize, 0..6_usize, 0..6_usize),
        (no_flag_only, descending) in any::<(bool, bool)>(),
        column in prop::sample::select(&Column::ALL),
    ) {
        let board = Preset::ALL.get(board).map(|preset| preset.params());
        let (mode, outcome) = (Mode::ALL.get(mode).copied(), Outcome::ALL.get(outcome).copied());
        let mut plain: Vec<Entry> = history.iter().rev().copied().collect();
        plain.retain(|game| board.unwrap_or(game.category.params) == game.category.params);
        plain.retain(|game| mode.unwrap_or(game.category.mode) == game.category.mode);
        plain.retain(|game| outcome.unwrap_or(game.outcome) == game.outcome);
        plain.retain(|game| !no_flag_only || matches!(game.click_counts, Some(ClickCounts { no_flag: true, .. })));
        let key = |game: &Entry| Some(match column {
            Column::Outcome => (game.outcome as u8 as f64, game.rank_status as u8),
            Column::Date => (game.id.0 as f64, 0),
            Column::Board => (game.category.params.mines() as f64, Mode::ALL.partition_point(|&mode| mode < game.category.mode) as u8),
            Column::Time => (game.time.as_secs_f64(), 0),
            Column::Bbbv => (game.bbbv as f64, 0),
            Column::Speed => (game.bbbv_per_second()?, 0),
            Column::Efficiency => (game.efficiency()?, 0),
            Column::Mistakes => (game.judgement?.mistakes as f64, 0),
        });
        plain.sort_by(|one, other| {
            let order = key(one).partial_cmp(&key(other)).unwrap();
            key(one).is_none().cmp(&key(other).is_none()).then(if descending { order.reverse() } else { order })
        });
        if matches!(column, Column::Time | Column::Speed) {
            plain.sort_by_key(|game| game.outcome != Outcome::Won);
        }
        let filter = Filter { board, mode, outcome, no_flag_only };
        let selected = select(&history, filter, SortOrder { column, descending });
        prop_assert_eq!(selected.iter().map(|&index| history[index]).collect::<Vec<_>>(), plain);
    }
}

use std::time::Duration;

use proptest::prelude::*;
use saper::career::{Attempt, Attempts, DayResult, GameId, Outcome};
use saper::engine::{Day, Origin};

use crate::seeded::seeded;

const TODAY: Day = Day(20_000);

fn started(game: i64, helped: bool) -> Attempt {
    Attempt::Started { game: GameId(game), helped }
}

fn ended(game: i64, outcome: Outcome, helped: bool, ended_at: i64) -> Attempt {
    let time = Duration::ZERO;
    Attempt::Ended(DayResult { game: GameId(game), outcome, time, helped, ended_at })
}

#[test]
fn the_streak_counts_days_in_a_row_won_without_help() {
    // A letter a day, ending today: won, won with help, lost, given up, unfinished, unfinished with
    // help (t), seen or not played.
    let streaks = [
        ("-", 0),
        ("w", 1),
        ("www", 3),
        ("ww-", 2),
        ("wwu", 2),
        ("wwt", 2),
        ("wws", 2),
        ("wsw", 1),
        ("wwl", 0),
        ("wwg", 0),
        ("wwh", 0),
        ("ww--", 0),
        ("w-ww", 2),
        ("wlww-", 2),
        ("whw", 1),
        // Yesterday's attempt can still be won, unless it has had help. An older one cannot.
        ("wwu-", 2),
        ("wuw", 2),
        ("wwt-", 0),
        ("wuww", 2),
    ];
    for (days, streak) in streaks {
        let mut attempts = Attempts::default();
        // A date that was once set ahead changes nothing.
        attempts.note(Day(TODAY.0 + 1), ended(0, Outcome::Won, false, 0));
        for (ago, letter) in (0..).zip(days.chars().rev()) {
            let attempt = match letter {
                'w' | 'h' => ended(0, Outcome::Won, letter == 'h', 0),
                'l' => ended(0, Outcome::Lost, false, 0),
                'g' => ended(0, Outcome::GivenUp, false, 0),
                'u' | 't' => started(0, letter == 't'),
                's' => Attempt::Seen,
                _ => continue,
            };
            attempts.note(Day(TODAY.0 - ago), attempt);
        }
        assert_eq!(attempts.streak(TODAY), streak, "{days}");
    }
}

#[test]
fn a_game_is_its_days_attempt_only_while_it_holds_the_day_and_until_the_next_one_ends() {
    let (attempt, later) = (Origin::Daily(TODAY), Origin::Retried(Some(TODAY)));
    for (state, origin, days_on, expected) in [
        (Attempt::Untouched, attempt, 0, attempt),
        (Attempt::Untouched, later, 0, later),
        (Attempt::Seen, attempt, 0, attempt),
        (started(1, false), attempt, 1, attempt),
        (started(1, false), attempt, 2, later),
        // The clock was ahead for a while.
        (started(1, false), later, 0, attempt),
        (started(2, false), attempt, 0, later),
        (ended(1, Outcome::GivenUp, false, 0), attempt, 0, attempt),
        (ended(2, Outcome::GivenUp, false, 0), attempt, 0, later),
    ] {
        let mut attempts = Attempts::default();
        attempts.note(TODAY, state);
        let found = attempts.origin_of(GameId(1), origin, Day(TODAY.0 + days_on));
        assert_eq!(found, expected, "{state:?}, {origin:?}, {days_on}");
    }
}

fn any_attempt() -> impl Strategy<Value = Attempt> {
    let outcome = prop::sample::select(&Outcome::ALL);
    prop_oneof![
        1 => Just(Attempt::Untouched),
        1 => Just(Attempt::Seen),
        3 => (0..3_i64, any::<bool>()).prop_map(|(game, helped)| started(game, helped)),
        5 => (0..3_i64, outcome, any::<bool>(), 0..4_i64)
            .prop_map(|(game, outcome, helped, at)| ended(game, outcome, helped, at)),
    ]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn news_changes_no_win_or_loss_forgets_no_help_and_may_come_twice(
        day in any_attempt(),
        news in any_attempt(),
    ) {
        let after = day.after(news);
        if day.result().is_some_and(|result| result.outcome != Outcome::GivenUp) {
            prop_assert_eq!(after, day);
        }
        prop_assert!(after.is_helped() || !day.is_helped());
        prop_assert_eq!(after.game(), day.game().or(news.game()));
        prop_assert_eq!(after.after(news), after);
    }

    #[test]
    fn of_two_games_results_the_first_stands_and_joining_twice_is_joining_once(
        ours in any_attempt(),
        theirs in any_attempt(),
    ) {
        let joined = ours.join(theirs);
        prop_assert_eq!(joined.join(theirs), joined);
        prop_assert_eq!(ours.join(ours), ours);
        if ours.game() != theirs.game() {
            let results = [ours, theirs].into_iter().filter_map(Attempt::result);
            prop_assert_eq!(joined.result(), results.min_by_key(|result| result.ended_at));
        }
    }
}

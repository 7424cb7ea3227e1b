//! The daily board cannot be rehearsed.

use saper::career::{Attempt, Outcome, RankStatus, Ranking, WhyUnranked};
use saper::engine::{Day, Help, Mode, Origin, Record};
use saper::generator;
use saper::play::{Command, Event, Phase, WinResult};

use crate::storing::Storing;
use crate::table::{TODAY, Table};

fn attempt(table: &mut Table) -> Attempt {
    table.deliver();
    let stored = table.store.attempts(table.play.player().name());
    assert_eq!(stored, *table.play.attempts());
    stored.on(TODAY)
}

/// Today's outcome, and whether it had help.
fn result(table: &mut Table) -> Option<(Outcome, bool)> {
    attempt(table).result().map(|result| (result.outcome, result.helped))
}

fn win_today(table: &mut Table) {
    table.begin(Origin::Daily(table.context.today));
    table.win();
}

fn begun() -> Table {
    let mut table = Table::default();
    table.send(Command::Daily(TODAY));
    table.open_start();
    table
}

fn as_a_code(day: Day) -> Command {
    Command::Start(Record::on_board(generator::daily(day), Mode::Classic, Origin::Loaded))
}

/// The ways to learn something of today's board outside its attempt.
const PEEKS: [fn(&mut Table); 3] = [
    |table| {
        table.send(as_a_code(TODAY));
        table.send(Command::Help(Help::Xyzzy));
    },
    |table| {
        table.send(as_a_code(TODAY));
        table.open_start();
        table.lose();
    },
    |table| drop(table.send(Command::Reveal(generator::daily(TODAY).layout, Help::LayoutSeen))),
];

#[test]
fn the_first_attempt_is_gone_back_to_and_a_clean_win_makes_a_streak() {
    let mut table = begun();
    let id = table.current().id();
    table.send(as_a_code(Day(TODAY.0 - 1)));
    table.send(Command::Help(Help::Xyzzy));
    let mut table = table.restart();
    table.send(Command::Daily(TODAY));
    assert_eq!(table.current().id(), id);
    table.win();
    table.deliver();
    assert_eq!(*table.current().phase(), Phase::Over(Some(WinResult::Streak(1))));
    table.send(Command::Daily(TODAY));
    assert_eq!(table.current().record().origin, Origin::Retried(Some(TODAY)));
}

#[test]
fn help_in_a_second_game_marks_an_attempt_that_is_then_taken_back() {
    let mut table = begun();
    table.send(Command::GiveUp(table.current().id()));
    table.send(Command::Daily(TODAY));
    assert_eq!(table.current().record().origin, Origin::Retried(Some(TODAY)));
    table.send(Command::Help(Help::Xyzzy));
    table.send(Command::TakeBack);
    assert!(!table.current().counts());
    table.win();
    assert_eq!(result(&mut table), Some((Outcome::Won, true)));
}

#[test]
fn a_peek_in_any_game_marks_the_day_before_or_during_its_attempt() {
    for peek in PEEKS {
        for mut table in [Table::default(), begun()] {
            peek(&mut table);
            let mut table = table.restart();
            table.send(Command::Daily(TODAY));
            assert_eq!(table.current().record().origin, Origin::Daily(TODAY));
            assert!(!table.current().counts());
            if table.current().game().start_cell().is_some() {
                table.open_start();
            }
            table.win();
            assert_eq!(result(&mut table), Some((Outcome::Won, true)));
        }
    }
}

#[test]
fn the_player_hears_of_a_marked_day_once_and_its_start_alone_marks_none() {
    let mut table = Table::default();
    table.send(as_a_code(TODAY));
    assert!(!table.open_start().contains(&Event::DayUnranked));
    assert_eq!(attempt(&mut table), Attempt::Untouched);
    assert!(table.send(Command::Help(Help::Hint)).contains(&Event::DayUnranked));
    assert!(!table.send(Command::Help(Help::Xyzzy)).contains(&Event::DayUnranked));
}

#[test]
fn a_peek_after_a_clean_win_leaves_it_clean() {
    for peek in PEEKS {
        let mut table = begun();
        table.win();
        peek(&mut table);
        assert_eq!(result(&mut table), Some((Outcome::Won, false)));
    }
}

#[test]
fn a_discarded_attempt_is_given_up_and_a_later_win_is_neither_its_result_nor_helped() {
    let mut table = begun();
    table.send(Command::GiveUp(table.current().id()));
    assert_eq!(result(&mut table), Some((Outcome::GivenUp, false)));
    for _ in 0..2 {
        table.send(Command::Daily(TODAY));
        table.open_start();
        table.win();
        let ranking = Ranking::of(table.current().record());
        assert_eq!(ranking.why_unranked, Some(WhyUnranked::NotTheDaysAttempt));
        assert_eq!(table.current().record().help, []);
        assert_eq!(result(&mut table), Some((Outcome::GivenUp, false)));
    }
}

#[test]
fn an_attempt_that_is_continued_days_later_mends_no_streak() {
    for stays_on_the_board in [false, true] {
        let mut table = Table::default();
        win_today(&mut table);
        table.context.today.0 += 1;
        let old = table.begin(Origin::Daily(table.context.today));
        for _ in 0..3 {
            table.context.today.0 += 1;
            if !stays_on_the_board {
                table.send(Command::Daily(table.context.today));
                table.open_start();
                table.win();
            }
        }
        if !stays_on_the_board {
            table.send(Command::Continue(Some(old)));
        }
        table.win();
        assert_eq!(
            (table.history()[0].id, table.history()[0].rank_status),
            (old, RankStatus::Practice)
        );
        let attempts = table.store.attempts("Ada");
        assert_eq!(attempts.on(Day(TODAY.0 + 1)).result(), None);
        assert_eq!(attempts.streak(table.context.today), if stays_on_the_board { 0 } else { 3 });
    }
}

#[test]
fn yesterdays_attempt_keeps_the_streak_alive_and_adds_to_it() {
    let mut table = Table::default();
    win_today(&mut table);
    table.context.today.0 += 1;
    table.begin(Origin::Daily(table.context.today));
    table.context.today.0 += 1;
    assert_eq!(table.play.attempts().streak(table.context.today), 1);
    table.win();
    table.deliver();
    assert_eq!(*table.current().phase(), Phase::Over(Some(WinResult::Streak(2))));
}

#[test]
fn a_lost_day_stays_lost_after_an_undo() {
    let mut table = begun();
    table.lose();
    table.send(Command::Undo);
    table.win();
    assert_eq!(result(&mut table), Some((Outcome::Lost, false)));
    assert_eq!(table.current().record().origin, Origin::Retried(Some(TODAY)));
}

#[test]
fn choosing_a_day_goes_on_with_yesterdays_attempt_but_with_no_older_one() {
    for (days_on, origin) in [(1, Origin::Daily(TODAY)), (2, Origin::Retried(Some(TODAY)))] {
        let mut table = begun();
        table.context.today = Day(TODAY.0 + days_on);
        table.send(Command::Daily(TODAY));
        assert_eq!(table.current().record().origin, origin);
    }
}

#[test]
fn of_two_games_on_the_days_board_only_the_one_that_began_first_is_its_attempt() {
    let mut table = Table::default();
    table.send(Command::Daily(TODAY));
    table.mark(table.layout().mines().next().unwrap());
    table.send(Command::GiveUp(table.current().id()));
    table.send(Command::Daily(TODAY));
    table.open_start();
    table.send(Command::TakeBack);
    assert!(!table.current().counts());
}

#[test]
fn a_past_day_is_played_without_touching_any_attempt_and_a_future_one_not_at_all() {
    let mut table = begun();
    table.win();
    let yesterday = Day(TODAY.0 - 1);
    for end in [Table::lose, Table::win] {
        table.send(Command::Daily(yesterday));
        assert_eq!(table.layout(), generator::daily(yesterday).layout);
        table.open_start();
        end(&mut table);
    }
    table.deliver();
    let attempts = table.store.attempts("Ada");
    assert_eq!((attempts.on(yesterday), attempts.streak(TODAY)), (Attempt::Untouched, 1));
    assert!(table.store.days_won_later(&"Ada".into()).unwrap().into_iter().eq([yesterday]));
    assert_eq!(table.send(Command::Daily(Day(TODAY.0 + 1))), []);
}

#[test]
fn each_player_has_an_attempt_that_no_other_players_game_spoils() {
    let mut table = begun();
    table.play_as("Bogna");
    table.send(Command::Daily(TODAY));
    table.open_start();
    table.send(Command::Help(Help::Xyzzy));
    table.win();
    assert_eq!(result(&mut table), Some((Outcome::Won, true)));
    table.play_as("Ada");
    table.send(Command::Daily(TODAY));
    table.win();
    assert_eq!(result(&mut table), Some((Outcome::Won, false)));
}

#[test]
fn of_merged_players_two_attempts_the_one_that_does_not_stand_goes_on_as_a_later_game() {
    for first_has_won in [false, true] {
        let mut table = begun();
        let first = table.current().id();
        if first_has_won {
            table.win();
        }
        table.play_as("Bogna");
        table.send(Command::Daily(TODAY));
        table.open_start();
        let second = table.current().id();
        table.merge_into("Ada");
        let listings = table.play.listings(&table.context);
        let attempts = listings.filter(|game| game.origin == Origin::Daily(TODAY));
        assert!(attempts.map(|game| game.id).eq((!first_has_won).then_some(first)));

        table.send(Command::Continue(Some(second)));
        table.win();
        assert_eq!(table.history()[0].rank_status, RankStatus::Practice);
        assert_eq!(*table.current().phase(), Phase::Over(Some(WinResult::Unranked)));
    }
}

//! Starting, replacing, taking back and ending games.

use saper::career::{Category, Outcome, RankStatus};
use saper::engine::{Help, Mode, Origin, Record, Status};
use saper::play::{Command, Event, Phase, Replacing, WinResult};

use crate::table::{TODAY, Table, category, small};

#[test]
fn a_new_game_never_gives_up_the_daily_attempt_nor_a_chosen_board_that_waits() {
    for (origin, yields_in_play, yields_waiting) in [
        (Origin::Random, true, true),
        (Origin::Seeded(1), true, false),
        (Origin::Loaded, true, false),
        (Origin::Retried(None), true, false),
        (Origin::Daily(TODAY), false, false),
    ] {
        for (replacing, yields) in [
            (Replacing::Current, yields_in_play),
            (Replacing::SameCategory, yields_waiting),
            (Replacing::Nothing, false),
        ] {
            let mut table = Table::default();
            let id = table.begin(origin);
            let events = table.new_game(replacing);
            assert_eq!(events.contains(&Event::Discarded), yields, "{origin:?}, {replacing:?}");
            assert_eq!(table.listed().contains(&id), !yields);
            assert_eq!(table.stored().len(), usize::from(!yields));
        }
    }
}

#[test]
fn a_new_game_from_the_start_page_gives_up_no_game_of_another_category() {
    let mut table = Table::default();
    let small = table.begin(Origin::Random);
    let fair = Category { mode: Mode::Fair, ..category("4x3x2") };
    for other in [category("9x9x10"), category("4x3x3"), fair] {
        let events = table.send(Command::NewGame(other.into(), Replacing::SameCategory));
        assert_eq!(events, [Event::Began]);
        table.mark(0);
    }
    assert_eq!(table.listed().len(), 4);

    table.new_game(Replacing::SameCategory);
    assert!(table.listed().len() == 3 && !table.listed().contains(&small));
}

#[test]
fn a_new_game_on_an_untouched_or_finished_board_gives_up_no_other() {
    let mut table = Table::default();
    let waiting = table.begin(Origin::Random);
    table.begin(Origin::Random);
    table.lose();
    for _ in 0..2 {
        assert_eq!(table.new_game(Replacing::Current), [Event::Began]);
    }
    assert_eq!(table.listed(), [waiting]);
}

#[test]
fn a_game_is_taken_back_once_with_its_clock_and_its_rank() {
    let mut table = Table::default();
    let id = table.begin(Origin::Random);
    table.dither();
    table.new_game(Replacing::Current);
    assert_eq!(table.stored(), []);
    table.send(Command::TakeBack);
    let session = table.current();
    assert_eq!((session.id(), session.time(table.context.now).as_secs()), (id, 7));
    assert!(session.counts());
    assert_eq!(table.send(Command::TakeBack), []);
    assert_eq!(table.stored().len(), 1);
}

#[test]
fn a_game_taken_back_after_a_retry_has_lost_its_rank() {
    let mut table = Table::default();
    table.begin(Origin::Random);
    table.dither();
    table.send(Command::Retry);
    assert!(!table.current().counts() && table.current().game().status() == Status::Ready);
    table.send(Command::TakeBack);
    assert!(!table.current().counts() && table.current().game().status() == Status::Playing);
}

#[test]
fn an_undone_loss_stays_and_playing_on_is_an_unranked_game_of_its_own() {
    for saves_meanwhile in [false, true] {
        let mut table = Table::default();
        let lost = table.begin(Origin::Random);
        table.lose();
        if saves_meanwhile {
            table.deliver();
        }
        table.send(Command::Undo);
        let mut table = table.restart();
        table.send(Command::Continue(None));
        table.win();
        let history = table.history();
        let outcomes: Vec<_> =
            history.iter().map(|game| (game.outcome, game.rank_status)).collect();
        assert_eq!(
            outcomes,
            [(Outcome::Won, RankStatus::Unranked), (Outcome::Lost, RankStatus::Ranked)]
        );
        assert_eq!(history[1].id, lost);
        assert_eq!(*table.current().phase(), Phase::Over(Some(WinResult::Unranked)));
    }
}

#[test]
fn a_mark_undone_before_the_first_click_leaves_no_game_and_costs_nothing() {
    let unlaid = Record::new(category("4x3x2").params, category("4x3x2").mode);
    for record in [unlaid, small(Origin::Loaded), small(Origin::Daily(TODAY))] {
        let mut table = Table::default();
        table.send(Command::Start(record.clone()));
        table.mark(0);
        assert_eq!(table.stored().len(), 1);
        assert_eq!(table.send(Command::Undo), [Event::Undone]);
        assert_eq!(table.current().counts(), RankStatus::of(&record).counts());
        assert_eq!(table.listed(), []);
        assert_eq!(table.restart().listed(), []);
    }
}

#[test]
fn an_export_unranks_the_game_that_was_exported_wherever_it_is_by_then() {
    for replacing in [Replacing::Nothing, Replacing::Current] {
        let mut table = Table::default();
        let exported = table.begin(Origin::Random);
        table.dither();
        let layout = table.layout();
        table.send(Command::NewGame(category("9x9x50").into(), replacing));
        table.click(40);
        assert_eq!(table.send(Command::Reveal(layout, Help::Export)), []);
        assert!(table.current().counts());

        table.send(Command::TakeBack);
        let mut table = table.restart();
        table.send(Command::Continue(Some(exported)));
        assert_eq!(table.current().record().help, [Help::Export]);
    }
}

#[test]
fn a_win_has_its_standing_once_it_is_stored() {
    let mut table = Table::default();
    for place in 1..=2 {
        table.begin(Origin::Random);
        table.win();
        assert_eq!(*table.current().phase(), Phase::Over(None));
        table.deliver();
        assert!(
            matches!(*table.current().phase(), Phase::Over(Some(WinResult::Ranked(rank))) if rank.place == place)
        );
    }
}

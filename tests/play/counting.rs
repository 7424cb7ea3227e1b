//! Giving up, and flags that are tried out.

use saper::career::{Outcome, RankStatus};
use saper::engine::{Face, Help, Origin, Sketch, Status};
use saper::play::{Command, Event, Phase, Replacing, WinResult};

use crate::table::{Table, category};

/// A game in which so many moves have changed the board, and as many have not.
fn after_moves(moves: usize) -> Table {
    let mut table = Table::default();
    table.begin(Origin::Random);
    for _ in 1..moves {
        table.mark(0);
        table.click(8);
    }
    table
}

#[test]
fn five_moves_are_a_restart_and_six_are_given_up_by_any_route() {
    let routes: [fn(&Table) -> Command; 4] = [
        |_| Command::NewGame(category("4x3x2").into(), Replacing::Current),
        |_| Command::NewGame(category("4x3x2").into(), Replacing::SameCategory),
        |table| Command::GiveUp(table.current().id()),
        |_| Command::Retry,
    ];
    for route in routes {
        for (moves, outcomes) in [(5, &[][..]), (6, &[Outcome::GivenUp])] {
            let mut table = after_moves(moves);
            table.send(route(&table));
            let mut table = table.restart();
            assert_eq!(table.outcomes(), outcomes);
            assert!(table.history().iter().all(|game| game.rank_status == RankStatus::Ranked));
        }
    }
}

#[test]
fn undoing_moves_makes_no_restart_of_a_game() {
    for (moves, outcomes) in [(5, &[][..]), (6, &[Outcome::GivenUp])] {
        let mut table = after_moves(moves);
        for _ in 0..moves {
            table.send(Command::Undo);
        }
        let mut table = table.restart();
        assert!(table.new_game(Replacing::SameCategory).contains(&Event::Discarded));
        assert_eq!(table.outcomes(), outcomes);
    }
}

#[test]
fn taking_a_game_back_takes_it_out_of_the_history() {
    for saves_meanwhile in [false, true] {
        let mut table = after_moves(7);
        table.new_game(Replacing::Current);
        if saves_meanwhile {
            table.deliver();
        }
        table.send(Command::TakeBack);
        assert_eq!((table.outcomes(), table.stored().len()), (vec![], 1));
        table.win();
        assert_eq!(table.outcomes(), [Outcome::Won]);
        assert!(matches!(table.current().phase(), Phase::Over(Some(WinResult::Ranked(_)))));
    }
}

#[test]
fn moves_from_a_review_or_from_before_an_undone_loss_are_not_given_up() {
    let mut table = after_moves(7);
    table.lose();
    let lost = table.current().record().clone();
    table.send(Command::Undo);
    table.new_game(Replacing::Current);
    table.send(Command::Start(lost.retried_from(lost.moves.len() - 1)));
    let mut table = table.restart();
    table.new_game(Replacing::SameCategory);
    table.send(Command::Continue(None));
    assert!(table.new_game(Replacing::Current).contains(&Event::Discarded));
    assert_eq!(table.outcomes(), [Outcome::Lost]);
}

#[test]
fn r12_trying_one_flag_after_another_wins_and_does_not_rank() {
    let mut tried = 0;
    let mut table = Table::default();
    table.context.question_marks = false;
    for _ in 0..12 {
        table.send(Command::NewGame(category("2x2x1").into(), Replacing::Nothing));
        table.click(0);
        let mine = table.layout().mines().next().unwrap();
        let helped = Event::Helped { help: Help::TriedFlags, lost_rank: true };
        for cell in 1..mine {
            assert_eq!(table.mark(cell).contains(&helped), cell == 1);
            table.mark(cell);
        }
        table.mark(mine);
        table.deliver();
        let session = table.current();
        let is_unranked = *session.phase() == Phase::Over(Some(WinResult::Unranked));
        assert_eq!((session.game().status(), is_unranked), (Status::Won, mine > 1));
        tried += usize::from(is_unranked);
    }
    assert!((1..12).contains(&tried));
}

#[test]
fn the_way_back_is_offered_for_a_game_that_counts_or_was_only_discarded() {
    for (moves, is_replaced, is_offered) in
        [(5, true, false), (6, true, true), (5, false, true), (6, false, true)]
    {
        let mut table = after_moves(moves);
        let id = table.current().id();
        let events = if is_replaced {
            table.new_game(Replacing::Current)
        } else {
            table.send(Command::GiveUp(id))
        };
        let offers = events.iter().filter(|&event| *event == Event::TakeBackOffered);
        assert_eq!(offers.count(), usize::from(is_offered));
        table.send(Command::TakeBack);
        assert_eq!(table.listed() == [id], is_offered);
    }
}

#[test]
fn flags_from_a_number_cost_the_rank_once_they_are_placed() {
    let mut table = Table::default();
    table.context.flag_from_numbers = true;
    table.begin(Origin::Random);
    table.click(4);
    assert!(table.current().counts() && table.current().game().flagged().is_empty());
    table.click(1);
    table.click(4);
    assert_eq!(table.current().game().flagged(), [0]);
    assert_eq!(table.current().record().help, [Help::FlagsFromNumbers]);
    assert!(!table.current().counts());
}

#[test]
fn a_screenshot_of_the_game_unranks_it_and_one_of_another_does_not() {
    let mut table = after_moves(2);
    table.send(Command::Pause);
    let own = Sketch::of_game(table.current().game());
    let mut other = own.clone();
    other.faces[own.cells_showing(Face::Closed)[0]] = Face::Open(1);
    for sketch in [other, Sketch::closed(own.grid)] {
        table.send(Command::Analyse(sketch));
        assert!(table.current().counts());
    }
    table.send(Command::Analyse(own));
    assert!(!table.current().counts());
}

#[test]
fn a_screenshot_of_a_waiting_game_unranks_it() {
    let mut table = after_moves(2);
    let (id, sketch) = (table.current().id(), Sketch::of_game(table.current().game()));
    table.new_game(Replacing::Nothing);
    table.send(Command::Analyse(sketch));
    assert!(table.current().counts());

    let mut table = table.restart();
    table.send(Command::Continue(Some(id)));
    assert_eq!(table.current().record().help, [Help::Hint]);
}

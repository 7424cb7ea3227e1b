//! The game on the board: its start, its clock and the search for its mines.

use saper::career::Category;
use saper::engine::{CellState, Help, Input, Mode, Origin, Status};
use saper::generator::Progress;
use saper::play::{Command, Event, LayoutRequest, Phase, Replacing};
use saper::solver::Cancel;

use crate::table::{Table, category, small};

#[test]
fn a_marked_start_stays_marked_and_must_be_opened_first() {
    let mut table = Table::default();
    table.send(Command::Start(small(Origin::Loaded)));
    assert_eq!(table.click(0), [Event::StartFirst(8)]);
    assert_eq!(table.click(1), [Event::StartFirst(8)]);
    assert_eq!(table.mark(8), [Event::StartFirst(8)]);
    assert_eq!(table.current().record().moves, []);
    table.mark(0);
    assert_eq!(table.current().game().start_cell(), Some(8));
    table.click(8);
    table.click(1);
    assert_eq!(table.current().game().cell(1), CellState::Open(2));
}

#[test]
fn a_start_that_came_flagged_can_be_freed_and_opened() {
    let (mut table, mut record) = (Table::default(), small(Origin::Loaded));
    record.board.as_mut().unwrap().flagged.push(8);
    table.send(Command::Start(record));
    table.mark(8);
    table.click(8);
    assert_eq!(table.current().game().status(), Status::Playing);
}

#[test]
fn a_pause_stops_the_clock_and_takes_no_moves_or_help() {
    let mut table = Table::default();
    table.begin(Origin::Random);
    table.send(Command::Pause);
    for command in [Command::Input(Input::Click, 0), Command::Undo, Command::Help(Help::Xyzzy)] {
        assert_eq!(table.send(command), []);
    }
    table.send(Command::Resume);
    table.mark(0);
    assert_eq!(table.current().record().time().as_secs(), 2);
}

#[test]
fn a_player_who_only_thinks_has_the_clock_saved_every_five_seconds() {
    let mut table = Table::default();
    table.begin(Origin::Random);
    let saved = [(); 3].map(|()| {
        table.context.now += table.play.time_until_save(table.context.now).unwrap();
        table.play.handle(Command::SaveClock, &table.context);
        table.stored()[0].elapsed.as_secs()
    });
    assert_eq!(saved, [5, 10, 15]);
    table.send(Command::Pause);
    assert_eq!(table.play.time_until_save(table.context.now), None);
}

fn order_board(table: &mut Table, board: &str, start: usize) -> LayoutRequest {
    let category = Category { mode: Mode::NoGuess(None), ..category(board) };
    table.send(Command::NewGame(category.into(), Replacing::Nothing));
    match table.click(start)[..] {
        [Event::LayoutRequested(order)] => order,
        ref other => panic!("{other:?}"),
    }
}

fn answer(table: &mut Table, order: LayoutRequest) -> Vec<Event> {
    table.send(Command::Searched(order, order.generate(&Cancel::default(), &Progress::default())))
}

#[test]
fn clicks_during_a_search_count_only_if_the_player_could_not_know_of_it() {
    for is_shown in [false, true] {
        let mut table = Table::default();
        let order = order_board(&mut table, "expert", 0);
        table.mark(479);
        if is_shown {
            table.send(Command::ShowSearch);
            table.mark(478);
        }
        answer(&mut table, order);
        assert_eq!(table.current().record().moves.len(), if is_shown { 1 } else { 2 });
    }
}

#[test]
fn a_board_that_comes_while_the_player_is_away_waits_paused() {
    let mut table = Table::default();
    let order = order_board(&mut table, "expert", 0);
    table.send(Command::Pause);
    answer(&mut table, order);
    assert_eq!(*table.current().phase(), Phase::Paused);
}

#[test]
fn the_board_of_an_abandoned_search_is_laid_in_no_game() {
    let mut table = Table::default();
    let abandoned = order_board(&mut table, "expert", 0);
    order_board(&mut table, "expert", 0);
    assert_eq!(answer(&mut table, abandoned), []);
    table.send(Command::CancelSearch);
    assert_eq!(answer(&mut table, abandoned), []);
}

#[test]
fn after_a_failed_search_guessing_goes_on_under_its_own_name() {
    let mut table = Table::default();
    let order = order_board(&mut table, "3x3x7", 4);
    answer(&mut table, order);
    assert_eq!(table.click(0), []);
    table.send(Command::AcceptOffer);
    assert_eq!(table.current().game().cell(4), CellState::Open(7));
    assert_eq!(table.stored()[0].record.mode, Mode::Opening);
}

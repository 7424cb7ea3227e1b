//! Fair among the rest of play: flags, chords, undo, resuming, races, ranks and slow judgements.

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::career::{Category, Outcome, RankStatus};
use saper::engine::{
    Board, Cell, CellState, Game, Input, Layout, Mode, Origin, Record, Rules, Status, Turn,
};
use saper::play::{Command, Event, NextGame, Phase, Replacing, WinResult};
use saper::race::Rival;
use saper::review;
use saper::solver::{Cancel, FairMove};
use saper::text::{self, Worded};

use crate::fair_guesses::saved_and_read;
use crate::table::{Table, category};

fn fair(size: &str, mines: &[Cell], start: Cell) -> Table {
    let layout = Layout::new(category(size).params.grid(), mines.iter().copied()).unwrap();
    let mut table = Table::default();
    table.context.question_marks = false;
    let board = Board::new(layout, Some(start));
    table.send(Command::Start(Record::on_board(board, Mode::Fair, Origin::Random)));
    table.click(start);
    table
}

/// The mine is in cell 2 or 5.
///
/// ```text
/// 0 1 .
/// 0 1 .
/// ```
fn coin_flip(mine: Cell) -> Table {
    fair("3x2x1", &[mine], 0)
}

/// Two coin flips, in cells 0 and 7 and in cells 6 and 13, with the mines in the top row.
fn two_coin_flips() -> Table {
    fair("7x2x2", &[0, 6], 3)
}

fn status(table: &Table) -> Status {
    table.current().game().status()
}

fn rescues(table: &Table) -> Vec<Cell> {
    table.current().record().rescues().map(|(_, cell)| cell).collect()
}

#[test]
fn a_rescue_has_the_same_events_as_luck() {
    let (mut rescued, mut lucky) = (two_coin_flips(), fair("7x2x2", &[7, 6], 3));
    assert_eq!(rescued.click(0), lucky.click(0));
    assert_eq!((rescues(&rescued), rescues(&lucky)), (vec![0], vec![]));
    assert_eq!(rescued.current().game().position(), lucky.current().game().position());
}

#[test]
fn flags_that_fit_only_the_last_layout_do_not_end_a_replay_early() {
    let mut table = coin_flip(2);
    table.mark(5);
    assert_eq!(status(&table), Status::Playing);
    table.mark(5);
    table.click(2);
    let record = table.current().record().clone();
    assert!(status(&table) == Status::Won && table.layout().is_mine(5));
    for record_again in [record.clone(), saved_and_read(&record).record] {
        let game = Game::new(record_again).unwrap();
        assert_eq!((game.status(), &game.record().moves), (Status::Won, &record.moves));
    }
    assert_eq!(review::Playback::new(record).unwrap().end(), 4);
}

#[test]
fn flags_win_on_the_layout_that_a_rescue_left() {
    let mut table = two_coin_flips();
    table.click(0);
    for mine in table.layout().mines() {
        table.mark(mine);
    }
    let read = Game::new(saved_and_read(table.current().record()).record).unwrap();
    assert_eq!((status(&table), read.status()), (Status::Won, Status::Won));
    assert_eq!(read.metrics(), table.current().game().metrics());
}

#[test]
fn a_chord_has_one_cell_rescued_and_no_more() {
    // The 1 in cell 1 touches cells 2 and 5.
    let mut table = coin_flip(2);
    table.mark(5);
    table.send(Command::Input(Input::Chord, 1));
    assert_eq!((status(&table), rescues(&table)), (Status::Won, vec![1]));

    // The 4 in the centre has eight closed neighbours. One flag is wrong, and then two.
    for (mines, flags, end) in
        [([0, 1, 2, 3], [0, 1, 2, 5], Status::Won), ([0, 1, 2, 3], [0, 1, 5, 6], Status::Lost)]
    {
        let mut table = fair("3x3x4", &mines, 4);
        for flag in flags {
            table.mark(flag);
        }
        table.send(Command::Input(Input::Chord, 4));
        assert_eq!((status(&table), rescues(&table).len()), (end, usize::from(end == Status::Won)));
    }
}

#[test]
fn a_rescued_game_is_resumed_and_undone_on_its_last_layout() {
    let mut table = two_coin_flips();
    table.click(0);
    let record = table.current().record().clone();
    let mut table = table.restart();
    table.send(Command::Continue(None));
    assert_eq!(*table.current().record(), record);
    table.send(Command::Undo);
    assert_eq!(table.current().game().cell(0), CellState::Hidden);
    assert_eq!(table.current().record().board, record.board);
    table.click(7);
    assert_eq!((status(&table), rescues(&table)), (Status::Playing, vec![7]));
}

#[test]
fn the_result_the_review_and_a_saved_replay_tell_of_rescues() {
    let mut table = coin_flip(2);
    table.click(2);
    let record = table.current().record().clone();
    assert_eq!(text::rescues(&record).unwrap(), "1 guess was rescued.");
    assert_eq!(text::rescued_cells(&record, Turn::None).unwrap(), "Rescued: row 1, column 3.");
    let replay = saved_and_read(&record);
    assert_eq!((replay.rules, replay.setup.mode), (Rules::MovingMines, Mode::Fair));
    let review = review::review(&replay.record, &Cancel::default()).unwrap().under(&replay.rules);
    assert_eq!(
        text::summary(&review, &replay.rules, &replay.record),
        "No mistakes. No lucky guesses. 1 guess was rescued."
    );
    assert!(review.steps[1].worded().ends_with("a mine lay there, and was moved."));
    let imported = Record { origin: Origin::Imported(replay.rules), ..replay.record };
    assert_eq!(RankStatus::of(&imported), RankStatus::Imported);
}

#[test]
fn fair_has_its_own_best_times_and_strict_shares_them() {
    let mut table = Table::default();
    let mut places = Vec::new();
    for (mode, strict) in [(Mode::Opening, true), (Mode::Fair, false), (Mode::Fair, true)] {
        let category = Category { mode, ..category("3x2x1") };
        table.send(Command::NewGame(NextGame { category, strict }, Replacing::Nothing));
        assert_eq!(table.current().record().strict, strict && mode == Mode::Fair);
        table.click(0);
        table.win();
        table.deliver();
        let Phase::Over(Some(WinResult::Ranked(rank))) = *table.current().phase() else { panic!() };
        places.push(rank.place);
    }
    assert_eq!(places, [1, 1, 2]);
    table.send(Command::Retry);
    assert!(table.current().record().is_strict());
}

#[test]
fn a_race_goes_on_when_the_mines_move() {
    let mut table = two_coin_flips();
    table.click(7);
    table.click(13);
    let rival = Rival::new(table.current().record().clone()).unwrap();
    table.send(Command::Start(rival.new_game()));
    table.open_start();
    let progress = |table: &Table| {
        assert!(rival.is_raced_in(table.current().record()));
        rival.standing(table.current().record(), Duration::ZERO).own_progress
    };
    table.click(0);
    assert_eq!((rescues(&table), progress(&table)), (vec![0], 11.0 / 12.0));
    table.click(6);
    assert_eq!((status(&table), progress(&table)), (Status::Won, 1.0));
    let other = fair("7x2x2", &[0, 5], 3).current().record().retried_from(0);
    assert!(!rival.is_raced_in(&other));
}

/// A Strict game on 100×100 with a number in every other row and column, which is too complex to
/// judge, and the closed cells of a column in its middle.
fn lattice() -> (Table, Vec<Cell>) {
    let params = category("100x100x3500").params;
    let layout = Layout::random(params, 101, &mut ChaCha8Rng::seed_from_u64(1));
    let is_shown = |&cell: &Cell| {
        cell % 2 == 1 && cell / 100 % 2 == 1 && (2..6).contains(&layout.number(cell).unwrap_or(0))
    };
    let (opened, closed) = params.grid().cells().partition(is_shown);
    let board = Board { opened, ..Board::new(layout.clone(), None) };
    let mut table = Table::default();
    let record = Record::on_board(board, Mode::Fair, Origin::Random);
    table.send(Command::Start(Record { strict: true, ..record }));
    // A first move sets the clock going.
    table.mark(0);
    (
        table,
        closed.into_iter().filter(|cell| (3000..7000).contains(cell) && cell % 100 == 50).collect(),
    )
}

fn request(events: &[Event]) -> Arc<FairMove> {
    match events.last() {
        Some(Event::RulingRequested(request)) => request.clone(),
        _ => panic!("{events:?}"),
    }
}

fn answer(table: &mut Table, request: Arc<FairMove>) -> Vec<Event> {
    let ruling = request.rule(&Cancel::default());
    table.send(Command::Ruled(request, ruling))
}

#[test]
fn a_guess_too_complex_to_judge_is_rescued_on_a_worker_and_no_input_is_lost() {
    let (mut table, closed) = lattice();
    let (before, layout) = (table.current().game().clone(), table.layout());
    let mine = *closed.iter().find(|&&cell| layout.is_mine(cell)).unwrap();
    let (flag, next) = (closed[38], closed[39]);
    let first = request(&table.click(mine));
    assert_eq!((table.mark(flag), table.click(next)), (vec![], vec![]));
    table.send(Command::Pause);
    let second = request(&answer(&mut table, first.clone()));
    assert_eq!(answer(&mut table, first), []);
    answer(&mut table, second);

    let session = table.current();
    assert_eq!((session.phase(), rescues(&table)[0]), (&Phase::Paused, mine));
    let moves =
        session.record().moves.iter().map(|timed| (timed.action.cell(), timed.time.as_secs()));
    assert_eq!(Vec::from_iter(moves), [(0, 0), (mine, 1), (flag, 2), (next, 3)]);
    let layout = table.layout();
    for (cell, number) in before.numbers_in(&Vec::from_iter(before.grid().cells())) {
        assert_eq!(layout.number(cell), Some(number));
    }
    assert_eq!(layout.params().mines(), 3500);
}

#[test]
fn undo_takes_back_what_is_waiting_and_another_game_ignores_the_answer() {
    let (mut table, closed) = lattice();
    let undone = request(&table.click(closed[0]));
    table.mark(closed[1]);
    table.send(Command::Undo);
    table.send(Command::Undo);
    assert_eq!(answer(&mut table, undone), []);
    assert!(table.current().record().moves.len() == 1 && table.current().counts());

    let left = request(&table.click(closed[0]));
    table.begin(Origin::Random);
    assert_eq!(answer(&mut table, left), []);
    assert_eq!(table.outcomes(), [] as [Outcome; 0]);
}

//! What a game keeps of the mouse, and how its clicks are counted.

use std::f32::consts::TAU;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saper::engine::Button::{self, Left, Middle, Right};
use saper::engine::{Board, CellState, Game, Input, Layout, Mode, Origin, PointerAction, Record};
use saper::formats::{self, Document, Format, Replay};
use saper::play::Command;

use crate::hand::Hand;
use crate::seeded::seeded;
use crate::storing::try_open;
use crate::table::{Table, category, small};

/// Cells of [`small`].
const START: (f32, f32) = (0.5, 2.5);
const MINE: (f32, f32) = (0.5, 0.5);
const NUMBER: (f32, f32) = (0.5, 1.5);
const BESIDE: (f32, f32) = (-1.5, 1.5);

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn begun() -> Hand {
    let mut hand = Hand::on(Table::default(), small(Origin::Random));
    hand.click(Left, START);
    hand
}

fn counts(record: &Record) -> (usize, usize, usize) {
    let metrics = Game::new(record.clone()).unwrap().metrics();
    (metrics.left, metrics.right, metrics.chords)
}

fn path(record: &Record) -> Option<f64> {
    record.pointer.path(record.params.grid())
}

fn aims(record: &Record) -> Vec<Option<(f32, f32)>> {
    record.moves.iter().map(|&timed| record.pointer.aim(timed, record.params.grid())).collect()
}

fn rawvf(record: &Record) -> String {
    let replay = Replay::of_game(record.clone(), None, 0);
    String::from_utf8(formats::write(&replay.into(), Format::Rawvf).unwrap()).unwrap()
}

fn read(file: &str) -> Record {
    match formats::read(file.as_bytes(), Some(Format::Rawvf)) {
        Ok(Document::Replay(replay)) => replay.record,
        other => panic!("not a replay: {other:?}"),
    }
}

#[test]
fn right_then_left_on_a_number_is_one_chord_in_the_history() {
    let mut hand = begun();
    hand.click(Right, MINE);
    hand.move_to(NUMBER);
    hand.press(Right);
    hand.press(Left);
    hand.release(Left);
    hand.release(Right);
    assert_eq!(counts(&hand.record()), (1, 1, 1));
    let counted = hand.table.current().game().counted_moves().map(|(index, _)| index).collect();
    assert_eq!((counted, hand.record().moves.len()), (vec![0, 1, 3], 4));
    hand.click(Left, (3.5, 0.5));
    assert_eq!(hand.table.history()[0].click_counts.unwrap().clicks, 4);
    let file = rawvf(&hand.record());
    let ids: Vec<_> =
        file.lines().filter_map(|line| line.strip_prefix("0.000 ")?.get(..2)).collect();
    assert!(ids.join(" ").replace(" mv", "").contains("rc rr rc lc lr rr"), "{file}");
}

#[test]
fn a_press_that_is_dragged_off_the_board_is_a_click() {
    let mut hand = begun();
    hand.press(Left);
    hand.move_to(BESIDE);
    hand.release(Left);
    hand.click(Right, MINE);
    assert_eq!(counts(&hand.record()), (2, 1, 0));
}

#[test]
fn a_game_by_keys_has_no_pointer_however_the_mouse_moves() {
    let mut hand = Hand::on(Table::default(), small(Origin::Random));
    for (input, cell) in [(Input::Click, 8), (Input::Mark, 0), (Input::Click, 1)] {
        hand.move_to((cell as f32 / 4.0, 1.0));
        hand.wait(100);
        hand.input(input, cell);
    }
    let record = hand.record();
    assert_eq!((path(&record), record.pointer.resting(ms(0), ms(200))), (None, None));
    hand.click(Left, (3.2, 0.9));
    assert_eq!(aims(&hand.record()), [None, None, None, Some((3.21875, 0.90625))]);
}

#[test]
fn nothing_is_recorded_while_the_clock_is_stopped() {
    let mut hand = Hand::on(Table::default(), small(Origin::Random));
    hand.click(Right, MINE);
    hand.wait(900);
    hand.click(Left, START);
    let actions: Vec<_> = hand.record().pointer.events().iter().map(|event| event.action).collect();
    assert!(actions.len() == 4 && !actions.contains(&PointerAction::Motion), "{actions:?}");
    hand.wait(500);
    hand.move_to(NUMBER);
    hand.wait(500);
    hand.send(Command::Pause);
    hand.move_to((3.5, 2.5));
    hand.wait(9000);
    let mut hand = hand.restart();
    hand.click(Left, (1.5, 0.5));
    let record = hand.record();
    assert_eq!(record.time(), ms(1000));
    assert_eq!(record.pointer.path_until(ms(500), record.params.grid()), Some(16.0));
    assert_eq!(path(&record), Some(16.0 + 512_f64.sqrt()));
}

#[test]
fn going_back_to_a_move_takes_the_pointer_back() {
    let mut hand = begun();
    hand.wait(500);
    hand.click(Right, MINE);
    hand.wait(500);
    hand.click(Left, (1.5, 0.5));
    let paths: Vec<_> = (0..4).map(|moves| path(&hand.record().retried_from(moves))).collect();
    assert_eq!(paths, [None, Some(0.0), Some(32.0), Some(48.0)]);
    // An undo leaves the clock running, unless it is the first opening's.
    hand.send(Command::Undo);
    hand.send(Command::Undo);
    assert_eq!(path(&hand.record()), Some(48.0));
    hand.send(Command::Undo);
    assert!(hand.record().pointer.is_empty());
}

#[test]
fn clicks_during_the_search_for_a_board_keep_their_places() {
    let record = Record::new(category("9x9x10").params, Mode::NoGuess(None));
    let mut hand = Hand::on(Table::default(), record);
    hand.click(Left, (4.5, 4.5));
    hand.click(Middle, (4.5, 3.5));
    let request = hand.requested.take().unwrap();
    let layout = request.generate(&Default::default(), &Default::default());
    hand.send(Command::Searched(request, layout));
    assert_eq!(aims(&hand.record()), [Some((4.53125, 4.53125)), Some((4.53125, 3.53125))]);
}

#[test]
fn a_replay_on_larger_cells_is_played_on_from_a_move() {
    let file = "Width: 4\nHeight: 3\nSquareSize: 32\nBoard:\n*0*0\n0000\n0000\nEvents:\n\
                0 lc (16 80)\n0 lr (16 80)\n1 rc (16 16)\n2 rr (16 16)\n3 lr (48 16)\n";
    let mut hand = Hand::on(Table::default(), read(file).retried_from(2));
    hand.click(Left, (1.5, 0.5));
    assert_eq!(path(&hand.record()), Some(48.0));
    assert_eq!(hand.record().pointer.trace(ms(0), ms(9000)).held, []);
}

#[test]
fn moves_that_are_repeated_one_by_one_keep_their_counts_but_not_their_aims() {
    let mut hand = begun();
    hand.click(Left, BESIDE);
    hand.click(Right, MINE);
    let (record, mut game) = (hand.record(), Game::new(hand.record().retried_from(0)).unwrap());
    for (moves, &timed) in (1..).zip(&record.moves) {
        game.repeat(timed);
        assert_eq!(game.metrics(), Game::new(record.retried_from(moves)).unwrap().metrics());
    }
    let mut hand = Hand::on(hand.table, game.into_record());
    hand.click(Middle, START);
    assert_eq!(counts(&hand.record()), (2, 1, 1));
    assert_eq!(aims(&hand.record()), [None, None, Some((0.53125, 2.53125))]);
}

/// An Expert board whose first cell opens nothing more.
fn expert(table: Table) -> Hand {
    let layout = Layout::new(category("30x16x99").params.grid(), 1..100).unwrap();
    let record = Record::on_board(Board::new(layout, None), Mode::Classic, Origin::Random);
    let mut hand = Hand::on(table, record);
    hand.click(Left, (0.5, 0.5));
    hand
}

/// Once round in a second, at 25 cells a second.
fn circling(millis: u64) -> (f32, f32) {
    let angle = millis as f32 / 1000.0 * TAU;
    (15.0 + 4.0 * angle.cos(), 8.0 + 4.0 * angle.sin())
}

#[test]
fn a_second_costs_under_200_bytes_with_a_restless_1000_hz_mouse() {
    const SECONDS: u64 = 10;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (is_wild, clicks) in [(false, 0), (false, 5), (false, 14), (true, 0), (true, 5), (true, 11)]
    {
        let folder = tempfile::tempdir().unwrap();
        let mut hand = expert(Table::with(try_open(&folder).unwrap(), 0));
        for millis in 0..SECONDS * 1000 {
            hand.wait(1);
            let anywhere = (rng.random_range(0.0..30.0), rng.random_range(0.0..16.0));
            hand.move_to(if is_wild { anywhere } else { circling(millis) });
            if millis * clicks % 1000 < 500 { hand.release(Right) } else { hand.press(Right) }
        }
        hand.send(Command::Pause);
        assert_eq!(hand.table.stored()[0].record, hand.record());
        let database = rusqlite::Connection::open(folder.path().join("saper.db")).unwrap();
        let bytes: u32 = database
            .query_row("SELECT length(record) FROM unfinished", [], |row| row.get(0))
            .unwrap();
        let rate = u64::from(bytes) / SECONDS;
        println!("{rate} bytes a second with {clicks} clicks a second, wild: {is_wild}");
        assert!(rate < 200);
    }
}

#[test]
fn the_path_and_the_rests_hardly_depend_on_the_rate_of_the_mouse() {
    for period in [1, 8, 20] {
        let mut hand = expert(Table::default());
        hand.move_to(circling(0));
        // It circles for two seconds, trembles for one, and circles for another.
        for millis in (period..=4000).step_by(period as usize) {
            hand.wait(period);
            let (x, y) = circling(if (2000..3000).contains(&millis) { 0 } else { millis });
            let tremor =
                if (2000..3000).contains(&millis) { (millis % 3) as f32 / 30.0 } else { 0.0 };
            hand.move_to((x + tremor, y));
        }
        hand.send(Command::Pause);
        let (pointer, grid) = (hand.record().pointer, hand.record().params.grid());
        let length = |time| pointer.path_until(ms(time), grid).unwrap();
        let circle = (length(2000) - length(1000)) / f64::from(TAU * 64.0);
        assert!((0.96..1.04).contains(&circle), "{circle} at {period} ms");
        let resting = |from, to| pointer.resting(ms(from), ms(to)).unwrap().as_millis();
        assert!((950..1050).contains(&resting(0, 4000)), "{} at {period} ms", resting(0, 4000));
        assert_eq!((resting(500, 1500), resting(2400, 2450)), (0, 50));
    }
}

#[derive(Clone, Debug)]
enum Deed {
    MoveTo((f32, f32)),
    Press(Button),
    Release(Button),
    Click(Button),
    Key(Input, usize),
    /// Left clicks mark, or right presses open, or neither.
    Remap(u8),
    QuestionMarks(bool),
    Undo,
    Pause,
    PlayFrom(usize),
    Restart,
}

fn mouse_deed() -> impl Strategy<Value = Deed> {
    let button = || prop_oneof![3 => Just(Left), 3 => Just(Right), 1 => Just(Middle)];
    prop_oneof![
        4 => (-0.7..6.7_f32, -0.7..5.7_f32).prop_map(Deed::MoveTo),
        3 => button().prop_map(Deed::Press),
        4 => button().prop_map(Deed::Release),
        2 => button().prop_map(Deed::Click),
    ]
}

fn any_deed() -> impl Strategy<Value = Deed> {
    let input = prop_oneof![Just(Input::Click), Just(Input::Chord), Just(Input::Mark)];
    prop_oneof![
        60 => mouse_deed(),
        5 => (input, 0..30_usize).prop_map(|(input, cell)| Deed::Key(input, cell)),
        2 => (0..4_u8).prop_map(Deed::Remap),
        2 => any::<bool>().prop_map(Deed::QuestionMarks),
        3 => Just(Deed::Undo),
        1 => Just(Deed::Pause),
        1 => (0..20_usize).prop_map(Deed::PlayFrom),
        1 => Just(Deed::Restart),
    ]
}

fn six_by_five(mines: &[usize]) -> Record {
    let mines = std::collections::BTreeSet::from_iter(mines.iter().copied());
    let layout = Layout::new(category("6x5x1").params.grid(), mines).unwrap();
    Record::on_board(Board::new(layout, None), Mode::Classic, Origin::Loaded)
}

fn perform(mut hand: Hand, deed: &Deed) -> Hand {
    match *deed {
        Deed::MoveTo(position) => hand.move_to(position),
        Deed::Press(button) => hand.press(button),
        Deed::Release(button) => hand.release(button),
        Deed::Click(button) => {
            hand.press(button);
            hand.release(button);
        }
        Deed::Key(input, cell) => hand.input(input, cell),
        Deed::Remap(0) => {
            hand.remap = |input| if input == Input::Click { Input::Mark } else { input }
        }
        Deed::Remap(1) => {
            hand.remap = |input| if input == Input::Mark { Input::Click } else { input }
        }
        Deed::Remap(_) => hand.remap = |input| input,
        Deed::QuestionMarks(is_on) => hand.table.context.question_marks = is_on,
        Deed::Undo => hand.send(Command::Undo),
        Deed::Pause => {
            hand.send(Command::Pause);
            hand.send(Command::Resume);
        }
        Deed::PlayFrom(moves) => {
            let record = hand.record().retried_from(moves);
            return Hand::on(hand.table, record);
        }
        Deed::Restart => return hand.restart(),
    }
    hand
}

fn cells(record: &Record) -> Vec<CellState> {
    let game = Game::new(record.clone()).unwrap();
    game.grid().cells().map(|cell| game.cell(cell)).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_game_and_a_replay_of_the_same_hand_count_alike(
        mines in vec(0..30_usize, 2..8),
        deeds in vec(mouse_deed(), 0..120),
    ) {
        let mut table = Table::default();
        table.context.win_by_flagging = false;
        let mut hand = Hand::on(table, six_by_five(&mines));
        let header = rawvf(&hand.record()).replace("Marks: Off", "Marks: On\nSuperClick: On");
        let mut file = header[..header.find("Events:").unwrap()].replace("Saper", "Other") + "Events:\n";
        let (mut place, mut held) = ((8.0, 8.0), Vec::new());
        for deed in &deeds {
            hand = perform(hand, deed);
            let (button, actions) = match *deed {
                Deed::MoveTo((x, y)) => {
                    place = ((x * 16.0).floor(), (y * 16.0).floor());
                    continue;
                }
                Deed::Press(button) => (button, "c"),
                Deed::Release(button) => (button, "r"),
                Deed::Click(button) => (button, "cr"),
                _ => unreachable!(),
            };
            for action in actions.chars() {
                if held.contains(&button) == (action == 'r') {
                    let id = ['l', 'm', 'r'][button as usize];
                    file += &format!("0 {id}{action} ({} {})\n", place.0, place.1);
                }
                held.retain(|&other| other != button);
                held.extend((action == 'c').then_some(button));
            }
        }
        hand.hand_over();
        prop_assert_eq!(counts(&hand.record()), counts(&read(&file)), "{}", file);
    }

    #[test]
    fn a_saved_replay_has_the_moves_the_counts_and_the_path(
        mines in vec(0..30_usize, 1..8),
        deeds in vec((any_deed(), 0..90_u64), 0..150),
    ) {
        let mut hand = Hand::on(Table::default(), six_by_five(&mines));
        for (deed, pause) in &deeds {
            hand.wait(*pause);
            hand = perform(hand, deed);
        }
        let (ours, file) = (hand.record(), rawvf(&hand.record()));
        let again = read(&file);
        let moves = |record: &Record| -> Vec<_> {
            record.moves.iter().map(|timed| (timed.action, timed.time, timed.is_click())).collect()
        };
        prop_assert_eq!(moves(&again), moves(&ours), "{}", file);
        prop_assert_eq!(counts(&again), counts(&ours), "{}", file);
        prop_assert_eq!((path(&again), aims(&again)), (path(&ours), aims(&ours)), "{}", file);

        let theirs = read(&file.replace("Saper", "Other"));
        prop_assert_eq!((cells(&theirs), theirs.time()), (cells(&ours), ours.time()), "{}", file);
        if !file.contains("SaperAdded") {
            prop_assert_eq!(counts(&theirs), counts(&ours), "{}", file);
        }
    }
}

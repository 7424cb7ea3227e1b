//! An example of each rule of play.

use saper::career::RankStatus;
use saper::engine::Move::{Chord, Open};
use saper::engine::{CellState, Game, Help, Layout, Mark, Mode, Move, Record, Status};

use crate::support::*;

/// Cells 0 to 4 are the top row; the mines are 0, 2 and 15.
const FIELD: &str = "*.*../...../...../*....";

#[test]
fn r09_mines_are_laid_for_the_first_opening_and_not_for_a_mark() {
    let mut game = Game::new(Record::new(params("3x3x7"), Mode::Classic)).unwrap();
    play(&mut game, &[flag(0)]);
    assert!([flag(1), Open(0), Chord(4)].iter().all(|&action| !game.needs_layout(action)));
    assert!(game.needs_layout(Open(4)));
    assert_eq!((game.play(Open(4), ms(0)), game.layout()), (vec![], None));

    game.lay(Layout::random(params("3x3x7"), 4, &mut rng(1)), 4);
    assert_eq!(game.start_cell(), Some(4));
    play(&mut game, &[Open(4)]);
    assert_eq!((picture(&game).as_str(), game.start_cell()), ("F../.7./...", None));
}

#[test]
fn r10_a_cell_shows_the_count_of_its_mines_from_1_to_8() {
    let grid = params("4x3x0").grid();
    for count in 1..=8 {
        let board = Layout::new(grid, grid.neighbours(5).take(count.into())).unwrap();
        let mut game = Game::new(Record::new(board.params(), Mode::Classic)).unwrap();
        game.lay(board, 5);
        assert_eq!(game.play(Open(5), ms(0)), [5]);
        assert_eq!(game.cell(5), CellState::Open(count));
    }
}

#[test]
fn r10_an_empty_cell_opens_up_to_numbers_and_edges() {
    assert_eq!(picture(&game(FIELD, &[Open(19)])), "...10/.2110/.1000/.1000");
    assert_eq!(picture(&game("..*./..../*.../....", &[Open(0)])), "01../12../..../....");
}

#[test]
fn r10_an_open_cell_cannot_be_opened_or_marked_again() {
    let mut game = game(FIELD, &[Open(1)]);
    for action in [Open(1), flag(1), Move::Mark(1, Mark::Question), Move::Mark(1, Mark::None)] {
        assert_eq!(game.play(action, ms(10)), [0; 0]);
    }
    assert_eq!((game.cell(1), game.flags()), (CellState::Open(2), 0));
    assert_eq!([1, 3].map(|cell| game.click_move(cell)), [Chord(1), Open(3)]);
}

#[test]
fn r11_a_right_click_cycles_the_mark_and_only_flags_count() {
    use CellState::{Flag, Hidden, Question};
    for (question_marks, cycle) in [(true, &[Flag, Question, Hidden][..]), (false, &[Flag, Hidden])]
    {
        let mut game = game(FIELD, &[Open(1)]);
        for state in cycle.repeat(2) {
            game.play(game.mark_move(7, question_marks), ms(10));
            let counters = if state == Flag { (1, 2) } else { (0, 3) };
            assert_eq!((game.cell(7), (game.flags(), game.mines_left())), (state, counters));
        }
    }
}

#[test]
fn r08_mines_left_may_go_below_zero() {
    assert_eq!(game(FIELD, &[3, 4, 5, 6, 7].map(flag)).mines_left(), -2);
}

#[test]
fn r11_a_flag_stops_a_spreading_opening_and_a_question_mark_does_not() {
    let game = game(FIELD, &[flag(9), Move::Mark(12, Mark::Question), Open(19)]);
    assert_eq!(picture(&game), "...../.211F/.1000/.1000");
}

#[test]
fn r12_r13_opening_every_safe_cell_wins_and_flags_the_mines() {
    let mut game = game(FIELD, &[Open(19), Move::Mark(0, Mark::Question), Open(1), Open(5)]);
    assert_eq!(game.status(), Status::Playing);
    play(&mut game, &[Open(10)]);
    assert_eq!((game.status(), game.mines_left()), (Status::Won, 0));
    assert_eq!(picture(&game), "F2F10/12110/11000/F1000");
}

#[test]
fn r12_removing_the_last_wrong_flag_wins_and_opens_the_rest() {
    let mut game = game(FIELD, &[Open(1), flag(4), flag(0), flag(2)]);
    assert_eq!((game.status(), game.mines_left()), (Status::Playing, 0));
    play(&mut game, &[flag(15)]);
    assert_eq!(game.status(), Status::Playing);
    play(&mut game, &[Move::Mark(4, Mark::Question)]);
    assert_eq!((game.status(), picture(&game).as_str()), (Status::Won, "F2F10/12110/11000/F1000"));
}

#[test]
fn r12_flags_do_not_win_before_the_first_opening() {
    let mut game = game(FIELD, &[0, 2, 15].map(flag));
    assert_eq!(game.status(), Status::Ready);
    play(&mut game, &[Open(1)]);
    assert_eq!(game.status(), Status::Won);

    let mut no_mines = Game::new(Record::new(params("2x2x0"), Mode::Classic)).unwrap();
    play(&mut no_mines, &[flag(0), Move::Mark(0, Mark::None)]);
    assert_eq!(no_mines.status(), Status::Ready);
}

#[test]
fn r12_winning_by_flags_can_be_turned_off() {
    for (win_by_flagging, status) in [(true, Status::Won), (false, Status::Playing)] {
        let mut game = Game::new(Record { win_by_flagging, ..record(FIELD) }).unwrap();
        play(&mut game, &[Open(1), flag(0), flag(2), flag(15)]);
        assert_eq!(game.status(), status);
    }
}

#[test]
fn r12_flags_that_fit_everything_and_do_not_win_are_tried_flags() {
    let unflag = |cell| Move::Mark(cell, Mark::None);
    for (board, moves, is_tried) in [
        ("*./..", &[Open(3), flag(1)][..], true),
        ("*./..", &[Open(3), flag(1), unflag(1), flag(0)], true),
        ("*./..", &[flag(1), Open(3)], true),
        ("*./..", &[Open(3), flag(0)], false),
        // Too many flags, too few, and flags that a number contradicts have told nothing.
        ("*./..", &[flag(1), flag(2), Open(3)], false),
        ("*.*/...", &[Open(4), flag(1)], false),
        ("*../...", &[Open(3), flag(2)], false),
    ] {
        let game = game(board, moves);
        assert_eq!(game.has_tried_flags(), is_tried, "{moves:?}");
        assert_eq!(
            RankStatus::of(Game::new(game.record().clone()).unwrap().record()),
            RankStatus::Ranked
        );
    }
    let mut game = Game::new(Record { win_by_flagging: false, ..record("*./..") }).unwrap();
    play(&mut game, &[Open(3), flag(1)]);
    assert!(!game.has_tried_flags());
}

#[test]
fn r13_a_loss_shows_the_mines_the_explosion_and_the_wrong_flags() {
    let marks = [flag(0), flag(4), Move::Mark(15, Mark::Question), Move::Mark(9, Mark::Question)];
    let game = game(FIELD, &[&marks[..], &[Open(1), Open(2)]].concat());
    assert_eq!((game.status(), game.flags()), (Status::Lost, 2));
    assert_eq!(picture(&game), "F2!.X/....?/...../*....");
}

#[test]
fn r13_a_finished_game_is_frozen() {
    for ending in [&[Open(1), Open(2)][..], &[Open(1), flag(0), flag(2), flag(15)]] {
        let mut game = game(FIELD, ending);
        let before = (game.record().clone(), picture(&game), game.status());
        for cell in game.grid().cells() {
            play(&mut game, &[Open(cell), Chord(cell), flag(cell), Move::Mark(cell, Mark::None)]);
        }
        game.note_help(Help::Hint);
        assert_eq!((game.record().clone(), picture(&game), game.status()), before);
    }
}

#[test]
fn r15_a_new_game_has_no_cells_counters_time_or_help() {
    let game = Game::new(Record::new(params("3x2x2"), Mode::Classic)).unwrap();
    assert_eq!((picture(&game).as_str(), game.status()), (".../...", Status::Ready));
    assert_eq!((game.flags(), game.mines_left(), game.record().time()), (0, 2, ms(0)));
    assert!(RankStatus::of(game.record()) == RankStatus::Ranked && !game.can_undo());
}

#[test]
fn a_chord_opens_the_unflagged_neighbours_and_spreads() {
    let game = game(FIELD, &[Open(7), flag(2), Move::Mark(1, Mark::Question), Chord(7)]);
    assert_eq!(picture(&game), ".2F10/.2110/.1000/.1000");
}

#[test]
fn a_chord_on_a_wrong_flag_loses_and_never_also_wins() {
    let game_over = game("*./..", &[Open(3), flag(1), Chord(3)]);
    assert_eq!((game_over.status(), picture(&game_over).as_str()), (Status::Lost, "!X/11"));
    // As many cells are uncovered as there are safe ones, and no mines are left on the counter.
    assert_eq!(game_over.mines_left(), 0);

    let two = game("*.*/...", &[Open(4), flag(3), flag(5), Chord(4)]);
    assert_eq!((two.status(), picture(&two).as_str()), (Status::Lost, "!2!/X2X"));
}

#[test]
fn a_chord_with_too_few_or_too_many_flags_opens_nothing() {
    let doubt = Move::Mark(2, Mark::Question);
    for marks in [&[][..], &[flag(0)], &[flag(0), doubt], &[flag(0), flag(2), flag(5)]] {
        let mut game = game(FIELD, &[&[Open(1)], marks].concat());
        assert_eq!(game.play(Chord(1), ms(9000)), [0; 0], "{marks:?}");
    }
}

#[test]
fn a_flagged_cell_does_not_open() {
    let mut game = game(FIELD, &[Open(7), flag(2), flag(19)]);
    for action in [Open(2), Open(19), Chord(2), Chord(19), game.click_move(2)] {
        assert_eq!(game.play(action, ms(9000)), [0; 0]);
    }
    play(&mut game, &[Chord(7)]);
    assert_eq!([game.cell(2), game.cell(19)], [CellState::Flag; 2]);
}

#[test]
fn a_win_on_the_first_click_takes_no_time_and_has_no_rate() {
    for board in [".*/**", "../..", "..../..../...."] {
        let game = game(board, &[Open(0)]);
        let metrics = game.metrics();
        assert_eq!((game.status(), metrics.time, metrics.bbbv), (Status::Won, ms(0), 1));
        assert_eq!((metrics.bbbv_per_second(), metrics.efficiency()), (None, Some(1.0)));
    }
    assert_eq!(game(FIELD, &[]).metrics().efficiency(), None);
}

#[test]
fn metrics_count_wasted_clicks_and_the_part_that_was_cleared() {
    let metrics = game(FIELD, &[Open(19), Open(19), Open(1), Open(5), Open(0)]).metrics();
    assert_eq!((metrics.bbbv, metrics.bbbv_cleared, metrics.clicks()), (4, 3, 5));
    assert_eq!((metrics.bbbv_per_second(), metrics.efficiency()), (Some(0.75), Some(0.6)));
}

#[test]
fn the_largest_board_opens_on_a_small_stack() {
    let open_all = || {
        let board = Layout::new(params("100x100x0").grid(), [0]).unwrap();
        let mut game = Game::new(Record::new(board.params(), Mode::Classic)).unwrap();
        game.lay(board, 9999);
        (game.play(Open(9999), ms(0)).len(), game.status(), game.metrics().bbbv)
    };
    let thread = std::thread::Builder::new().stack_size(64 * 1024).spawn(open_all).unwrap();
    assert_eq!(thread.join().unwrap(), (10_000, Status::Won, 1));
}

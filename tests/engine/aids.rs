//! What the game tells the aids that the window offers.

use saper::engine::Move::Open;
use saper::engine::{Board, Cell, Game, Help, Mode, Origin, Record};

use crate::support::*;

const FIELD: &str = "*.*./....";

fn cells_where(game: &Game, holds: fn(&Game, Cell) -> bool) -> Vec<Cell> {
    game.grid().cells().filter(|&cell| holds(game, cell)).collect()
}

#[test]
fn a_number_is_finished_with_its_flags_and_nothing_to_open_and_no_more_flags_than_that() {
    let mut game = game(FIELD, &[Open(4), flag(0), Open(1)]);
    assert_eq!(cells_where(&game, Game::is_number_done), [0; 0]);
    play(&mut game, &[Open(5)]);
    assert_eq!(cells_where(&game, Game::is_number_done), [4]);
    assert_eq!(cells_where(&game, Game::has_too_many_flags), [0; 0]);
    play(&mut game, &[flag(6), flag(2)]);
    assert_eq!(cells_where(&game, Game::has_too_many_flags), [1, 5]);
    assert_eq!(cells_where(&game, Game::is_number_done), [4]);
}

#[test]
fn only_the_magic_word_darkens_and_only_mines() {
    let mut game = game(FIELD, &[Open(1)]);
    game.note_help(Help::Hint);
    assert_eq!(cells_where(&game, Game::is_darkened), [0; 0]);
    game.note_help(Help::Xyzzy);
    assert_eq!(cells_where(&game, Game::is_darkened), [0, 2]);
}

#[test]
fn there_is_no_help_while_a_safe_cell_is_promised_or_after_the_end() {
    assert!(!Game::new(Record::new(params("4x2x2"), Mode::Classic)).unwrap().can_be_helped());
    let board = Board::new(layout(FIELD), Some(1));
    let mut game = Game::new(Record::on_board(board, Mode::Classic, Origin::Loaded)).unwrap();
    for (next, helped) in [(1, false), (0, true)] {
        assert_eq!(game.can_be_helped(), helped);
        play(&mut game, &[Open(next)]);
    }
    assert!(!game.can_be_helped());
}

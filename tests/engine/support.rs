//! Boards as pictures, with `/` between the rows.

use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::engine::{
    Board, Cell, CellState, Game, Layout, Mark, Mode, Move, Origin, Params, Record, SizeLimit,
};

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn params(text: &str) -> Params {
    Params::parse(text, SizeLimit::Large).unwrap()
}

/// `*` is a mine.
pub fn layout(picture: &str) -> Layout {
    let rows: Vec<&str> = picture.split('/').collect();
    let grid = params(&format!("{}x{}x0", rows[0].len(), rows.len())).grid();
    Layout::new(grid, rows.concat().match_indices('*').map(|(cell, _)| cell)).unwrap()
}

pub fn record(picture: &str) -> Record {
    Record::on_board(Board::new(layout(picture), None), Mode::Classic, Origin::Random)
}

pub fn flag(cell: Cell) -> Move {
    Move::Mark(cell, Mark::Flag)
}

/// Plays moves a second apart.
pub fn play(game: &mut Game, moves: &[Move]) {
    for &action in moves {
        game.play(action, game.record().time() + ms(1000));
    }
}

pub fn game(picture: &str, moves: &[Move]) -> Game {
    let mut game = Game::new(record(picture)).unwrap();
    play(&mut game, moves);
    game
}

pub fn cells(game: &Game) -> Vec<CellState> {
    game.grid().cells().map(|cell| game.cell(cell)).collect()
}

/// `.` is hidden, `F` a flag, `X` a wrong flag, `*` a mine and `!` an exploded one.
pub fn picture(game: &Game) -> String {
    let symbol = |&state| match state {
        CellState::Hidden => '.',
        CellState::Flag => 'F',
        CellState::Question => '?',
        CellState::Open(number) => char::from(b'0' + number),
        CellState::Mine => '*',
        CellState::Exploded => '!',
        CellState::WrongFlag => 'X',
    };
    let rows: Vec<String> = cells(game)
        .chunks(game.grid().width())
        .map(|row| row.iter().map(symbol).collect())
        .collect();
    rows.join("/")
}

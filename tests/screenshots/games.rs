//! Games for the pictures, played by the solver at a person's pace.

use std::time::Duration;

use saper::engine::{Cell, CellState, Game, Mark, Mode, Move, Params, Record};
use saper::generator::{self, Progress};
use saper::solver::{self, Cancel, Chance, Explanation};

/// A game after its first click, in the middle. The seed settles the board.
pub fn begun(params: Params, mode: Mode, seed: u64) -> Game {
    let (start, cancel) = (params.grid().centre(), Cancel::default());
    let layout = generator::generate(params, mode, start, seed, &cancel, &Progress::default());
    let mut game = Game::new(Record::new(params, mode)).unwrap();
    game.lay(layout.unwrap(), start);
    play(&mut game, Move::Open(start));
    game
}

/// Follows hints, and is lucky in its guesses, until the game is won or `stop` says so.
pub fn play_until(game: &mut Game, stop: impl Fn(&Game, &Explanation) -> bool) {
    while !game.status().is_over() {
        let flags = cells(game, |cell| game.cell(cell) == CellState::Flag);
        let hint = solver::hint(&game.position(), &flags, &Cancel::default()).unwrap().unwrap();
        if stop(game, &hint) {
            return;
        }
        if let Some(proof) = hint.proof() {
            for mine in proof.unflagged_mines() {
                play(game, Move::Mark(mine, Mark::Flag));
            }
            for &cell in proof.cells() {
                play(game, Move::Open(cell));
            }
        } else if hint.chance() == Chance::Safe {
            play(game, Move::Open(hint.cell));
        } else {
            guess(game, false);
        }
    }
}

/// Opens an uncertain cell beside the open ones, with or without a mine.
pub fn guess(game: &mut Game, fatal: bool) {
    let (grid, layout) = (game.grid(), game.layout().unwrap());
    let analysis = solver::analyse(&game.position(), &Cancel::default()).unwrap();
    let choices = cells(game, |cell| {
        matches!(analysis.chance(cell), Some(Chance::Risk(_)))
            && layout.is_mine(cell) == fatal
            && grid.neighbours(cell).any(|near| is_open(game, near))
    });
    play(game, Move::Open(choices[choices.len() / 2]));
}

/// How much of the board is open, in per cent.
pub fn opened(game: &Game) -> usize {
    100 * cells(game, |cell| is_open(game, cell)).len() / game.grid().area()
}

fn play(game: &mut Game, action: Move) {
    let moves = game.record().moves.len() as u64;
    let thought = if moves == 0 { 0 } else { 150 + moves * moves * 37 % 613 };
    if game.cell(action.cell()).can_open() {
        game.play(action, game.record().time() + Duration::from_millis(thought));
    }
}

fn is_open(game: &Game, cell: Cell) -> bool {
    matches!(game.cell(cell), CellState::Open(_))
}

fn cells(game: &Game, wanted: impl Fn(Cell) -> bool) -> Vec<Cell> {
    game.grid().cells().filter(|&cell| wanted(cell)).collect()
}

use std::time::Duration;

use saper::career::{GameId, StoredGame};
use saper::engine::{Cell, Day, Game, Layout, Mark, Mode, Move, Params, Record, SizeLimit};
use saper::learn::{Exercise, Goal, Overview, Sitting, Subject};
use saper::solver::{Cancel, Chance};
use saper::statistics::assess;
use saper::store::Store;

pub use crate::storing::*;

pub const TODAY: Day = Day(20_000);

/// A click on cell 0 opens the two upper rows, with a line of 1s. They prove cells 18 and 21 safe,
/// and nothing else.
pub const WALL: &[&str] = &["........", "........", ".*..*..*", "*..*...."];
/// A click on cell 0 leaves four cells closed, of which 10 is a proven mine and 11 is safe.
pub const CORNER: &[&str] = &["....", "....", "..*.", "...*"];

pub fn flag(cell: Cell) -> Move {
    Move::Mark(cell, Mark::Flag)
}

/// A game on a drawn board, with each move at so many seconds.
pub fn record(rows: &[&str], moves: &[(Move, u64)]) -> Record {
    let mines: Vec<Cell> = rows.concat().match_indices('*').map(|(cell, _)| cell).collect();
    let (width, height) = (rows[0].len() as i64, rows.len() as i64);
    let params = Params::new(width, height, mines.len() as i64, SizeLimit::Large).unwrap();
    let mut game = Game::new(Record::new(params, Mode::Classic)).unwrap();
    game.lay(Layout::new(params.grid(), mines).unwrap(), moves[0].0.cell());
    for &(action, seconds) in moves {
        assert!(!game.play(action, Duration::from_secs(seconds)).is_empty(), "{action:?}");
    }
    game.record().clone()
}

/// Ends a game, giving it up if need be, and does the background job.
pub fn finish(store: &mut Store, player: &str, record: Record) -> StoredGame {
    let (id, elapsed) = (GameId(rand::random()), record.time());
    let stored = StoredGame { id, player: player.into(), record, elapsed };
    store.finish(&stored, 0).unwrap();
    do_background_job(store);
    stored
}

pub fn do_background_job(store: &mut Store) {
    let assessments = assess(store.unassessed(1000).unwrap());
    store.note_assessments(&assessments).unwrap();
}

pub fn overview(store: &mut Store, player: &str, day: Day) -> Overview {
    store.overview(&player.into(), day).unwrap()
}

/// Has the sitting's next exercise made.
pub fn fill(sitting: &mut Sitting, seed: u64) {
    sitting.receive(sitting.request(seed).unwrap().prepare(&Cancel::default()), TODAY);
}

pub fn drills(store: &mut Store, day: Day) -> Sitting {
    let mut sitting = Sitting::new(Subject::Drills(overview(store, "Ada", day).due));
    fill(&mut sitting, 0);
    sitting
}

pub fn cells_with(exercise: &Exercise, is: impl Fn(Chance) -> bool) -> Vec<Cell> {
    let game = exercise.game();
    let fits = |&cell: &Cell| {
        game.cell(cell).can_open() && exercise.analysis().chance(cell).is_some_and(&is)
    };
    game.grid().cells().filter(fits).collect()
}

pub fn right_moves(exercise: &Exercise) -> Vec<Move> {
    match exercise.goal() {
        Goal::FlagMine(mine) => vec![flag(mine.cell)],
        Goal::FlagWall { halves, .. } => halves.iter().map(|half| flag(half.cell)).collect(),
        Goal::OpenSafest { cells, .. } | Goal::OpenFiftyFifty { pair: cells } => {
            vec![Move::Open(cells[0])]
        }
        _ => vec![Move::Open(cells_with(exercise, |chance| chance == Chance::Safe)[0])],
    }
}

/// Opens the riskiest cell.
pub fn wrong_move(exercise: &Exercise) -> Move {
    let risk = |cell: &Cell| exercise.analysis().chance(*cell).unwrap().probability();
    let cells = cells_with(exercise, |_| true).into_iter();
    Move::Open(cells.max_by(|one, other| risk(one).total_cmp(&risk(other))).unwrap())
}

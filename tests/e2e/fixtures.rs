//! Boards and stored games that the tests of play share.

use std::time::Duration;

use saper::career::{Category, GameId, Outcome, StoredGame};
use saper::engine::{Game, Layout, Mode, Move, Params, Record, SizeLimit};
use saper::store::Store;

use crate::driver::{App, Desktop, Place, Role, Setup};
use crate::storing::{Storing, try_open};

/// No cell is empty, so each click opens just one. Its 3BV is 15.
pub const BOARD: &[&str] = &["*11*1", "11222", "111*2", "*112*"];

/// [`BOARD`] after a flag on its first cell and a chord on (2, 2).
pub const CHORDED: &[&str] = &["F11##", "112##", "111##", "#####"];

pub const NOT_SAVED: &str = "Results are not being saved.";

pub fn layout(rows: &[&str]) -> Layout {
    let mines: Vec<_> = rows.concat().match_indices('*').map(|(cell, _)| cell).collect();
    let (width, height) = (rows[0].len() as i64, rows.len() as i64);
    let params = Params::new(width, height, mines.len() as i64, SizeLimit::Large).unwrap();
    Layout::new(params.grid(), mines).unwrap()
}

/// A game that ranks, with one cell opened and so much on the clock.
pub fn begun(rows: &[&str], (row, column): Place, elapsed: Duration) -> StoredGame {
    let layout = layout(rows);
    let first = layout.grid().cell(column - 1, row - 1).unwrap();
    let mut game = Game::new(Record::new(layout.params(), Mode::Classic)).unwrap();
    game.lay(layout, first);
    game.play(Move::Open(first), Duration::ZERO);
    StoredGame {
        id: GameId(rand::random()),
        player: "Ada".into(),
        record: game.record().clone(),
        elapsed,
    }
}

/// [`BOARD`], won or lost at this time.
pub fn ended(won: bool, time: Duration) -> StoredGame {
    let stored = begun(BOARD, (2, 2), time);
    let (mut game, layout) = (Game::new(stored.record).unwrap(), layout(BOARD));
    for cell in layout.grid().cells().filter(|&cell| layout.is_mine(cell) != won) {
        game.play(Move::Open(cell), time);
    }
    StoredGame { record: game.record().clone(), ..stored }
}

pub fn category() -> Category {
    Category { params: layout(BOARD).params(), mode: Mode::Classic }
}

/// For before a launch, since the program locks its folder.
pub fn store(desktop: &Desktop) -> Store {
    try_open(desktop.data_folder()).unwrap()
}

/// What is on the disk now.
pub fn stored(desktop: &Desktop) -> Store {
    Store::copy_of(&desktop.data_folder()).unwrap()
}

/// How Ada's games have ended, in the order of play.
pub fn outcomes(desktop: &Desktop) -> Vec<Outcome> {
    stored(desktop).history(&"Ada".into()).unwrap().iter().map(|game| game.outcome).collect()
}

/// Runs SQL as another program would. A transaction that it begins lasts as long as the connection.
pub fn change_database(desktop: &Desktop, sql: &str) -> rusqlite::Connection {
    let connection = rusqlite::Connection::open(desktop.data_folder().join("saper.db")).unwrap();
    connection.execute_batch(sql).unwrap();
    connection
}

/// Launches and continues [`BOARD`] as a game that ranks, with (2, 2) open.
pub fn continue_ranked(desktop: Desktop, elapsed: Duration) -> App {
    store(&desktop).save(&begun(BOARD, (2, 2), elapsed)).unwrap();
    let app = desktop.launch(&[]);
    app.click(Role::Button, "Continue");
    app.expect_board(&["#####", "#1###", "#####", "#####"]);
    app
}

/// Waits until the latest game is on disk with this many moves.
#[track_caller]
pub fn saved_with(app: &App, moves: usize) -> StoredGame {
    app.wait(&format!("a saved game of {moves} moves"), || {
        let games = Store::copy_of(&app.desktop.data_folder()).ok()?.unfinished();
        games.into_iter().next().filter(|game| game.record.moves.len() == moves)
    })
}

/// Waits for the cell that has the focus to be the one at this place.
#[track_caller]
pub fn expect_focus(app: &App, (row, column): Place) {
    let place = || Some(app.focused()?.name.split_once(", ")?.1.to_owned());
    app.wait_eq(place, Some(format!("row {row}, column {column}")));
}

/// Waits for widgets of any role with these names, which are not translated.
#[track_caller]
pub fn expect_names(app: &App, names: &[&str]) {
    for name in names {
        app.wait_until(name, || app.tree().nodes.iter().any(|node| node.name == *name));
    }
}

/// Goes to Past Games from any page that has the key for Statistics.
pub fn open_past_games(app: &App) {
    app.keys("ctrl+i");
    app.click(Role::Button, "Past Games");
}

/// The names of the rows in Past Games.
pub fn past_games(app: &App) -> Vec<String> {
    app.find(Role::Button, "Filter and Sort");
    let tree = app.tree();
    // The first row holds the headings.
    tree.with_role(Role::Row).skip(1).map(|row| row.name.clone()).collect()
}

/// A desktop with these games of [`BOARD`] behind it, each won or not at so many milliseconds.
pub fn with_history(setup: Setup, games: &[(bool, u64)]) -> Desktop {
    // So tall that a page of past games needs no scrolling.
    let setup = setup.screen(900, 2400).window(860, 2300);
    let desktop = setup.setting("last-played", "('5x4x5', 'classic')").desktop();
    let games = games.iter().map(|&(won, time)| ended(won, Duration::from_millis(time)));
    store(&desktop).finish_all(games.zip(1_700_000_000..)).unwrap();
    desktop
}

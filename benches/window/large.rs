//! The same work on Expert and on 100×100, in windows of one size.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use saper::engine::{Cell, Game, Mark, Mode, Move, Params, Preset, SizeLimit};
use saper::formats::{self, Format, Replay};

use crate::driver::{App, Rect, Setup};
use crate::{games, percentile, process};

const RUNS: usize = 11;

pub fn frames() {
    let large = Params::parse("100x100x2000", SizeLimit::Large).unwrap();
    for measure in [in_order, scattered] {
        let [expert, large] = [Preset::Expert.params(), large].map(measure);
        for ((work, expert), (_, large)) in expert.into_iter().zip(large) {
            let ratio = large / expert;
            println!("{work} (ms): Expert {expert:.1}, 100×100 {large:.1}, ratio {ratio:.1}");
        }
    }
}

/// The upper half is cleared row by row.
fn in_order(params: Params) -> Vec<(&'static str, f64)> {
    let mut cells: Vec<Cell> = (0..params.grid().area() / 2 + 10).collect();
    // The flags come first, so that each undo closes a cell and ends the hint.
    let game = played(params, Vec::new());
    cells.sort_by_key(|&cell| !game.layout().unwrap().is_mine(cell));
    let app = launch(&played(params, cells));
    assert!(app.desktop.run(&["game.rawvf"]).status.success());
    process::settle(&app);
    app.keys("End comma comma");
    let step = time(&app, "comma", "period");
    app.keys("ctrl+Return");
    process::settle(&app);
    let hint = time(&app, "h", "ctrl+z");
    let probabilities = time(&app, "ctrl+b", "ctrl+b");
    app.keys(&"Down ".repeat(7));
    let mark = time(&app, "f", "ctrl+z");
    app.keys("f");
    vec![
        ("A hint", hint),
        ("Probabilities", probabilities),
        ("A review step", step),
        ("Undo", time(&app, "ctrl+z", "f")),
        ("A mark", mark),
    ]
}

/// Nearly every move is a guess, and on the large board each is out of sight of the last.
fn scattered(params: Params) -> Vec<(&'static str, f64)> {
    let mut cells: Vec<Cell> = params.grid().cells().collect();
    cells.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
    cells.truncate(cells.len() / 10);
    let app = launch(&played(params, cells));
    process::settle(&app);
    let title = Rect { height: 46, ..app.window_rect() };
    let (before, start) = (app.desktop.screen.capture(title), Instant::now());
    assert!(app.desktop.run(&["game.rawvf"]).status.success());
    app.wait_until("the page", || app.desktop.screen.capture(title) != before);
    let page = start.elapsed();
    app.hear("mistakes");
    let verdicts = start.elapsed();
    process::settle(&app);
    app.keys("End comma comma");
    vec![
        ("Scattered clicks: until the review's page is showing", page.as_secs_f64() * 1e3),
        ("Until its verdicts are", verdicts.as_secs_f64() * 1e3),
        ("A step in it, with its proof", time(&app, "comma", "period")),
    ]
}

/// Opens these cells, or flags them if they are mines.
fn played(params: Params, cells: Vec<Cell>) -> Game {
    let mut game = games::begun(params, Mode::Opening, 1);
    for cell in cells {
        let is_mine = game.layout().unwrap().is_mine(cell);
        let action = if is_mine { Move::Mark(cell, Mark::Flag) } else { Move::Open(cell) };
        if game.cell(cell).can_open() {
            game.play(action, game.record().time() + Duration::from_millis(300));
        }
    }
    game
}

fn launch(game: &Game) -> App {
    let desktop = Setup::default().window(1100, 720).desktop();
    let replay = Replay::of_game(game.record().clone(), None, 0);
    desktop.write("game.rawvf", formats::write(&replay.into(), Format::Rawvf).unwrap());
    desktop.launch(&[])
}

/// The median of the main thread's CPU time for a key, painting included. `back` undoes the key.
fn time(app: &App, key: &str, back: &str) -> f64 {
    let window = app.window_rect();
    let below_clock = Rect { y: window.y + 100, height: window.height - 100, ..window };
    let once = |_| {
        let before = process::main_thread_when_idle(app);
        let look = app.desktop.screen.capture(below_clock);
        app.desktop.screen.stroke(key);
        let time = process::main_thread_when_idle(app) - before;
        assert!(app.desktop.screen.capture(below_clock) != look, "{key} changed nothing");
        app.keys(back);
        time
    };
    percentile((0..RUNS).map(once).collect(), 0.5)
}

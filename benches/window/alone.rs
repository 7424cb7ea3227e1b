//! What has a target of its own and no peer.

use std::thread;
use std::time::Duration;

use saper::engine::{Game, Mode, Move, Preset, Record};
use saper::generator::{Progress, generate};
use saper::solver::Cancel;
use saper::store::Store;

use crate::driver::{App, Setup};
use crate::{percentile, process};

/// CPU time from a key press until the program next needs the X server, as its next frame does.
/// A click cannot be timed so, because GTK asks the server about the pointer on the way.
pub fn moves() {
    let (params, mut times, mut moves) = (Preset::Expert.params(), Vec::new(), 0);
    let grid = params.grid();
    for seed in 0..4 {
        let app = Setup::default().launch(&["--board", "expert", "--seed", &seed.to_string()]);
        let layout =
            generate(params, Mode::Classic, 0, seed, &Cancel::default(), &Progress::default());
        let layout = layout.unwrap();
        let mut game = Game::new(Record::new(params, Mode::Classic)).unwrap();
        game.lay(layout.clone(), 0);
        let mut store = Store::open(&app.desktop.data_folder()).unwrap().store;
        for cell in grid.cells() {
            if cell > 0 {
                app.keys(if grid.column(cell) == 0 { "Home Down" } else { "Right" });
            }
            if game.status().is_over() || !game.cell(cell).can_open() {
                continue;
            }
            let (action, key) = if layout.is_mine(cell) {
                (game.mark_move(cell, true), "f")
            } else {
                (Move::Open(cell), "space")
            };
            game.play(action, Duration::ZERO);
            moves += 1;
            thread::sleep(Duration::from_millis(40));
            let (screen, before) = (&app.desktop.screen, process::main_thread_at_rest(&app));
            times.extend(screen.exclusively(|| {
                screen.stroke(key);
                thread::sleep(Duration::from_millis(20));
                let time = process::main_thread_milliseconds(&app) - before;
                // A program that was caught waiting for the server has not made the move yet.
                let saved = store.unfinished().unwrap().pop().map_or(0, |it| it.record.moves.len());
                (saved == game.record().moves.len()).then_some(time)
            }));
        }
        app.find_containing("You Won");
    }
    let [median, p99] = [0.5, 0.99].map(|share| percentile(times.clone(), share));
    println!(
        "A move on Expert, {} of {moves} timed (ms): median {median:.2}, p99 {p99:.2}",
        times.len()
    );
}

pub fn rest() {
    let measure = |app: &App, state: &str| {
        // Scrollbars and focus rings take a few seconds to fade.
        thread::sleep(Duration::from_secs(7));
        let before = process::wakeups(app);
        thread::sleep(Duration::from_secs(10));
        println!("Main thread's wake-ups in 10 s, {state}: {}", process::wakeups(app) - before);
    };
    measure(&Setup::default().launch(&[]), "on the start page");
    let app = Setup::default().launch(&["--board", "expert"]);
    app.keys("space");
    measure(&app, "in play");
    app.keys("p");
    measure(&app, "paused");
}

/// Every tenth game is reviewed and followed by one of another size, which takes new widgets.
pub fn many_games() {
    let app = Setup::default().launch(&["--board", "9x9x0"]);
    for game in 1..=1000 {
        app.keys("space");
        if game % 10 == 0 {
            app.keys("ctrl+e");
            app.keys("Escape");
            let board = if game % 20 == 0 { "9x9x0" } else { "15x15x0" };
            assert!(app.desktop.run(&["--board", board]).status.success());
        } else {
            app.keys("F2");
        }
        if game % 200 == 0 {
            process::settle(&app);
            println!(
                "Resident memory after {game} games (MB): {:.1}",
                process::resident_megabytes(&app)
            );
        }
    }
    let mut store = Store::open(&app.desktop.data_folder()).unwrap().store;
    let categories = store.categories().unwrap();
    let wins: usize = categories.into_iter().map(|it| store.statistics(it).unwrap().wins).sum();
    assert_eq!(wins, 1000);
}

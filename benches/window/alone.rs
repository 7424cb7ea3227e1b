//! What has a target of its own and no peer.

use std::thread;
use std::time::{Duration, Instant};

use saper::engine::{Game, Mode, Move, Preset, Record};
use saper::generator::{Progress, generate};
use saper::solver::Cancel;

use crate::driver::{App, Button, Setup};
use crate::{percentile, process};

/// The time from sending a click until the main loop answers the next event. It includes the X
/// server's part, so it is an upper bound; painting comes after it.
pub fn moves() {
    let (params, mut times) = (Preset::Expert.params(), Vec::new());
    for seed in 0..4 {
        let app = Setup::default().launch(&["--board", "expert", "--seed", &seed.to_string()]);
        let rects = app.cell_rects();
        let layout =
            generate(params, Mode::Classic, 0, seed, &Cancel::default(), &Progress::default());
        let layout = layout.unwrap();
        let mut game = Game::new(Record::new(params, Mode::Classic)).unwrap();
        game.lay(layout.clone(), 0);
        for cell in params.grid().cells() {
            let (action, button) = if layout.is_mine(cell) {
                (game.mark_move(cell, true), Button::Right)
            } else {
                (Move::Open(cell), Button::Left)
            };
            if game.play(action, Duration::ZERO).is_empty() {
                continue;
            }
            let screen = &app.desktop.screen;
            screen.move_pointer(rects[cell].1.centre());
            // The left button acts on release, the right on press.
            if button == Button::Left {
                screen.button(button, true);
            }
            thread::sleep(Duration::from_millis(40));
            let start = Instant::now();
            screen.button(button, button == Button::Right);
            screen.await_answer(app.window());
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            if button == Button::Right {
                screen.button(button, false);
            }
        }
        app.find_containing("You Won");
    }
    let [median, p99] = [0.5, 0.99].map(|share| percentile(times.clone(), share));
    println!("A move on Expert, {} moves (ms): median {median:.2}, p99 {p99:.2}", times.len());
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
    let mut store = saper::store::Store::open(&app.desktop.data_folder()).unwrap().store;
    let categories = store.categories().unwrap();
    let wins: usize = categories.into_iter().map(|it| store.statistics(it).unwrap().wins).sum();
    assert_eq!(wins, 1000);
}

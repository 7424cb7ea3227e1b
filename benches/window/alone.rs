//! What has a target of its own and no peer.

use std::thread;
use std::time::Duration;

use saper::engine::{Game, Mode, Move, Preset, Record};
use saper::generator::{Progress, generate};
use saper::solver::Cancel;
use saper::store::Store;

use crate::driver::{App, Setup};
use crate::storing::Storing;
use crate::{percentile, process};

pub fn moves() {
    for (screen_reader, name) in [(false, "A move on Expert"), (true, "The same, every cell read")]
    {
        let moves: Vec<_> = (0..4).flat_map(|seed| time_moves(seed, screen_reader)).collect();
        let times: Vec<_> = moves.iter().flatten().copied().collect();
        let [median, p99, most] = [0.5, 0.99, 1.0].map(|share| percentile(times.clone(), share));
        println!(
            "{name}, {} of {} timed (ms): median {median:.2}, p99 {p99:.2}, slowest {most:.2}",
            times.len(),
            moves.len()
        );
    }
}

/// Wins a game, timing each move from its key press until the program next needs the X server, as
/// its next frame does. A click cannot be timed so: GTK asks the server about the pointer on the way.
fn time_moves(seed: u64, screen_reader: bool) -> Vec<Option<f64>> {
    // GTK reports changes only of the widgets that were read through AT-SPI or had the focus, and
    // the driver reads all that is there at launch.
    let app = Setup::default().launch(&[]);
    assert!(app.desktop.run(&["--board", "expert", "--seed", &seed.to_string()]).status.success());
    process::settle(&app);
    if screen_reader {
        app.wait_for_fresh_board(30, 16);
    }

    let params = Preset::Expert.params();
    let layout = generate(params, Mode::Classic, 0, seed, &Cancel::default(), &Progress::default());
    let (grid, layout) = (params.grid(), layout.unwrap());
    let mut game = Game::new(Record::new(params, Mode::Classic)).unwrap();
    game.lay(layout.clone(), 0);
    let mut times = Vec::new();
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
        thread::sleep(Duration::from_millis(40));
        let (screen, before) = (&app.desktop.screen, process::main_thread_at_rest(&app));
        times.push(screen.exclusively(|| {
            screen.stroke(key);
            // A program that was caught waiting for the server never makes the move.
            let is_saved = (0..10).any(|_| {
                thread::sleep(Duration::from_millis(20));
                let saved = Store::copy_of(&app.desktop.data_folder()).unwrap().unfinished().pop();
                saved.is_some_and(|saved| saved.record.moves.len() == game.record().moves.len())
            });
            is_saved.then(|| process::main_thread_milliseconds(&app) - before)
        }));
    }
    app.find_containing("You Won");
    times
}

pub fn rest() {
    let measure = |app: &App, state: &str| {
        // Scrollbars and focus rings take a few seconds to fade.
        thread::sleep(Duration::from_secs(7));
        let before = process::wakeups(app);
        thread::sleep(Duration::from_secs(10));
        println!("Main thread's wake-ups in 10 s, {state}: {}", process::wakeups(app) - before);
    };
    let setup = Setup::default().gtk_setting("gtk-enable-animations", "true");
    measure(&setup.clone().launch(&[]), "on the start page");
    let app = setup.launch(&["--board", "expert"]);
    app.keys("space");
    measure(&app, "in play");
    app.keys("p");
    measure(&app, "paused");
}

/// Every tenth game is reviewed and followed by one of another size, which takes new widgets.
pub fn many_games() {
    let app = Setup::default().with_census().launch(&["--board", "9x9x0"]);
    for game in 1..=1000 {
        app.keys("space");
        if game % 10 == 0 {
            app.keys("ctrl+e");
            app.go_back();
            let board = if game % 20 == 0 { "9x9x0" } else { "15x15x0" };
            assert!(app.desktop.run(&["--board", board]).status.success());
        } else {
            app.keys("F2");
        }
        if game % 200 == 0 {
            process::settle(&app);
            println!(
                "After {game} games: {:.1} MB resident, {} widgets not finalised",
                process::resident_megabytes(&app),
                app.widgets().values().sum::<i64>()
            );
        }
    }
    let mut store = Store::copy_of(&app.desktop.data_folder()).unwrap();
    let player = store.snapshot().unwrap().played_last.unwrap();
    let wins = store.history(&player).unwrap().len();
    assert_eq!(wins, 1000);
}

//! What is measured beside GNOME Mines, the two taking turns.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use saper::career::{GameId, StoredGame};
use saper::engine::{Game, Layout, Mode, Move, Params, PointerAction, PointerEvent, Record};

use crate::driver::{App, Button, Desktop, Role, Setup};
use crate::storing::{Storing, try_open};
use crate::{percentile, process};

#[derive(Clone, Copy, PartialEq)]
enum Program {
    Saper,
    Mines,
}

impl Program {
    /// Both windows get one size, and a custom board of 100×100 with 100 mines.
    fn desktop(self) -> Desktop {
        let setup = Setup::default().window(1100, 720);
        match self {
            Self::Saper => {
                let setup = setup.setting("last-played", "('8x8x12', 'classic')");
                setup.setting("large-boards", "true").setting("board", "'100x100x100'").desktop()
            }
            Self::Mines => {
                let desktop = setup.program(&["gnome-mines"]).desktop();
                let keys = "xsize=100\nysize=100\nnmines=100\nwindow-width=1100\nwindow-height=720";
                desktop.write(
                    ".config/glib-2.0/settings/keyfile",
                    format!("[org/gnome/Mines]\n{keys}\n"),
                );
                desktop
            }
        }
    }

    fn launch(self, arguments: &[&str]) -> App {
        let mut app = self.desktop().launch(arguments);
        if self == Self::Mines {
            app.tolerate("");
        }
        app
    }
}

/// Prints the medians of each figure that `measure` returns.
fn compare<const N: usize>(
    rows: [&str; N],
    runs: usize,
    mut measure: impl FnMut(Program) -> [f64; N],
) {
    let samples: Vec<_> =
        (0..runs).map(|_| [Program::Saper, Program::Mines].map(&mut measure)).collect();
    for (row, name) in rows.iter().enumerate() {
        let [ours, theirs] = [0, 1].map(|program| {
            percentile(samples.iter().map(|sample| sample[program][row]).collect(), 0.5)
        });
        println!("{name}: Saper {ours:.1}, GNOME Mines {theirs:.1}, ratio {:.2}", ours / theirs);
    }
}

pub fn launch() {
    let (saper, mines) = (Program::Saper.desktop(), Program::Mines.desktop());
    fill_history(&saper);
    compare(["Launch to window, 100,000 games stored (ms)"], 31, |program| {
        let desktop = if program == Program::Saper { &saper } else { &mines };
        let start = Instant::now();
        let mut child = desktop.program(&[]).stderr(Stdio::null()).spawn().unwrap();
        let window = loop {
            assert!(child.try_wait().unwrap().is_none(), "the program ended");
            match desktop.screen.windows().first() {
                Some(&window) => break window,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        let time = start.elapsed();
        desktop.screen.close(window);
        child.wait().unwrap();
        crate::driver::poll(|| desktop.screen.windows().is_empty().then_some(())).unwrap();
        [time.as_secs_f64() * 1000.0]
    });
}

/// Ranked wins on the board that the start page shows, each with a path of 200 motions.
fn fill_history(desktop: &Desktop) {
    let params = Params::default();
    let layout = Layout::random(params, 0, &mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
    let games = (0..100_000).map(|index| {
        let mut game = Game::new(Record::new(params, Mode::Classic)).unwrap();
        game.lay(layout.clone(), 0);
        let elapsed = Duration::from_millis(5000 + index * 7919 % 60_000);
        game.play(Move::Open(0), Duration::ZERO);
        for step in 0..200 {
            let (x, y) = (step * 7 % 128, (step * 3 + index as i32) % 128);
            game.track(
                PointerEvent { millis: step as u32 * 25, action: PointerAction::Motion, x, y },
                None,
            );
        }
        for cell in params.grid().cells().filter(|&cell| !layout.is_mine(cell)) {
            game.play(Move::Open(cell), elapsed);
        }
        let (id, record) = (GameId(index as i64), game.record().clone());
        (StoredGame { id, player: "Player".into(), record, elapsed }, index as i64)
    });
    fs::create_dir_all(desktop.data_folder()).unwrap();
    try_open(desktop.data_folder()).unwrap().finish_all(games).unwrap();
}

pub fn memory() {
    compare(["Resident memory on Expert (MB)"], 11, |program| {
        let expert: &[_] =
            if program == Program::Saper { &["--board", "expert"] } else { &["--big"] };
        [memory_in_play(&program.launch(expert))]
    });
    memory_with_history();
}

/// Once the background job has been through the games, as it has for anyone with such a history.
fn memory_with_history() {
    let desktop = Program::Saper.desktop();
    fill_history(&desktop);
    let mut saper = desktop.launch(&[]);
    let database =
        rusqlite::Connection::open(saper.desktop.data_folder().join("saper.db")).unwrap();
    while database.query_row("SELECT min(assessed) > 0 FROM history", [], |row| row.get(0))
        != Ok(true)
    {
        std::thread::sleep(Duration::from_secs(2));
    }
    drop(database);
    saper.quit();
    compare(["Resident memory on Expert, 100,000 games stored (MB)"], 11, |program| {
        if program == Program::Mines {
            return [memory_in_play(&program.launch(&["--big"]))];
        }
        saper.start(&["--board", "expert"]);
        let memory = memory_in_play(&saper);
        saper.quit();
        [memory]
    });
}

fn memory_in_play(app: &App) -> f64 {
    process::settle(app);
    app.click_at(app.window_rect().centre(), Button::Left);
    process::settle(app);
    process::resident_megabytes(app)
}

pub fn large_board() {
    let rows = ["CPU time to start 100×100 (ms)", "CPU time to open most of it (ms)"];
    compare(rows, 7, |program| {
        loop {
            if let Some(times) = start_and_open(program) {
                return times;
            }
        }
    });
}

/// `None` if the click happened to land on a number.
fn start_and_open(program: Program) -> Option<[f64; 2]> {
    let app = program.launch(&[]);
    let [first, second] =
        if program == Program::Saper { ["Play", "Start"] } else { ["Custom", "Play Game"] };
    let button = |name| {
        app.wait(name, || {
            app.tree()
                .with_role(Role::Button)
                .rfind(|node| node.name.lines().any(|line| line == name))
                .cloned()
        })
    };
    app.click_at(app.reach(&button(first)), Button::Left);
    let point = app.reach(&button(second));
    let start = process::cpu_time_of(&app, || app.click_at(point, Button::Left));

    // GNOME Mines’ window outgrows the screen.
    let closed = app.screenshot();
    let window = closed.area;
    let open = process::cpu_time_of(&app, || app.click_at(window.centre(), Button::Left));
    let opened = app.screenshot();
    let changed = closed.pixels(window).zip(opened.pixels(window)).filter(|(a, b)| a != b).count();
    (changed as i32 > window.width * window.height / 3).then_some([start, open])
}

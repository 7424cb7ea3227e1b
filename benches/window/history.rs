//! A history of 100,000 games of Expert: its migration from release 1, and Statistics on it.

use std::fs;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use saper::career::{GameId, StoredGame};
use saper::engine::{Mode, Preset};

use crate::driver::{App, Button, Desktop, Image, Rect, Role, Setup};
use crate::storing::{Storing, try_open};
use crate::{games, percentile, process};

const DISTINCT_GAMES: u64 = 200;
const RUNS: usize = 11;

type Step<'a> = &'a dyn Fn(&App);

pub fn statistics() {
    let setup = Setup::default().screen(1100, 1100).window(1000, 1000);
    let desktop = setup.setting("last-played", "('30x16x99', 'classic')").desktop();
    write_release_1(&desktop);
    let start = Instant::now();
    let mut app = desktop.launch(&[]);
    let (shown, mut stall) = (start.elapsed(), Duration::ZERO);
    let mut wait = |is_done: &dyn Fn() -> bool| {
        while !is_done() {
            let asked = Instant::now();
            app.sync();
            stall = stall.max(asked.elapsed());
            std::thread::sleep(Duration::from_millis(20));
        }
        start.elapsed()
    };
    let database = Connection::open(app.desktop.data_folder().join("saper.db")).unwrap();
    let holds = |query| database.query_row(query, [], |row| row.get(0)) == Ok(true);
    let migrated = wait(&|| holds("SELECT user_version > 1 FROM pragma_user_version"));
    let assessed = wait(&|| holds("SELECT min(assessed) > 0 FROM history"));
    println!(
        "From release 1: window after {shown:.2?}, migrated after {migrated:.2?}, every game \
         assessed after {assessed:.1?}; the window's longest stall {stall:.0?}"
    );
    // While another program holds the log open, every start makes the backup anew.
    drop(database);

    // Where things are, and how they look in the end, is found in a run that is not timed.
    app.keys("ctrl+i");
    // The advice comes last, and moves the first card to where it stays.
    app.find_containing("From your last 50 games");
    let rect = |role, name| app.rect(&app.find(role, name));
    let (open, first_card) = (
        rect(Role::Button, "Past Games").centre(),
        app.rect(&app.find_containing("Games: 100000")),
    );
    app.click_at(open, Button::Left);
    let (heading, filter) =
        (rect(Role::Label, "Efficiency"), rect(Role::Button, "No Flags").centre());
    // Inside the focus ring, which comes and goes in its own time.
    let first_row =
        Rect { x: app.window_rect().x + 40, y: heading.bottom() + 16, width: 920, height: 25 };
    let steps: [(&str, Step, Rect); 4] = [
        (
            "Statistics opens with its advice",
            &|app| app.desktop.screen.stroke("ctrl+i"),
            first_card,
        ),
        ("Past Games opens", &|app| app.desktop.screen.click(open, Button::Left), first_row),
        ("It sorts", &|app| app.desktop.screen.click(heading.centre(), Button::Left), first_row),
        ("It filters", &|app| app.desktop.screen.click(filter, Button::Left), first_row),
    ];
    app.restart();
    let looks = steps.map(|(_, step, area)| {
        step(&app);
        process::settle(&app);
        app.desktop.screen.capture(area)
    });
    assert!(!is_alike(&looks[1], &looks[2]) && !is_alike(&looks[2], &looks[3]));
    let mut times = [const { Vec::new() }; 4];
    for _ in 0..RUNS {
        app.restart();
        for (index, (_, step, _)) in steps.iter().enumerate() {
            times[index].push(time_until(&app, step, &looks[index]));
        }
    }
    for ((name, ..), times) in steps.iter().zip(times) {
        let [median, most] = [0.5, 1.0].map(|share| percentile(times.clone(), share));
        println!("{name}, 100,000 games (ms): median {median:.0}, slowest {most:.0}");
    }
}

/// From the input until the screen shows its result.
fn time_until(app: &App, step: Step, look: &Image) -> f64 {
    process::settle(app);
    let start = Instant::now();
    step(app);
    while !is_alike(&app.desktop.screen.capture(look.area), look) {
        assert!(start.elapsed() < Duration::from_secs(10), "the result never showed");
        std::thread::sleep(Duration::from_millis(4));
    }
    start.elapsed().as_secs_f64() * 1000.0
}

/// Text may move by a fraction of a pixel from one layout to the next.
fn is_alike(one: &Image, other: &Image) -> bool {
    let mut pixels = one.pixels(one.area).zip(other.pixels(other.area));
    pixels.all(|(one, other)| one.0[1].abs_diff(other.0[1]) < 128)
}

/// One player's games on one board, which is the most that a page can have to go through.
fn write_release_1(desktop: &Desktop) {
    let source = tempfile::tempdir().unwrap();
    let game = |seed| {
        let mut game = games::begun(Preset::Expert.params(), Mode::Classic, seed);
        games::play_until(&mut game, |game, hint| {
            seed % 2 == 0 && hint.proof().is_none() && games::opened(game) < 60
        });
        if !game.status().is_over() {
            games::guess(&mut game, true);
        }
        let (record, elapsed) = (game.record().clone(), game.record().time());
        (StoredGame { id: GameId(seed as i64), player: "Player".into(), record, elapsed }, 0)
    };
    try_open(source.path()).unwrap().finish_all((0..DISTINCT_GAMES).map(game)).unwrap();
    fs::create_dir_all(desktop.data_folder()).unwrap();
    let old = Connection::open(desktop.data_folder().join("saper.db")).unwrap();
    old.execute_batch(include_str!("../../src/store/schema/step-1.sql")).unwrap();
    old.execute("ATTACH ? AS new", [source.path().join("saper.db").to_str()]).unwrap();
    old.execute_batch(&format!(
        "WITH RECURSIVE copies (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n < 99999)
         INSERT INTO main.history
         SELECT n + 1, n, category, 1700000000 + 900 * n, won, ranked, time_ms + n * 7919 % 9000,
             bbbv, bbbv_cleared, clicks, player, elapsed_ms, record
         FROM copies JOIN new.history ON id = n % {DISTINCT_GAMES} ORDER BY n;
         DETACH new;
         PRAGMA application_id = 0x53617072; PRAGMA user_version = 1; PRAGMA journal_mode = WAL"
    ))
    .unwrap();
}

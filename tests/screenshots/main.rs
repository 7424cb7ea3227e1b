//! Takes the pictures in `data/screenshots` from the real window: `build-aux/dev screenshots`.

#[path = "../e2e/driver/mod.rs"]
mod driver;
mod games;
#[path = "../common/storing.rs"]
mod storing;

use std::path::Path;
use std::thread;
use std::time::{Duration, SystemTime};

use saper::career::{GameId, StoredGame};
use saper::engine::{CellState, Day, Game, Grade, Help, Mode, Origin, Preset, Record};
use saper::formats::{self, Document, Replay};
use saper::solver::Explanation;
use saper::store::Store;

use crate::storing::{Storing, try_open};
use driver::{App, Desktop, Image, Role, Setup, Style};

/// What the running clock shows in a picture.
const CLOCK: (Duration, &str) = (Duration::from_secs(97), "Time: 1:37");
/// The time that the window gets to show a game and a hint before the clock reads that.
const HEAD_START: Duration = Duration::from_secs(20);

#[test]
fn proof() {
    let app = hinted(at_a_pattern(), narrow());
    save(&timed_picture(&app), "proof.png");
}

#[test]
fn review() {
    let desktop = narrow().desktop();
    let replay = Document::from(Replay::of_game(lost().record().clone(), None, 0));
    formats::write_file(&replay, &desktop.home().join("game.rawvf")).unwrap();

    let app = desktop.launch(&["game.rawvf"]);
    app.find(Role::Button, "Hide Hint");
    save(&still_picture(&app), "review.png");
}

#[test]
fn drill() {
    let (desktop, game) = (narrow().desktop(), lost());
    store(&desktop).finish(&stored(game.record().clone(), game.record().time()), 0).unwrap();

    let app = desktop.launch(&[]);
    app.click(Role::Button, "Learn");
    app.click(Role::Button, "Your Mistakes");
    app.find_containing("You opened the dashed cell here, and lost the game.");
    save(&still_picture(&app), "drill.png");
}

#[test]
fn game_dark() {
    let mut game = games::begun(Preset::Expert.params(), Mode::NoGuess(None), 2);
    games::play_until(&mut game, |game, hint| games::opened(game) >= 45 && is_telling(hint));
    let app = hinted(game, setup().style(Style::Dark));
    save(&timed_picture(&app), "game-dark.png");
}

#[test]
fn start() {
    let setup = setup().setting("mode", "'no-guess'").setting("player-name", "'Player'");
    let desktop = setup.setting("last-played", "('16x16x40', 'no-guess')").desktop();
    let today = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i32 / (24 * 60 * 60);
    let win = |preset: Preset, seed, origin| {
        let mut game = games::begun(preset.params(), Mode::NoGuess(None), seed);
        games::play_until(&mut game, |_, _| false);
        (stored(Record { origin, ..game.record().clone() }, game.record().time()), 0)
    };
    let best = (1..=5).map(|seed| win(Preset::Intermediate, seed, Origin::Random));
    let streak = (1..=6).map(|ago| win(Preset::Beginner, 1, Origin::Daily(Day(today - ago))));
    store(&desktop).finish_all(best.chain(streak)).unwrap();

    let app = desktop.launch(&[]);
    app.find_containing("6 days in a row");
    app.wait_eq(|| app.best_times().len(), 5);
    app.wait_until("the best on its tile", || {
        app.find(Role::Button, "Intermediate").description.contains("Best")
    });
    save(&still_picture(&app), "start.png");
}

/// Whether its proof is one step that takes two numbers together, and needs no more flags.
fn is_telling(hint: &Explanation) -> bool {
    hint.proof().is_some_and(|proof| {
        proof.steps.len() == 1 && proof.numbers().len() == 2 && proof.unflagged_mines().is_empty()
    })
}

/// A small game, stopped half way at a telling hint.
fn at_a_pattern() -> Game {
    let stopped = (0..).map(|seed| {
        let mode = Mode::NoGuess(Some(Grade::Medium));
        let mut game = games::begun(Preset::Beginner.params(), mode, seed);
        games::play_until(&mut game, |_, hint| is_telling(hint));
        game
    });
    let flags = |game: &Game| {
        game.grid().cells().filter(|&cell| game.cell(cell) == CellState::Flag).count()
    };
    let mut suitable =
        stopped.filter(|game| (45..65).contains(&games::opened(game)) && flags(game) > 2);
    suitable.next().unwrap()
}

/// That game, lost there by a guess.
fn lost() -> Game {
    let mut game = at_a_pattern();
    games::guess(&mut game, true);
    game
}

/// Continues the game, and shows the first step of its hint.
fn hinted(mut game: Game, setup: Setup) -> App {
    game.note_help(Help::Hint);
    let desktop = setup.desktop();
    store(&desktop).save(&stored(game.record().clone(), CLOCK.0 - HEAD_START)).unwrap();

    let app = desktop.launch(&[]);
    app.click(Role::Button, "Continue");
    app.click(Role::Button, "Hint");
    app.click(Role::Button, "Hint");
    app.find(Role::Label, "no mines");
    app
}

fn timed_picture(app: &App) -> Image {
    let clock = app.find_containing("Time: ");
    look_away(app);
    app.wait_eq(|| app.name(&clock), CLOCK.1);
    let picture = still_picture(app);
    assert_eq!(app.name(&clock), CLOCK.1, "the machine is too busy to catch the clock");
    picture
}

/// Three such pictures can be read side by side.
fn narrow() -> Setup {
    setup().window(420, 700).setting("player-name", "'Player'")
}

fn setup() -> Setup {
    Setup::default()
        .screen(2200, 1600)
        .scale(2)
        .window(1000, 720)
        .env("TZ", "UTC")
        .gtk_setting("gtk-decoration-layout", ":close")
}

fn store(desktop: &Desktop) -> Store {
    try_open(desktop.data_folder()).unwrap()
}

fn stored(record: Record, elapsed: Duration) -> StoredGame {
    StoredGame { id: GameId(rand::random()), player: "Player".into(), record, elapsed }
}

/// Takes the pointer off the window, so that nothing is lit by it.
fn look_away(app: &App) {
    let screen = app.desktop.screen.area();
    app.move_to((screen.right() - 1, screen.bottom() - 1));
}

fn still_picture(app: &App) -> Image {
    look_away(app);
    app.wait("the window to be still", || {
        let before = app.screenshot();
        thread::sleep(Duration::from_millis(150));
        app.sync();
        Some(app.screenshot()).filter(|picture| *picture == before)
    })
}

fn save(picture: &Image, name: &str) {
    picture.save(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data/screenshots").join(name));
}

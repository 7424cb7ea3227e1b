//! Seeded random input against the real window, with criticals fatal.
//!
//! `SAPER_STRESS_EVENTS` and `SAPER_STRESS_SEED` choose a longer or another run, and
//! `SAPER_STRESS_VISIT` the visit that it begins with.

use std::thread::Builder;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::archive::won_replay;
use crate::drills::after_a_loss;
use crate::driver::{App, Button, Point, Rect, Role, Setup, poll};
use crate::editor::new_position;
use crate::fixtures::store;
use crate::pictures::{paste, with_pressed_cell};
use crate::players::switch;
use crate::storing::Storing;

const KEYS: &str = "Up Down Left Right w a s d space space Return f f Home End Page_Up Page_Down \
    Tab Tab shift+Tab Escape Escape Escape h h p m c e comma period 1 5 0 x y z BackSpace \
    q shift+h shift+m g alt+w n t b l r v 2 3 Delete ctrl+shift+z \
    ctrl+z ctrl+b ctrl+e ctrl+g ctrl+r ctrl+c ctrl+v ctrl+equal ctrl+minus ctrl+0 ctrl+Return";
const RARE_KEYS: &str =
    "F2 F2 F1 F10 ctrl+d ctrl+l ctrl+i ctrl+comma ctrl+shift+slash ctrl+shift+n alt+Left";

/// Each sets a worker going and at once pulls the game from under it.
const INTERRUPTIONS: [&str; 13] = [
    "3 ctrl+c Escape",
    "f h ctrl+v ctrl+z",
    "F2 space F2",
    "F2 space ctrl+z",
    "F2 f Right space Escape",
    "space h ctrl+z",
    "space ctrl+b h F2",
    "ctrl+e Escape F2",
    "ctrl+e p m ctrl+Return",
    "x y z z y ctrl+r",
    "ctrl+l Return space h",
    "ctrl+l Tab Return n",
    "ctrl+l Tab Tab Down Down Return n n",
];
const QUITS: [&str; 3] = ["F2 space ctrl+q", "ctrl+b h ctrl+q", "ctrl+e ctrl+q"];

const LAUNCHES: [&str; 8] = [
    "",
    "--board beginner",
    "--board expert --mode no-guess",
    "--board 15x2x9 --mode no-guess",
    "--board 2x2x1",
    "--board 15x15x110 --mode no-guess",
    "position.mine",
    "lost.rawvf",
];

type Way = fn(&App);

/// Chance alone would seldom get to most of these. Each has the arguments and the way that lead there.
const PLACES: [(&str, Way); 17] = [
    ("", |app| go(app, "ctrl+l", "Your Mistakes", "You opened the dashed cell")),
    ("", |app| go(app, "ctrl+l", "Your First Game", "Mines left")),
    ("", |app| {
        go(app, "ctrl+l", "", "Lessons");
        app.click_at(app.reach(&app.find_containing("The mines face the 1s")), Button::Left);
        app.find(Role::Button, "Exercises");
    }),
    ("", |app| go(app, "ctrl+l", "", "Lessons")),
    ("", |app| go(app, "ctrl+i", "", "Past Games")),
    ("", |app| go(app, "ctrl+i", "Past Games", "Filter and Sort")),
    ("", |app| go(app, "", "Daily Calendar", "Not played")),
    ("", |app| {
        switch(app, "Ada", "Manage Players");
        app.find(Role::Dialog, "Players");
    }),
    ("lost.rawvf", |app| go(app, "", "", "Timeline")),
    ("position.mine", |app| go(app, "", "", "Analysis")),
    ("", new_position),
    ("", |app| {
        paste(app, &with_pressed_cell(app));
        app.find(Role::Button, "Check");
    }),
    ("--board beginner", |app| go(app, "", "", "Mines left")),
    ("--board intermediate --mode fair --strict", |app| go(app, "", "", "Mines left")),
    ("--board expert", |app| {
        app.resize(360, 720);
        app.wait_for_fresh_board(16, 30);
    }),
    ("won.rawvf", |app| go(app, "", "Race", "Mines left")),
    ("", |app| {
        app.open_preferences("Keys");
        app.click(Role::ListItem, "Mark");
    }),
];
const EVENTS: u64 = 500;
/// The events of a visit in a longer run.
const LONG_VISIT: u64 = 500;

/// Strikes the keys, clicks the button, and waits for a sign of the place.
fn go(app: &App, keys: &str, button: &str, sign: &str) {
    app.keys(keys);
    if !button.is_empty() {
        app.click(Role::Button, button);
    }
    app.find_containing(sign);
}

fn from_environment(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

struct Monkey {
    app: App,
    rng: ChaCha8Rng,
}

impl Monkey {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices.choose(&mut self.rng).unwrap()
    }

    fn arguments(&mut self) -> Vec<&'static str> {
        self.pick(&LAUNCHES).split_whitespace().collect()
    }

    fn point(&mut self, window: Rect) -> Point {
        let x = self.rng.random_range(window.x + 8..window.right() - 8);
        (x, self.rng.random_range(window.y + 8..window.bottom() - 8))
    }

    fn strike(&mut self, keys: &str) {
        let key = self.pick(&keys.split_whitespace().collect::<Vec<_>>());
        self.app.keys(key);
    }

    fn act(&mut self, window: Rect) {
        use Button::{Left, Middle, Right, WheelDown, WheelUp};
        let (from, to) = (self.point(window), self.point(window));
        let button = *[Left, Left, Left, Right, Middle].choose(&mut self.rng).unwrap();
        match self.rng.random_range(0..1000) {
            0..380 => self.app.click_at(from, button),
            380..400 => {
                self.app.click_at(from, if to.0 % 2 == 0 { WheelUp } else { WheelDown });
                // GTK 4.18's 50 ms timer for springing back logs a critical if its view has left the
                // screen but is not yet freed.
                std::thread::sleep(std::time::Duration::from_millis(100));
            }
            400..440 => {
                // From below the header bar, where a drag would move the window.
                let screen = &self.app.desktop.screen;
                screen.move_pointer((from.0, from.1.max(window.y + 60)));
                screen.button(button, true);
                screen.click(to, if button == Right { Left } else { Right });
                self.app.release(button);
            }
            440..900 => self.strike(KEYS),
            900..945 => self.strike(RARE_KEYS),
            945..975 => {
                let keys = self.pick(&INTERRUPTIONS);
                self.app.keys(keys);
            }
            975..993 => {
                let (width, height) =
                    (self.rng.random_range(300..1100), self.rng.random_range(250..780));
                let area = Rect { x: 0, y: 0, width: width.max(360), height: height.max(294) };
                self.app.desktop.screen.place(self.app.window(), area);
            }
            993..998 => self.launch_again(),
            _ => {
                let keys = self.pick(&QUITS);
                self.app.keys(keys);
            }
        }
    }

    /// Quitting waits for the last save, so the program may be about to end.
    fn launch_again(&mut self) {
        let arguments = self.arguments();
        let mut launch = self.app.desktop.program(&arguments).spawn().unwrap();
        let is_served = poll(|| {
            let is_served = launch.try_wait().unwrap().is_some_and(|status| status.success());
            (is_served || self.app.exit_status().is_some()).then_some(is_served)
        });
        if !is_served.expect("the launch is served") {
            launch.kill().unwrap();
        }
        launch.wait().unwrap();
    }

    /// GTK 4.18's own chooser logs a critical if it goes before it has drawn its folder's path.
    fn is_chooser_loaded(&self) -> bool {
        let (tree, home) = (self.app.tree(), self.app.desktop.home().file_name().unwrap());
        tree.with_role(Role::Button)
            .any(|button| ["Open", "Select"].contains(&&*button.name) || *button.name == *home)
    }

    /// Closes file choosers, which could write anywhere, and starts the program again if it quit.
    fn window(&mut self) -> Rect {
        loop {
            let (screen, window) = (&self.app.desktop.screen, self.app.window());
            let only_window = || {
                let others: Vec<_> =
                    screen.windows().into_iter().filter(|&other| other != window).collect();
                for &other in others.iter().filter(|_| self.is_chooser_loaded()) {
                    screen.close(other);
                }
                others.is_empty().then_some(())
            };
            poll(only_window).expect("a file chooser closes");
            if let Some(rect) =
                screen.geometry(window).filter(|_| screen.windows().contains(&window))
            {
                return rect;
            }
            let status = self.app.wait_for_exit();
            assert!(status.success(), "the program ended with {status}");
            let arguments = self.arguments();
            self.app.start(&arguments);
        }
    }
}

#[test]
fn random_input_breaks_nothing() {
    let events = from_environment("SAPER_STRESS_EVENTS", EVENTS);
    let seed = from_environment("SAPER_STRESS_SEED", 1);
    let stay = if events > EVENTS { LONG_VISIT } else { EVENTS / PLACES.len() as u64 };
    let setup = Setup::default()
        .preload("blame")
        .env("G_DEBUG", "fatal-criticals")
        .setting("large-boards", "true")
        .gtk_setting("gtk-decoration-layout", ":")
        .gtk_setting("gtk-enable-animations", "true");
    let first = from_environment("SAPER_STRESS_VISIT", 0);
    let visits = (first..first + events.div_ceil(stay)).into_par_iter();
    // A warning or a crash fails the test only at its end, so that one long run finds them all.
    let apart = |number| {
        let (name, setup) = (format!("stress-visit-{number}"), setup.clone());
        let thread = Builder::new().name(name.clone());
        let outcome = thread.spawn(move || visit(&setup, seed, number, stay)).unwrap().join();
        outcome.unwrap_or_else(|_| vec![format!("{name} failed")])
    };
    let complaints: Vec<_> = visits.flat_map(apart).collect();
    assert!(complaints.is_empty(), "the program logged {complaints:#?}");
}

/// Goes to one of the places on a new desktop, acts at random, and returns the warnings.
fn visit(setup: &Setup, seed: u64, number: u64, events: u64) -> Vec<String> {
    let (arguments, way) = PLACES[number as usize % PLACES.len()];
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number);
    let (mut monkey, mut warnings) = (Monkey { app: launch(setup, arguments), rng }, Vec::new());
    way(&monkey.app);
    for event in 1..=events {
        let window = monkey.window();
        monkey.act(window);
        for warning in monkey.app.complaints() {
            monkey.app.save_evidence(&format!("stress-visit-{number}-event-{event}"));
            monkey.app.tolerate(&warning);
            warnings.push(warning);
        }
    }
    monkey.window();
    monkey.app.kill();
    monkey.app.start(&["--board", "2x2x3"]);
    monkey.app.wait_for_fresh_board(2, 2);
    // Unlike Space, it cannot have been given another meaning.
    monkey.app.keys("Return");
    monkey.app.find(Role::Label, "You Won");
    println!("visit {number} is over");
    warnings
}

fn launch(setup: &Setup, arguments: &str) -> App {
    let desktop = after_a_loss(setup.clone());
    store(&desktop).add_player("Bogna").unwrap();
    desktop.write("position.mine", "4x3x3\n1HHH\nHH2H\nHHHH\n");
    desktop.write("lost.rawvf", include_str!("fixtures/lost.rawvf"));
    desktop.write("won.rawvf", won_replay("", 5000));
    let mut app = desktop.launch(&Vec::from_iter(arguments.split_whitespace()));
    // About GTK’s own count of pressed buttons, which 4.18 gets wrong around its menu button.
    app.tolerate("Broken accounting of active state");
    // libadwaita’s About dialog logs this in any program, when it is scrolled and laid out anew.
    app.tolerate("In About: Trying to snapshot");
    app
}

#[test]
fn any_dialog_survives_a_resize_while_it_closes() {
    let app = Setup::default().gtk_setting("gtk-enable-animations", "true").launch(&[]);
    let is_open = || app.tree().with_role(Role::Dialog).count() > 0;
    for keys in ["ctrl+n", "ctrl+comma", "F1", "ctrl+shift+slash"] {
        for (width, height) in [(360, 294), (900, 700)] {
            app.keys(keys);
            app.wait_until("the dialog to open", is_open);
            app.rect(&app.find(Role::Button, "Close"));
            app.keys("ctrl+w");
            app.resize(width, height);
            app.wait_until("the dialog to close", || !is_open());
        }
    }
    app.quit();
}

#[test]
fn any_dialog_or_page_survives_going_while_it_is_scrolled_past_its_end() {
    let app = Setup::default().window(400, 300).launch(&[]);
    for (keys, sign) in [
        ("ctrl+n", "Mine Percentage"),
        ("ctrl+comma", "Board Theme"),
        ("F1", "Open Cells"),
        ("ctrl+shift+slash", "Open or Chord"),
        ("ctrl+i", "No Games Yet"),
    ] {
        app.keys(keys);
        app.rect(&app.find_containing(sign));
        let middle = app.window_rect().centre();
        app.move_to(middle);
        // GTK's timer for springing back comes due while the program is busy with the other keys.
        app.while_stopped(|screen| {
            screen.click(middle, Button::WheelUp);
            screen.stroke("Escape");
            for _ in 0..500 {
                screen.stroke("x");
            }
        });
        app.wait_until("it to go", || !app.tree().nodes.iter().any(|node| node.name == sign));
    }
    app.quit();
}

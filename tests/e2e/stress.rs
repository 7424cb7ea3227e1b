//! Seeded random input against the real window, with criticals fatal.
//!
//! `SAPER_STRESS_EVENTS` and `SAPER_STRESS_SEED` choose a longer or another run.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::driver::{App, Button, Point, Rect, Role, Setup, poll};

const KEYS: &str = "Up Down Left Right w a s d space space Return f f Home End Page_Up Page_Down \
    Tab Tab shift+Tab Escape Escape Escape h h p m c e comma period 1 5 0 x y z BackSpace \
    q shift+h alt+w n t Delete \
    ctrl+z ctrl+b ctrl+e ctrl+g ctrl+r ctrl+c ctrl+v ctrl+equal ctrl+minus ctrl+0 ctrl+Return";
const RARE_KEYS: &str =
    "F2 F2 F1 F10 ctrl+d ctrl+l ctrl+i ctrl+comma ctrl+shift+slash ctrl+shift+n alt+Left";

/// Each sets a worker going and at once pulls the game from under it.
const INTERRUPTIONS: [&str; 11] = [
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

const LAUNCHES: [&str; 7] = [
    "",
    "--board beginner",
    "--board expert --mode no-guess",
    "--board 15x2x9 --mode no-guess",
    "--board 2x2x1",
    "--board 15x15x110 --mode no-guess",
    "position.mine",
];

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

    /// Closes file choosers, which could write anywhere, and starts the program again if it quit.
    fn window(&mut self) -> Rect {
        loop {
            let (screen, window) = (&self.app.desktop.screen, self.app.window());
            let only_window = || {
                let others: Vec<_> =
                    screen.windows().into_iter().filter(|&other| other != window).collect();
                for &other in &others {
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
    let desktop = Setup::default()
        .env("G_DEBUG", "fatal-criticals")
        .setting("large-boards", "true")
        .gtk_setting("gtk-decoration-layout", ":")
        .gtk_setting("gtk-enable-animations", "true")
        .desktop();
    desktop.write("position.mine", "4x3x3\n1HHH\nHH2H\nHHHH\n");

    let rng = ChaCha8Rng::seed_from_u64(from_environment("SAPER_STRESS_SEED", 1));
    let mut monkey = Monkey { app: desktop.launch(&["--board", "beginner"]), rng };
    // About GTK’s own count of pressed buttons, which 4.18 gets wrong around its menu button.
    monkey.app.tolerate("Broken accounting of active state");
    // libadwaita’s About dialog logs these in any program, when it is scrolled and laid out anew.
    monkey.app.tolerate("Trying to snapshot GtkRevealer");
    monkey.app.tolerate("Trying to snapshot AdwGizmo");
    let mut warnings = 0;
    for event in 1..=from_environment("SAPER_STRESS_EVENTS", 500) {
        let window = monkey.window();
        monkey.act(window);
        // A warning fails the test only at its end, so that one long run finds them all.
        if let Some(warning) = monkey.app.complaints().get(warnings) {
            warnings += 1;
            println!("after event {event}: {warning}");
            monkey.app.save_evidence(&format!("stress-event-{event}"));
        }
        if event % 5000 == 0 {
            println!("{event} events");
        }
    }

    monkey.window();
    monkey.app.kill();
    monkey.app.start(&["--board", "2x2x3"]);
    monkey.app.open((1, 1));
    monkey.app.find(Role::Label, "You Won");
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
        ("ctrl+comma", "Large Boards"),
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

//! R14: xyzzy, checked on pixels.

use crate::driver::{App, Colour, Place, Role, Setup};

/// The least contrast ratio to its ordinary colour at which a cell counts as visibly darker.
const VISIBLY: f64 = 1.3;

/// The ordinary colours of a board's closed cells.
pub struct Shades<'a> {
    app: &'a App,
    ordinary: Vec<(Place, Colour)>,
}

impl<'a> Shades<'a> {
    pub fn of_fresh_board(app: &'a App) -> Self {
        let ordinary = app.wait("the board to be painted", || {
            let colours = app.cell_colours();
            let corner = app.cell_rects()[0].1;
            let background = app.screenshot().pixel((corner.x, corner.y));
            let is_painted =
                colours.iter().all(|(_, colour)| *colour == colours[0].1 && *colour != background);
            (is_painted && app.cell_colours() == colours).then_some(colours)
        });
        Self { app, ordinary }
    }

    /// The closed cells that are visibly darker now.
    pub fn darkened(&self) -> Vec<Place> {
        let closed = self.app.places_of('#');
        let is_darker = |now: Colour, then: Colour| {
            now.luminance() < then.luminance() && now.contrast(then) >= VISIBLY
        };
        self.matching(is_darker).into_iter().filter(|place| closed.contains(place)).collect()
    }

    pub fn changed(&self) -> Vec<Place> {
        self.matching(|now, then| now != then)
    }

    fn matching(&self, test: impl Fn(Colour, Colour) -> bool) -> Vec<Place> {
        let pairs = self.app.cell_colours().into_iter().zip(&self.ordinary);
        pairs.filter(|(now, then)| test(now.1, then.1)).map(|(now, _)| now.0).collect()
    }
}

const BOARD: &[&str] = &["*...", "..*.", "...*"];
const MINES: [Place; 3] = [(1, 1), (2, 3), (3, 4)];

#[track_caller]
fn expect_darkening(layout: &str, keys: &str) {
    let app = Setup::default().play(BOARD);
    app.desktop.set_keyboard_layout(layout);
    let shades = Shades::of_fresh_board(&app);
    app.open((1, 2));
    app.keys(keys);
    app.wait_eq(|| shades.darkened(), MINES);
}

#[test]
fn r14_earlier_keys_are_irrelevant() {
    expect_darkening("us", "x y x y z z y");
}

#[test]
fn r14_caps_lock_is_irrelevant() {
    expect_darkening("us", "Caps_Lock x y z z y");
}

#[test]
fn r14_works_on_polish_layouts() {
    expect_darkening("pl", "x y z z y");
    // The typist's layout has Y and Z the other way round.
    expect_darkening("pl(qwertz)", "x z y y z");
}

#[test]
fn r14_works_on_the_macedonian_layout() {
    expect_darkening("mk", "x y z z y");
}

#[test]
fn r14_typed_before_the_first_click_waits_for_the_mines() {
    let app = Setup::default().launch(&["--board", "4x4x9"]);
    let shades = Shades::of_fresh_board(&app);
    app.keys("x y z z y");
    assert_eq!(shades.changed(), []);
    app.open((2, 2));
    let layout = app.saved_layout();
    let mines: Vec<_> = layout.mines().map(|cell| (cell / 4 + 1, cell % 4 + 1)).collect();
    app.wait_eq(|| shades.darkened(), mines);
}

#[test]
fn r14_a_text_field_or_a_wrong_word_never_triggers_it() {
    let app = Setup::default().play(BOARD);
    let shades = Shades::of_fresh_board(&app);
    app.keys("x y z y x y z z q y");
    app.click(Role::Button, "Main Menu");
    app.click(Role::MenuItem, "Change Board…");
    app.fill("Name", "xyzzy");
    assert_eq!(app.entry_text("Name"), "xyzzy");
    app.keys("Escape");
    app.wait_gone(Role::Dialog, "New Game");
    app.open((1, 2));
    app.wait_eq(|| shades.changed(), [(1, 2)]);
}

#[test]
fn r14_such_a_game_does_not_rank() {
    let app = Setup::default().setting("player-name", "'Ada'").launch(&["--board", "2x2x2"]);
    app.open((1, 1));
    app.keys("x y z z y");
    app.win(&app.saved_layout());
    app.find(Role::Label, "This game is unranked.");
    app.click(Role::Button, "Play Again");
    app.wait_for_fresh_board(2, 2);
    app.open((1, 1));
    app.win(&app.saved_layout());
    app.click(Role::Button, "Dismiss");
    app.wait_eq(|| app.best_times().len(), 1);
}

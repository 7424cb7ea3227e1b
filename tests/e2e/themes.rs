//! The board's themes, on the screen's pixels.

use std::collections::HashSet;

use crate::driver::{App, Colour, Place, Rect, Role, Setup, Style};

const THEMES: [&str; 3] = ["Standard", "Classic", "Bold"];
/// The middle of the nth block of three by three touches n mines.
const DIGITS: [&str; 4] = [
    "*..**.******************.",
    ".........*..*.**.**.**.*.",
    "...............*..**.***.",
    "........................*",
];

fn choose(app: &App, theme: &str) {
    let before = app.cell_colours();
    app.keys("ctrl+comma");
    app.click(Role::Button, theme);
    app.keys("Escape");
    app.click(Role::Button, "Resume");
    app.move_to((0, 0));
    app.wait_until("the theme", || theme == THEMES[0] || app.cell_colours() != before);
}

/// The ground of each cell, and the colour in it that differs most from that.
fn grounds_and_inks(app: &App, cells: &[Rect]) -> Vec<(Colour, Colour)> {
    let image = app.screenshot();
    let colours = |cell: &Rect| {
        let inset = cell.width / 6;
        let ground = image.pixel((cell.x + inset, cell.centre().1));
        let side = cell.width - 2 * inset;
        let inner = Rect { x: cell.x + inset, y: cell.y + inset, width: side, height: side };
        let contrast = |ink: &_| ground.contrast(*ink);
        (ground, image.pixels(inner).max_by(|a, b| contrast(a).total_cmp(&contrast(b))).unwrap())
    };
    cells.iter().map(colours).collect()
}

fn rects(app: &App, places: &[Place]) -> Vec<Rect> {
    places.iter().map(|&place| app.rect(&app.cell(place))).collect()
}

fn in_each_look(prepare: impl Fn(Setup) -> App, check: impl Fn(&App, &str)) {
    for style in [Style::Light, Style::Dark, Style::HighContrast, Style::HighContrastDark] {
        let app = prepare(Setup::default().style(style).window(860, 640));
        for theme in THEMES {
            choose(&app, theme);
            check(&app, &format!("{theme}, {style:?}"));
        }
    }
}

#[test]
fn the_eight_digits_differ_in_colour_and_have_a_contrast_of_4_5() {
    let places: Vec<_> = (0..8).map(|block| (2, 3 * block + 2)).collect();
    let prepare = |setup: Setup| {
        let app = setup.play(&DIGITS);
        for &place in places.iter() {
            app.open(place);
        }
        assert_eq!(app.board()[1].replace('#', ""), "12345678");
        app
    };
    in_each_look(prepare, |app, look| {
        let cells = rects(app, &places);
        app.wait_until(&format!("eight clear digits in {look}"), || {
            let colours = grounds_and_inks(app, &cells).into_iter();
            let clear = colours.filter(|(ground, ink)| ground.contrast(*ink) >= 4.5);
            clear.map(|(_, ink)| ink).collect::<HashSet<_>>().len() == 8
        });
    });
}

#[test]
fn a_dimmed_digit_has_a_contrast_of_3_and_the_magic_word_still_darkens() {
    let prepare = |setup: Setup| {
        let app = setup.setting("dim-finished-numbers", "true").play(&["..*.*", "..*.."]);
        app.open((1, 1));
        app.mark((1, 3));
        app.mark((2, 3));
        app.keys("x y z z y");
        app.wait_eq(|| app.places_described("Finished."), [(1, 2), (2, 2)]);
        app
    };
    in_each_look(prepare, |app, look| {
        let cells = rects(app, &[(1, 2), (1, 5), (2, 5)]);
        app.wait_until(&format!("a faint digit and a dark mine in {look}"), || {
            let [(ground, ink), (mine, _), (safe, _)] = grounds_and_inks(app, &cells)[..] else {
                unreachable!("there are three cells");
            };
            (3.0..6.0).contains(&ground.contrast(ink))
                && mine.luminance() < safe.luminance()
                && mine.contrast(safe) >= 2.0
        });
    });
}

#[test]
fn classic_has_no_seams_where_cells_end_inside_a_pixel() {
    for scale in [1.25, 1.5] {
        // The board is drawn as a screen at that scale would have it, on a ground that no cell has.
        let css = format!(
            "minesboard {{ background: #ff0000; }} minesboard grid {{ transform: scale({scale}); }}"
        );
        let setup = Setup::default().css(&css).setting("board-theme", "'classic'");
        let app = setup.setting("cell-size", "31.0").launch(&["--board", "beginner"]);
        app.wait_for_fresh_board(9, 9);
        app.move_to((0, 0));
        let (x, y) = app.rect(&app.cell((5, 5))).centre();
        let middle = Rect { x: x - 100, y: y - 100, width: 200, height: 200 };
        app.wait_until("only greys", || {
            app.screenshot().pixels(middle).all(|Colour([red, green, _])| red.abs_diff(green) < 3)
        });
    }
}

//! Screenshots of a game, brought to the analysis page in every way.

use std::io::Cursor;

use gtk::gio;
use gtk::prelude::*;
use image::{ImageFormat, Rgb, RgbImage, imageops};

use crate::driver::{App, Place, Rect, Role, Setup, State, Style};
use crate::fixtures::expect_focus;

const MINES: [&str; 9] = [
    ".........",
    ".........",
    ".........",
    "*...*....",
    ".*....*..",
    "...*..*.*",
    "*........",
    ".....*...",
    "..*......",
];
const SEEN: [&str; 9] = [
    ".........",
    ".........",
    "11.111...",
    "F211#211.",
    "######F31",
    "#########",
    "#########",
    "#########",
    "#########",
];
const SAFE: &str = "This cell is safe.";
const HEDGE: &str = "The answer holds only if the picture was read right.";
const DOUBT: &str = "May have been misread.";
const PRESSED: Place = (8, 4);

/// Plays a few moves, and takes a picture of the whole window once they are painted.
fn screenshot(app: &App) -> RgbImage {
    app.load_board(&MINES);
    app.open((1, 1));
    app.mark((4, 1));
    app.mark((5, 7));
    app.expect_board(&SEEN);
    app.move_to((0, 0));
    let [flag, closed] = [(5, 7), (7, 7)].map(|place| inner(app.rect(&app.cell(place))));
    app.wait("the last flag to be painted", || {
        let image = app.screenshot();
        let ground = |rect: Rect| image.pixel((rect.x, rect.bottom() - 1));
        let is_painted =
            ground(flag) == ground(closed) && !image.pixels(flag).eq(image.pixels(closed));
        is_painted.then(|| image.to_rgb(image.area))
    })
}

fn inner(cell: Rect) -> Rect {
    let inset = cell.width / 6;
    let side = cell.width - 2 * inset;
    Rect { x: cell.x + inset, y: cell.y + inset, width: side, height: side }
}

/// A screenshot in which a closed cell is held down, and so looks empty.
pub fn with_pressed_cell(app: &App) -> RgbImage {
    let mut picture = screenshot(app);
    let window = app.window_rect();
    let [empty, pressed] = [(1, 2), PRESSED].map(|place| app.rect(&app.cell(place)));
    let corner = |cell: Rect| ((cell.x - window.x) as u32, (cell.y - window.y) as u32);
    let ((left, top), side) = (corner(empty), empty.width as u32);
    let look = imageops::crop_imm(&picture, left, top, side, side).to_image();
    imageops::replace(&mut picture, &look, corner(pressed).0.into(), corner(pressed).1.into());
    picture
}

fn encode(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn paste(app: &App, picture: &RgbImage) {
    app.desktop.set_clipboard_data("image/png", &encode(picture, ImageFormat::Png));
    app.keys("ctrl+v");
}

#[track_caller]
fn expect_proof(app: &App) {
    app.find(Role::Button, "Show Picture");
    app.expect_board(&SEEN);
    app.find(Role::Label, SAFE);
    let safe = app.places_described("Certainly safe.");
    let is_mine = |&(row, column): &Place| MINES[row - 1].as_bytes()[column - 1] == b'*';
    assert!(!safe.is_empty() && !safe.iter().any(is_mine), "{safe:?}");
    assert_ne!(app.places_described("Part of the hint."), []);
}

fn leave(app: &App) {
    app.go_back();
    app.wait_gone(Role::Button, "Show Picture");
}

#[test]
fn a_pasted_picture_of_sapers_own_board_reaches_a_proof_in_each_theme() {
    for style in [Style::Light, Style::Dark] {
        for theme in ["'standard'", "'classic'", "'bold'"] {
            let app = Setup::default().style(style).setting("board-theme", theme).launch(&[]);
            paste(&app, &screenshot(&app));
            expect_proof(&app);
            app.find(Role::Label, "9×9, total unknown");
            assert!(!app.find(Role::CheckBox, "Trust Flags").is(State::Checked));
        }
    }
}

#[test]
fn a_picture_comes_by_every_way_that_a_file_does() {
    let mut app = Setup::default().launch(&[]);
    let picture = screenshot(&app);
    let (webp, jpeg) = (encode(&picture, ImageFormat::WebP), encode(&picture, ImageFormat::Jpeg));
    let path = app.desktop.write("game.jpg", &jpeg);
    let uri = format!("{}\r\n", gio::File::for_path(&path).uri());
    // A format that Saper's reader does not know, and the toolkit does.
    let tiff = gtk::gdk::MemoryTexture::new(
        picture.width() as i32,
        picture.height() as i32,
        gtk::gdk::MemoryFormat::R8g8b8,
        &picture.as_raw().into(),
        3 * picture.width() as usize,
    )
    .save_to_tiff_bytes();
    let paste_data = |kind, data: &[u8]| {
        app.desktop.set_clipboard_data(kind, data);
        app.keys("ctrl+v");
    };
    let ways: [&dyn Fn(); 8] = [
        &|| app.drop_data("image/webp", &webp),
        &|| app.drop_data("image/tiff", &tiff),
        &|| app.drop_data("text/uri-list", &uri),
        &|| paste_data("image/jpeg", &jpeg),
        &|| paste_data("text/uri-list", uri.as_bytes()),
        &|| app.open_file("game.jpg"),
        &|| app.load("game.webp", &webp),
        &|| {
            let input = std::fs::File::open(&path).unwrap();
            assert!(app.desktop.program(&["-"]).stdin(input).status().unwrap().success());
        },
    ];
    for way in ways {
        way();
        expect_proof(&app);
        leave(&app);
    }
    app.quit();
    app.start(&["game.jpg"]);
    expect_proof(&app);
}

#[test]
fn a_picture_that_is_still_being_read_gives_way_to_what_is_opened_next() {
    let app = Setup::default().launch(&[]);
    let picture = screenshot(&app);
    let path = app.desktop.write("game.png", encode(&picture, ImageFormat::Png));
    let uri = format!("{}\r\n", gio::File::for_path(path).uri());
    app.drop_data("text/uri-list", &uri);
    app.drop_data("text/plain;charset=utf-8", "4x2x0\n01HH\n01HH\n");
    app.expect_board(&[".1##", ".1##"]);
    // This reading began later than the window's, and so ends no sooner.
    let mut cli = app.desktop.command(env!("CARGO_BIN_EXE_saper-cli"));
    assert!(cli.args(["solve", "game.png"]).output().unwrap().status.success());
    app.sync();
    assert_eq!(app.board(), [".1##", ".1##"]);
}

#[test]
fn a_picture_without_a_board_or_past_the_limit_is_refused_in_words() {
    let app = Setup::default().window(360, 294).launch(&[]);
    let sky = RgbImage::from_fn(400, 300, |_, y| Rgb([90, 140, 105 + (y / 2) as u8]));
    let mut endless = encode(&sky, ImageFormat::Png);
    endless.resize(saper::formats::MAX_FILE_SIZE + 1, 0);
    for (bytes, cause) in [
        (encode(&sky, ImageFormat::Png), "no Minesweeper board in this picture"),
        (endless, "32 MB"),
    ] {
        app.desktop.set_clipboard_data("image/png", &bytes);
        app.keys("ctrl+v");
        app.find(Role::Label, "Could Not Read Picture");
        app.find_containing(cause);
        app.keys("Escape");
        app.wait_gone(Role::Label, "Could Not Read Picture");
    }
}

#[test]
fn no_answer_is_sure_until_the_doubtful_cells_are_corrected_or_confirmed() {
    let app = Setup::default().launch(&[]);
    paste(&app, &with_pressed_cell(&app));
    app.hear("1 dashed cell may have been misread.");
    app.find(Role::Label, HEDGE);
    assert_eq!(app.places_described(DOUBT), [PRESSED]);
    assert_eq!(app.look(Role::Label, SAFE), None);

    app.click(Role::Button, "Check");
    expect_focus(&app, PRESSED);
    assert!(app.find(Role::Button, "Show Picture").is(State::Pressed));
    app.keys("space");
    app.expect_board(&SEEN);
    app.wait_gone(Role::Label, HEDGE);
    app.wait_until("a proof", || !app.places_described("Certainly safe.").is_empty());
    assert_eq!(app.places_described(DOUBT), []);

    app.keys("ctrl+z ctrl+c");
    app.hear("Position copied as text");
    assert!(app.desktop.clipboard().contains("may be wrong in row 8, column 4."));
    app.find(Role::Label, HEDGE);
    app.click(Role::Button, "Confirm All");
    app.wait_gone(Role::Label, HEDGE);
    assert_eq!(app.places_described(DOUBT), []);
}

#[test]
fn a_correction_takes_the_cells_that_look_the_same_and_playing_on_does_not() {
    let app = Setup::default().launch(&[]);
    paste(&app, &screenshot(&app));
    expect_proof(&app);
    app.click(Role::Button, "Edit Position");
    app.open((4, 2));
    app.keys("4");
    app.wait_eq(|| app.places_of('4'), [(4, 2), (4, 6)]);
    app.hear("1 more cell looked the same, and was corrected too.");
    app.click(Role::Button, "Only This Cell");
    app.wait_eq(|| app.places_of('4'), [(4, 2)]);
    app.keys("ctrl+z");
    app.expect_board(&SEEN);

    app.open((5, 3));
    app.keys("2");
    app.wait_eq(|| app.places_of('2'), [(4, 2), (4, 6), (5, 3)]);
}

#[test]
fn the_picture_lies_under_the_position_cell_for_cell() {
    let app = Setup::default().launch(&[]);
    paste(&app, &screenshot(&app));
    expect_proof(&app);
    app.keys("ctrl+End 0");
    let [written, closed, empty] =
        [(9, 9), (8, 8), (1, 1)].map(|place| inner(app.rect(&app.cell(place))));
    let is_like = |other: Rect| {
        let image = app.screenshot();
        let [one, other] = [written, other].map(|cell| image.pixel((cell.x + 3, cell.y + 3)));
        one.contrast(other) < 1.05
    };
    app.wait_until("the cell to be drawn empty", || is_like(empty));
    app.click(Role::Button, "Show Picture");
    app.wait_until("the picture's closed cell", || is_like(closed) && !is_like(empty));
}

#[test]
fn saving_asks_while_a_cell_is_doubtful() {
    let app = Setup::default().launch(&[]);
    paste(&app, &with_pressed_cell(&app));
    app.find(Role::Button, "Check");
    app.keys("ctrl+s");
    app.find_containing("1 cell may have been misread, and the file will give it as certain.");
    app.click(Role::Button, "Save Anyway");
    app.name_file("Save", "doubtful.mine");
    app.hear("File saved");
}

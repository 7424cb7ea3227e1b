//! Pausing, and the clock.

use std::thread;
use std::time::{Duration, Instant};

use gtk::glib;

use crate::driver::{App, Button, Role, Setup};
use crate::fixtures::{BOARD, continue_ranked, expect_focus, layout, saved_with, stored};
use saper::career::RankStatus;

const PLAYING: Duration = Duration::from_millis(100);
const AWAY: Duration = Duration::from_millis(300);

/// Does something between two marks, and checks the time that the game counted between them. The
/// closure returns how long it kept the game paused.
#[track_caller]
fn expect_fair_time(app: &App, moves: &mut usize, interrupt: impl FnOnce() -> Duration) {
    let start = Instant::now();
    app.keys("f");
    thread::sleep(PLAYING);
    let paused = interrupt();
    app.keys("f");
    // The game keeps whole milliseconds.
    let most = start.elapsed() - paused + Duration::from_millis(1);
    *moves += 2;
    let record = saved_with(app, *moves).record;
    let counted = record.time() - record.moves[*moves - 2].time;
    assert!((PLAYING..=most).contains(&counted), "counted {counted:?} of at most {most:?}");
}

fn stay_away(app: &App, role: Role, sign: &str) -> Duration {
    app.find(role, sign);
    thread::sleep(AWAY);
    AWAY
}

#[test]
fn a_pause_hides_the_board_from_eyes_and_screen_readers_and_takes_no_input() {
    let app = continue_ranked(Setup::default().desktop(), Duration::ZERO);
    app.mark((1, 1));
    let (board, cells) = (app.board(), app.cell_rects());
    let (corner, last) = (cells[0].1, cells[cells.len() - 1].1);
    app.click(Role::Button, "Pause");
    app.find(Role::Label, "Paused");
    assert!(app.board().is_empty());
    app.wait_until("the cells to vanish", || {
        let image = app.screenshot();
        image.pixels(corner).all(|colour| colour == image.pixel((corner.x, corner.y)))
    });
    app.take_announcements();
    app.click_at(last.centre(), Button::Left);
    app.click_at(corner.centre(), Button::Right);
    app.keys("f e h ctrl+z ctrl+b x y z z y");
    assert_eq!(app.take_announcements(), [""; 0]);

    app.keys("space");
    app.wait_eq(|| app.board(), board);
    expect_focus(&app, (1, 1));
    app.keys("f");
    assert_eq!(RankStatus::of(&saved_with(&app, 3).record), RankStatus::Ranked);
}

#[test]
fn no_time_is_counted_while_the_player_is_away() {
    let app = continue_ranked(Setup::default().desktop(), Duration::ZERO);
    let moves = &mut 1;
    expect_fair_time(&app, moves, || {
        app.keys("p");
        let away = stay_away(&app, Role::Label, "Paused");
        app.keys("p");
        away
    });
    expect_fair_time(&app, moves, || {
        app.minimise();
        let away = stay_away(&app, Role::Button, "Resume");
        app.present();
        app.keys("p");
        away
    });
    expect_fair_time(&app, moves, || {
        app.keys("Escape");
        let away = stay_away(&app, Role::Button, "Continue");
        app.click(Role::Button, "Continue");
        expect_focus(&app, (1, 1));
        away
    });
    expect_fair_time(&app, moves, || {
        app.keys("F1");
        let away = stay_away(&app, Role::Dialog, "How to Play");
        app.keys("Escape");
        app.wait_gone(Role::Dialog, "How to Play");
        app.keys("space");
        away
    });
    expect_fair_time(&app, moves, || {
        app.keys("ctrl+i");
        let away = stay_away(&app, Role::Label, "No Games Yet");
        app.keys("Escape");
        app.wait_eq(|| app.focused().map(|node| node.name), Some("Resume".into()));
        app.keys("space");
        away
    });
    expect_fair_time(&app, moves, || {
        app.desktop.screen.open_other_window();
        let away = stay_away(&app, Role::Label, "Paused");
        app.present();
        app.keys("space");
        away
    });
}

#[test]
fn a_change_of_the_system_clock_neither_adds_time_nor_takes_it() {
    const YEAR: i64 = 365 * 24 * 60 * 60;
    let desktop = Setup::default().fake_clock().desktop();
    let clock = desktop.write("clock", "+0");
    let app = continue_ranked(desktop, Duration::ZERO);
    let moves = &mut 1;
    for offset in ["-3h", "+2y"] {
        expect_fair_time(&app, moves, || {
            std::fs::rename(app.desktop.write("next-clock", offset), &clock).unwrap();
            Duration::ZERO
        });
    }
    app.win(&layout(BOARD));
    app.find(Role::Label, "A new best time!");
    let entry = stored(&app.desktop).history(&"Ada".into()).unwrap().remove(0);
    assert!(entry.finished_at > glib::real_time() / 1_000_000 + YEAR, "the date did change");
}

#[test]
fn no_way_through_the_menu_pauses_the_game() {
    let app = continue_ranked(Setup::default().desktop(), Duration::ZERO);
    let open_submenu = || {
        app.click(Role::Button, "Main Menu");
        app.click(Role::MenuItem, "Zoom");
        app.find(Role::MenuItem, "Best Fit");
    };
    let ways: [&dyn Fn(); 4] = [
        &|| app.click(Role::MenuItem, "Zoom In"),
        &|| app.keys("Escape"),
        &|| app.keys("Left Escape"),
        &|| app.click_at((app.window_rect().x + 9, app.window_rect().centre().1), Button::Left),
    ];
    for (moves, leave) in (2..).zip(ways) {
        open_submenu();
        leave();
        app.wait_until("the menu to close", || app.tree().with_role(Role::MenuItem).count() == 0);
        app.mark((1, 1));
        saved_with(&app, moves);
    }
}

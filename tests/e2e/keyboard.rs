//! Playing with the keyboard.

use crate::archive::won_replay;
use crate::driver::{App, Place, Role, Setup, State};
use crate::fixtures::{BOARD, CHORDED, expect_focus, stored};
use crate::storing::Storing;

/// The cells that have a dark ring just inside their edge.
fn ringed(app: &App) -> Vec<Place> {
    let (cells, image) = (app.cell_rects(), app.screenshot());
    let is_dark = |point| image.pixel(point).luminance() < 0.05;
    let ringed = cells
        .into_iter()
        .filter(|(_, rect)| (0..3).any(|x| is_dark((rect.x + x, rect.centre().1))));
    ringed.map(|(place, _)| place).collect()
}

#[test]
fn keys_move_a_ring_that_stops_at_the_edges_and_the_board_is_one_tab_stop() {
    let app = Setup::default().play(BOARD);
    for (keys, place) in [
        ("Left Up", (1, 1)),
        ("Right Right Down", (2, 3)),
        ("Left", (2, 2)),
        ("Up", (1, 2)),
        ("s s d d", (3, 4)),
        ("w", (2, 4)),
        ("a", (2, 3)),
        ("End Right", (2, 5)),
        ("Page_Down Down", (4, 5)),
        ("Home", (4, 1)),
        ("Page_Up", (1, 1)),
        ("ctrl+End", (4, 5)),
        ("ctrl+Home", (1, 1)),
        ("Caps_Lock s d Caps_Lock", (2, 2)),
        ("x y z", (2, 2)),
    ] {
        app.keys(keys);
        expect_focus(&app, place);
        app.wait_eq(|| ringed(&app), [place]);
    }
    assert_eq!(app.board(), ["#####"; 4]);

    for key in ["Tab", "shift+Tab"] {
        let mut stops = Vec::new();
        app.keys(key);
        while let Some(stop) = app.focused().filter(|node| node.role != Role::Cell) {
            assert!(!stops.contains(&stop.name), "{key} never comes back: {stops:?}");
            stops.push(stop.name);
            app.keys(key);
        }
        expect_focus(&app, (2, 2));
        assert!(["New Game", "Tap to Flag"].iter().all(|name| stops.contains(&name.to_string())));
    }
}

#[test]
fn keys_open_mark_and_chord_and_spare_a_flag() {
    let app = Setup::default().play(BOARD);
    for (open, mark) in [("space", "f"), ("Return", "shift+Return"), ("KP_Enter", "shift+f")] {
        app.keys(&format!("ctrl+Home {mark} {open}"));
        assert_eq!(app.board(), ["F####", "#####", "#####", "#####"], "{open}, {mark}");
        app.keys(&format!("Down Right {open}"));
        assert_eq!(app.board()[1], "#1###");
        app.keys(open);
        assert_eq!(app.board(), CHORDED);
        app.keys("ctrl+r");
        app.wait_for_fresh_board(5, 4);
    }
    // Keys go on from the cell that was clicked last.
    app.open((4, 3));
    app.keys("Right space");
    assert_eq!(app.board()[3], "##12#");
}

#[test]
fn either_hand_plays_and_restarts_on_a_cyrillic_layout() {
    let app = Setup::default().play(BOARD);
    app.desktop.set_keyboard_layout("mk");
    app.keys("s d w a f s d space space");
    assert_eq!(app.board(), CHORDED);
    app.take_announcements();
    app.keys("e c");
    let said = app.take_announcements();
    assert!(said[0].starts_with("above left: flag") && said[1].starts_with("Mines left: 4"));
    app.keys("p");
    app.find(Role::Label, "Paused");
    app.keys("p ctrl+z");
    app.expect_board(&["F####", "#1###", "#####", "#####"]);

    // The left hand alone, then the right.
    for (mark, restart) in [("f", "F2"), ("shift+Return", "n"), ("f", "ctrl+n")] {
        app.keys(restart);
        app.wait_for_fresh_board(5, 4);
        app.keys(mark);
        assert_eq!(app.places_of('F').len(), 1);
    }
    app.keys("ctrl+q");
    assert!(app.wait_for_exit().success());
}

#[test]
fn the_standard_shortcuts_work_and_a_dialog_lists_them() {
    let app = Setup::default().play(BOARD);
    app.keys("ctrl+shift+slash");
    let (dialog, tree) = (app.find(Role::Dialog, "Keyboard Shortcuts"), app.tree());
    let listed: Vec<_> =
        tree.inside(&dialog).flat_map(|node| node.description.split(", ")).collect();
    let keys = "←|↑|↓|→|W|A|S|D|V|1|2|3|Space|Return|F|Shift+Return|Home|End|Page Up|Page Down|Ctrl+N|F2|N|P|Ctrl+Z|\
                Ctrl+R|H|E|C|Ctrl++|Ctrl+0|Ctrl+O|Ctrl+S|F10|Escape|Ctrl+,|Ctrl+?|F1|Ctrl+W|Ctrl+Q";
    for key in keys.split('|') {
        assert!(listed.contains(&key), "{key} is not among {listed:?}");
    }
    app.keys("Escape");
    app.wait_gone(Role::Dialog, "Keyboard Shortcuts");

    for (keys, dialog) in
        [("ctrl+comma", "Preferences"), ("F1", "How to Play"), ("ctrl+shift+n", "New Game")]
    {
        app.keys(keys);
        app.find(Role::Dialog, dialog);
        app.keys("ctrl+w");
        app.wait_gone(Role::Dialog, dialog);
        expect_focus(&app, (1, 1));
    }
    app.keys("F10");
    assert!(app.find(Role::MenuItem, "Preferences").is(State::Sensitive));
    app.keys("Escape");
    app.wait_gone(Role::MenuItem, "Preferences");
    app.keys("ctrl+i");
    app.find(Role::Label, "No Games Yet");
    app.keys("Escape");
    app.wait_for_fresh_board(5, 4);
    app.keys("Escape");
    app.find(Role::Button, "Play");
    app.keys("ctrl+w");
    assert!(app.wait_for_exit().success());
}

#[test]
fn the_focus_stays_on_its_cell_when_the_window_changes_its_layout() {
    let app = Setup::default().launch(&["--board", "beginner"]);
    app.wait_for_fresh_board(9, 9);
    for (row, (width, height)) in (2..).zip([(360, 640), (900, 400), (900, 700)]) {
        app.keys("Down");
        app.resize(width, height);
        app.cell_rects();
        let name = format!("hidden, row {row}, column 1");
        app.wait_eq(|| app.focused().map(|node| node.name), Some(name));
    }
}

#[test]
fn the_keys_go_back_to_the_board_however_the_menu_is_opened_and_left() {
    let app = Setup::default().play(BOARD);
    let opens: [&dyn Fn(); 2] = [&|| app.keys("F10"), &|| app.click(Role::Button, "Main Menu")];
    let leaves: [&dyn Fn(); 3] = [
        &|| app.keys("Escape"),
        &|| {
            app.click(Role::MenuItem, "Share");
            app.click(Role::MenuItem, "Copy Board Code");
        },
        &|| {
            app.click(Role::MenuItem, "How to Play");
            // Until the dialog has its first frame, the only Close is the window's.
            app.find(Role::ListItem, "Open Cells");
            app.click(Role::Button, "Close");
        },
    ];
    app.keys("Down Right");
    for open in opens {
        for leave in leaves {
            open();
            app.find(Role::MenuItem, "Preferences");
            leave();
            expect_focus(&app, (2, 2));
        }
    }
}

#[test]
fn shortcuts_work_on_layouts_that_put_signs_on_the_letter_keys() {
    for layout in ["il", "gr", "ara"] {
        let app = Setup::default().play(BOARD);
        app.desktop.set_keyboard_layout(layout);
        app.keys("s d w a f s d space space");
        assert_eq!(app.board(), CHORDED, "{layout}");
        for (keys, dialog) in
            [("ctrl+comma", "Preferences"), ("ctrl+shift+slash", "Keyboard Shortcuts")]
        {
            app.keys(keys);
            app.find(Role::Dialog, dialog);
            app.keys("ctrl+w");
            app.wait_gone(Role::Dialog, dialog);
        }
        app.keys("ctrl+q");
        assert!(app.wait_for_exit().success());
    }
}

#[test]
fn a_held_key_acts_once_unless_it_moves() {
    let app = Setup::default().play(BOARD);
    let screen = &app.desktop.screen;
    app.open((2, 2));
    let hold = |key| {
        app.take_announcements();
        screen.hold_key(key);
        app.sync();
        app.take_announcements()
    };
    app.keys("ctrl+Home");
    hold("f");
    assert_eq!(hold("p"), ["Paused"]);
    let saved_moves = || Some(stored(&app.desktop).unfinished().pop()?.record.moves.len());
    app.wait_eq(saved_moves, Some(2));
    // It resumes, and does not go on to open the cell.
    assert_eq!(hold("Return"), [""; 0]);
    app.expect_board(&["F####", "#1###", "#####", "#####"]);
    hold("d");
    expect_focus(&app, (1, 5));
}

#[test]
fn a_pages_keys_do_nothing_on_the_others() {
    let app = Setup::default().launch(&[]);
    app.find(Role::Button, "Play");
    app.keys("n ctrl+i");
    app.find(Role::Label, "No Games Yet");
    app.keys("n b ctrl+c F1");
    app.find(Role::Dialog, "How to Play");
    app.keys("Escape Escape");
    app.find(Role::Button, "Play");
    assert_eq!(app.desktop.clipboard(), "");
}

#[test]
fn a_game_that_slides_in_from_another_page_keeps_the_keys() {
    for key in ["r", "ctrl+Return", "ctrl+n"] {
        let desktop = Setup::default().gtk_setting("gtk-enable-animations", "true").desktop();
        desktop.write("won.rawvf", won_replay("", 5000));
        let app = desktop.launch(&["won.rawvf"]);
        app.wait_until("the review", || app.focused().is_some_and(|node| node.name == "Timeline"));
        app.keys(key);
        app.find_containing("Mines left");
        app.wait_gone(Role::Button, "Learn");
        app.keys("space");
        app.wait_until("a cell to open", || app.board().concat().contains(|cell| cell != '#'));
    }
}

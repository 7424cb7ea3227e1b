//! What leaves the window is freed, however soon it leaves.

use std::collections::BTreeMap;

use crate::archive::won_replay;
use crate::driver::{App, Role, Setup};
use crate::editor::apply;
use crate::fixtures::{BOARD, layout, open_past_games};
use crate::players::{family, switch};
use crate::review::{REPLAY, SUMMARY};

/// The living cells, pages and dialogs. GTK's own parts come and go with them.
fn living(app: &App) -> BTreeMap<String, i64> {
    let mut widgets = app.widgets();
    widgets
        .retain(|name, _| ["MineButton", "Page", "Dialog"].iter().any(|kind| name.ends_with(kind)));
    widgets
}

/// A lost game, and what lives then.
fn lost_game(setup: Setup) -> (App, BTreeMap<String, i64>) {
    let app = setup.with_census().launch(&[]);
    app.load_board(BOARD);
    app.open((2, 2));
    app.lose(&layout(BOARD));
    let widgets = living(&app);
    assert_eq!(widgets["MineButton"], 20);
    (app, widgets)
}

#[test]
fn every_page_dialog_and_old_board_is_finalised() {
    let (app, widgets) = lost_game(Setup::default());
    let leave = |role, name| {
        app.find(role, name);
        assert_ne!(living(&app), widgets, "{name} is not counted");
        // On a page, Escape would first close whatever help is showing.
        let has_dialog = role == Role::Dialog || app.shows("Could Not Open Board");
        app.keys(if has_dialog { "Escape" } else { "alt+Left" });
        app.wait_eq(|| living(&app), widgets.clone());
    };
    for (keys, role, name) in [
        ("F1", Role::Dialog, "How to Play"),
        ("ctrl+comma", Role::Dialog, "Preferences"),
        ("ctrl+shift+slash", Role::Dialog, "Keyboard Shortcuts"),
        ("ctrl+shift+n", Role::Dialog, "New Game"),
        ("ctrl+v", Role::Label, "Could Not Open Board"),
        ("ctrl+i", Role::Label, "Past Games"),
        ("ctrl+l", Role::Button, "Your Mistakes"),
        ("ctrl+e ctrl+b h g Home p", Role::Slider, "Timeline"),
    ] {
        app.keys(keys);
        leave(role, name);
    }
    open_past_games(&app);
    app.find(Role::Button, "Filter and Sort");
    app.keys("Escape");
    leave(Role::Button, "Past Games");
    for (role, name) in [(Role::Button, "Your First Game"), (Role::ListItem, "All safe")] {
        app.keys("ctrl+l");
        app.click(role, name);
        app.find(Role::Grid, "Board");
        app.keys("space h alt+Left");
        leave(Role::Button, "Your Mistakes");
    }
    app.load("lost.rawvf", REPLAY);
    leave(Role::Label, SUMMARY);
    app.load("won.rawvf", won_replay("", 5000));
    leave(Role::Button, "Race");
    app.load("position.mine", "3x2x1\n01H\n01H\n");
    leave(Role::Label, "Analysis");
    app.load("position.mine", "3x2x1\n01H\n01H\n");
    app.find(Role::Label, "Analysis");
    app.keys("ctrl+End f ctrl+c b");
    app.fill("Width", "4");
    apply(&app);
    app.wait_gone(Role::Dialog, "Board Setup");
    leave(Role::Label, "4×2, 1 mine");

    app.load_board(&["*.....", "......"]);
    app.keys("End space ctrl+b h");
    app.load_board(BOARD);
    app.wait_eq(|| living(&app), widgets);
}

#[test]
fn the_calendar_and_the_players_dialog_are_finalised() {
    let app = family(Setup::default().with_census());
    app.find(Role::Button, "Continue");
    let widgets = living(&app);
    app.click(Role::Button, "Daily Calendar");
    app.click(Role::Button, "Previous Month");
    app.keys("Escape");
    app.wait_eq(|| living(&app), widgets.clone());
    switch(&app, "Ada", "Manage Players");
    app.click(Role::Button, "Change “Bogna_K”");
    app.click(Role::MenuItem, "Remove…");
    app.click(Role::Button, "Remove");
    app.find(Role::Button, "Undo");
    assert_ne!(living(&app), widgets);
    app.keys("ctrl+w");
    app.wait_eq(|| living(&app), widgets);
}

#[test]
fn a_game_started_while_pages_slide_leaves_none_of_them_behind() {
    let (app, widgets) = lost_game(Setup::default().gtk_setting("gtk-enable-animations", "true"));
    for (pages, width, height) in [
        ("ctrl+e ctrl+i", 8, 8),
        ("ctrl+i", 8, 8),
        ("ctrl+e ctrl+i Escape", 5, 4),
        ("Escape ctrl+i ctrl+i", 5, 4),
    ] {
        app.keys(&format!("{pages} ctrl+shift+n Return"));
        app.wait_for_fresh_board(width, height);
        app.load_board(BOARD);
        app.wait_eq(|| living(&app), widgets.clone());
        app.keys("ctrl+Home s d space ctrl+Home space");
        app.find(Role::Label, "Game Over");
    }
}

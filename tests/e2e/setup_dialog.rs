//! R3 to R6, and the player's name.

use gtk::glib;

use crate::driver::{App, Role, Setup, State};

fn open_dialog(setup: Setup) -> App {
    let app = setup.launch(&[]);
    app.click(Role::Button, "Play");
    app.find(Role::Dialog, "New Game");
    app
}

fn numbers(app: &App) -> [String; 3] {
    ["Width", "Height", "Mines"].map(|entry| app.entry_text(entry))
}

fn is_chosen(app: &App, choice: &str) -> bool {
    app.find(Role::Radio, choice).is(State::Checked)
}

fn can_start(app: &App) -> bool {
    app.find(Role::Button, "Start").is(State::Sensitive)
}

#[test]
fn r03_asks_for_the_name_then_the_size_then_the_mines() {
    let app = open_dialog(Setup::default());
    let order = [
        (Role::Entry, "Name"),
        (Role::Radio, "Custom"),
        (Role::Entry, "Width"),
        (Role::Entry, "Height"),
        (Role::Entry, "Mines"),
    ];
    let corners =
        order.map(|(role, name)| app.rect(&app.find(role, name))).map(|rect| (rect.y, rect.x));
    assert!(corners.is_sorted_by(|one, next| one < next), "{corners:?}");
    app.wait_eq(|| app.focused().map(|node| node.name), Some("Name".into()));
}

#[test]
fn r03_enter_starts_and_the_answers_are_remembered() {
    let mut app = open_dialog(Setup::default());
    app.fill("Name", "Bogna");
    app.click(Role::Radio, "Opening");
    app.fill_board(7, 5, 6);
    app.keys("Return");
    app.wait_for_fresh_board(7, 5);
    app.restart();
    app.click(Role::Button, "Play");
    assert_eq!(app.entry_text("Name"), "Bogna");
    assert_eq!(numbers(&app), ["7", "5", "6"]);
    assert!(is_chosen(&app, "Custom") && is_chosen(&app, "Opening"));
    app.keys("Return");
    app.wait_for_fresh_board(7, 5);
}

#[test]
fn r04_the_first_run_offers_a_custom_board_of_8_by_8_with_12_mines() {
    let app = open_dialog(Setup::default());
    assert!(is_chosen(&app, "Custom") && is_chosen(&app, "Classic"));
    assert_eq!(numbers(&app), ["8", "8", "12"]);
}

#[test]
fn r04_the_presets_have_their_sizes_and_are_remembered() {
    let app = open_dialog(Setup::default());
    for (preset, width, height, mines) in
        [("Beginner", 9, 9, 10), ("Intermediate", 16, 16, 40), ("Expert", 30, 16, 99)]
    {
        app.click(Role::Radio, preset);
        app.click(Role::Button, "Start");
        app.wait_for_fresh_board(width, height);
        app.expect_counters(0, mines);
        app.go_back();
        app.click(Role::Button, "Play");
        assert!(is_chosen(&app, preset));
    }
}

#[test]
fn r05_the_count_and_the_percentage_follow_each_other() {
    let app = open_dialog(Setup::default());
    app.fill_board(10, 10, 15);
    assert_eq!(app.entry_text("Mine Percentage"), "15");
    app.fill("Mine Percentage", "30");
    assert_eq!(app.entry_text("Mines"), "30");
    app.click(Role::Radio, "Intermediate");
    app.fill("Mine Percentage", " 12,5 ");
    assert_eq!(app.entry_text("Mines"), "32");
    app.keys("Return");
    app.wait_for_fresh_board(16, 16);
    app.expect_counters(0, 32);
}

#[test]
fn r06_an_error_shows_as_it_is_typed_and_goes_when_it_is_mended() {
    let app = open_dialog(Setup::default());
    app.fill("Width", "2");
    assert!(can_start(&app));
    app.type_text("0");
    let error = app.find_containing("Width must be a whole number from 2 to 15.");
    assert!(!can_start(&app));
    assert!(app.find(Role::Entry, "Width").is(State::Invalid));
    app.keys("Tab");
    assert_eq!(app.entry_text("Width"), "20");
    app.fill("Width", " 12 ");
    app.wait_gone(error.role, &error.name);
    app.click(Role::Button, "Start");
    app.wait_for_fresh_board(12, 8);
}

#[test]
fn r06_an_empty_or_non_numeric_field_names_itself_and_its_range() {
    let app = open_dialog(Setup::default());
    for (entry, range) in [("Width", "2 to 15"), ("Height", "2 to 15"), ("Mines", "0 to 63")] {
        for text in ["", "ten", "7.5", "99999999999999999999"] {
            app.fill(entry, text);
            app.find_containing(&format!("{entry} must be a whole number from {range}."));
            assert!(!can_start(&app), "{entry} may be “{text}”");
        }
        app.fill(entry, "8");
        assert!(can_start(&app));
    }
}

#[test]
fn r06_a_percentage_is_never_rounded_into_range() {
    let app = open_dialog(Setup::default());
    for text in ["", "many", "-0.1", "99.9", "100", "NaN", "inf"] {
        app.fill("Mine Percentage", text);
        assert!(!can_start(&app), "the percentage may be “{text}”");
        app.find_containing(" must be ");
    }
    app.fill("Mine Percentage", "0");
    assert!(can_start(&app));
}

/// Wins in one click and returns the best times.
fn win_as(app: &App, name: &str) -> Vec<String> {
    app.set_up_game(name, 2, 2, 3);
    app.open((1, 1));
    app.click(Role::Button, "Dismiss");
    app.wait("the result", || Some(app.best_times()).filter(|rows| !rows.is_empty()))
}

#[test]
fn a_name_is_plain_text() {
    let name = "<b>&'); %s {time} _Żaба 💣";
    let mut app = Setup::default().launch(&[]);
    let rows = win_as(&app, name);
    assert_eq!(rows, [format!("1. {name}, 0.00 s")]);
    app.restart();
    assert_eq!(app.text(&app.find(Role::Label, name)), name);
}

#[test]
fn a_name_past_its_limit_is_refused_rather_than_cut() {
    let app = open_dialog(Setup::default());
    app.fill("Name", &"n".repeat(39));
    app.type_text("ż");
    assert!(can_start(&app));
    app.type_text("n");
    app.find(Role::Label, "Name must be at most 40 characters long.");
    assert!(!can_start(&app));
}

#[test]
fn an_empty_name_falls_back_on_the_accounts() {
    let app = Setup::default().launch(&[]);
    let rows = win_as(&app, "  ");
    let names = [glib::real_name(), glib::user_name()];
    let accounts = names.map(|name| format!("1. {}, 0.00 s", name.display()));
    assert!(accounts.contains(&rows[0]) && !rows[0].contains("Unknown"), "{rows:?}");
}

#[test]
fn close_and_quit_work_from_a_dialog() {
    let app = open_dialog(Setup::default());
    app.keys("ctrl+w");
    app.wait_gone(Role::Dialog, "New Game");
    app.click(Role::Button, "Play");
    app.fill("Name", "Ada");
    app.keys("ctrl+q");
    assert!(app.wait_for_exit().success());
}

#[test]
fn a_presets_name_goes_only_with_its_mines_and_its_size_still_starts() {
    let mut app = open_dialog(Setup::default());
    app.click(Role::Radio, "Expert");
    app.fill("Mines", "120");
    app.wait_until("Custom", || is_chosen(&app, "Custom"));
    app.fill("Mines", "99");
    app.wait_until("Expert", || is_chosen(&app, "Expert"));
    app.fill("Mines", "120");
    app.keys("Return");
    app.expect_counters(0, 120);
    app.restart();
    app.click(Role::Button, "Play");
    assert_eq!(numbers(&app), ["30", "16", "120"]);
    assert!(is_chosen(&app, "Custom") && can_start(&app));
}

#[test]
fn every_wrong_field_is_named_with_start_in_view_and_large_boards_at_hand() {
    let app = open_dialog(Setup::default().window(700, 480));
    app.fill("Width", "20");
    assert_eq!(app.entry_text("Mine Percentage"), "");
    app.fill("Mines", "-4");
    app.find_containing("Width must be");
    app.find_containing("Mines must be");
    assert!(app.window_rect().contains(app.rect(&app.find(Role::Button, "Start"))));
    app.fill("Mines", "16");
    app.click(Role::Label, "Large Boards");
    app.wait_eq(|| app.entry_text("Mine Percentage"), "10");
    app.click(Role::Button, "Start");
    app.wait_for_fresh_board(20, 8);
}

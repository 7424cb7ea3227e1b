//! Changing a position on the analysis page.

use std::fs;

use crate::driver::{App, Role, Setup, State};
use crate::fixtures::expect_focus;

const SAFE: &str = "This cell is safe.";
const MIDDLE_IS_SAFE: &str = "The cell in row 3, column 3 is safe.";
const NOTHING_SAFE: &str = "No cell is certainly safe.";
/// The middle of the last row is safe, if the sides are edges.
pub const ROW_OF_ONES: &str = "5x3x2\n00000\n11111\nHHHHH\n";
/// Only the total tells that the last column is safe.
const WALL: &str = "4x2x0\n01HH\n01HH\n";

pub fn analyse(setup: Setup, position: &str) -> App {
    let desktop = setup.desktop();
    desktop.write("position.mine", position);
    let app = desktop.launch(&["position.mine"]);
    app.find(Role::Button, "Edit Position");
    app
}

pub fn new_position(app: &App) {
    app.click(Role::Button, "Main Menu");
    app.click(Role::MenuItem, "Open");
    app.click(Role::MenuItem, "New Position");
    app.expect_board(&["#########"; 9]);
}

pub fn apply(app: &App) {
    app.click(Role::Button, "Apply");
    app.wait_gone(Role::Dialog, "Board Setup");
}

#[test]
fn an_empty_position_is_sized_typed_answered_and_saved() {
    let app = Setup::default().launch(&[]);
    new_position(&app);
    app.keys("b");
    for (field, text) in [("Width", "101"), ("Height", "3"), ("Mines", "15")] {
        app.fill(field, text);
    }
    app.find(Role::Label, "Width must be a whole number from 2 to 100.");
    app.fill("Width", "5");
    app.find(Role::Label, "Mines must be a whole number from 0 to 14.");
    assert!(!app.find(Role::Button, "Apply").is(State::Sensitive));
    app.fill("Mines", "2");
    app.keys("Return");
    app.expect_board(&["#####"; 3]);
    app.find(Role::Label, "5×3, 2 mines");
    expect_focus(&app, (1, 1));

    app.keys("0 0 0 0 0 1 1 1 1 1 space f");
    app.expect_board(&[".....", "11111", "#F###"]);
    let heard = app.hear(MIDDLE_IS_SAFE);
    assert!(heard.contains(&"1, row 2, column 1".to_owned()), "{heard:?}");
    app.keys("Left Delete Home");
    app.find(Role::Label, MIDDLE_IS_SAFE);
    expect_focus(&app, (3, 1));
    app.save_file("typed.mine");
    app.hear("File saved");
    let saved = fs::read_to_string(app.desktop.home().join("typed.mine")).unwrap();
    assert!(saved.starts_with(ROW_OF_ONES), "{saved}");

    app.go_back();
    app.find(Role::Button, "Play");
    assert_eq!(app.look(Role::Button, "Undo"), None, "nothing was left unsaved");
}

#[test]
fn clicks_edit_and_undo_and_the_board_stays_where_it_is() {
    for (width, height) in [(860, 640), (360, 640)] {
        let app = analyse(Setup::default().window(width, height), ROW_OF_ONES);
        let cells = app.cell_rects();
        app.click(Role::Button, "Edit Position");
        app.open((3, 3));
        app.click(Role::Button, "1");
        app.mark((3, 1));
        app.expect_board(&[".....", "11111", "F#1##"]);
        app.find(Role::Button, "Hide Hint");
        assert_eq!(app.cell_rects(), cells);

        app.click(Role::Button, "Undo Edit");
        app.expect_board(&[".....", "11111", "##1##"]);
        app.keys("ctrl+z");
        app.expect_board(&[".....", "11111", "#####"]);
        assert!(!app.find(Role::Button, "Undo Edit").is(State::Sensitive));
        app.keys("ctrl+shift+z ctrl+e");
        app.expect_board(&[".....", "11111", "##1##"]);
        app.wait_gone(Role::Button, "Empty Cell");
        assert_eq!(app.cell_rects(), cells);
    }
}

#[test]
fn a_finger_chooses_a_cell_and_its_face() {
    let app = analyse(Setup::default().wayland().screen(400, 700), ROW_OF_ONES);
    let tap = |name| app.touch().tap(app.reach(&app.find(Role::Button, name)));
    tap("Edit Position");
    app.find(Role::Button, "Flag");
    app.touch().tap(app.cell_point((3, 3)));
    expect_focus(&app, (3, 3));
    tap("1");
    app.expect_board(&[".....", "11111", "##1##"]);
    app.touch().down(0, app.cell_point((3, 1)));
    app.expect_board(&[".....", "11111", "F#1##"]);
    app.touch().up(0);
}

#[test]
fn every_control_is_in_the_smallest_and_the_largest_window() {
    let app = analyse(Setup::default().screen(3840, 2160).language("mk"), ROW_OF_ONES);
    app.keys("ctrl+End f");
    app.find(Role::Button, "Hide Hint");
    for (width, height) in [(360, 294), (3840, 2160)] {
        app.resize(width, height);
        for name in
            ["Edit Position", "Board Setup", "Copy as Text", "Hide Hint", "Closed Cell", "8"]
        {
            app.wait_until(name, || {
                let rect = app.rect(&app.find(Role::Button, name));
                app.window_rect().contains(rect)
            });
        }
    }
}

#[test]
fn the_fewest_numbers_that_clash_are_marked_until_they_fit() {
    let app = analyse(Setup::default(), "6x2x0\n111H11\nHHHHHH\n");
    app.keys("ctrl+e");
    app.open((1, 2));
    app.keys("3");
    app.find(Role::Label, "No layout of mines fits this position.");
    let clashing = || app.places_described("This number does not fit.");
    app.wait_eq(|| clashing().len(), 2);
    assert!(clashing().contains(&(1, 2)));
    app.click(Role::Button, "Hide Hint");
    app.wait_gone(Role::Button, "Hide Hint");
    assert_eq!(clashing().len(), 2);
    app.keys("ctrl+z");
    app.wait_eq(clashing, []);
}

#[test]
fn a_side_that_goes_on_takes_away_the_proofs_that_lean_on_it() {
    let app = analyse(Setup::default(), ROW_OF_ONES);
    app.find(Role::Label, "Chance of a mine, in per cent");
    let beside_board = || {
        let cell = app.rect(&app.cell((2, 1)));
        app.screenshot().pixel((cell.x - 9, cell.centre().1))
    };
    let bare = beside_board();
    app.click(Role::Button, "Board Setup");
    app.click(Role::CheckBox, "Goes On to the Left");
    app.click(Role::CheckBox, "Goes On to the Right");
    apply(&app);
    app.find(Role::Label, NOTHING_SAFE);
    app.find(Role::Button, "Set Edges…");
    app.wait_until("the fading cells", || beside_board() != bare);
    let sides = "Sides past which the board may go on: right, left.";
    assert_eq!(app.find(Role::Grid, "Board").description, sides);
    app.click(Role::Button, "Hide Hint");
    app.find(Role::Label, "Risks need the whole board and its total of mines");
    assert_eq!(app.places_described("The chance"), []);
    app.keys("ctrl+z");
    app.find(Role::Label, SAFE);
}

#[test]
fn the_total_is_asked_for_when_it_could_help_and_a_presets_is_only_offered() {
    let app = analyse(Setup::default(), WALL);
    app.find(Role::Label, "Knowing the total of mines could help.");
    app.click(Role::Button, "Set Total…");
    app.fill("Mines", "1");
    apply(&app);
    app.find(Role::Label, SAFE);

    app.load("beginner.mine", format!("9x9x0\n1HHHHHHHH\n{}", "HHHHHHHHH\n".repeat(8)));
    app.find(Role::Label, "9×9, total unknown");
    app.keys("ctrl+b");
    app.click(Role::Button, "Use 10 Mines");
    app.find(Role::Label, "9×9, 10 mines");
    app.wait_eq(|| app.places_described("The chance of a mine is 33.3%.").len(), 3);
}

#[test]
fn one_switch_says_whether_flags_are_mines_and_a_wrong_one_is_pointed_out() {
    let app = analyse(Setup::default(), "4x2x2\n01FH\n01HH\n");
    assert!(app.find(Role::CheckBox, "Trust Flags").is(State::Checked));
    app.find(Role::Label, "Taken as a mine, proven or not");
    app.click(Role::Button, "Hint");
    app.find_containing("This rests on 1 flag that nothing proves.");
    app.click(Role::CheckBox, "Trust Flags");
    app.find_containing(NOTHING_SAFE);

    app.load("wrong.mine", ROW_OF_ONES);
    app.expect_board(&[".....", "11111", "#####"]);
    app.keys("ctrl+End Left Left f");
    app.expect_board(&[".....", "11111", "##W##"]);
    app.find_containing("The flag in row 3, column 3 is wrong");
}

#[test]
fn a_position_is_copied_with_its_answer_and_pasted_back() {
    let app = analyse(Setup::default(), ROW_OF_ONES);
    app.click(Role::Button, "Copy as Text");
    app.hear("Position copied as text");
    let text = app.desktop.clipboard();
    assert!(text.contains(MIDDLE_IS_SAFE), "{text}");
    app.load("other.mine", WALL);
    app.expect_board(&[".1##", ".1##"]);
    app.keys("ctrl+v");
    app.expect_board(&[".....", "11111", "#####"]);
}

#[test]
fn unsaved_edits_survive_going_back_a_paste_and_a_new_game() {
    const EDITED: [&str; 3] = [".....", "11111", "####F"];
    let app = analyse(Setup::default(), ROW_OF_ONES);
    app.keys("ctrl+End f alt+Left");
    app.hear("Unsaved position closed");
    app.click(Role::Button, "Undo");
    app.expect_board(&EDITED);

    app.desktop.set_clipboard(WALL);
    app.keys("ctrl+v");
    app.hear("Unsaved position replaced");
    app.expect_board(&[".1##", ".1##"]);
    app.keys("ctrl+z");
    app.expect_board(&EDITED);

    app.load_board(&["*.", ".."]);
    new_position(&app);
    app.keys("ctrl+z");
    app.expect_board(&EDITED);
    app.keys("ctrl+z");
    app.expect_board(&[".....", "11111", "#####"]);
}

#[test]
fn the_positions_of_other_programs_are_pasted_over_an_analysis() {
    let app = analyse(Setup::default(), ROW_OF_ONES);
    for (text, board) in
        [("[[10,1,0],[10,1,0]]", ["#1.", "#1."]), ("01UU\n01FU\n", [".1##", ".1F#"])]
    {
        app.desktop.set_clipboard(text);
        app.keys("ctrl+v");
        app.expect_board(&board);
    }
}

#[test]
fn a_paste_takes_what_was_copied_while_the_program_was_busy() {
    let app = analyse(Setup::default(), ROW_OF_ONES);
    app.while_stopped(|screen| {
        app.desktop.set_clipboard(WALL);
        screen.stroke("ctrl+v");
    });
    app.expect_board(&[".1##", ".1##"]);
}

#[test]
fn any_page_takes_a_paste_but_a_text_field_keeps_its_own() {
    let app = Setup::default().launch(&[]);
    app.desktop.set_clipboard(WALL);
    for (keys, sign) in [("ctrl+i", "No Games Yet"), ("ctrl+l", "Lessons")] {
        app.keys(keys);
        app.find(Role::Label, sign);
        app.keys("ctrl+v");
        app.expect_board(&[".1##", ".1##"]);
    }
    app.desktop.set_clipboard("3");
    app.keys("b");
    app.wait_eq(|| app.focused().map(|node| node.name), Some("Mines".to_owned()));
    app.keys("ctrl+v");
    app.wait_eq(|| app.entry_text("Mines"), "3");
}

#[test]
fn quitting_asks_before_it_loses_edits() {
    let app = analyse(Setup::default(), ROW_OF_ONES);
    app.keys("ctrl+End f ctrl+q");
    app.find(Role::Label, "Your changes to the position will be lost if you quit now.");
    app.keys("Escape");
    app.wait_gone(Role::Button, "Quit Anyway");
    app.expect_board(&[".....", "11111", "####F"]);
    app.quit_anyway();
}

//! Hints, the probability overlay, and what they cost.

use crate::driver::{App, Button, Place, Rect, Role, Setup, State, Style};
use crate::fixtures::expect_focus;

const LOOK: &str = "Look at the outlined numbers.";
const SAFE: &str = "Certainly safe.";
const MINE: &str = "Certainly a mine.";
const CLUE: &str = "Part of the hint.";

/// From the top left corner, two 1s prove each middle cell of the third row safe.
pub const ONE_ONE: [&str; 4] = ["....", "....", "*..*", "...*"];
/// From the top left corner, the 2s prove the third column mined, and the mine count the rest safe.
const WALL: [&str; 2] = ["..*.", "..*."];

fn open_case(setup: Setup, content: &str) -> App {
    let desktop = setup.desktop();
    desktop.write("case.mine", content);
    desktop.launch(&["case.mine"])
}

#[test]
fn a_hint_goes_from_where_to_look_through_its_step_to_the_cell_and_back() {
    let app = Setup::default().play(&ONE_ONE);
    app.open((1, 1));
    app.expect_board(&["....", "1111", "####", "####"]);
    app.take_announcements();

    app.click(Role::Button, "Hint");
    app.find(Role::Label, LOOK);
    app.find(Role::Label, "Pattern: 1-1");
    assert_eq!(app.places_described(CLUE), [(2, 3), (2, 4)]);
    assert_eq!(app.places_described(SAFE), []);
    assert!(!app.find(Role::Button, "Previous Step").is(State::Sensitive));
    assert_eq!(
        app.take_announcements(),
        ["Pattern: 1-1. Look here: The 1 in row 2, column 3. The 1 in row 2, column 4."]
    );

    app.click(Role::Button, "Hint");
    app.find_containing("So its other cell, B, is safe.");
    assert_eq!(app.places_described("In A."), [(3, 3), (3, 4)]);
    assert_eq!(app.places_described("In B."), [(3, 2)]);
    for count in ["1 mine", "no mines"] {
        app.find(Role::Label, count);
    }
    app.hear("A covers row 3, columns 3 and 4. B covers row 3, column 2.");

    app.click(Role::Button, "Next Step");
    app.find(Role::Label, "This cell is safe.");
    app.hear("The cell in row 3, column 2 is safe.");
    assert_eq!((app.places_described(SAFE), app.places_described("In A.")), (vec![(3, 2)], vec![]));
    app.keys("shift+h");
    app.click(Role::Button, "Previous Step");
    app.find(Role::Label, LOOK);

    app.open((3, 3));
    app.wait_gone(Role::Label, LOOK);
    assert_eq!(app.places_described(CLUE), []);
    app.keys("h");
    app.click(Role::Button, "Hide Hint");
    app.wait_gone(Role::Button, "Hide Hint");
    assert_eq!(app.places_described(CLUE), []);
}

#[test]
fn a_chain_is_told_a_step_at_a_time_and_a_supposed_cell_is_not_passed_off_as_certain() {
    let app = open_case(Setup::default(), include_str!("../cases/six-numbers.mine"));
    app.keys("h");
    app.find(Role::Label, "Pattern: Chain");
    for step in 1..=4 {
        app.keys("h");
        app.find(Role::Label, &format!("Step {step} of 4"));
    }

    app.load("count.mine", include_str!("../cases/mine-count.mine"));
    app.find(Role::Label, "Mines left: 6");
    app.keys("h h");
    app.wait_eq(|| app.places_described("Supposed to be a mine."), [(12, 4)]);
    app.keys("h h h");
    app.find_containing("The mine counter shows 6.");
    assert_eq!((app.places_described(MINE), app.places_described(SAFE)), (vec![], vec![]));
}

#[test]
fn a_mine_that_a_proof_leans_on_is_marked_and_can_be_asked_about_by_pointer_and_key() {
    let app = Setup::default().play(&WALL);
    app.open((1, 1));
    // Without a hint, there is nothing to ask.
    app.keys("q h h");
    app.find_containing("The mine counter shows 2.");
    assert_eq!(app.places_described(SAFE), [(1, 4), (2, 4)]);
    assert_eq!(app.places_described(MINE), [(1, 3), (2, 3)]);

    app.click(Role::Button, "Why?");
    app.open((1, 3));
    app.find(Role::Label, "This cell is a mine.");
    app.find_containing("has only 2 closed neighbours");
    app.keys("Right q");
    app.find(Role::Label, "This cell is safe.");
    app.expect_board(&[".2##", ".2##"]);

    // Once the hint is gone, a click is a move again.
    app.click(Role::Button, "Hide Hint");
    app.open((1, 4));
    app.expect_board(&[".2#2", ".2##"]);
}

#[test]
fn a_wrong_flag_is_pointed_out_and_a_right_one_keeps_its_colour() {
    let app = Setup::default().play(&ONE_ONE);
    app.open((1, 1));
    app.mark((3, 3));
    app.keys("h h h");
    app.find_containing("This cell is safe.");
    let safe = app.places_described(SAFE);
    assert!(safe.iter().all(|place| [(3, 2), (3, 3)].contains(place)), "{safe:?}");
    app.keys("ctrl+Home s s d d q");
    app.find(Role::Label, "This cell is safe. Its flag is wrong.");

    app.load_board(&WALL);
    app.open((1, 1));
    app.mark((1, 3));
    app.keys("ctrl+Home");
    let closed = app.cell_colours()[2].1;
    app.keys("h h");
    app.wait_eq(|| app.places_described(MINE), [(2, 3)]);
    app.wait_until("the safe cells to be painted", || app.cell_colours()[3].1 != closed);
    assert_eq!(app.cell_colours()[2].1, closed);

    // The picture follows the flags, and the keys stay where the player has them.
    app.mark((1, 3));
    app.wait_eq(|| app.places_described(MINE), [(1, 3), (2, 3)]);
    app.find_containing("The mine counter shows 2.");
    expect_focus(&app, (1, 3));
}

#[test]
fn in_an_analysis_a_click_asks_and_an_undecided_cell_gives_its_risk() {
    let app = open_case(Setup::default(), "5x4x3\n00000\n11111\nHHHHH\nHHHHH\n");
    app.find(Role::Label, "Chance of a mine, in per cent");
    app.open((3, 3));
    app.find(Role::Label, "This cell is safe.");
    app.click_at(app.cell_point((3, 1)), Button::Left);
    app.find_containing("nothing on the board settles it. Its risk of a mine is 50%.");
}

#[test]
fn where_nothing_is_safe_the_hint_is_the_best_guess_with_its_risk() {
    // One mine among the three cells by the 1, and one among the other eight.
    let app = Setup::default().language("pl").play(&["....", ".*..", "...*"]);
    app.open((1, 1));
    app.keys("h");
    let advice = "No cell is certainly safe. This cell is the best guess, at a risk of 12,5%.";
    assert_ne!(app.find(Role::Label, advice).name, advice, "it is in Polish");
    assert_eq!(app.places_described(&app.tr(SAFE)), []);
    let guesses = app.places_described(&app.tr("The best guess."));
    assert!(matches!(guesses[..], [(3, _) | (_, 3 | 4)]), "{guesses:?}");
}

#[test]
fn the_risks_differ_in_colour_and_their_digits_stay_readable_in_light_and_dark() {
    // Among its risks are 7%, 33%, 47% and 93%.
    let places = [(14, 4), (15, 2), (13, 6), (14, 2)];
    for style in [Style::Light, Style::Dark] {
        let setup = Setup::default().style(style).window(1260, 790);
        let app = open_case(setup, include_str!("../cases/mine-count.mine"));
        app.keys("ctrl+b");
        app.find(Role::Label, "Chance of a mine, in per cent");
        app.wait_until("digits on a colour of their own", || {
            let colours = app.cell_colours();
            let ground = |place| colours.iter().find(|(at, _)| *at == place).unwrap().1;
            std::collections::HashSet::from(places.map(ground)).len() == places.len()
                && places.iter().all(|&place| ink(&app, place).contains(&true))
        });
    }
}

#[test]
fn the_overlay_gives_each_chance_without_colour_and_follows_the_game() {
    let app = Setup::default().play(&[".....", ".....", "*..*.", "....*"]);
    app.open((1, 1));
    app.keys("ctrl+b");
    app.wait_eq(|| app.places_described(SAFE), [(3, 3)]);
    let even = [(3, 1), (3, 2), (3, 4), (3, 5)];
    assert_eq!(app.places_described("The chance of a mine is 50%."), even);
    assert_eq!(app.places_described("The chance of a mine is 20%.").len(), 5);
    app.wait_until("a tick and two figures", || {
        let [tick, half, fifth] = [(3, 3), (3, 2), (4, 2)].map(|place| ink(&app, place));
        [&tick, &half, &fifth].iter().all(|glyph| glyph.contains(&true))
            && tick != half
            && half != fifth
    });

    app.open((3, 3));
    app.wait_eq(|| app.places_described(SAFE), [(4, 2), (4, 3), (4, 4)]);
    app.keys("p");
    app.find(Role::Label, "Paused");
    app.keys("p");
    app.wait_eq(|| app.places_described(SAFE).len(), 3);
    app.keys("ctrl+b");
    assert!(app.tree().with_role(Role::Cell).all(|cell| cell.description.is_empty()));
}

/// Which pixels in the middle of a cell stand out from its ground by brightness alone.
fn ink(app: &App, place: Place) -> Vec<bool> {
    let (cell, image) = (app.rect(&app.cell(place)), app.screenshot());
    let margin = cell.width / 6;
    let (x, y, side) = (cell.x + margin, cell.y + margin, cell.width - 2 * margin);
    let ground = image.pixel((x, y));
    let middle = Rect { x, y, width: side, height: side };
    image.pixels(middle).map(|pixel| pixel.contrast(ground) >= 4.5).collect()
}

#[test]
fn a_hint_or_the_overlay_unranks_the_game_and_says_so() {
    let app = Setup::default().launch(&["--board", "5x5x20"]);
    for (keys, notice) in
        [("h", "With this help the game is unranked."), ("ctrl+b", "This game is now unranked")]
    {
        app.wait_for_fresh_board(5, 5);
        app.open((3, 3));
        app.find(Role::Label, "Classic");
        app.keys(keys);
        app.hear(notice);
        app.find(Role::Label, "Unranked · Classic");
        app.win(&app.saved_layout());
        app.find(Role::Label, "This game is unranked.");
        app.keys("n");
    }
    app.go_back();
    assert_eq!(app.best_times(), [""; 0]);
}

#[test]
fn a_large_board_has_probabilities_wherever_it_is_looked_at() {
    let (clear, first) = (".".repeat(40), format!(".*{}", ".".repeat(38)));
    let mut rows = vec![&clear[..]; 40];
    rows[0] = &first;
    let app = Setup::default().window(500, 500).play(&rows);
    app.keys("space ctrl+b");
    app.wait_eq(|| app.cell((2, 2)).description, "The chance of a mine is 33.3%.");
    assert_eq!(app.cell((39, 39)).description, "");
    app.keys("ctrl+End");
    assert_eq!(app.cell((40, 40)).description, "Certainly safe.");
    app.wait_eq(|| app.cell((39, 39)).description, "Certainly safe.");
    app.keys("ctrl+b ctrl+Home");
    assert_eq!(app.places_described("."), []);
}

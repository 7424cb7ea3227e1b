//! Hints, the probability overlay, and what they cost.

use crate::driver::{App, Place, Rect, Role, Setup};

const LOOK: &str = "Look at what is highlighted. Ask again for the answer.";
const SAFE: &str = "Certainly safe.";
const MINE: &str = "Certainly a mine.";
const CLUE: &str = "Part of the hint.";

/// From the top left corner, the 2s prove the third column mined, and the mine count the rest safe.
const WALL: [&str; 2] = ["..*.", "..*."];

#[test]
fn a_hint_shows_where_to_look_and_then_why() {
    let app = Setup::default().play(&["....", "....", "*..*", "...*"]);
    app.open((1, 1));
    app.expect_board(&["....", "1111", "####", "####"]);
    app.take_announcements();

    app.click(Role::Button, "Hint");
    app.find(Role::Label, LOOK);
    assert_eq!(app.places_described(CLUE), [(2, 1), (2, 2)]);
    assert_eq!(app.places_described(SAFE), []);
    assert_eq!(
        app.take_announcements(),
        [format!("{LOOK} 1, row 2, column 1; 1, row 2, column 2")]
    );

    app.click(Role::Button, "Hint");
    let reason = "One 1 needs 1 mine in the cells that it shares with the other. \
                  That completes the other 1, so its remaining neighbours are safe.";
    app.find(Role::Label, reason);
    assert_eq!(app.places_described(SAFE), [(3, 3)]);
    assert_eq!(app.take_announcements(), [format!("{reason} Row 3, column 3.")]);

    app.open((3, 3));
    app.wait_gone(Role::Label, reason);
    assert_eq!(app.places_described(CLUE), []);
    app.keys("h");
    app.click(Role::Button, "Hide Hint");
    app.wait_gone(Role::Label, LOOK);
    assert_eq!(app.places_described(CLUE), []);
}

#[test]
fn a_hint_uses_the_mine_count_and_distrusts_flags() {
    let app = Setup::default().play(&WALL);
    app.open((1, 1));
    app.keys("h h");
    let reason =
        "The mine count decides: every mine is accounted for, so the other cells are safe.";
    app.find(Role::Label, reason);
    assert_eq!(app.places_described(SAFE), [(1, 4), (2, 4)]);
    assert_eq!(app.places_described(MINE), [(1, 3), (2, 3)]);

    // Taken on trust, this flag would make the cell beside it safe, and that is the mine.
    app.load_board(&["....", "....", "*..*", "...*"]);
    app.open((1, 1));
    app.mark((3, 2));
    app.keys("h h");
    app.find_containing("The marked flag is wrong: its cell is safe.");
    let safe = app.places_described(SAFE);
    assert!(safe.contains(&(3, 2)), "{safe:?}");
    assert!(safe.iter().all(|place| [(3, 2), (3, 3)].contains(place)), "{safe:?}");
}

#[test]
fn where_nothing_is_safe_the_hint_is_the_best_guess_with_its_risk() {
    // One mine among the three cells by the 1, and one among the other eight.
    let app = Setup::default().language("pl").play(&["....", ".*..", "...*"]);
    app.open((1, 1));
    app.keys("h");
    let advice = "No cell is certainly safe. This is the best guess, at a risk of 12,5%.";
    assert_ne!(app.find(Role::Label, advice).name, advice, "it is in Polish");
    app.hear(advice);
    assert_eq!(app.places_described(&app.tr(SAFE)), []);
    let guesses = app.places_described(&app.tr("The best guess."));
    assert!(matches!(guesses[..], [(3, _) | (_, 3 | 4)]), "{guesses:?}");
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

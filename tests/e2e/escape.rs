//! Escape closes one thing at a time, the innermost first, and only then leaves the page.

use crate::drills::{after_a_loss, start_drill};
use crate::driver::{App, Role, Setup, State};
use crate::hints::ONE_ONE;

#[track_caller]
fn hides_the_explanation(app: &App) {
    app.find(Role::Button, "Hide Hint");
    app.keys("Escape");
    app.wait_gone(Role::Button, "Hide Hint");
    assert!(!app.board().is_empty());
}

#[test]
fn in_a_game_it_ends_why_then_the_hint_then_the_probabilities() {
    let app = Setup::default().play(&ONE_ONE);
    app.open((1, 1));
    app.keys("ctrl+b h");
    app.click(Role::Button, "Why?");
    app.keys("Escape");
    app.wait_until("Why? to be off", || !app.find(Role::Button, "Why?").is(State::Pressed));
    hides_the_explanation(&app);
    app.find(Role::Label, "Chance of a mine, in per cent");
    app.keys("Escape");
    app.wait_gone(Role::Label, "Chance of a mine, in per cent");
    assert!(!app.board().is_empty());
    app.keys("Escape");
    app.find(Role::Button, "Continue");
}

#[test]
fn after_a_loss_and_in_its_review_it_closes_the_proof_first() {
    let app = Setup::default().play(&ONE_ONE);
    app.open((1, 1));
    app.open((3, 1));
    app.click(Role::Button, "Show Why");
    hides_the_explanation(&app);
    app.click(Role::Button, "Review");
    app.find(Role::Button, "Practise This");
    app.click(Role::Button, "Time Map");
    hides_the_explanation(&app);
    app.keys("Escape");
    app.wait_until("the map to go", || !app.find(Role::Button, "Time Map").is(State::Pressed));
    app.keys("Escape");
    app.find(Role::Label, "Game Over");
}

#[test]
fn in_a_drill_it_closes_the_hint_first() {
    let app = after_a_loss(Setup::default()).launch(&[]);
    app.click(Role::Button, "Learn");
    start_drill(&app);
    app.keys("h");
    hides_the_explanation(&app);
    app.find(Role::Label, "Open a Safe Cell");
    app.keys("Escape");
    app.find(Role::Button, "Your Mistakes");
}

#[test]
fn in_an_analysis_it_ends_the_editing_and_then_the_answer() {
    let app = Setup::default().launch(&[]);
    app.load("position.mine", "4x2x2\n1111\nHHHH\n");
    app.find(Role::Button, "Edit Position");
    app.keys("h ctrl+e");
    app.find(Role::Group, "Change the Chosen Cell");
    app.keys("Escape");
    app.wait_gone(Role::Group, "Change the Chosen Cell");
    hides_the_explanation(&app);
}

//! The coach in the result, the review, Statistics and Learn.

use saper::career::{GameId, StoredGame};
use saper::coach::Habit;
use saper::engine::{Preset, Record};
use saper::solver::proof::Pattern;

use crate::driver::{App, Button, Desktop, Role, Setup};
use crate::fixtures::{expect_names, outcomes, store};
use crate::learning::risks;
use crate::scripted::{Script, play};
use crate::storing::Storing;

/// On 4×2 with a mine in the upper right, four clicks on open cells come before the win.
pub const IDLE: &str = "Width: 4\nHeight: 2\nMines: 1\nBoard:\n000*\n0000\nEvents:\n0 lr (8 8)\n\
    1 lr (8 24)\n2 lr (24 8)\n3 lr (24 24)\n4 lr (40 24)\n9 lr (56 24)\n";
const IDLE_ADVICE: &str = "You spent 4 s on 4 clicks that gained nothing.";
pub const SLOW_AT_REDUCTIONS: Habit = Habit::Pattern(Pattern::Reduction);

fn stored(record: Record) -> StoredGame {
    StoredGame { id: GameId(rand::random()), player: "Ada".into(), elapsed: record.time(), record }
}

/// Ada's desktop after a game of Expert with each of these habits.
pub fn with_habits(setup: Setup, habits: &[Option<Habit>]) -> Desktop {
    let desktop = setup.setting("last-played", "('30x16x99', 'classic')").desktop();
    let game = |(seed, &habit)| stored(play(Script { habit, chords: false }, Preset::Expert, seed));
    store(&desktop).finish_all((0..).zip(habits).map(game).zip(1_700_000_000..)).unwrap();
    desktop
}

fn click_containing(app: &App, text: &str) {
    app.click_at(app.reach(&app.find_containing(text)), Button::Left);
}

#[test]
fn the_result_names_what_cost_most_and_a_click_goes_to_those_moves() {
    let script = Script { habit: Some(Habit::IdleClicks), chords: false };
    let (desktop, mut record) = (Setup::default().desktop(), play(script, Preset::Beginner, 2));
    let (last, grid) = (record.moves.pop().unwrap().action.cell(), record.params.grid());
    store(&desktop).save(&stored(record)).unwrap();
    let app = desktop.launch(&[]);
    app.click(Role::Button, "Continue");
    app.open((grid.row(last) + 1, grid.column(last) + 1));
    app.find(Role::Label, "You Won");
    click_containing(&app, "clicks that gained nothing.");
    app.find(Role::Slider, "Timeline");
    app.find(Role::Label, "This click changes nothing.");
}

#[test]
fn wasted_clicks_are_marked_and_stepped_through_and_the_figures_follow() {
    let app = Setup::default().window(1100, 700).setting("show-figures", "true").launch(&[]);
    app.load("idle.rawvf", IDLE);
    app.find(Role::Image, "Wasted Click");
    app.find(Role::Image, "Pace");
    expect_names(&app, &["Whole Game", "Left Clicks: 6"]);
    let expect_click = |place, clicks: &str| {
        app.wait_eq(|| app.places_described("The move is made here."), [place]);
        expect_names(&app, &[clicks]);
    };
    app.click(Role::Button, IDLE_ADVICE);
    expect_click((2, 1), "Left Clicks: 2");
    expect_names(&app, &["So Far"]);
    app.find_containing("After move 1 of 2");
    app.find_containing("It took 1.00 s");
    app.click(Role::Button, "Next Wasted Click");
    expect_click((1, 2), "Left Clicks: 3");
    app.keys("shift+m shift+m shift+m");
    expect_click((2, 1), "Left Clicks: 2");
    app.keys("period");
    expect_click((2, 4), "Left Clicks: 6");
    app.find_containing("After a pause of 5.00 s");
}

#[test]
fn the_time_map_is_drawn_and_described() {
    let app = Setup::default().launch(&[]);
    app.load("idle.rawvf", IDLE);
    app.find(Role::Button, IDLE_ADVICE);
    let colour = || app.screenshot().pixel(app.cell_point((2, 4)));
    let plain = colour();
    app.keys("g");
    app.wait_eq(|| app.places_described("The moves here took 5.00 s."), [(2, 4)]);
    app.wait_until("a disc", || colour() != plain);
    app.click(Role::Button, "Time Map");
    app.wait_eq(|| app.places_described("The moves here took"), []);
}

#[test]
fn the_fewest_clicks_are_played_and_back_leads_to_the_game() {
    let app = Setup::default().launch(&[]);
    let board = "Width: 3\nHeight: 3\nBoard:\n000\n0*0\n000\nEvents:\n0 lr (8 8)\n";
    app.load("ring.rawvf", board);
    app.click(Role::Button, "Watch the Fewest Clicks");
    app.find(Role::Label, "This board needs 5 clicks.");
    app.expect_board(&["111", "1F1", "111"]);
    assert!(!app.shows("guess") && !app.shows("mistake"));
    app.go_back();
    app.find(Role::Button, "Watch the Fewest Clicks");
}

#[test]
fn statistics_gives_advice_with_its_trend_and_shows_it_in_a_game() {
    let idle = Some(Habit::IdleClicks);
    let app = with_habits(Setup::default(), &[idle, idle, idle, None]).launch(&[]);
    app.keys("ctrl+i");
    app.find(Role::Label, "From your last 4 games");
    app.find_containing("It fell from");
    click_containing(&app, "Clicks that gain nothing cost you");
    app.find(Role::Label, "This click changes nothing.");
    app.keys("ctrl+l");
    app.find(Role::Label, "Lessons");
    assert!(!app.shows("Worth Another Look"));
}

#[test]
fn a_slow_pattern_leads_to_a_timed_sitting_whose_pace_is_kept() {
    let app = with_habits(Setup::default(), &[Some(SLOW_AT_REDUCTIONS); 3]).launch(&[]);
    let sit = || {
        click_containing(&app, "Stopping at the pattern “Reduction” costs you");
        for done in 0..10 {
            app.find(Role::Label, &format!("Against the clock: {done} of 10"));
            app.find(Role::Label, "Open a Safe Cell");
            app.open(risks(&app)[0].0);
        }
        app.find_containing("Your Pace: ");
    };
    app.keys("ctrl+i");
    sit();
    app.find(Role::Label, "It is kept, for you to beat next time.");
    app.keys("ctrl+l");
    app.find(Role::Label, "Worth Another Look");
    sit();
    app.find_containing("our best");

    app.keys("ctrl+i");
    app.click(Role::Button, "Clear History");
    app.click(Role::Button, "Clear");
    app.wait_eq(|| outcomes(&app.desktop), []);
    app.wait_gone(Role::Label, "Where Your Time Goes");
    app.wait_gone(Role::Button, "Clear");
    app.keys("ctrl+l");
    app.find(Role::Label, "Lessons");
    app.wait_gone(Role::Label, "Worth Another Look");
}

//! Import Games, the records that they set, and a race against one.

use std::time::Duration;

use saper::career::{Outcome, RankStatus};
use saper::coach::Habit;
use saper::engine::Preset;
use saper::formats::{self, Format, Replay};

use crate::archive::{won_replay, zip};
use crate::driver::{App, Button, Desktop, Role, Setup, State};
use crate::fixtures::{
    BOARD, continue_ranked, ended, expect_names, layout, outcomes, past_games, stored,
};
use crate::scripted::{Script, play};
use crate::storing::{Storing, try_open};

pub const RECORD: &str = "Time · No Flags: ";

/// The folder `games` has three games of Ola's, one of them twice, and a file that is damaged.
pub fn with_archive(setup: Setup) -> Desktop {
    let desktop = setup.desktop();
    let game = |year: u64, time| {
        won_replay(&format!("Player: Ola\nTimestamp: {year}-05-05 12:00:00"), time)
    };
    desktop.write("games/a.rawvf", game(2017, 900_000));
    desktop.write("games/2018/best.rawvf", game(2018, 700_000));
    let packed = [("c.rawvf", game(2019, 800_000)), ("again.rawvf", game(2018, 700_000))];
    desktop.write(
        "games/old.zip",
        zip(&packed.each_ref().map(|(name, text)| (*name, text.as_bytes()))),
    );
    desktop.write("games/<b>.avf", "4");
    desktop.write("games/notes.txt", "some notes");
    desktop
}

fn tall() -> Setup {
    Setup::default().screen(1000, 1500).window(900, 1400)
}

fn close_report(app: &App, report: &str) {
    app.find_containing(report);
    app.keys("Escape");
    app.wait_until("the report to go", || !app.shows(report));
}

fn statuses(app: &App) -> Vec<(Outcome, RankStatus)> {
    let mut store = stored(&app.desktop);
    let players = store.snapshot().unwrap().players;
    players
        .iter()
        .flat_map(|player| store.history(player).unwrap())
        .map(|game| (game.outcome, game.rank_status))
        .collect()
}

/// By keys, since AT-SPI misplaces a row inside an alert.
fn toggle(app: &App, name: &str) {
    app.wait_until(name, || {
        app.keys("Tab");
        app.focused().is_some_and(|node| node.name == name)
    });
    app.keys("space");
}

fn open_record(app: &App) {
    app.click(Role::Button, &app.find_containing(RECORD).name);
}

#[test]
fn statistics_offers_an_import_until_there_is_a_game() {
    let app = with_archive(Setup::default()).launch(&[]);
    app.keys("ctrl+i");
    app.click(Role::Button, "Import Your Replays");
    app.name_file("Open", "games/a.rawvf");
    close_report(&app, "1 game was added.");
    app.wait_gone(Role::Button, "Import Your Replays");
}

#[test]
fn a_folder_imported_twice_has_each_game_once_and_its_record_is_opened_and_raced() {
    let app = with_archive(tall()).launch(&["games"]);
    app.find_containing("“<b>.avf”: ");
    close_report(&app, "3 games were added. 1 game was already here. 1 file could not be read.");
    app.desktop.run(&["games"]);
    close_report(&app, "No games were added. 4 games were already here.");
    app.click(Role::Button, "Past Games");
    app.wait_eq(|| past_games(&app).len(), 3);
    let rows = past_games(&app);
    assert_eq!(rows, [800, 700, 900].map(|time| format!("Won in {time}.00 s, imported")));
    app.go_back();

    open_record(&app);
    app.find_containing("2018");
    app.click(Role::Button, "Race");
    app.find(Role::Label, "Neck and neck");
    app.open((1, 2));
    app.open((1, 3));
    app.find_containing(" s ahead");
    app.win(&layout(BOARD));
    app.find_containing("You won the race by 6");
    app.find_containing("You gained most in A");
    assert!(!app.places_described("In A.").is_empty());
    app.wait_eq(|| statuses(&app).pop(), Some((Outcome::Won, RankStatus::Practice)));
}

#[test]
fn a_friends_replay_is_raced_before_it_shows_anything_and_losing_costs_nothing() {
    let app = Setup::default().launch(&[]);
    app.load("friend.rawvf", won_replay("Player: <i>Ola", 100));
    app.find_containing("1 mistake.");
    app.expect_board(&["#####"; 4]);
    let tree = app.tree();
    let described = tree.with_role(Role::Cell).filter(|cell| !cell.description.is_empty());
    assert_eq!(described.count(), 1, "only the start is marked");
    app.keys("r");
    app.find(Role::Label, "<i>Ola");
    app.open((1, 2));
    app.find_containing(" s behind");
    assert_eq!(app.places_of('#').len(), 19);
    app.open((1, 1));
    app.find(Role::Label, "Game Over");
    app.wait_eq(|| statuses(&app), [(Outcome::Lost, RankStatus::Practice)]);
}

#[test]
fn of_several_people_the_chosen_ones_games_are_taken_and_it_can_be_undone() {
    let desktop = with_archive(tall());
    let eves = desktop.write("eve.rawvf", won_replay("Player: Eve", 5000));
    let app = desktop.launch(&[]);
    app.find(Role::Button, "Statistics");
    let dropped = format!(
        "file://{}\r\nfile://{}\r\n",
        eves.display(),
        app.desktop.home().join("games").display()
    );
    app.drop_data("text/uri-list", &dropped);
    app.find(Role::Label, "Whose Games?");
    app.keys("Escape");
    app.wait_gone(Role::Label, "Importing Games");
    assert_eq!(statuses(&app), []);

    app.drop_data("text/uri-list", &dropped);
    assert!(app.find(Role::CheckBox, "Ola").is(State::Checked));
    toggle(&app, "Ola");
    app.wait_until("no choice", || !app.find(Role::Button, "Import").is(State::Sensitive));
    toggle(&app, "Eve");
    app.click(Role::Button, "Import");
    app.find_containing("1 game was added.");
    assert_eq!(statuses(&app), [(Outcome::Won, RankStatus::Imported)]);
    app.click(Role::Button, "Undo Import");
    app.wait_eq(|| statuses(&app), []);
}

#[test]
fn a_chart_opens_its_games_a_switch_leaves_imported_ones_out_and_they_are_removed() {
    let app = with_archive(tall()).launch(&["games"]);
    close_report(&app, "3 games were added.");
    app.click(Role::Button, "By Date");
    let chart = app.rect(&app.find_containing("3BV 15"));
    app.click_at(chart.centre(), Button::Left);
    app.find(Role::Slider, "Timeline");
    app.find_containing("2018");
    app.go_back();

    app.click(Role::CheckBox, "Include Imported Games");
    app.wait_until("the records to go", || !app.shows(RECORD));
    app.click(Role::Button, "Clear History");
    app.click(Role::CheckBox, "Only the imported games");
    app.click(Role::Button, "Clear");
    app.wait_eq(|| statuses(&app), []);
}

#[test]
fn a_result_says_which_records_it_sets() {
    let app = continue_ranked(with_archive(tall()), Duration::ZERO);
    app.desktop.run(&["games"]);
    close_report(&app, "3 games were added.");
    app.go_back();
    app.click(Role::Button, "Resume");
    app.win(&layout(BOARD));
    app.find_containing("A record: your best 3BV/s without flags.");
    app.keys("ctrl+i");
    expect_names(&app, &["Win Rate: 100%"]);
}

#[test]
fn the_coach_advises_from_imported_games_alone() {
    let desktop = tall().desktop();
    for seed in 0..8 {
        let record =
            play(Script { habit: Some(Habit::IdleClicks), chords: false }, Preset::Expert, seed);
        let replay = Replay::of_game(record, None, 1_500_000_000).into();
        desktop
            .write(&format!("games/{seed}.rawvf"), formats::write(&replay, Format::Rawvf).unwrap());
    }
    let app = desktop.launch(&["games"]);
    close_report(&app, "8 games were added.");
    app.find(Role::Label, "Where Your Time Goes");
    app.find_containing("Clicks that gain nothing cost you");
}

#[test]
fn another_sapers_games_are_joined_only_after_a_question() {
    let desktop = Setup::default().setting("player-name", "'Ada'").desktop();
    let won = ended(true, Duration::from_secs(9));
    try_open(desktop.home().join("other")).unwrap().finish(&won, 0).unwrap();
    let app = desktop.launch(&[]);
    for (answer, games) in [("Cancel", 0), ("Join", 1)] {
        assert!(app.desktop.run(&["other"]).status.success());
        app.find(Role::Label, "Join Saved Games?");
        app.click(Role::Button, answer);
        app.wait_gone(Role::Label, "Join Saved Games?");
        app.wait_eq(|| outcomes(&app.desktop).len(), games);
    }
}

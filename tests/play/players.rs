//! Games in progress are each player's own.

use saper::engine::Origin;
use saper::play::{Command, Event, Replacing};

use crate::storing::Storing;
use crate::table::Table;

#[test]
fn no_player_continues_or_gives_up_anothers_game() {
    for replacing in [Replacing::Current, Replacing::SameCategory] {
        let mut table = Table::default();
        let adas = table.begin(Origin::Random);
        table.play_as("Bogna");
        assert_eq!(table.listed(), []);
        assert_eq!(table.send(Command::Continue(None)), []);
        assert_eq!(table.send(Command::Continue(Some(adas))), []);
        assert_eq!(table.send(Command::GiveUp(adas)), []);
        assert_eq!(table.new_game(replacing), [Event::Began]);
        table.mark(0);

        let mut table = table.restart();
        assert_eq!(table.listed(), [adas]);
        table.new_game(replacing);
        assert!(table.stored().iter().any(|game| game.player.name() == "Bogna"));
    }
}

#[test]
fn a_renamed_player_goes_on_under_the_new_name() {
    let mut table = Table::default();
    let id = table.begin(Origin::Random);
    table.merge_into("Adela");
    table.send(Command::Continue(None));
    table.win();
    assert_eq!(table.history()[0].id, id);
    assert_eq!(table.store.names(), ["Adela"]);
}

#[test]
fn the_way_back_to_a_game_lapses_when_another_name_starts_one() {
    let mut table = Table::default();
    let adas = table.begin(Origin::Random);
    table.send(Command::GiveUp(adas));
    assert_eq!(table.send(Command::PlayAs("Bogna".into())), [Event::TakeBackLapsed]);
    table.new_game(Replacing::Nothing);
    assert_eq!(table.send(Command::TakeBack), []);
    assert_eq!(table.current().player().name(), "Bogna");
}

#[test]
fn a_name_that_looks_like_a_players_goes_on_with_their_games() {
    let mut table = Table::default();
    let adas = table.begin(Origin::Random);
    table.play_as("Bogna");
    table.play_as("ada");
    assert_eq!((table.play.player().name(), table.listed()), ("Ada", vec![adas]));
}

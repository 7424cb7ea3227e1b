//! Games in progress are each player's own.

use saper::engine::Origin;
use saper::play::{Command, Event, Replacing};

use crate::table::Table;

#[test]
fn no_player_continues_or_gives_up_anothers_game() {
    for replacing in [Replacing::Current, Replacing::Latest] {
        let mut table = Table::default();
        let adas = table.begin(Origin::Random);
        table.context.player = "Bogna".into();
        assert_eq!(table.listed(), []);
        assert_eq!(table.send(Command::Continue(None)), []);
        assert_eq!(table.send(Command::Continue(Some(adas))), []);
        assert_eq!(table.send(Command::GiveUp(adas)), []);
        assert_eq!(table.new_game(replacing), [Event::Began]);
        table.mark(0);

        let mut table = table.restart();
        assert_eq!(table.listed(), [adas]);
        table.new_game(replacing);
        assert!(table.stored().iter().any(|game| game.player == "Bogna"));
    }
}

#[test]
fn a_renamed_player_goes_on_under_the_new_name() {
    let mut table = Table::default();
    let id = table.begin(Origin::Random);
    table.send(Command::Pause);
    table.deliver();
    table.store.rename_player("Ada", "Adela").unwrap();
    table.context.player = "Adela".into();
    table.send(Command::PlayersChanged);
    table.restore();
    table.send(Command::Continue(None));
    table.win();
    assert_eq!(table.history()[0].id, id);
    assert_eq!(table.store.players("").unwrap().names, ["Adela"]);
}

#[test]
fn the_way_back_to_a_game_lapses_when_another_name_starts_one() {
    let mut table = Table::default();
    let adas = table.begin(Origin::Random);
    table.send(Command::GiveUp(adas));
    table.context.player = "Bogna".into();
    assert_eq!(table.new_game(Replacing::Nothing), [Event::TakeBackLapsed, Event::Began]);
    assert_eq!(table.send(Command::TakeBack), []);
    assert_eq!(table.current().player(), "Bogna");
}

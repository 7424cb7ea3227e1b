//! Whatever is commanded and however saves fail, no game is lost, doubled or ended twice.

use std::collections::{HashMap, HashSet};
use std::iter::repeat;

use proptest::prelude::*;
use saper::career::{GameId, Outcome, RankStatus};
use saper::engine::{Game, Help, Input, Origin, Record, Status};
use saper::play::{Batch, Command, Event, Replacing};

use crate::seeded::seeded;
use crate::table::{TODAY, Table, category, small};

#[derive(Clone, Debug)]
enum Happening {
    Command(Command),
    /// Enough moves to make giving up count.
    Dither,
    /// These name a game by its place in the list.
    Continue(usize),
    GiveUp(usize),
    /// The database's thread takes what waits, and works while play goes on.
    SaveBegins,
    /// With how each change fares.
    SaveEnds(Vec<Fate>),
    Restore,
    Restart,
}

#[derive(Clone, Copy, Debug)]
enum Fate {
    Stored,
    Refused,
    /// Stored, and yet reported as failed.
    InDoubt,
}

fn any_happening() -> impl Strategy<Value = Happening> {
    let input = prop::sample::select(&[Input::Click, Input::Click, Input::Mark, Input::Chord]);
    let new_game = |replacing| Command::NewGame(category("4x3x2").into(), replacing);
    let others = vec![
        new_game(Replacing::Nothing),
        new_game(Replacing::Current),
        new_game(Replacing::SameCategory),
        Command::Start(small(Origin::Loaded)),
        Command::Start(small(Origin::Daily(TODAY))),
        Command::Reveal(small(Origin::Loaded).board.unwrap().layout, Help::Export),
        Command::Retry,
        Command::Continue(None),
        Command::TakeBack,
        Command::Undo,
        Command::Undo,
        Command::Pause,
        Command::Resume,
        Command::SaveClock,
        Command::Help(Help::Hint),
    ];
    let fate = prop::sample::select(&[Fate::Stored, Fate::Refused, Fate::InDoubt]);
    prop_oneof![
        20 => (input, 0..12_usize).prop_map(|(input, cell)| Happening::Command(Command::Input(input, cell))),
        12 => prop::sample::select(others).prop_map(Happening::Command),
        2 => Just(Happening::Dither),
        1 => (0..4_usize).prop_map(Happening::Continue),
        1 => (0..4_usize).prop_map(Happening::GiveUp),
        3 => Just(Happening::SaveBegins),
        3 => prop::collection::vec(fate, 0..4).prop_map(Happening::SaveEnds),
        2 => Just(Happening::Restore),
        1 => Just(Happening::Restart),
    ]
}

/// What a player would expect, from what was on the screen.
#[derive(Default)]
struct Expectation {
    /// Each with its record when it was last on the board.
    in_progress: HashMap<GameId, Record>,
    ended: HashMap<GameId, (Outcome, RankStatus)>,
    given_up: HashSet<GameId>,
}

impl Expectation {
    fn watch(&mut self, table: &mut Table, command: Command) {
        let victim = match command {
            Command::GiveUp(id) => Some(id),
            // All are of one category.
            Command::NewGame(_, Replacing::SameCategory) => {
                table.listed().into_iter().find(|id| self.in_progress[id].origin == Origin::Random)
            }
            _ => table.listed().first().copied(),
        };
        let events = table.send(command);
        if events.contains(&Event::Discarded) {
            let game = Game::new(self.in_progress.remove(&victim.unwrap()).unwrap()).unwrap();
            self.given_up.extend(victim.filter(|_| {
                (game.status() == Status::Playing || game.record().help.contains(&Help::Undo))
                    && game.own_moves() > 5
            }));
        }
        let Some(session) = table.play.current() else {
            return;
        };
        let (id, game, record) = (session.id(), session.game(), session.record());
        self.given_up.remove(&id);
        if events.contains(&Event::Ended) {
            let outcome = if game.status() == Status::Won { Outcome::Won } else { Outcome::Lost };
            let outcome = (outcome, RankStatus::of(record));
            assert_eq!(self.ended.insert(id, outcome), None, "a game ended twice");
        }
        let is_helped = record.board.is_some() && !record.help.is_empty();
        if !game.status().is_over() && (game.can_undo() || is_helped) {
            assert!(!self.ended.contains_key(&id), "a game goes on after its end");
            self.in_progress.insert(id, record.clone());
        } else {
            self.in_progress.remove(&id);
        }
    }

    fn check_list(&self, table: &Table) {
        let listed = table.listed();
        assert_eq!(listed.len(), self.in_progress.len(), "a game is lost or doubled");
        assert_eq!(HashSet::<_>::from_iter(&listed), self.in_progress.keys().collect());
    }

    fn check_store(&self, table: &mut Table) {
        let stored = table.stored();
        assert!(table.play.unsaved().is_empty());
        assert_eq!(stored.len(), self.in_progress.len());
        for game in stored {
            let seen = &self.in_progress[&game.id];
            assert_eq!((&game.record.board, &game.record.moves), (&seen.board, &seen.moves));
            assert!(seen.help.iter().all(|help| game.record.help.contains(help)));
        }
        let history = table.history();
        assert_eq!(history.len(), self.ended.len() + self.given_up.len());
        for entry in history {
            match entry.outcome {
                Outcome::GivenUp => assert!(self.given_up.contains(&entry.id)),
                outcome => assert_eq!((outcome, entry.rank_status), self.ended[&entry.id]),
            }
        }
    }
}

fn end_save(table: &mut Table, batch: Batch, fates: Vec<Fate>) {
    let mut delivery = Vec::new();
    for (change, fate) in batch.into_iter().zip(fates.into_iter().chain(repeat(Fate::Stored))) {
        match fate {
            Fate::Stored => delivery.extend(table.store.deliver(vec![change]).0),
            Fate::Refused => break,
            Fate::InDoubt => drop(table.store.deliver(vec![change])),
        }
    }
    assert!(!table.send(Command::Delivered(delivery)).contains(&Event::EndedElsewhere));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_game_is_lost_doubled_or_ended_twice(script in prop::collection::vec(any_happening(), 0..200)) {
        let (mut table, mut expected, mut under_way) = (Table::default(), Expectation::default(), None);
        for (index, happening) in script.into_iter().enumerate() {
            let listed = |place: usize| table.listed().get(place).copied().unwrap_or(GameId(0));
            match happening {
                Happening::Command(command) => expected.watch(&mut table, command),
                Happening::Dither => {
                    for _ in 0..6 {
                        expected.watch(&mut table, Command::Input(Input::Mark, 0));
                    }
                }
                Happening::Continue(place) => {
                    let command = Command::Continue(Some(listed(place)));
                    expected.watch(&mut table, command);
                }
                Happening::GiveUp(place) => {
                    let command = Command::GiveUp(listed(place));
                    expected.watch(&mut table, command);
                }
                Happening::SaveBegins => drop(under_way.get_or_insert_with(|| table.play.unsaved())),
                Happening::SaveEnds(fates) => {
                    if let Some(batch) = under_way.take() {
                        end_save(&mut table, batch, fates);
                    }
                }
                Happening::Restore => drop(table.restore()),
                Happening::Restart => {
                    under_way = None;
                    expected.check_store(&mut table);
                    table = Table::with(table.store, index as u64 + 1);
                }
            }
            expected.check_list(&table);
        }
        expected.check_store(&mut table);
    }
}

//! Short ways to fill a store and to look into it.

// Each test program uses some of these.
#![allow(dead_code)]

use std::path::Path;

use saper::career::{Attempts, GameId, Player, Rank, StoredGame};
use saper::engine::Day;
use saper::learn::LearningProgress;
use saper::play::{Change, Receipt};
use saper::store::{Store, StoreError};

type Result<T = ()> = std::result::Result<T, StoreError>;

/// Opens a folder's store with nobody playing.
pub fn try_open(folder: impl AsRef<Path>) -> Result<Store> {
    Store::open(folder.as_ref(), &Player::default())
}

pub trait Storing {
    fn store(&mut self) -> &mut Store;

    fn change(&mut self, change: Change) -> Result {
        self.store().apply(&[change]).map(drop)
    }

    fn save(&mut self, game: &StoredGame) -> Result {
        self.change(Change::Save(game.clone()))
    }

    /// A game that is not over is given up. Returns the rank of a ranked win.
    fn finish(&mut self, game: &StoredGame, at: i64) -> Result<Option<Rank>> {
        let receipt = self.store().apply(&[Change::End(game.clone(), at)])?;
        Ok(if let Receipt::Ranked(rank) = receipt { Some(rank) } else { None })
    }

    fn finish_all(&mut self, games: impl IntoIterator<Item = (StoredGame, i64)>) -> Result {
        let ends: Vec<_> = games.into_iter().map(|(game, at)| Change::End(game, at)).collect();
        self.store().apply(&ends).map(drop)
    }

    fn finished(&mut self, id: GameId) -> Result<StoredGame> {
        self.store().game(id).map(|(game, _)| game)
    }

    fn discard(&mut self, game: &StoredGame) -> Result {
        self.change(Change::Discard(game.clone(), 0))
    }

    fn see_day(&mut self, player: &str, day: Day) -> Result {
        self.change(Change::SeeDay(player.into(), day))
    }

    fn note_progress(&mut self, player: &str, progress: LearningProgress) -> Result {
        self.change(Change::Learn(player.into(), progress))
    }

    fn add_player(&mut self, name: &str) -> Result {
        self.change(Change::AddPlayer(name.into()))
    }

    /// The one saved last comes first.
    fn unfinished(&mut self) -> Vec<StoredGame> {
        self.store().snapshot().unwrap().unfinished
    }

    fn attempts(&mut self, player: &str) -> Attempts {
        self.store().snapshot().unwrap().attempts.remove(&player.into()).unwrap_or_default()
    }

    fn names(&mut self) -> Vec<String> {
        let players = self.store().snapshot().unwrap().players;
        players.iter().map(|player| player.name().to_owned()).collect()
    }
}

impl Storing for Store {
    fn store(&mut self) -> &mut Store {
        self
    }
}

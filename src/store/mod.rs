//! Keeps every player's games in SQLite. The stored types and their rules live in other modules.
//! Every call blocks, so the window calls from a worker. `docs/stored-data.md` has the format.

mod assessment;
mod best_times;
mod changes;
mod daily;
mod disk;
mod drills;
mod encoding;
mod entries;
mod error;
mod games;
mod history;
mod import;
mod imported;
mod join;
mod lessons;
mod players;
mod rows;
mod schema;

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

pub(crate) use disk::DATABASE;
use disk::Database;
pub use disk::{LockHolder, RecoveredFrom, Recovery};
pub use error::StoreError;
pub use import::Import;
pub use imported::ImportedGame;
pub use join::Imported;
pub use players::PlayersUndo;

use crate::career::{BestTime, Category, Entry, GameId, Player, StoredGame};
use crate::engine::Day;
use crate::learn::Overview;
use crate::play::{Batch, Change, Delivery, Receipt, Snapshot};
use crate::statistics::{Assessment, HistoryChunk, HistoryCursor, Unassessed};

/// A change is stored whole or not at all.
#[derive(Debug)]
pub struct Store {
    database: Database,
}

impl Store {
    /// Locks the folder and opens `saper.db` in it, creating both if need be. A database that
    /// cannot be written now is opened for reading, and each change tries again to write. A
    /// migration may give old rows that have no player to `playing`.
    pub fn open(folder: &Path, playing: &Player) -> Result<Self, StoreError> {
        Ok(Self { database: Database::open(folder, playing)? })
    }

    /// A store in memory with all that the folder holds now, even if another process has it open.
    /// No file is made, changed or moved.
    pub fn copy_of(folder: &Path) -> Result<Self, StoreError> {
        Ok(Self { database: Database::copy_of(folder)? })
    }

    /// A store that lasts until it is dropped.
    pub fn in_memory() -> Result<Self, StoreError> {
        Ok(Self { database: Database::in_memory()? })
    }

    /// Returns the latest repair, once. Opening or any later call may have repaired the database.
    pub fn take_recovery(&mut self) -> Option<Recovery> {
        self.database.take_recovery()
    }

    /// Whether saving would work now.
    pub fn check_writable(&mut self) -> Result<(), StoreError> {
        // A transaction that writes no page would succeed on a full disk.
        self.database.write(|connection| Ok(schema::set_version(connection, schema::CURRENT)?))
    }

    /// Rewrites the backup if it may differ from the database. That reads every page, so call it
    /// when the program is idle. Afterwards each change is written to both.
    pub fn back_up(&mut self) -> Result<(), StoreError> {
        self.database.back_up()
    }

    /// The unfinished games, players and daily attempts that `Play` starts from.
    pub fn snapshot(&mut self) -> Result<Snapshot, StoreError> {
        self.database.read(|connection| Ok(games::snapshot(connection)?))
    }

    /// Applies each change in its own transaction. Returns the receipts and the first failure.
    pub fn deliver(&mut self, batch: Batch) -> (Delivery, Option<StoreError>) {
        changes::deliver(batch, |change| self.apply(std::slice::from_ref(change)))
    }

    /// Makes all of the changes or none, and returns the receipt of the last.
    pub fn apply(&mut self, changes: &[Change]) -> Result<Receipt, StoreError> {
        self.database.write(|connection| changes::apply_all(connection, changes))
    }

    /// A game from the history, with its end in seconds since 1970.
    pub fn game(&mut self, id: GameId) -> Result<(StoredGame, i64), StoreError> {
        self.database.read(|connection| history::game(connection, id))
    }

    /// All of a player's finished games, in the order of play.
    pub fn history(&mut self, player: &Player) -> Result<Vec<Entry>, StoreError> {
        self.database.read(|connection| Ok(entries::of(connection, player, None)?))
    }

    /// Those on one board.
    pub fn history_in(
        &mut self,
        player: &Player,
        category: Category,
    ) -> Result<Vec<Entry>, StoreError> {
        self.database.read(|connection| Ok(entries::of(connection, player, Some(category))?))
    }

    /// A player's latest games on one board, or else on the one that they played last, as
    /// [`Self::game`] gives them. They are in the order of play, and `limit` says how many.
    pub fn latest_games(
        &mut self,
        player: &Player,
        category: Option<Category>,
        limit: impl Fn(Category) -> usize,
    ) -> Result<Vec<(StoredGame, i64)>, StoreError> {
        self.database.read(|connection| history::latest(connection, player, category, &limit))
    }

    /// Part of everyone's history. `from` is `None` at first, and then the previous chunk's `next`.
    pub fn history_chunk(
        &mut self,
        from: Option<HistoryCursor>,
    ) -> Result<HistoryChunk, StoreError> {
        self.database.read(|connection| Ok(history::chunk(connection, from.clone())?))
    }

    /// Deletes a player's finished games with their drills. Unfinished games, daily attempts and
    /// lessons stay.
    pub fn clear_history(&mut self, player: &Player) -> Result<(), StoreError> {
        let cleared = self.database.write(|connection| Ok(history::clear(connection, player)?));
        cleared.inspect(|()| self.database.shrink())
    }

    /// Deletes a player's imported games.
    pub fn clear_imported(&mut self, player: &Player) -> Result<(), StoreError> {
        let cleared =
            self.database.write(|connection| Ok(history::clear_imported(connection, player)?));
        cleared.inspect(|()| self.database.shrink())
    }

    /// Adds the games that no player has yet, and returns those.
    pub fn add_imported(
        &mut self,
        player: &Player,
        games: &[ImportedGame],
    ) -> Result<Vec<(GameId, Category)>, StoreError> {
        self.database.write(|connection| Ok(imported::add(connection, player, games)?))
    }

    /// Undoes `add_imported`.
    pub fn remove_imported(&mut self, ids: &[GameId]) -> Result<(), StoreError> {
        let removed = self.database.write(|connection| Ok(imported::remove(connection, ids)?));
        removed.inspect(|()| self.database.shrink())
    }

    /// The categories in which anyone has finished a game, sorted by size, mines and mode.
    pub fn categories(&mut self) -> Result<Vec<Category>, StoreError> {
        self.database.read(|connection| Ok(entries::categories(connection)?))
    }

    /// The five fastest ranked wins, best first. Of equal times the earlier comes first.
    pub fn best_times(&mut self, category: Category) -> Result<Vec<BestTime>, StoreError> {
        self.database.read(|connection| Ok(best_times::of(connection, category)?))
    }

    /// A player's fastest ranked win.
    pub fn personal_best(
        &mut self,
        player: &Player,
        category: Category,
    ) -> Result<Option<Duration>, StoreError> {
        self.database.read(|connection| Ok(best_times::personal(connection, player, category)?))
    }

    /// The days whose board the player has won in a game that was not the day's attempt.
    pub fn days_won_later(&mut self, player: &Player) -> Result<BTreeSet<Day>, StoreError> {
        self.database.read(|connection| Ok(daily::won_later(connection, player)?))
    }

    pub fn overview(&mut self, player: &Player, today: Day) -> Result<Overview, StoreError> {
        self.database.read(|connection| Ok(drills::overview(connection, player, today)?))
    }

    /// Up to `limit` games that need assessing, latest first. Games never assessed come before
    /// those with an outdated assessment.
    pub fn unassessed(&mut self, limit: usize) -> Result<Vec<Unassessed>, StoreError> {
        self.database.read(|connection| Ok(assessment::unassessed(connection, limit)?))
    }

    /// Skips any game that was deleted, or ended again, while it was being assessed.
    pub fn note_assessments(&mut self, assessments: &[Assessment]) -> Result<(), StoreError> {
        self.database.write(|connection| Ok(assessment::save(connection, assessments)?))
    }

    /// Counts both finished and unfinished games.
    pub fn count_games(&mut self, player: &Player) -> Result<usize, StoreError> {
        self.database.read(|connection| Ok(players::game_ids(connection, player)?.len()))
    }

    /// Moves all of a player's data to another name. If that name is taken, the two players merge.
    pub fn rename_player(&mut self, from: &Player, to: &Player) -> Result<PlayersUndo, StoreError> {
        self.database.write(|connection| Ok(players::rename(connection, from, to)?))
    }

    /// Deletes a player with all their games, attempts and progress.
    pub fn remove_player(&mut self, player: &Player) -> Result<PlayersUndo, StoreError> {
        let removed = self.database.write(|connection| Ok(players::remove(connection, player)?));
        removed.inspect(|_| self.database.shrink())
    }

    /// Undoes `rename_player` or `remove_player`.
    pub fn reverse(&mut self, reversal: &PlayersUndo) -> Result<(), StoreError> {
        self.database.write(|connection| Ok(players::reverse(connection, reversal)?))
    }

    /// Adds another database's contents. Importing the same one again changes nothing.
    pub fn import(&mut self, import: &Import) -> Result<Imported, StoreError> {
        self.database.write(|connection| Ok(import::import(connection, import)?))
    }
}

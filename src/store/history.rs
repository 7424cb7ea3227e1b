//! Finished games and the best times among them.

use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::encoding::{encode, millis};
use super::{Category, GameId, Store, StoreError, StoredGame, daily, games, rows};
use crate::engine::{Game, Metrics, Status};

const BEST_TIMES: usize = 5;
/// Picks out the category's games that compete for a place.
const RANKED_WINS: &str = "category = ?1 AND won = 1 AND ranked = 1 AND time_ms >= 0";

/// A finished game, without its record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: GameId,
    pub player: String,
    /// Seconds since 1970.
    pub finished_at: i64,
    pub won: bool,
    /// Played without help on an unseen board, whether won or lost.
    pub ranked: bool,
    pub metrics: Metrics,
}

impl Entry {
    const COLUMNS: &str =
        "id, player, finished_at, won, ranked, time_ms, bbbv, bbbv_cleared, clicks";

    fn from_row(row: &Row) -> Option<Self> {
        Some(Self {
            id: GameId(rows::get(row, 0)?),
            player: rows::name(row, 1),
            finished_at: rows::get(row, 2)?,
            won: rows::get(row, 3)?,
            ranked: rows::get(row, 4)?,
            metrics: Metrics {
                time: rows::time(row, 5)?,
                bbbv: rows::count(row, 6)?,
                bbbv_cleared: rows::count(row, 7)?,
                clicks: rows::count(row, 8)?,
            },
        })
    }
}

impl Store {
    /// Moves a won or lost game into the history, with all the help that was ever saved with it.
    /// For a ranked win, returns its place from 1; of equal times the earlier comes first.
    ///
    /// A game ends once. The same end again changes nothing and succeeds, so that it may be retried.
    pub fn finish(
        &mut self,
        stored: &StoredGame,
        finished_at: i64,
    ) -> Result<Option<usize>, StoreError> {
        self.database.write(|connection| {
            let game = enter(connection, stored, finished_at)?;
            let competes = game.status() == Status::Won && game.record().ranks();
            Ok(competes.then(|| place(connection, stored.id)).transpose()?)
        })
    }

    /// Like [`Store::finish`] for many games, each with its `finished_at`: all of them or none.
    pub fn finish_all(
        &mut self,
        games: impl IntoIterator<Item = (StoredGame, i64)>,
    ) -> Result<(), StoreError> {
        // Damage makes the change run twice.
        let games: Vec<_> = games.into_iter().collect();
        self.database.write(|connection| {
            for (game, finished_at) in &games {
                enter(connection, game, *finished_at)?;
            }
            Ok(())
        })
    }

    /// The five fastest ranked wins, best first.
    pub fn best_times(&mut self, category: Category) -> Result<Vec<Entry>, StoreError> {
        let selection = format!("{RANKED_WINS} ORDER BY time_ms, finished_at, number");
        self.entries(&selection, category, 0, BEST_TIMES)
    }

    /// A page of the category's games, newest first.
    pub fn history(
        &mut self,
        category: Category,
        offset: usize,
        limit: usize,
    ) -> Result<Vec<Entry>, StoreError> {
        let selection = "category = ?1 ORDER BY finished_at DESC, number DESC";
        self.entries(selection, category, offset, limit)
    }

    /// Those with a finished game, by size, mines and mode.
    pub fn categories(&mut self) -> Result<Vec<Category>, StoreError> {
        self.database.read(|connection| {
            // Leaps from each category to the next, where DISTINCT would visit every game.
            let mut statement = connection.prepare_cached(
                "WITH RECURSIVE leap (key) AS (
                     SELECT min(category) FROM history
                     UNION SELECT (SELECT min(category) FROM history WHERE category > key) FROM leap
                 ) SELECT key FROM leap WHERE key IS NOT NULL",
            )?;
            let read = |row: &Row| Category::from_key(row.get_ref(0).ok()?.as_bytes().ok()?);
            let mut found: Vec<Category> =
                rows::readable(statement.query([])?, read).collect::<Result<_, _>>()?;
            found.sort_by_key(Category::order);
            Ok(found)
        })
    }

    /// A game from the history.
    pub fn game(&mut self, id: GameId) -> Result<StoredGame, StoreError> {
        self.database.read(|connection| find(connection, id))
    }

    /// Forgets every finished game. Unfinished games and daily attempts stay.
    pub fn clear_history(&mut self) -> Result<(), StoreError> {
        self.database.write(|connection| Ok(connection.execute("DELETE FROM history", [])?))?;
        self.database.shrink();
        Ok(())
    }

    fn entries(
        &mut self,
        selection: &str,
        category: Category,
        offset: usize,
        limit: usize,
    ) -> Result<Vec<Entry>, StoreError> {
        self.database.read(|connection| {
            let query = format!("SELECT {} FROM history WHERE {selection}", Entry::COLUMNS);
            let mut statement = connection.prepare_cached(&query)?;
            // Counted here and not in SQL, so that an unreadable row leaves no gap in a page.
            let entries = rows::readable(statement.query([category.key()])?, Entry::from_row);
            let page = entries
                .take(offset.saturating_add(limit))
                .enumerate()
                .filter_map(|(index, entry)| (index >= offset || entry.is_err()).then_some(entry));
            Ok(page.collect::<Result<_, _>>()?)
        })
    }
}

fn find(connection: &Connection, id: GameId) -> Result<StoredGame, StoreError> {
    let query = format!("SELECT {} FROM history WHERE id = ?", StoredGame::COLUMNS);
    let found = connection.query_row(&query, [id.0], |row| Ok(StoredGame::from_row(row)));
    found.optional()?.ok_or(StoreError::NoSuchGame)?.ok_or(StoreError::BadRecord)
}

/// The game as the history has it, if `stored` is that same end.
fn same_end(connection: &Connection, stored: &StoredGame) -> Result<Game, StoreError> {
    let ended = match find(connection, stored.id) {
        Err(StoreError::BadRecord) => return Err(StoreError::AlreadyEnded),
        found => found?.record,
    };
    let game = stored.replay(Some(&ended))?;
    // As bytes, since stored times are rounded.
    if encode(game.record()) == encode(&ended) { Ok(game) } else { Err(StoreError::AlreadyEnded) }
}

fn enter(
    connection: &Connection,
    stored: &StoredGame,
    finished_at: i64,
) -> Result<Game, StoreError> {
    if games::has_ended(connection, stored.id)? {
        return same_end(connection, stored);
    }
    let game = stored.replay(games::saved_record(connection, stored.id)?.as_ref())?;
    if !game.status().is_over() {
        return Err(StoreError::NotOver);
    }
    let metrics = game.metrics();
    let mut statement = connection.prepare_cached(&format!(
        "INSERT INTO history ({}, category, elapsed_ms, record)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        Entry::COLUMNS
    ))?;
    statement.execute(params![
        stored.id.0,
        stored.player,
        finished_at,
        game.status() == Status::Won,
        game.record().ranks(),
        millis(metrics.time),
        metrics.bbbv as i64,
        metrics.bbbv_cleared as i64,
        metrics.clicks as i64,
        Category::of(game.record()).key(),
        millis(stored.elapsed),
        encode(game.record()),
    ])?;
    games::forget(connection, stored.id)?;
    daily::settle(connection, stored.id, &game)?;
    Ok(game)
}

/// The place of a ranked win in the history.
fn place(connection: &Connection, id: GameId) -> rusqlite::Result<usize> {
    let own: (Value, Value, Value, Value) = connection
        .prepare_cached("SELECT category, time_ms, finished_at, number FROM history WHERE id = ?")?
        .query_row([id.0], |row| row.try_into())?;
    let mut statement = connection.prepare_cached(&format!(
        "SELECT count(*) FROM history WHERE {RANKED_WINS}
         AND time_ms <= ?2 AND (time_ms < ?2 OR (finished_at, number) <= (?3, ?4))"
    ))?;
    statement.query_row(own, |row| row.get::<_, i64>(0)).map(|count| count as usize)
}

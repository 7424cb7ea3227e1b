//! How games enter and leave the history.

use rusqlite::{Connection, OptionalExtension, params};

use super::encoding::{encode, millis};
use super::entries::Categories;
use super::{
    Category, Entry, GameId, Rank, Stake, Store, StoreError, StoredGame, daily, games, players,
    ranking, rows,
};
use crate::engine::{Game, Metrics, Record, Status};

/// A finished game with all that an export needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub entry: Entry,
    pub player: String,
    /// The end in UTC, as RFC 3339 writes it.
    pub finished: Option<String>,
    /// `None` if it cannot be read.
    pub record: Option<Record>,
}

/// A stretch of everyone's history, in the order of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stretch {
    pub games: Vec<PastGame>,
    /// How many more it holds, of which nothing makes sense.
    pub unreadable: usize,
    /// Where the next one begins. `None` at the end.
    pub next: Option<i64>,
}

impl Store {
    /// Moves a won or lost game into the history, with all the help that was ever saved with it.
    /// Returns the rank of a ranked win.
    ///
    /// A game ends once. The same end again changes nothing and succeeds, so that it may be retried.
    pub fn finish(
        &mut self,
        stored: &StoredGame,
        finished_at: i64,
    ) -> Result<Option<Rank>, StoreError> {
        self.database.write(|connection| {
            let game = end(connection, stored, finished_at)?;
            let competes = game.status() == Status::Won && game.record().ranks();
            Ok(competes.then(|| ranking::rank(connection, stored.id)).transpose()?)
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
                end(connection, game, *finished_at)?;
            }
            Ok(())
        })
    }

    /// Moves an unfinished game into the history. Saving or finishing it takes it out again.
    pub fn give_up(&mut self, stored: &StoredGame, finished_at: i64) -> Result<(), StoreError> {
        self.database.write(|connection| {
            if games::has_ended(connection, stored.id)? {
                return Err(StoreError::AlreadyEnded);
            }
            let game = stored.replay(games::recall(connection, stored.id)?.as_ref())?;
            Ok(enter(connection, stored, &game, finished_at)?)
        })
    }

    /// A game from the history.
    pub fn game(&mut self, id: GameId) -> Result<StoredGame, StoreError> {
        self.database.read(|connection| find(connection, id))
    }

    /// The first stretch of the history, or the one that another has named as its next.
    pub fn stretch(&mut self, from: Option<i64>) -> Result<Stretch, StoreError> {
        const LENGTH: usize = 500;
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(
                "SELECT entry, player, strftime('%Y-%m-%dT%H:%M:%SZ', finished_at, 'unixepoch'),
                 record, number FROM history WHERE number >= ? ORDER BY number",
            )?;
            let (mut stretch, mut categories) = (Stretch::default(), Categories::default());
            let mut found = statement.query([from.unwrap_or(i64::MIN)])?;
            while let Some(row) = found.next()? {
                if stretch.games.len() == LENGTH {
                    stretch.next = Some(row.get(4)?);
                    break;
                }
                match Entry::from_row(row, &mut categories) {
                    Some(entry) => stretch.games.push(PastGame {
                        entry,
                        player: rows::name(row, 1),
                        finished: rows::get(row, 2),
                        record: rows::record(row, 3),
                    }),
                    None => stretch.unreadable += 1,
                }
            }
            Ok(stretch)
        })
    }

    /// Forgets a player's finished games with their drills. Unfinished games, daily attempts and
    /// lessons stay.
    pub fn clear_history(&mut self, player: &str) -> Result<(), StoreError> {
        let clear = "DELETE FROM history WHERE player = ?";
        self.database.write(|connection| Ok(connection.execute(clear, [player])?))?;
        self.database.shrink();
        Ok(())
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

fn end(connection: &Connection, stored: &StoredGame, finished_at: i64) -> Result<Game, StoreError> {
    if games::has_ended(connection, stored.id)? {
        return same_end(connection, stored);
    }
    let game = stored.replay(games::recall(connection, stored.id)?.as_ref())?;
    if !game.status().is_over() {
        return Err(StoreError::NotOver);
    }
    enter(connection, stored, &game, finished_at)?;
    Ok(game)
}

/// A game that is not over enters as given up.
fn enter(
    connection: &Connection,
    stored: &StoredGame,
    game: &Game,
    finished_at: i64,
) -> rusqlite::Result<()> {
    let (record, is_given_up) = (game.record(), !game.status().is_over());
    let metrics @ Metrics { time, bbbv, bbbv_cleared, no_flag, .. } = game.metrics();
    let stake = Stake::of(record);
    let (ranked, daily) = stake.columns();
    let mut statement = connection.prepare_cached(
        "INSERT INTO history (
             id, player, category, finished_at, won, given_up, ranked, daily, later_day, time_ms,
             bbbv, bbbv_cleared, clicks, no_flag, elapsed_ms, record
         ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    statement.execute(params![
        stored.id.0,
        stored.player,
        Category::of(record).key(),
        finished_at,
        game.status() == Status::Won,
        is_given_up,
        ranked,
        daily,
        record.origin.day().filter(|_| stake == Stake::LaterDaily).map(|day| day.0),
        millis(if is_given_up { stored.elapsed } else { time }),
        bbbv as i64,
        bbbv_cleared as i64,
        metrics.clicks() as i64,
        no_flag,
        millis(stored.elapsed),
        encode(record),
    ])?;
    games::forget(connection, stored.id)?;
    players::add(connection, &stored.player)?;
    daily::settle(connection, stored, game)
}

//! Games that came from replays.

use rusqlite::{Connection, Result, Row, params};

use super::encoding::encode;
use super::entries::IS_OWN;
use super::{history, players, rows};
use crate::career::{Category, Entry, GameId, Identity, Outcome, Player};
use crate::engine::{Game, Record, RecordError};

/// A finished game, made ready so that the database's thread has only to write it.
#[derive(Clone, Debug)]
pub struct ImportedGame {
    entry: Entry,
    identity: Identity,
    record: Vec<u8>,
}

impl ImportedGame {
    /// `played_at` is in seconds since 1970.
    pub fn new(record: Record, played_at: i64) -> std::result::Result<Self, RecordError> {
        let game = Game::new(record)?;
        let identity = Identity::of(&game);
        let entry = Entry::new(identity.id(), &game, game.record().time(), played_at);
        Ok(Self { entry, identity, record: encode(game.record()) })
    }
}

/// Returns the games that were not there yet, each with its category.
pub(super) fn add(
    connection: &Connection,
    player: &Player,
    games: &[ImportedGame],
) -> Result<Vec<(GameId, Category)>> {
    let (mut added, mut owner) = (Vec::new(), None);
    for game in games {
        if !is_known(connection, game)? {
            let owner = match &owner {
                Some(owner) => owner,
                None => owner.insert(players::find_or_add(connection, player)?),
            };
            history::insert_encoded(
                connection,
                owner,
                &game.entry,
                None,
                game.entry.time,
                &game.record,
            )?;
            added.push((game.entry.id, game.entry.category));
        }
    }
    Ok(added)
}

/// Whether any player has the game, from an earlier import or because it was played here.
fn is_known(
    connection: &Connection,
    ImportedGame { entry, identity, .. }: &ImportedGame,
) -> Result<bool> {
    let (ids, times) = (identity.ids(), identity.times());
    let by_id = "SELECT 1 FROM history WHERE id BETWEEN ? AND ?";
    if connection.prepare_cached(by_id)?.exists([ids.start(), ids.end()])? {
        return Ok(true);
    }
    // The clock of a game that was given up ran on after its last move.
    let is_given_up = entry.outcome == Outcome::GivenUp;
    let longest = if is_given_up { i64::MAX } else { *times.end() };
    let own = format!(
        "SELECT record FROM history INDEXED BY own_games_by_result
         WHERE {IS_OWN} AND given_up = ? AND bbbv = ? AND time_ms BETWEEN ? AND ?"
    );
    let is_same = |row: &Row| {
        let game = rows::record(row, 0).and_then(|record| Game::new(record).ok());
        Some(game.is_some_and(|game| ids.contains(&Identity::of(&game).id().0)))
    };
    let values = params![is_given_up, entry.bbbv, times.start(), longest];
    Ok(rows::all(connection, &own, values, is_same)?.contains(&true))
}

pub(super) fn remove(connection: &Connection, ids: &[GameId]) -> Result<()> {
    ids.iter().try_for_each(|id| {
        rows::execute(connection, "DELETE FROM history WHERE id = ?", [id.0]).map(drop)
    })
}

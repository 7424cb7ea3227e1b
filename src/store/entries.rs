//! Finished games as lists show them, read without their records.

use std::collections::BTreeMap;

use rusqlite::{Connection, Params, Result, Row, params};

use super::rows;
use crate::career::{
    Category, ClickCounts, Entry, GameId, Judgement, Outcome, Player, RankStatus, order_of_play,
};
use crate::statistics::Assessment;

/// The columns that [`EntryReader`] expects, in order. The index `history_by_player` has them all.
pub(super) const COLUMNS: [&str; 15] = [
    "id",
    "category",
    "finished_at",
    "won",
    "given_up",
    "ranked",
    "daily",
    "time_ms",
    "bbbv",
    "no_flag",
    "bbbv_cleared",
    "clicks",
    "mistakes",
    "lost_by_mistake",
    "assessed",
];

/// Picks out the games that were not imported.
pub(super) const IS_OWN: &str = "daily < 3";

/// How a rank status is stored in the columns `ranked` and `daily`.
pub(super) fn rank_status_columns(rank_status: RankStatus) -> (bool, u8) {
    match rank_status {
        RankStatus::Ranked => (true, 0),
        RankStatus::Unranked => (false, 0),
        RankStatus::Daily => (false, 1),
        RankStatus::Practice => (false, 2),
        RankStatus::Imported => (false, 3),
        RankStatus::ImportedPractice => (false, 4),
    }
}

/// Reads entries from rows. It caches the parsed categories, since a history repeats only a few.
#[derive(Default)]
pub(super) struct EntryReader(BTreeMap<Vec<u8>, Option<Category>>);

impl EntryReader {
    pub fn read(&mut self, row: &Row) -> Option<Entry> {
        let key = row.get_ref(1).ok()?.as_bytes().ok()?;
        let category = match self.0.get(key) {
            Some(&category) => category,
            None => *self.0.entry(key.to_vec()).or_insert(Category::from_key(key)),
        };
        let stored_status = (rows::get(row, 5)?, rows::get(row, 6)?);
        let counts = || {
            Some(ClickCounts {
                no_flag: rows::get(row, 9)?,
                bbbv_cleared: rows::get(row, 10)?,
                clicks: rows::get(row, 11)?,
            })
        };
        let judgement = |mistakes| Judgement { mistakes, lost_by_mistake: rows::get(row, 13) };
        Some(Entry {
            id: GameId(rows::get(row, 0)?),
            category: category?,
            finished_at: rows::get(row, 2)?,
            outcome: match (rows::get(row, 3)?, rows::get(row, 4)?) {
                (true, _) => Outcome::Won,
                (false, false) => Outcome::Lost,
                (false, true) => Outcome::GivenUp,
            },
            rank_status: RankStatus::ALL
                .into_iter()
                .find(|&known| rank_status_columns(known) == stored_status)?,
            time: rows::time(row, 7)?,
            bbbv: rows::get(row, 8)?,
            click_counts: counts(),
            judgement: rows::get(row, 12).map(judgement),
            is_assessed: rows::get::<i64>(row, 14)
                .is_none_or(|version| version >= Assessment::VERSION),
        })
    }
}

/// A player's games in the order of play, on one board or on all.
pub(super) fn of(
    connection: &Connection,
    player: &Player,
    category: Option<Category>,
) -> Result<Vec<Entry>> {
    let query = format!("{} ORDER BY number", select_of_player());
    in_order_of_play(connection, &query, params![player, category.map(Category::key)])
}

/// The last of those. It reads no more than so many own games and as many imported ones.
pub(super) fn last_of(
    connection: &Connection,
    player: &Player,
    category: Option<Category>,
    count: usize,
) -> Result<Vec<Entry>> {
    let select = select_of_player();
    let query = format!(
        "SELECT * FROM ({select} AND {IS_OWN} ORDER BY number DESC LIMIT ?3) UNION ALL
         SELECT * FROM ({select} AND NOT {IS_OWN} ORDER BY finished_at DESC, number DESC LIMIT ?3)
         ORDER BY number"
    );
    let values = params![player, category.map(Category::key), count as i64];
    let mut games = in_order_of_play(connection, &query, values)?;
    Ok(games.split_off(games.len().saturating_sub(count)))
}

fn select_of_player() -> String {
    format!(
        "SELECT {}, number FROM history INDEXED BY history_by_player
         WHERE player = ?1 AND (?2 IS NULL OR category = ?2)",
        COLUMNS.join(", ")
    )
}

fn in_order_of_play(
    connection: &Connection,
    query: &str,
    values: impl Params,
) -> Result<Vec<Entry>> {
    let mut reader = EntryReader::default();
    let stored = rows::all(connection, query, values, |row| reader.read(row))?;
    Ok(order_of_play(stored, |game| game.finished_at, |game| game.rank_status.is_imported()))
}

pub(super) fn categories(connection: &Connection) -> Result<Vec<Category>> {
    // The query jumps from each category to the next, whereas DISTINCT would visit every game.
    let query = "WITH RECURSIVE leap (key) AS (
                     SELECT min(category) FROM history
                     UNION SELECT (SELECT min(category) FROM history WHERE category > key) FROM leap
                 ) SELECT key FROM leap WHERE key IS NOT NULL";
    let read = |row: &Row| Category::from_key(row.get_ref(0).ok()?.as_bytes().ok()?);
    let mut found = rows::all(connection, query, [], read)?;
    found.sort_by_key(Category::order);
    Ok(found)
}

//! The players. A player is a name, which each of their rows carries, so that no damage elsewhere
//! can part a game from it.

use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, Row, params_from_iter};

use super::{Store, StoreError, rows};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Players {
    pub names: Vec<String>,
    /// The one who played last.
    pub last: Option<String>,
}

/// What it takes to undo a change to the players.
#[derive(Clone, Debug, Default)]
pub struct Reversal {
    player: String,
    /// The name that the change brought in, if it did.
    new_name: Option<String>,
    /// The ids of the games that went to another name.
    moved: Vec<Value>,
    history: Vec<Vec<Value>>,
    unfinished: Vec<Vec<Value>>,
    drills: Vec<Vec<Value>>,
    /// These two as they were, for each player whom the change touched.
    attempts: Vec<Vec<Value>>,
    lessons: Vec<Vec<Value>>,
}

const GAME_TABLES: [&str; 2] = ["history", "unfinished"];

impl Store {
    /// `named` is the name in the settings.
    pub fn players(&mut self, named: &str) -> Result<Players, StoreError> {
        self.database.read(|connection| {
            // The games have a say too, in case the list of players was damaged.
            let mut statement = connection.prepare_cached(
                "WITH RECURSIVE leap (name) AS (
                     SELECT min(player) FROM history
                     UNION SELECT (SELECT min(player) FROM history WHERE player > name) FROM leap
                 ) SELECT name FROM leap WHERE name IS NOT NULL
                 UNION SELECT player FROM unfinished UNION SELECT name FROM players",
            )?;
            let names = statement.query_map([], |row| Ok(rows::name(row, 0)))?;
            Ok(Players { names: names.collect::<Result<_, _>>()?, last: last(connection, named)? })
        })
    }

    pub fn add_player(&mut self, name: &str) -> Result<(), StoreError> {
        self.database.write(|connection| Ok(add(connection, name)?))
    }

    /// Gives all that is one player's to another name, and so merges the two if that name is taken.
    /// Of two attempts at one day the first stands, unless only the other has ended, and of two
    /// states of a lesson the further.
    pub fn rename_player(&mut self, from: &str, to: &str) -> Result<Reversal, StoreError> {
        self.database.write(|connection| {
            let mut reversal = Reversal { player: from.to_owned(), ..Reversal::default() };
            if from == to {
                return Ok(reversal);
            }
            for player in [from, to] {
                let rows = |table| take(connection, &format!("SELECT * FROM {table} WHERE player = ?"), player);
                reversal.attempts.extend(rows("daily")?);
                reversal.lessons.extend(rows("lessons")?);
            }
            let has_games = "SELECT 1 FROM history WHERE player = ?1
                             UNION ALL SELECT 1 FROM players WHERE name = ?1";
            let is_new = !connection.prepare(has_games)?.exists([to])?;
            reversal.new_name = is_new.then(|| to.to_owned());
            for table in GAME_TABLES {
                let ids = format!("SELECT id FROM {table} WHERE player = ?");
                reversal.moved.extend(take(connection, &ids, from)?.into_iter().flatten());
                let rename = format!("UPDATE {table} SET player = ?2 WHERE player = ?1");
                connection.execute(&rename, [from, to])?;
            }
            connection.execute(
                "DELETE FROM daily WHERE player IN (?1, ?2) AND number NOT IN (
                     SELECT coalesce(min(number) FILTER (WHERE won IS NOT NULL), min(number))
                     FROM daily WHERE player IN (?1, ?2) GROUP BY day
                 )",
                [from, to],
            )?;
            connection.execute("UPDATE daily SET player = ?2 WHERE player = ?1", [from, to])?;
            connection.execute(
                "DELETE FROM lessons WHERE player IN (?1, ?2) AND number NOT IN (SELECT number FROM (
                     SELECT number, max(solved) FROM lessons WHERE player IN (?1, ?2) GROUP BY lesson
                 ))",
                [from, to],
            )?;
            connection.execute("UPDATE lessons SET player = ?2 WHERE player = ?1", [from, to])?;
            strike(connection, from)?;
            add(connection, to)?;
            Ok(reversal)
        })
    }

    /// Deletes a player with all their games, attempts and progress.
    pub fn remove_player(&mut self, name: &str) -> Result<Reversal, StoreError> {
        let reversal = self.database.write(|connection| {
            let remove = |table| {
                // Without the generated columns, which cannot be put back.
                let list = "SELECT group_concat(name) FROM pragma_table_info(?)";
                let columns: String = connection.query_row(list, [table], |row| row.get(0))?;
                let delete = format!("DELETE FROM {table} WHERE player = ? RETURNING {columns}");
                take(connection, &delete, name)
            };
            strike(connection, name)?;
            Ok(Reversal {
                player: name.to_owned(),
                // Before their games take them along.
                drills: remove("drills")?,
                lessons: remove("lessons")?,
                history: remove("history")?,
                unfinished: remove("unfinished")?,
                attempts: remove("daily")?,
                ..Reversal::default()
            })
        })?;
        self.database.shrink();
        Ok(reversal)
    }

    pub fn reverse(&mut self, reversal: &Reversal) -> Result<(), StoreError> {
        self.database.write(|connection| {
            let player = Value::from(reversal.player.clone());
            for table in GAME_TABLES {
                let mut give_back =
                    connection.prepare(&format!("UPDATE {table} SET player = ? WHERE id = ?"))?;
                for id in &reversal.moved {
                    give_back.execute([&player, id])?;
                }
            }
            put_back(connection, "history", &reversal.history)?;
            put_back(connection, "unfinished", &reversal.unfinished)?;
            // The first columns are the number, the player, the day and the game.
            let mut unmove = connection
                .prepare("DELETE FROM daily WHERE number = ? AND day = ? AND game = ?")?;
            for attempt in &reversal.attempts {
                unmove.execute([&attempt[0], &attempt[2], &attempt[3]])?;
            }
            put_back(connection, "daily", &reversal.attempts)?;
            put_back(connection, "drills", &reversal.drills)?;
            // The first columns are the number, the player and the lesson.
            let mut unmove =
                connection.prepare("DELETE FROM lessons WHERE number = ? AND lesson = ?")?;
            for lesson in &reversal.lessons {
                unmove.execute([&lesson[0], &lesson[2]])?;
            }
            put_back(connection, "lessons", &reversal.lessons)?;
            if let Some(name) = &reversal.new_name {
                strike(connection, name)?;
            }
            Ok(add(connection, &reversal.player)?)
        })
    }
}

pub(super) fn add(connection: &Connection, name: &str) -> rusqlite::Result<()> {
    let add = "INSERT OR IGNORE INTO players (name) VALUES (?)";
    connection.prepare_cached(add)?.execute([name]).map(drop)
}

pub(super) fn strike(connection: &Connection, name: &str) -> rusqlite::Result<()> {
    connection.execute("DELETE FROM players WHERE name = ?", [name]).map(drop)
}

/// Who played last. An unfinished game has no date, so it counts as later than the history only if
/// it bears the name in the settings.
pub(super) fn last(connection: &Connection, named: &str) -> rusqlite::Result<Option<String>> {
    let find = |query| connection.query_row(query, [], |row| Ok(rows::name(row, 0))).optional();
    let finished = find("SELECT player FROM history ORDER BY number DESC LIMIT 1")?;
    let saved = find("SELECT player FROM unfinished ORDER BY save_order DESC LIMIT 1")?;
    Ok(if saved.as_deref() == Some(named) { saved } else { finished.or(saved) })
}

/// The rows that a statement about a player returns.
fn take(
    connection: &Connection,
    statement: &str,
    player: &str,
) -> rusqlite::Result<Vec<Vec<Value>>> {
    let mut statement = connection.prepare(statement)?;
    let columns = statement.column_count();
    let values = |row: &Row| (0..columns).map(|column| row.get(column)).collect();
    statement.query_map([player], values)?.collect()
}

/// Each row goes back under its key, which is its first value, or under a new one if a later row
/// has taken that.
fn put_back(connection: &Connection, table: &str, rows: &[Vec<Value>]) -> rusqlite::Result<()> {
    let Some(first) = rows.first() else {
        return Ok(());
    };
    let places = vec!["?"; first.len()].join(", ");
    let mut insert =
        connection.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({places})"))?;
    let mut displaced = Vec::new();
    for row in rows {
        if insert.execute(params_from_iter(row))? == 0 && table != "unfinished" {
            displaced.push(row);
        }
    }
    for row in displaced {
        insert.execute(params_from_iter([&Value::Null].into_iter().chain(&row[1..])))?;
    }
    Ok(())
}

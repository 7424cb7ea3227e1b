//! The players. Every row holds its player's name instead of a key, so that damage to one table
//! cannot separate a game from its player.

use std::collections::BTreeSet;

use rusqlite::types::Value;
use rusqlite::{Connection, Result, Row, params, params_from_iter};

use super::entries::IS_OWN;
use super::{daily, lessons, rows};
use crate::career::Player;

/// Each table with the column that names the player. Drills come first, because deleting a game
/// also deletes its drills, which could then not be restored.
const GAME_TABLES: [(&str, &str); 3] =
    [("drills", "player"), ("history", "player"), ("unfinished", "player")];
const OTHER_TABLES: [(&str, &str); 3] =
    [("daily", "player"), ("lessons", "player"), ("players", "name")];

/// Whole rows, by their table.
type Removed = Vec<(&'static str, Vec<Vec<Value>>)>;

/// What it takes to undo a change to the players.
#[derive(Clone, Debug, Default)]
pub struct PlayersUndo {
    removed: Removed,
    /// After a rename: the old name, the new name, and the ids of the games that moved.
    moved_games: Option<(Player, Player, Vec<i64>)>,
}

pub(super) fn rename(connection: &Connection, from: &Player, to: &Player) -> Result<PlayersUndo> {
    let (days, ids) = (daily::all(connection)?, game_ids(connection, from)?);
    let learnt = [lessons::of(connection, from)?, lessons::of(connection, to)?].concat();
    let mut removed = remove_rows(connection, &OTHER_TABLES, from)?;
    removed.extend(remove_rows(connection, &OTHER_TABLES, to)?);
    add(connection, to)?;
    move_games(connection, &ids, to)?;
    for (_, day, attempt) in days.iter().filter(|(player, ..)| [from, to].contains(&player)) {
        daily::update(connection, to, *day, |earlier| earlier.join(*attempt))?;
    }
    for (lesson, progress) in learnt {
        lessons::save(connection, to, &lesson, progress)?;
    }
    Ok(PlayersUndo { removed, moved_games: Some((from.clone(), to.clone(), ids)) })
}

pub(super) fn remove(connection: &Connection, player: &Player) -> Result<PlayersUndo> {
    let removed = remove_rows(connection, &[GAME_TABLES, OTHER_TABLES].concat(), player)?;
    Ok(PlayersUndo { removed, moved_games: None })
}

pub(super) fn reverse(connection: &Connection, reversal: &PlayersUndo) -> Result<()> {
    if let Some((from, to, ids)) = &reversal.moved_games {
        remove_rows(connection, &OTHER_TABLES, to)?;
        move_games(connection, ids, from)?;
    }
    for (table, rows) in &reversal.removed {
        restore_rows(connection, table, rows)?;
    }
    Ok(())
}

/// Names are also collected from the games, in case the `players` table was damaged.
pub(super) fn all(connection: &Connection) -> Result<BTreeSet<Player>> {
    let query = "WITH RECURSIVE leap (name) AS (
                     SELECT min(player) FROM history
                     UNION SELECT (SELECT min(player) FROM history WHERE player > name) FROM leap
                 ) SELECT name FROM leap WHERE name IS NOT NULL
                 UNION SELECT player FROM unfinished UNION SELECT name FROM players";
    rows::all(connection, query, [], |row| Some(rows::player(row, 0))).map(BTreeSet::from_iter)
}

/// The player of the last game that was finished here, or else of the game that was saved last, or
/// else of the last import.
pub(super) fn last(connection: &Connection) -> Result<Option<Player>> {
    let query = format!(
        "SELECT * FROM (SELECT player FROM history WHERE number = (
             SELECT max(number) FROM history INDEXED BY own_games_by_number WHERE {IS_OWN}
         ))
         UNION ALL SELECT * FROM (SELECT player FROM unfinished ORDER BY save_order DESC)
         UNION ALL SELECT * FROM (SELECT player FROM history ORDER BY number DESC LIMIT 1)"
    );
    Ok(rows::first(1, connection, &query, [], |row| Some(rows::player(row, 0)))?.pop())
}

/// The stored player that the name matches. If none does, the name is added as a new player.
pub(super) fn find_or_add(connection: &Connection, name: &Player) -> Result<Player> {
    let player = name.among(&all(connection)?).unwrap_or(name).clone();
    add(connection, &player)?;
    Ok(player)
}

pub(super) fn add(connection: &Connection, player: &Player) -> Result<()> {
    rows::execute(connection, "INSERT OR IGNORE INTO players (name) VALUES (?)", [player]).map(drop)
}

pub(super) fn game_ids(connection: &Connection, player: &Player) -> Result<Vec<i64>> {
    let query = "SELECT id FROM history WHERE player = ?1
                 UNION ALL SELECT id FROM unfinished WHERE player = ?1";
    rows::all(connection, query, [player], |row| rows::get(row, 0))
}

fn move_games(connection: &Connection, ids: &[i64], player: &Player) -> Result<()> {
    for table in ["history", "unfinished"] {
        let mut give =
            connection.prepare(&format!("UPDATE {table} SET player = ? WHERE id = ?"))?;
        for id in ids {
            give.execute(params![player, id])?;
        }
    }
    Ok(())
}

fn remove_rows(
    connection: &Connection,
    tables: &[(&'static str, &str)],
    player: &Player,
) -> Result<Removed> {
    let remove_from = |&(table, column): &(&'static str, &str)| {
        let delete = format!("DELETE FROM {table} WHERE {column} = ? RETURNING *");
        let mut statement = connection.prepare(&delete)?;
        let columns = statement.column_count();
        let values = |row: &Row| (0..columns).map(|column| row.get(column)).collect();
        Ok((table, statement.query_map([player], values)?.collect::<Result<_>>()?))
    };
    tables.iter().map(remove_from).collect()
}

/// Restores each row under its old key (its first value). If another row has taken that key, the
/// row gets a new one, except in `unfinished`, where the key is the game's id.
fn restore_rows(connection: &Connection, table: &str, rows: &[Vec<Value>]) -> Result<()> {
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

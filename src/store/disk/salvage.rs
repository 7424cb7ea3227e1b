//! Copies every row that can still be read from a damaged database into a new one.

use rusqlite::config::DbConfig;
use rusqlite::{Connection, Statement, params_from_iter};
use tracing::error;

use crate::career::Player;
use crate::store::{StoreError, rows, schema};

/// Each seek past damage advances by the distance already skipped, divided by this. That crosses
/// all 64-bit keys in some ten thousand seeks, and finds any readable range that is not tiny
/// compared with the damage before it.
const SEEK_DIVISOR: u64 = 256;

pub(super) struct Salvage {
    /// A sound and migrated database in memory.
    pub rows: Connection,
    pub is_whole: bool,
    /// How many games there were, if the damaged database still tells.
    pub games: Option<usize>,
}

impl Salvage {
    /// Gives each finished game the player that it has in a sound database. A row that was cut
    /// short has a garbled name, which would otherwise become a player of its own.
    pub fn take_players_from(&self, sound: &Connection) -> rusqlite::Result<()> {
        let mut update = self.rows.prepare("UPDATE history SET player = ? WHERE id = ?")?;
        let mut select = sound.prepare("SELECT player, id FROM history")?;
        let mut found = select.query([])?;
        while let Some(row) = found.next()? {
            update.execute([row.get_ref(0)?, row.get_ref(1)?])?;
        }
        Ok(())
    }
}

pub(super) fn copy_readable_rows(
    source: &Connection,
    playing: &Player,
) -> Result<Salvage, StoreError> {
    // This setting makes SQLite read on even if the file is cut short or its schema is corrupt.
    source.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
    let (rows, mut is_whole) = (Connection::open_in_memory()?, true);
    let transaction = rows.unchecked_transaction()?;
    schema::create(&rows, unless_damaged(schema::version(source))?.unwrap_or(schema::CURRENT))?;
    let mut unfinished = None;
    for table in names(&rows, "SELECT name FROM sqlite_schema WHERE type = ?", "table")? {
        if !copy_table(source, &rows, &table)? {
            error!(table, "some stored rows cannot be read");
            is_whole = false;
            // Assessing the games again recreates the drills, though not their schedules. The
            // history table has already been copied at this point.
            if table == "drills" {
                rows.execute("UPDATE history SET assessed = 0", [])?;
            }
        } else if table == "unfinished" {
            unfinished = count(&rows, "unfinished");
        }
    }
    transaction.commit()?;
    schema::migrate(&rows, playing)?;
    let finished = count_by_indexes(source, "history")?;
    let games = finished.zip(unfinished).map(|(finished, unfinished)| finished + unfinished);
    Ok(Salvage { rows, is_whole, games })
}

/// Returns whether the whole table was copied.
fn copy_table(source: &Connection, target: &Connection, table: &str) -> Result<bool, StoreError> {
    const COLUMNS: &str = "SELECT name FROM pragma_table_info(?)";
    let found = unless_damaged(names(source, COLUMNS, table))?.unwrap_or_default();
    if found.is_empty() {
        return Ok(false);
    }
    let wanted = names(target, COLUMNS, table)?;
    let required = names(target, &format!("{COLUMNS} WHERE \"notnull\""), table)?;
    let keys = names(target, &format!("{COLUMNS} WHERE pk"), table)?;
    // A missing column is no reason to lose the others.
    let values = wanted.iter().map(|column| match column {
        // A corrupt schema may no longer say which column holds the key.
        _ if keys.contains(column) => "rowid",
        _ if found.contains(column) => column.as_str(),
        _ if required.contains(column) => "0",
        _ => "NULL",
    });
    let values = values.collect::<Vec<_>>().join(", ");
    let places = vec!["?"; wanted.len()].join(", ");
    let mut copier = TableCopier {
        source,
        select: format!("SELECT {values}, rowid FROM {table} NOT INDEXED"),
        insert: target.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({places})"))?,
    };
    let scan = copier.scan("", &[])?;
    if !scan.reached_end {
        // Most keys are just above 0, and a seek that starts at `i64::MIN` would jump over them.
        copier.seek_past_damage(i64::MIN, -1)?;
        copier.seek_past_damage(0, i64::MAX)?;
        return Ok(false);
    }
    let has_every_column = wanted.iter().all(|column| found.contains(column));
    // A table that reads to its end may still hide rows, as when a page miscounts them.
    let hides_rows = match count_by_indexes(source, table)? {
        Some(count) => count > scan.read,
        None => unless_damaged(schema::quick_check(source, table))?.is_none(),
    };
    Ok(has_every_column && scan.kept == scan.read && !hides_rows)
}

/// Any one index may be the damaged part, so this is the least count of those that can be read.
fn count_by_indexes(source: &Connection, table: &str) -> Result<Option<usize>, StoreError> {
    let indexes = unless_damaged(names(source, "SELECT name FROM pragma_index_list(?)", table))?;
    let count_by = |index| count(source, &format!("{table} INDEXED BY \"{index}\""));
    Ok(indexes.unwrap_or_default().into_iter().filter_map(count_by).min())
}

fn count(connection: &Connection, rows: &str) -> Option<usize> {
    let query = format!("SELECT count(rowid) FROM {rows}");
    connection.query_row(&query, [], |row| row.get::<_, u32>(0)).ok().map(|count| count as usize)
}

struct TableCopier<'a> {
    source: &'a Connection,
    /// Gives the values for `insert`, then the row's key.
    select: String,
    insert: Statement<'a>,
}

#[derive(Default)]
struct Scan {
    read: usize,
    kept: usize,
    last_key: Option<i64>,
    reached_end: bool,
}

impl TableCopier<'_> {
    /// Copies the selected rows, up to the first that cannot be read.
    fn scan(&mut self, selection: &str, bounds: &[i64]) -> Result<Scan, StoreError> {
        let mut statement = self.source.prepare_cached(&format!("{} {selection}", self.select))?;
        let mut found = statement.query(params_from_iter(bounds))?;
        let mut scan = Scan::default();
        while let Some(next) = unless_damaged(found.next())? {
            let Some(row) = next else {
                scan.reached_end = true;
                break;
            };
            scan.read += 1;
            let columns = self.insert.parameter_count();
            let values = (0..columns).map(|column| row.get_ref_unwrap(column));
            scan.kept += self.insert.execute(params_from_iter(values))?;
            scan.last_key = rows::get(row, columns);
        }
        Ok(scan)
    }

    fn seek_past_damage(&mut self, first: i64, last: i64) -> Result<(), StoreError> {
        const UP: &str = "WHERE rowid BETWEEN ? AND ? ORDER BY rowid";
        const DOWN: &str = "WHERE rowid BETWEEN ? AND ? ORDER BY rowid DESC";
        let (mut damage_start, mut key) = (first, first);
        loop {
            let scan = self.scan(UP, &[key, last])?;
            if scan.read > 0 || scan.reached_end {
                // The seek may have gone further than the damage.
                self.scan(DOWN, &[damage_start, key])?;
                key = key.max(scan.last_key.unwrap_or(key));
                damage_start = key;
            }
            if scan.reached_end || key >= last {
                return self.scan(DOWN, &[damage_start, last]).map(drop);
            }
            let step = 1 + key.abs_diff(damage_start) / SEEK_DIVISOR;
            key = key.saturating_add_unsigned(step).min(last);
        }
    }
}

fn names(connection: &Connection, query: &str, argument: &str) -> rusqlite::Result<Vec<String>> {
    connection.prepare(query)?.query_map([argument], |row| Ok(rows::text(row, 0)))?.collect()
}

/// Turns damage into `None`. Any other error may be temporary, so it stops the salvage instead of
/// losing rows.
fn unless_damaged<T>(result: Result<T, impl Into<StoreError>>) -> Result<Option<T>, StoreError> {
    match result.map_err(Into::into) {
        Err(StoreError::Damaged) => Ok(None),
        result => result.map(Some),
    }
}

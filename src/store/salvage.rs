//! Carries every row that can still be read into a sound database.

use rusqlite::config::DbConfig;
use rusqlite::{Connection, Statement, Transaction, TransactionBehavior};
use tracing::error;

use super::files::Files;
use super::{StoreError, connect, rows, schema};

/// Each seek past damage goes further by this fraction of the way it has come. That crosses all 64
/// bits of keys in some ten thousand seeks, and lands on any sound stretch that is not tiny beside
/// the damage before it.
const SEEK_FRACTION: u64 = 256;

/// Writes a successor to the database that `source` has open. Returns whether rows may be lost.
pub(super) fn write_successor(source: &Connection, files: &Files) -> Result<bool, StoreError> {
    overlook_damage(source, true)?;
    // No other process may add a row after the copy. Where damage bars the lock, it bars them too.
    let lock = Transaction::new_unchecked(source, TransactionBehavior::Immediate);
    let lock = lock.map_err(StoreError::from);
    overlook_damage(source, false)?;
    if matches!(lock, Err(StoreError::Busy)) {
        return Err(StoreError::Busy);
    }
    connect::keep_log(source, true)?;
    files.write_successor(|path| {
        let successor = Connection::open(path)?;
        // A draft counts for nothing until it is complete, and is synced then.
        successor.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
        let lost = carry(source, &successor)?;
        connect::use_log(&successor)?;
        Ok(lost)
    })
}

/// Fills the empty `target` and migrates it. Returns whether rows may be lost.
pub(super) fn carry(source: &Connection, target: &Connection) -> Result<bool, StoreError> {
    overlook_damage(source, true)?;
    let lost = carry_tables(source, target);
    overlook_damage(source, false)?;
    lost
}

/// Whether to read on although the file is cut short or part of its schema makes no sense.
pub(super) fn overlook_damage(source: &Connection, overlook: bool) -> rusqlite::Result<()> {
    source.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, overlook).map(drop)
}

fn carry_tables(source: &Connection, target: &Connection) -> Result<bool, StoreError> {
    let version = unless_damaged(schema::version(source))?.filter(|&version| version > 0);
    let transaction = target.unchecked_transaction()?;
    schema::create(target, version.unwrap_or(schema::CURRENT))?;
    let mut lost = false;
    for table in names(target, "SELECT name FROM sqlite_schema WHERE type = ?", "table")? {
        if !carry_table(source, target, &table)? {
            error!(table, "some stored rows cannot be read");
            lost = true;
            // They can be made again, though not their schedules. The history has come over by now.
            if table == "drills" {
                target.execute("UPDATE history SET assessed = 0", [])?;
            }
        }
    }
    transaction.commit()?;
    schema::migrate(target)?;
    Ok(lost)
}

/// Returns whether the table came over whole.
fn carry_table(source: &Connection, target: &Connection, table: &str) -> Result<bool, StoreError> {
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
        // A spoilt schema may no longer say which column holds the key.
        _ if keys.contains(column) => "rowid",
        _ if found.contains(column) => column.as_str(),
        _ if required.contains(column) => "0",
        _ => "NULL",
    });
    let values = values.collect::<Vec<_>>().join(", ");
    let places = vec!["?"; wanted.len()].join(", ");
    let mut carrier = Carrier {
        source,
        select: format!("SELECT {values}, rowid FROM {table} NOT INDEXED"),
        insert: target.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({places})"))?,
    };
    let scan = carrier.scan("", &[])?;
    if !scan.reached_end {
        // History and days have keys a little above 0, which a seek from afar would leap over.
        carrier.seek_past_damage(i64::MIN, -1)?;
        carrier.seek_past_damage(0, i64::MAX)?;
        return Ok(false);
    }
    let has_every_column = wanted.iter().all(|column| found.contains(column));
    Ok(has_every_column && scan.kept == scan.read && !hides_rows(source, table, scan.read)?)
}

/// Whether a table that reads to its end should have more rows, as when a page miscounts them.
fn hides_rows(source: &Connection, table: &str, read: i64) -> Result<bool, StoreError> {
    let indexes = names(source, "SELECT name FROM pragma_index_list(?)", table)?;
    if indexes.is_empty() {
        let check = schema::quick_check(source, table);
        return Ok(unless_damaged(check)?.is_none());
    }
    // Any one index may be the damaged part, so all that can be read must agree.
    let counts = indexes.iter().filter_map(|index| {
        let query = format!("SELECT count(rowid) FROM {table} INDEXED BY \"{index}\"");
        source.query_row(&query, [], |row| row.get::<_, i64>(0)).ok()
    });
    Ok(counts.min().is_some_and(|count| count > read))
}

struct Carrier<'a> {
    source: &'a Connection,
    /// Gives the values for `insert`, then the row's key.
    select: String,
    insert: Statement<'a>,
}

#[derive(Default)]
struct Scan {
    read: i64,
    kept: i64,
    last_key: Option<i64>,
    reached_end: bool,
}

impl Carrier<'_> {
    /// Carries the selected rows, up to the first that cannot be read.
    fn scan(&mut self, selection: &str, bounds: &[i64]) -> Result<Scan, StoreError> {
        let mut statement = self.source.prepare_cached(&format!("{} {selection}", self.select))?;
        let mut found = statement.query(rusqlite::params_from_iter(bounds))?;
        let mut scan = Scan::default();
        while let Some(next) = unless_damaged(found.next())? {
            let Some(row) = next else {
                scan.reached_end = true;
                break;
            };
            scan.read += 1;
            scan.kept += rows::insert(&mut self.insert, row)? as i64;
            scan.last_key = rows::get(row, self.insert.parameter_count());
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
            let step = 1 + key.abs_diff(damage_start) / SEEK_FRACTION;
            key = key.saturating_add_unsigned(step).min(last);
        }
    }
}

fn names(connection: &Connection, query: &str, argument: &str) -> rusqlite::Result<Vec<String>> {
    connection.prepare(query)?.query_map([argument], |row| Ok(rows::name(row, 0)))?.collect()
}

/// Any other failure may pass, so it must stop the salvage and not cost rows.
fn unless_damaged<T>(result: Result<T, impl Into<StoreError>>) -> Result<Option<T>, StoreError> {
    match result.map_err(Into::into) {
        Err(StoreError::Damaged) => Ok(None),
        result => result.map(Some),
    }
}

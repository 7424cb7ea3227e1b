//! Creates the tables, and tells whose a database is and whether it is sound.

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::StoreError;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Sapr");

/// Each takes the schema from the version that is its index to the next. A released one never
/// changes: add another.
const MIGRATIONS: &[&str] = &[
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
    include_str!("schema-4.sql"),
];
pub(super) const CURRENT: usize = MIGRATIONS.len();

/// A database of up to this many pages, 1 MiB, is quick enough to check whole at every opening.
const SMALL: i64 = 256;
/// In place of a table's name, a number asks for all tables and limits the faults listed.
const EVERY_TABLE: &str = "1";

/// The version of a database that this program may use; 0 for an empty one.
pub(super) fn version(connection: &Connection) -> Result<usize, StoreError> {
    // These pragmas do not parse the schema, which a newer SQLite may have written.
    let header = |field| connection.pragma_query_value(None, field, |row| row.get::<_, i32>(0));
    match (header("application_id")?, usize::try_from(header("user_version")?)) {
        (0, Ok(0)) if header("schema_version")? == 0 => Ok(0),
        (APPLICATION_ID, Ok(version)) if version > CURRENT => Err(StoreError::Newer),
        (APPLICATION_ID, Ok(version @ 1..)) => Ok(version),
        (APPLICATION_ID, _) => Err(StoreError::Damaged),
        _ => Err(StoreError::Foreign),
    }
}

/// Takes the write lock only if there is a step to run.
pub(super) fn migrate(connection: &Connection) -> Result<(), StoreError> {
    if version(connection)? == CURRENT {
        return Ok(());
    }
    let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
    run_missing_steps(&transaction)?;
    Ok(transaction.commit()?)
}

pub(super) fn run_missing_steps(transaction: &Transaction) -> Result<(), StoreError> {
    let missing = &MIGRATIONS[version(transaction)?..];
    if !missing.is_empty() {
        transaction.execute_batch(&missing.concat())?;
        stamp(transaction, CURRENT)?;
    }
    Ok(())
}

/// Gives an empty database the tables of that version.
pub(super) fn create(connection: &Connection, version: usize) -> rusqlite::Result<()> {
    connection.execute_batch(&MIGRATIONS[..version].concat())?;
    stamp(connection, version)
}

/// Marks the database as ours and of that version.
pub(super) fn stamp(connection: &Connection, version: usize) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", version as i64)
}

/// Writes nothing, and takes no longer for a longer history.
pub(super) fn check(connection: &Connection) -> Result<(), StoreError> {
    // Another process may be migrating, so all of this must see one state.
    let _snapshot = connection.unchecked_transaction()?;
    let version = version(connection)?;
    let model = Connection::open_in_memory()?;
    create(&model, version)?;
    let found = parts(connection)?;
    if !parts(&model)?.iter().all(|part| found.contains(part)) {
        return Err(StoreError::Damaged);
    }
    let pages: i64 = connection.pragma_query_value(None, "page_count", |row| row.get(0))?;
    if pages <= SMALL || version == 0 {
        quick_check(connection, EVERY_TABLE)
    } else {
        quick_check(connection, "unfinished")?;
        quick_check(connection, "daily")
    }
}

pub(super) fn quick_check(connection: &Connection, table: &str) -> Result<(), StoreError> {
    let check = format!("PRAGMA quick_check({table})");
    let is_sound = connection.query_row(&check, [], |row| Ok(row.get_ref(0)? == "ok".into()))?;
    if is_sound { Ok(()) } else { Err(StoreError::Damaged) }
}

/// Every table's every column, with whether it is the key, and every index.
fn parts(connection: &Connection) -> rusqlite::Result<Vec<Vec<u8>>> {
    let mut statement = connection.prepare(
        "SELECT CAST(item.name || '.' || info.name || ' ' || info.pk AS BLOB)
         FROM sqlite_schema AS item, pragma_table_info(item.name) AS info
         WHERE item.type = 'table'
         UNION ALL SELECT CAST(name AS BLOB) FROM sqlite_schema WHERE type = 'index'",
    )?;
    statement.query_map([], |row| row.get(0))?.collect()
}

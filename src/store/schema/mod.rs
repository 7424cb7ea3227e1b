//! Creates and migrates the tables, and checks that a database is Saper's and is undamaged.

mod step_5;
mod step_7;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::StoreError;
use crate::career::Player;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Sapr");

/// Takes the schema to the next version. Its second argument is the current player.
type Migration = fn(&Connection, &Player) -> rusqlite::Result<()>;

/// Entry N migrates from version N. Never change an existing entry: add another.
const MIGRATIONS: &[Migration] = &[
    |connection, _| connection.execute_batch(include_str!("step-1.sql")),
    |connection, _| connection.execute_batch(include_str!("step-2.sql")),
    |connection, _| connection.execute_batch(include_str!("step-3.sql")),
    |connection, _| connection.execute_batch(include_str!("step-4.sql")),
    step_5::run,
    |connection, _| connection.execute_batch(include_str!("step-6.sql")),
    step_7::run,
];
pub(super) const CURRENT: usize = MIGRATIONS.len();

/// A database of up to this many pages, 1 MiB, is quick enough to check whole at every opening.
const MAX_PAGES_CHECKED_WHOLE: i64 = 256;

/// The schema version. Fails for a database that is damaged, too new or another program's.
pub(super) fn version(connection: &Connection) -> Result<usize, StoreError> {
    // These pragmas do not parse the schema, which a newer SQLite may have written.
    let header = |field| connection.pragma_query_value(None, field, |row| row.get::<_, i32>(0));
    match (header("application_id")?, usize::try_from(header("user_version")?)) {
        // Saper never leaves an empty database, so this one has lost its contents.
        (0, Ok(0)) if header("schema_version")? == 0 => Err(StoreError::Damaged),
        (APPLICATION_ID, Ok(version)) if version > CURRENT => Err(StoreError::Newer),
        (APPLICATION_ID, Ok(version @ 1..)) => Ok(version),
        (APPLICATION_ID, _) => Err(StoreError::Damaged),
        _ => Err(StoreError::Foreign),
    }
}

/// Takes the write lock only if there is a step to run.
pub(super) fn migrate(connection: &Connection, playing: &Player) -> Result<(), StoreError> {
    let missing = &MIGRATIONS[version(connection)?..];
    if !missing.is_empty() {
        let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
        missing.iter().try_for_each(|step| step(connection, playing))?;
        set_version(connection, CURRENT)?;
        transaction.commit()?;
    }
    Ok(())
}

/// A database in memory, with the current tables.
pub(super) fn empty_database() -> rusqlite::Result<Connection> {
    let connection = Connection::open_in_memory()?;
    create(&connection, CURRENT).map(|()| connection)
}

/// Gives an empty database the tables of that version.
pub(super) fn create(connection: &Connection, version: usize) -> rusqlite::Result<()> {
    MIGRATIONS[..version].iter().try_for_each(|step| step(connection, &Player::default()))?;
    set_version(connection, version)
}

/// Marks the database as ours and of that version.
pub(super) fn set_version(connection: &Connection, version: usize) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", version as i64)
}

/// Looks for damage without writing. In a large database the history's rows are not checked, so
/// that opening stays quick.
pub(super) fn check(connection: &Connection) -> Result<(), StoreError> {
    let version = version(connection)?;
    let expected = Connection::open_in_memory()?;
    create(&expected, version)?;
    let found = columns_and_indexes(connection)?;
    if !columns_and_indexes(&expected)?.iter().all(|part| found.contains(part)) {
        return Err(StoreError::Damaged);
    }
    let pages: i64 = connection.pragma_query_value(None, "page_count", |row| row.get(0))?;
    if pages <= MAX_PAGES_CHECKED_WHOLE {
        check_whole(connection)
    } else {
        quick_check(connection, "unfinished")?;
        quick_check(connection, "daily")
    }
}

pub(super) fn check_whole(connection: &Connection) -> Result<(), StoreError> {
    // In place of a table's name, a number asks for all tables and limits the faults listed.
    quick_check(connection, "1")
}

pub(super) fn quick_check(connection: &Connection, table: &str) -> Result<(), StoreError> {
    let check = format!("PRAGMA quick_check({table})");
    let is_sound = connection.query_row(&check, [], |row| Ok(row.get_ref(0)? == "ok".into()))?;
    if is_sound { Ok(()) } else { Err(StoreError::Damaged) }
}

/// Every table's every column, with whether it is the key, and every index.
fn columns_and_indexes(connection: &Connection) -> rusqlite::Result<Vec<Vec<u8>>> {
    let mut statement = connection.prepare(
        "SELECT CAST(item.name || '.' || info.name || ' ' || info.pk AS BLOB)
         FROM sqlite_schema AS item, pragma_table_info(item.name) AS info
         WHERE item.type = 'table'
         UNION ALL SELECT CAST(name AS BLOB) FROM sqlite_schema WHERE type = 'index'",
    )?;
    statement.query_map([], |row| row.get(0))?.collect()
}

//! Creates the tables, and tells whose a database is and whether it is sound.

use rusqlite::{Connection, TransactionBehavior};

use super::StoreError;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Sapr");

/// Each takes the schema from the version that is its index to the next. A released one never
/// changes: add another.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];

/// A database of up to this many pages, 1 MiB, is quick enough to check whole at every opening.
const SMALL: i64 = 256;

/// The version of a database that this program may use; 0 for an empty one.
pub(super) fn version(connection: &Connection) -> Result<usize, StoreError> {
    // These pragmas do not parse the schema, which a newer SQLite may have written.
    let header = |field| connection.pragma_query_value(None, field, |row| row.get::<_, i32>(0));
    match (header("application_id")?, usize::try_from(header("user_version")?)) {
        (0, Ok(0)) if header("schema_version")? == 0 => Ok(0),
        (APPLICATION_ID, Ok(version)) if version > MIGRATIONS.len() => Err(StoreError::Newer),
        (APPLICATION_ID, Ok(version @ 1..)) => Ok(version),
        (APPLICATION_ID, _) => Err(StoreError::Damaged),
        _ => Err(StoreError::Foreign),
    }
}

pub(super) fn is_current(connection: &Connection) -> Result<bool, StoreError> {
    Ok(version(connection)? == MIGRATIONS.len())
}

pub(super) fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    if is_current(connection)? {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have got here first.
    for migration in &MIGRATIONS[version(&transaction)?..] {
        transaction.execute_batch(migration)?;
    }
    stamp(&transaction)?;
    Ok(transaction.commit()?)
}

/// Marks the database as ours and of the current version.
pub(super) fn stamp(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", MIGRATIONS.len() as i64)
}

/// Writes nothing. Unless it is `thorough`, it takes no longer for a longer history.
pub(super) fn check(connection: &Connection, thorough: bool) -> Result<(), StoreError> {
    let version = version(connection)?;
    let model = Connection::open_in_memory()?;
    model.execute_batch(&MIGRATIONS[..version].concat())?;
    let found = columns(connection)?;
    if !columns(&model)?.iter().all(|column| found.contains(column)) {
        return Err(StoreError::Damaged);
    }
    let pages: i64 = connection.pragma_query_value(None, "page_count", |row| row.get(0))?;
    let checks: &[&str] = if thorough {
        &["PRAGMA integrity_check(1)"]
    } else if pages <= SMALL || version == 0 {
        &["PRAGMA quick_check(1)"]
    } else {
        &["PRAGMA quick_check(unfinished)", "PRAGMA quick_check(daily)"]
    };
    for check in checks {
        if !connection.query_row(check, [], |row| Ok(row.get_ref(0)? == "ok".into()))? {
            return Err(StoreError::Damaged);
        }
    }
    Ok(())
}

/// The name of every table's every column.
fn columns(connection: &Connection) -> rusqlite::Result<Vec<Vec<u8>>> {
    let mut statement = connection.prepare(
        "SELECT CAST(item.name || '.' || info.name AS BLOB)
         FROM sqlite_schema AS item, pragma_table_info(item.name) AS info
         WHERE item.type = 'table'",
    )?;
    statement.query_map([], |row| row.get(0))?.collect()
}

//! Reads rows whose values cannot be trusted: `None` stands for one that makes no sense.

use std::time::Duration;

use rusqlite::types::{Assign, FromSql};
use rusqlite::{Connection, Params, Row, ToSql};
use tracing::warn;

use super::encoding::decode;
use crate::career::Player;
use crate::engine::Record;

impl ToSql for Player {
    fn to_sql(&self, value: Assign) -> rusqlite::Result<()> {
        self.name().to_sql(value)
    }
}

pub(super) fn get<T: FromSql>(row: &Row, column: usize) -> Option<T> {
    T::column_result(row.get_ref(column).ok()?).ok()
}

pub(super) fn time(row: &Row, column: usize) -> Option<Duration> {
    get::<i64>(row, column)?.try_into().ok().map(Duration::from_millis)
}

pub(super) fn record(row: &Row, column: usize) -> Option<Record> {
    decode(row.get_ref(column).ok()?.as_blob().ok()?)
}

pub(super) fn text(row: &Row, column: usize) -> String {
    let bytes = row.get_ref(column).ok().and_then(|value| value.as_bytes().ok());
    String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
}

/// Accepts a corrupt name, so that the row's game is not lost.
pub(super) fn player(row: &Row, column: usize) -> Player {
    text(row, column).as_str().into()
}

/// The rows of a query, without those that `read` rejects. A failure of the query is an error.
pub(super) fn all<T>(
    connection: &Connection,
    query: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> Option<T>,
) -> rusqlite::Result<Vec<T>> {
    first(usize::MAX, connection, query, values, read)
}

/// The first `count` readable rows. SQL's LIMIT would count the unreadable rows too.
pub(super) fn first<T>(
    count: usize,
    connection: &Connection,
    query: &str,
    values: impl Params,
    mut read: impl FnMut(&Row) -> Option<T>,
) -> rusqlite::Result<Vec<T>> {
    let read_or_log = |row: &Row| {
        let value = read(row);
        if value.is_none() {
            warn!(?row, "skipped a stored row that makes no sense");
        }
        Ok(value)
    };
    let mut statement = connection.prepare_cached(query)?;
    statement.query_map(values, read_or_log)?.filter_map(Result::transpose).take(count).collect()
}

/// Runs a statement through the statement cache. Returns the number of rows changed.
pub(super) fn execute(
    connection: &Connection,
    statement: &str,
    values: impl Params,
) -> rusqlite::Result<usize> {
    connection.prepare_cached(statement)?.execute(values)
}

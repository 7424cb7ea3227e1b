//! Reads rows whose values cannot be trusted: `None` stands for one that makes no sense.

use std::time::Duration;

use rusqlite::Row;
use rusqlite::types::FromSql;

pub(super) fn get<T: FromSql>(row: &Row, column: usize) -> Option<T> {
    row.get(column).ok()
}

pub(super) fn count(row: &Row, column: usize) -> Option<usize> {
    get::<i64>(row, column)?.try_into().ok()
}

pub(super) fn time(row: &Row, column: usize) -> Option<Duration> {
    get::<i64>(row, column)?.try_into().ok().map(Duration::from_millis)
}

/// A spoilt name is no reason to lose a game.
pub(super) fn name(row: &Row, column: usize) -> String {
    let bytes = row.get_ref(column).ok().and_then(|value| value.as_bytes().ok());
    String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
}

/// The rows of a query that `read` can make sense of. A failure of the query itself is kept.
pub(super) fn readable<T>(
    rows: rusqlite::Rows,
    read: impl Fn(&Row) -> Option<T>,
) -> impl Iterator<Item = rusqlite::Result<T>> {
    rows.mapped(move |row| Ok(read(row))).filter_map(Result::transpose)
}

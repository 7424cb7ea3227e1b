//! Reads rows whose values cannot be trusted: `None` stands for one that makes no sense.

use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Row, Statement, params_from_iter};
use tracing::warn;

use super::encoding::decode;
use crate::engine::Record;

pub(super) fn get<T: FromSql>(row: &Row, column: usize) -> Option<T> {
    T::column_result(row.get_ref(column).ok()?).ok()
}

pub(super) fn time(row: &Row, column: usize) -> Option<Duration> {
    get::<i64>(row, column)?.try_into().ok().map(Duration::from_millis)
}

pub(super) fn record(row: &Row, column: usize) -> Option<Record> {
    decode(row.get_ref(column).ok()?.as_blob().ok()?)
}

/// A spoilt name is no reason to lose a game.
pub(super) fn name(row: &Row, column: usize) -> String {
    let bytes = row.get_ref(column).ok().and_then(|value| value.as_bytes().ok());
    String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
}

/// Runs `statement` on the row's first values, as they are. Returns the number of rows changed.
pub(super) fn insert(statement: &mut Statement, row: &Row) -> rusqlite::Result<usize> {
    let columns = 0..statement.parameter_count();
    let values = columns.map(|column| row.get_ref_unwrap(column));
    statement.execute(params_from_iter(values))
}

/// The rows of a query that `read` can make sense of. A failure of the query itself is kept.
pub(super) fn readable<T>(
    rows: rusqlite::Rows,
    mut read: impl FnMut(&Row) -> Option<T>,
) -> impl Iterator<Item = rusqlite::Result<T>> {
    let read_or_log = move |row: &Row| {
        let value = read(row);
        if value.is_none() {
            warn!(?row, "skipped a stored row that makes no sense");
        }
        Ok(value)
    };
    rows.mapped(read_or_log).filter_map(Result::transpose)
}

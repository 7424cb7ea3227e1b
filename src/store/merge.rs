//! Adds the games of a database that was deleted or replaced to the one that has its place now.

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior};

use super::{StoreError, StoredGame, games, progress, rows, schema};

const HISTORY: &str = "id, category, finished_at, won, ranked, time_ms, bbbv, bbbv_cleared, \
    clicks, player, elapsed_ms, record, given_up, daily, later_day, no_flag, mistakes, \
    lost_by_mistake, assessed";

/// Of two ends of one game or one day, the target's stands. Of two states of a lesson or a drill,
/// the one that has come further does, or that was dismissed.
pub(super) fn merge(source: &Connection, target: &Connection) -> Result<(), StoreError> {
    let transaction = Transaction::new_unchecked(target, TransactionBehavior::Immediate)?;
    schema::run_missing_steps(&transaction)?;
    let copy = |select: &str, insert: &str| -> rusqlite::Result<()> {
        let (mut select, mut insert) = (source.prepare(select)?, target.prepare(insert)?);
        let mut found = select.query([])?;
        while let Some(row) = found.next()? {
            rows::insert(&mut insert, row)?;
        }
        Ok(())
    };
    let places = vec!["?"; HISTORY.split(',').count()].join(", ");
    copy(
        &format!("SELECT {HISTORY} FROM history ORDER BY number"),
        &format!("INSERT OR IGNORE INTO history ({HISTORY}) VALUES ({places})"),
    )?;
    copy(
        "SELECT day, game, won, helped, time_ms, player FROM daily ORDER BY number",
        "INSERT INTO daily (day, game, won, helped, time_ms, player) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT (player, day) DO UPDATE
         SET game = iif(?3 IS NULL, game, ?2), won = ?3, helped = coalesce(helped, ?4), time_ms = ?5
         WHERE won IS NULL",
    )?;
    copy("SELECT name FROM players", "INSERT OR IGNORE INTO players (name) VALUES (?)")?;
    copy("SELECT player, lesson, solved FROM lessons", progress::NOTE_LESSON)?;
    copy(
        "SELECT move, slip, weight, answers, interval_days, due, game FROM drills",
        "INSERT INTO drills (move, slip, weight, answers, interval_days, due, game, player)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, id, player FROM history WHERE id = ?7
         ON CONFLICT (game, move) DO UPDATE SET answers = ?4, interval_days = ?5, due = ?6
         WHERE due IS NULL OR ?6 = 2147483647 OR (answers < ?4 AND due < 2147483647)",
    )?;
    merge_unfinished(source, target)?;
    target.execute("DELETE FROM unfinished WHERE id IN (SELECT id FROM history)", [])?;
    Ok(transaction.commit()?)
}

/// Of two states of one game, the one played further stays, with the help of both.
fn merge_unfinished(source: &Connection, target: &Connection) -> Result<(), StoreError> {
    let columns = StoredGame::COLUMNS;
    let mut select =
        source.prepare(&format!("SELECT {columns} FROM unfinished ORDER BY save_order"))?;
    let mut find = target.prepare(&format!("SELECT {columns} FROM unfinished WHERE id = ?"))?;
    let mut insert_as_is = target.prepare(&format!(
        "INSERT OR IGNORE INTO unfinished ({columns}, save_order) VALUES (?, ?, ?, ?, 0)"
    ))?;
    let progress = |game: &StoredGame| (game.elapsed, game.record.moves.len());
    let mut found = select.query([])?;
    while let Some(row) = found.next()? {
        let Some(ours) = StoredGame::from_row(row) else {
            rows::insert(&mut insert_as_is, row)?;
            continue;
        };
        let theirs = find.query_row([ours.id.0], |row| Ok(StoredGame::from_row(row)));
        let (further, other) = match theirs.optional()?.flatten() {
            Some(theirs) if progress(&theirs) > progress(&ours) => (theirs, Some(ours.record)),
            theirs => (ours, theirs.map(|game| game.record)),
        };
        games::keep(target, &further, other.as_ref())?;
    }
    Ok(())
}

//! The moves of finished games that their players practise.

use rusqlite::{Connection, Params, Result, Row, params};

use super::encoding::millis;
use super::{lessons, rows};
use crate::career::{GameId, Player};
use crate::engine::Day;
use crate::learn::{Drill, DrillCause, DrillId, Due, Overview, Schedule, Sitting};

/// The values of the column `cause`, in the order that drills are asked.
const CAUSES: [i64; 3] = [0, 1, 2];
const DUE_NEVER: i32 = i32::MAX;

/// Due drills are ordered by cause. Within a cause, answered drills come before new ones, so that a
/// long history of new drills cannot delay the repeats.
pub(super) fn overview(connection: &Connection, player: &Player, today: Day) -> Result<Overview> {
    const ANSWERED: &str = "WHERE player = ? AND slip = ? AND due < ? ORDER BY due";
    const NEW: &str = "WHERE player = ? AND slip = ? AND due IS NULL ORDER BY weight DESC";
    let (mut due, mut later) = (Vec::new(), Vec::new());
    for cause in CAUSES {
        for drill in select(usize::MAX, connection, ANSWERED, params![player, cause, DUE_NEVER])? {
            later.extend(drill.schedule.comes_back_after(today));
            due.extend(drill.schedule.is_due(today).then_some(drill));
        }
        due.extend(select(Sitting::DRILLS, connection, NEW, params![player, cause])?);
    }
    due.truncate(Sitting::DRILLS);
    Ok(Overview {
        lessons: lessons::of(connection, player)?.into_iter().collect(),
        due: with_records(connection, due)?,
        next_day: later.into_iter().min(),
    })
}

/// The first `count` drills that the SQL clause `selection` picks, without their records.
pub(super) fn select(
    count: usize,
    connection: &Connection,
    selection: &str,
    values: impl Params,
) -> Result<Vec<Drill>> {
    let columns = "game, move, slip, weight, answers, interval_days, due, helped";
    rows::first(
        count,
        connection,
        &format!("SELECT {columns} FROM drills {selection}"),
        values,
        read,
    )
}

fn with_records(connection: &Connection, mut drills: Vec<Drill>) -> Result<Vec<Drill>> {
    for drill in &mut drills {
        let query = "SELECT record FROM history WHERE id = ?";
        drill.record =
            rows::all(connection, query, [drill.id.game.0], |row| rows::record(row, 0))?.pop();
    }
    Ok(drills)
}

fn read(row: &Row) -> Option<Drill> {
    let index = rows::get::<u32>(row, 1)? as usize;
    let cause = match rows::get(row, 2)? {
        0 => DrillCause::Fatal,
        1 => DrillCause::Lucky,
        _ => DrillCause::Pause(rows::time(row, 3)?),
    };
    let schedule = Schedule {
        answers: rows::get(row, 4).unwrap_or_default(),
        interval: rows::get(row, 5).unwrap_or_default(),
        due: match rows::get(row, 6) {
            None => Due::AtOnce,
            Some(DUE_NEVER) => Due::Never,
            Some(day) => Due::On(Day(day)),
        },
        helped: rows::get(row, 7).unwrap_or_default(),
    };
    let id = DrillId { game: GameId(rows::get(row, 0)?), index };
    Some(Drill { id, cause, schedule, record: None })
}

/// Makes these moves a game's only drills. Those that it had already keep their schedules.
pub(super) fn replace(
    connection: &Connection,
    game: GameId,
    causes: &[(usize, DrillCause)],
) -> Result<()> {
    let kept = serde_json::Value::from_iter(causes.iter().map(|&(index, _)| index)).to_string();
    let delete =
        "DELETE FROM drills WHERE game = ? AND move NOT IN (SELECT value FROM json_each(?))";
    rows::execute(connection, delete, params![game.0, kept])?;
    causes.iter().try_for_each(|&(index, cause)| add(connection, DrillId { game, index }, cause))
}

/// Adds a drill, unless it is there already or its game is not.
pub(super) fn add(connection: &Connection, id: DrillId, cause: DrillCause) -> Result<()> {
    let (cause, pause) = match cause {
        DrillCause::Fatal => (0, None),
        DrillCause::Lucky => (1, None),
        DrillCause::Pause(pause) => (2, Some(millis(pause))),
    };
    let add = "INSERT OR IGNORE INTO drills (player, game, move, slip, weight)
               SELECT player, id, ?, ?, coalesce(?, number) FROM history WHERE id = ?";
    rows::execute(connection, add, params![id.index as i64, cause, pause, id.game.0]).map(drop)
}

pub(super) fn reschedule(connection: &Connection, id: DrillId, schedule: Schedule) -> Result<()> {
    let Schedule { answers, interval, due, helped } = schedule;
    let due = match due {
        Due::AtOnce => None,
        Due::On(day) => Some(day.0),
        Due::Never => Some(DUE_NEVER),
    };
    let update = "UPDATE drills SET answers = ?, interval_days = ?, due = ?, helped = ?
                  WHERE game = ? AND move = ?";
    let values = params![answers, interval, due, helped, id.game.0, id.index as i64];
    rows::execute(connection, update, values).map(drop)
}

//! The moves of finished games that their players practise.

use std::time::Duration;

use rusqlite::{Connection, Params, Row, params};

use super::encoding::millis;
use super::{Ending, GameId, Store, StoreError, rows};
use crate::engine::{Day, Record};

/// The values of the column `slip`, in the order that drills are asked.
const SLIPS: [i64; 3] = [0, 1, 2];
const NEVER: i32 = i32::MAX;

/// Why a move is a drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// A mistake that lost the game.
    Fatal,
    /// A mistake that did not.
    Lucky,
    /// A provable move that took this long.
    Pause(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrillId {
    pub game: GameId,
    /// The move's place in the record.
    pub index: usize,
}

/// The sooner is the less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Due {
    #[default]
    AtOnce,
    On(Day),
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    pub answers: u32,
    /// In days.
    pub interval: u16,
    pub due: Due,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drill {
    pub id: DrillId,
    pub slip: Slip,
    pub schedule: Schedule,
    /// `None` if it cannot be read.
    pub record: Option<Record>,
}

impl Store {
    /// By their kind of slip. Of one kind the repeats come first, so that no long history holds them up.
    pub fn due_drills(
        &mut self,
        player: &str,
        today: Day,
        limit: usize,
    ) -> Result<Vec<Drill>, StoreError> {
        const REPEATS: &str = "WHERE drills.player = ? AND slip = ? AND due <= ? ORDER BY due";
        const NEW: &str =
            "WHERE drills.player = ? AND slip = ? AND due IS NULL ORDER BY weight DESC";
        self.database.read(|connection| {
            let mut due = Vec::new();
            for slip in SLIPS {
                let repeats = params![player, slip, today.0];
                due.extend(select(connection, REPEATS, repeats, limit - due.len())?);
                due.extend(select(connection, NEW, params![player, slip], limit - due.len())?);
            }
            Ok(due)
        })
    }

    /// The first day after `today` on which a drill is due.
    pub fn next_drill_day(&mut self, player: &str, today: Day) -> Result<Option<Day>, StoreError> {
        self.database.read(|connection| {
            let mut statement = connection.prepare_cached(
                "SELECT min(due) FROM drills WHERE player = ? AND slip = ? AND due > ?",
            )?;
            let mut days = Vec::new();
            for slip in SLIPS {
                let found = params![player, slip, today.0];
                days.extend(statement.query_row(found, |row| Ok(rows::get::<i32>(row, 0)))?);
            }
            Ok(days.into_iter().filter(|&day| day != NEVER).min().map(Day))
        })
    }

    /// Those of a player's latest games that were not dismissed, latest first.
    pub fn recent_drills(&mut self, player: &str, games: usize) -> Result<Vec<Drill>, StoreError> {
        const RECENT: &str = "WHERE history.number IN (
                SELECT number FROM history WHERE player = ? ORDER BY number DESC LIMIT ?
            ) AND due IS NOT ? ORDER BY history.number DESC, slip";
        /// Each comes with its game's record, and one game of wild clicks may have thousands.
        const MOST: usize = 250;
        let recent = params![player, games as i64, NEVER];
        self.database.read(|connection| Ok(select(connection, RECENT, recent, MOST)?))
    }
}

fn select(
    connection: &Connection,
    selection: &str,
    values: impl Params,
    limit: usize,
) -> rusqlite::Result<Vec<Drill>> {
    let mut statement = connection.prepare_cached(&format!(
        "SELECT game, move, slip, weight, answers, interval_days, due, record
         FROM drills JOIN history ON history.id = game {selection}"
    ))?;
    rows::readable(statement.query(values)?, read).take(limit).collect()
}

fn read(row: &Row) -> Option<Drill> {
    let index = rows::get::<u32>(row, 1)? as usize;
    let slip = match rows::get(row, 2)? {
        0 => Slip::Fatal,
        1 => Slip::Lucky,
        _ => Slip::Pause(rows::time(row, 3)?),
    };
    let due = match rows::get(row, 6) {
        None => Due::AtOnce,
        Some(NEVER) => Due::Never,
        Some(day) => Due::On(Day(day)),
    };
    let (answers, interval) = (rows::get(row, 4), rows::get(row, 5));
    Some(Drill {
        id: DrillId { game: GameId(rows::get(row, 0)?), index },
        slip,
        schedule: Schedule { answers: answers.unwrap_or(0), interval: interval.unwrap_or(0), due },
        record: rows::record(row, 7),
    })
}

/// Adds a drill, unless it is there already or its game has since gone or ended anew.
pub(super) fn add(
    connection: &Connection,
    ending: &Ending,
    index: usize,
    slip: Slip,
) -> rusqlite::Result<()> {
    let (slip, pause) = match slip {
        Slip::Fatal => (0, None),
        Slip::Lucky => (1, None),
        Slip::Pause(pause) => (2, Some(millis(pause))),
    };
    let mut statement = connection.prepare_cached(
        "INSERT OR IGNORE INTO drills (player, game, move, slip, weight)
         SELECT player, id, ?, ?, coalesce(?, number) FROM history WHERE id = ? AND elapsed_ms IS ?",
    )?;
    statement.execute(params![index as i64, slip, pause, ending.id.0, ending.clock]).map(drop)
}

pub(super) fn reschedule(
    connection: &Connection,
    id: DrillId,
    Schedule { answers, interval, due }: Schedule,
) -> rusqlite::Result<()> {
    let due = match due {
        Due::AtOnce => None,
        Due::On(day) => Some(day.0),
        Due::Never => Some(NEVER),
    };
    let update =
        "UPDATE drills SET answers = ?, interval_days = ?, due = ? WHERE game = ? AND move = ?";
    connection
        .execute(update, params![answers, interval, due, id.game.0, id.index as i64])
        .map(drop)
}

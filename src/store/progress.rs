//! What a player has learnt.

use std::collections::BTreeMap;

use rusqlite::{Row, params};

use super::{DrillId, Schedule, Store, StoreError, drills, players, rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// So many right answers. It never takes any away.
    Lesson {
        id: &'static str,
        solved: usize,
    },
    Drill(DrillId, Schedule),
}

/// Takes a player, a lesson and its right answers.
pub(super) const NOTE_LESSON: &str = "INSERT INTO lessons (player, lesson, solved) VALUES (?, ?, ?)
     ON CONFLICT (player, lesson) DO UPDATE SET solved = max(solved, excluded.solved)";

impl Store {
    /// Doing it twice does no harm.
    pub fn note_progress(&mut self, player: &str, progress: Progress) -> Result<(), StoreError> {
        self.database.write(|connection| match progress {
            Progress::Lesson { id, solved } => {
                connection.execute(NOTE_LESSON, params![player, id, solved as i64])?;
                Ok(players::add(connection, player)?)
            }
            Progress::Drill(id, schedule) => Ok(drills::reschedule(connection, id, schedule)?),
        })
    }

    /// Gives the lessons that were taken before any name was given to a name that is new. Whoever
    /// has played a game without one is a player of their own, and keeps theirs.
    pub fn name_learner(&mut self, unnamed: &str, name: &str) -> Result<(), StoreError> {
        self.database.write(|connection| {
            let moved = connection.execute(
                "UPDATE lessons SET player = ?2 WHERE player = ?1 AND NOT EXISTS (
                     SELECT 1 FROM history WHERE player = ?1
                     UNION ALL SELECT 1 FROM unfinished WHERE player = ?1
                     UNION ALL SELECT 1 FROM lessons WHERE player = ?2
                 )",
                [unnamed, name],
            )?;
            if moved > 0 {
                players::strike(connection, unnamed)?;
                players::add(connection, name)?;
            }
            Ok(())
        })
    }

    /// The right answers in each lesson that a player has begun, by its id.
    pub fn lessons(&mut self, player: &str) -> Result<BTreeMap<String, usize>, StoreError> {
        self.database.read(|connection| {
            let mut statement =
                connection.prepare_cached("SELECT lesson, solved FROM lessons WHERE player = ?")?;
            let read = |row: &Row| Some((rows::name(row, 0), rows::get::<u32>(row, 1)? as usize));
            Ok(rows::readable(statement.query([player])?, read).collect::<Result<_, _>>()?)
        })
    }
}

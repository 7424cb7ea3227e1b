//! The data folder. Connecting to it creates, migrates or repairs its database as needed.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tracing::warn;

use super::backup::Backup;
use super::files::{DATABASE, DatabaseFiles};
use super::lock::Lock;
use super::{connect, copy, in_transaction, salvage};
use crate::career::Player;
use crate::store::join::{count_games, join};
use crate::store::{StoreError, schema};

/// A damaged database was replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recovery {
    /// Where the damaged file went.
    pub set_aside: PathBuf,
    pub from: RecoveredFrom,
    /// Games, finished or not.
    pub kept: usize,
    /// `None` if nothing tells how many there were.
    pub lost: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecoveredFrom {
    /// Every row could still be read.
    WholeFile,
    Backup,
    /// The rows that could be read, as there was no backup.
    PartOfFile,
}

#[derive(Debug)]
pub(super) struct DataFolder {
    pub files: DatabaseFiles,
    pub playing: Player,
    pub backup: Backup,
    pub recovery: Option<Recovery>,
    /// The last field, so that it outlasts the backup's connection.
    lock: Option<Lock>,
}

impl DataFolder {
    pub fn new(path: &Path, playing: &Player) -> Result<Self, StoreError> {
        let files = DatabaseFiles::new(&path.join(DATABASE))?;
        let backup = Backup::new(&files);
        Ok(Self { files, playing: playing.clone(), backup, recovery: None, lock: None })
    }

    pub fn is_locked(&self) -> bool {
        self.lock.as_ref().is_some_and(Lock::is_held)
    }

    /// With `is_damaged`, the database is repaired without being checked first.
    pub fn connect(&mut self, is_damaged: bool) -> Result<Connection, StoreError> {
        if !self.is_locked() {
            self.files.create_folder()?;
            self.lock = Some(Lock::take(self.files.folder())?);
            self.backup.check_if_up_to_date();
        }
        // These values are reported when an interrupted repair is resumed, as its losses are
        // unknown.
        let mut repair = (RecoveredFrom::PartOfFile, None);
        if self.files.is_missing() {
            self.files.create_from(&schema::empty_database()?)?;
        }
        if !self.files.is_being_replaced() {
            let connection = connect::open(&self.files)?;
            let prepare = || connect::prepare(&connection, &self.files, &self.playing);
            match if is_damaged { Err(StoreError::Damaged) } else { prepare() } {
                Err(StoreError::Damaged) => connect::keep_log(&connection, true)?,
                result => return result.map(|()| connection),
            }
            let replacement;
            (replacement, repair) = self.build_replacement(&connection)?;
            self.files.write_replacement(&replacement)?;
        }
        let set_aside = self.files.replace()?;
        self.backup.mark_stale();
        let connection = connect::open(&self.files)?;
        connect::prepare(&connection, &self.files, &self.playing)?;
        let recovery =
            Recovery { set_aside, from: repair.0, kept: count_games(&connection)?, lost: repair.1 };
        warn!(?recovery, "a damaged database was replaced");
        self.recovery = Some(recovery);
        Ok(connection)
    }

    /// A copy in memory, as good as a repair would make it.
    pub fn readable_copy(&mut self) -> Result<Connection, StoreError> {
        let files = self.files.clone();
        copy::read(&files, |source| match copy::fully_checked(source, &self.playing) {
            Err(StoreError::Damaged) => match self.build_replacement(source)? {
                (copy, (_, None)) if count_games(&copy)? == 0 => Err(StoreError::Damaged),
                (copy, _) => Ok(copy),
            },
            copy => copy,
        })
    }

    /// Builds a database in memory from what is left of a damaged one. Also returns where the rows
    /// came from, and how many games were lost.
    fn build_replacement(
        &mut self,
        damaged: &Connection,
    ) -> Result<(Connection, (RecoveredFrom, Option<usize>)), StoreError> {
        let salvage = salvage::copy_readable_rows(damaged, &self.playing)?;
        if salvage.is_whole {
            return Ok((salvage.rows, (RecoveredFrom::WholeFile, Some(0))));
        }
        let Some(backup) = self.backup.read(&self.playing) else {
            let kept = count_games(&salvage.rows)?;
            let lost = salvage.games.map(|games| games.saturating_sub(kept));
            return Ok((salvage.rows, (RecoveredFrom::PartOfFile, lost)));
        };
        // The backup's copy of a game is preferred, since the salvaged copy may be corrupt.
        salvage.take_players_from(&backup)?;
        in_transaction(&backup, |backup| Ok(join(backup, &salvage.rows)?))?;
        let lost = salvage.games.unwrap_or(0).saturating_sub(count_games(&backup)?);
        Ok((backup, (RecoveredFrom::Backup, Some(lost))))
    }
}

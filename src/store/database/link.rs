//! Keeps the connection on a sound file of the right name, and takes the games along.

use std::time::Duration;

use rusqlite::Connection;
use tracing::{error, info, warn};

use super::{Database, WRITE_PATIENCE};
use crate::store::files::{FileId, Files};
use crate::store::merge::merge;
use crate::store::{Recovery, StoreError, connect, copy, salvage};

/// What the connection is to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    /// Memory that owes nothing to a file.
    Memory,
    File {
        database: FileId,
        log: Option<FileId>,
    },
    /// A copy in memory of a file that cannot be written.
    Copy {
        database: FileId,
        damaged: bool,
    },
    /// The only copy of a file that has gone, until it is merged into the next.
    Stranded,
}

enum Opening {
    Sound(Connection),
    /// The file is damaged, and its successor is ready.
    Salvaged {
        lost: bool,
    },
}

impl Database {
    /// Whether a change would go where the next opening will look.
    pub(super) fn is_on_file(&self, files: &Files) -> bool {
        matches!(self.link, Link::File { database, log }
            if files.newest_id() == Some(database) && (log.is_none() || files.log_id() == log))
    }

    /// Whether the file that is open has given way to another.
    pub(super) fn is_superseded(&self, files: &Files) -> bool {
        matches!(self.link, Link::File { database, .. }
            if files.newest_id().is_some_and(|newest| newest != database))
    }

    /// Answers a failure. If it is not plainly damage, the checks of a new connection may find some.
    pub(super) fn mend(&mut self, files: &Files, fault: &StoreError) -> Result<(), StoreError> {
        error!(%fault, "the database failed");
        let _lock = files.lock_folder(WRITE_PATIENCE)?;
        if *fault == StoreError::Damaged {
            if self.is_on_file(files) {
                self.connection.busy_timeout(WRITE_PATIENCE)?;
                let lost = salvage::write_successor(&self.connection, files)?;
                self.replace_file(files, lost)?;
            } else if let Link::Copy { .. } = self.link {
                return Err(StoreError::Damaged);
            }
        }
        self.reconnect_in_locked_folder(files, WRITE_PATIENCE)
    }

    pub(super) fn try_to_reconnect(&mut self, files: &Files, patience: Duration) {
        if let Err(obstacle) = self.reconnect(files, patience) {
            info!(%obstacle, "cannot connect to the database");
        }
    }

    /// Connects to the file that has the database's name now. After a failure, reads still work.
    pub(super) fn reconnect(
        &mut self,
        files: &Files,
        patience: Duration,
    ) -> Result<(), StoreError> {
        let _lock = files.lock_folder(patience)?;
        self.reconnect_in_locked_folder(files, patience)
    }

    fn reconnect_in_locked_folder(
        &mut self,
        files: &Files,
        patience: Duration,
    ) -> Result<(), StoreError> {
        if files.is_being_replaced() {
            // Whoever began the replacement took with them what they knew of losses.
            self.replace_file(files, true)?;
        }
        self.rescue_if_gone(files)?;
        let connection = match self.connect_or_salvage(files, patience)? {
            Opening::Sound(connection) => connection,
            Opening::Salvaged { lost } => {
                self.replace_file(files, lost)?;
                let connection = connect::open(files, patience)?;
                self.adopt(&connection, files, patience)?;
                connection
            }
        };
        files.remove_leftovers();
        let database = files.newest_id().ok_or(StoreError::Unwritable)?;
        Ok(self.switch_to(connection, Link::File { database, log: files.log_id() })?)
    }

    fn connect_or_salvage(&self, files: &Files, patience: Duration) -> Result<Opening, StoreError> {
        let salvaged = |source: &Connection| {
            salvage::write_successor(source, files).map(|lost| Opening::Salvaged { lost })
        };
        if files.is_remnant() {
            // SQLite would find no row in it, and write over it.
            return salvaged(&Connection::open_in_memory()?);
        }
        let connection = connect::open(files, patience)?;
        match self.adopt(&connection, files, patience) {
            Err(StoreError::Damaged) => salvaged(&connection),
            result => result.map(|()| Opening::Sound(connection)),
        }
    }

    /// Readies a new connection, and gives it any games that have no other home.
    fn adopt(
        &self,
        connection: &Connection,
        files: &Files,
        patience: Duration,
    ) -> Result<(), StoreError> {
        connect::prepare(connection, files, patience)?;
        if self.link == Link::Stranded {
            merge(&self.connection, connection)?;
        }
        Ok(())
    }

    /// Takes the games into memory if their file was deleted or replaced, other than by a salvage.
    fn rescue_if_gone(&mut self, files: &Files) -> Result<(), StoreError> {
        let (database, is_in_place) = match self.link {
            Link::File { database, .. } => (database, self.is_on_file(files)),
            Link::Copy { database, .. } => (database, files.newest_id() == Some(database)),
            Link::Memory | Link::Stranded => return Ok(()),
        };
        if is_in_place || files.was_set_aside(database) {
            return Ok(());
        }
        warn!("the database was deleted or replaced, so its games go into the next one");
        let rescued = copy::rebuilt(&self.connection)?;
        if let Link::File { log: Some(log), .. } = self.link {
            // The file may live on, under another name or without its log.
            if let Err(error) = self.connection.execute_batch("PRAGMA wal_checkpoint") {
                warn!(%error, "cannot fold the log into the former database");
            }
            if files.log_id().is_none_or(|found| found == log) {
                files.remove_log()?;
            }
        }
        Ok(self.switch_to(rescued, Link::Stranded)?)
    }

    fn replace_file(&mut self, files: &Files, lost: bool) -> Result<(), StoreError> {
        let set_aside = files.replace()?;
        warn!(?set_aside, lost, "a damaged database was replaced");
        let lost = lost || self.recovery.as_ref().is_some_and(|untold| untold.lost);
        self.recovery = Some(Recovery { set_aside, lost });
        Ok(())
    }

    pub(super) fn switch_to(&mut self, connection: Connection, link: Link) -> rusqlite::Result<()> {
        // Closing would remove the log by its name, which may be another database's by now.
        connect::keep_log(&self.connection, true)?;
        self.connection = connection;
        self.link = link;
        Ok(())
    }
}

//! Reads and transactions on a database that may be damaged, deleted or swapped at any moment.

mod backup;
mod connect;
mod copy;
mod files;
mod folder;
mod lock;
mod salvage;
mod sqlite;

use std::path::Path;

use rusqlite::{Connection, Transaction, TransactionBehavior};
use tracing::{error, info, warn};

pub(super) use self::copy::read_other;
pub(crate) use self::files::DATABASE;
use self::files::{DatabaseFiles, FileId};
use self::folder::DataFolder;
pub use self::folder::{RecoveredFrom, Recovery};
pub use self::lock::LockHolder;
use super::{StoreError, join, schema};
use crate::career::Player;

#[derive(Debug)]
pub(super) struct Database {
    connection: Connection,
    connected_to: ConnectedTo,
    /// `None` for a store that is only in memory.
    folder: Option<DataFolder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ConnectedTo {
    /// A database in memory that is not tied to any file.
    Memory,
    File {
        database: FileId,
        log: Option<FileId>,
    },
    /// A copy in memory of a file that cannot be written.
    ReadOnlyCopy(FileId),
    /// A copy in memory of a file that was deleted or replaced. It is joined to the next file.
    Rescued,
}

impl Database {
    pub fn open(folder: &Path, playing: &Player) -> Result<Self, StoreError> {
        let mut database = Self::of(Connection::open_in_memory()?);
        database.folder = Some(DataFolder::new(folder, playing)?);
        match database.reconnect(false) {
            Ok(()) => {}
            Err(refusal @ (StoreError::Newer | StoreError::Foreign | StoreError::InUse(_))) => {
                return Err(refusal);
            }
            Err(obstacle) => database.switch_to_copy(obstacle)?,
        }
        Ok(database)
    }

    pub fn in_memory() -> Result<Self, StoreError> {
        Ok(Self::of(schema::empty_database()?))
    }

    pub fn copy_of(folder: &Path) -> Result<Self, StoreError> {
        let files = DatabaseFiles::new(&folder.join(DATABASE))?;
        if files.is_missing() {
            return Self::in_memory();
        }
        copy::read(&files, |source| copy::checked(source, &Player::default())).map(Self::of)
    }

    fn of(connection: Connection) -> Self {
        Self { connection, connected_to: ConnectedTo::Memory, folder: None }
    }

    pub fn take_recovery(&mut self) -> Option<Recovery> {
        self.folder.as_mut()?.recovery.take()
    }

    /// If the query finds damage, the database is repaired and the query is run again.
    pub fn read<T>(
        &mut self,
        query: impl Fn(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.reconnect_if_replaced();
        let result = query(&self.connection);
        match self.reconnect_if_failed(&result) {
            None => return result,
            Some(Ok(())) => {}
            Some(Err(obstacle)) => self.switch_to_copy(obstacle)?,
        }
        query(&self.connection)
    }

    /// Makes a change in one transaction, and then repeats it in the backup. If the change finds
    /// damage, the database is repaired and the change is tried again.
    pub fn write<T>(
        &mut self,
        change: impl Fn(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        if !self.is_writable() {
            self.reconnect(false)?;
        }
        let mut result = in_transaction(&self.connection, &change);
        if let Some(reconnected) = self.reconnect_if_failed(&result) {
            result = reconnected.and_then(|()| in_transaction(&self.connection, &change));
        }
        if let (Ok(_), Some(folder)) = (&result, &mut self.folder) {
            folder.backup.repeat_change(|backup| in_transaction(backup, &change).map(drop));
        }
        result
    }

    /// Leaves no trace of deleted rows in any file, and gives their room back.
    pub fn shrink(&mut self) {
        const SHRINK: &str = "VACUUM; PRAGMA wal_checkpoint(TRUNCATE);";
        if let Err(error) = self.connection.execute_batch(SHRINK) {
            warn!(%error, "cannot shrink the database");
        }
        if let Some(folder) = &mut self.folder {
            folder.backup.repeat_change(|backup| Ok(backup.execute_batch(SHRINK)?));
        }
    }

    pub fn back_up(&mut self) -> Result<(), StoreError> {
        let result = self.refresh_backup();
        self.reconnect_if_failed(&result)
            .map_or(result, |reconnected| reconnected.and_then(|()| self.refresh_backup()))
    }

    fn refresh_backup(&mut self) -> Result<(), StoreError> {
        match (self.is_writable(), &mut self.folder) {
            (true, Some(folder)) => folder.backup.refresh(&self.connection),
            _ => Ok(()),
        }
    }

    /// Whether the connection is to the folder's current database file, and we hold the lock. A
    /// store that is only in memory is always writable.
    fn is_writable(&self) -> bool {
        self.folder.as_ref().is_none_or(|folder| {
            matches!(self.connected_to, ConnectedTo::File { .. })
                && !self.is_file_gone(&folder.files)
                && folder.is_locked()
        })
    }

    fn is_file_gone(&self, files: &DatabaseFiles) -> bool {
        match self.connected_to {
            ConnectedTo::File { database, log } => {
                files.id() != Some(database) || (log.is_some() && files.log_id() != log)
            }
            ConnectedTo::ReadOnlyCopy(database) => files.id() != Some(database),
            ConnectedTo::Memory | ConnectedTo::Rescued => false,
        }
    }

    /// Reconnects if another file has replaced the database, so that our log is not applied to it.
    fn reconnect_if_replaced(&mut self) {
        let files = self.folder.as_ref().map(|folder| &folder.files);
        if files.is_some_and(|files| self.is_file_gone(files) && !files.is_missing())
            && let Err(obstacle) = self.reconnect(false)
        {
            info!(%obstacle, "cannot connect to the database");
        }
    }

    /// Reconnects after an error that may mean damage, since connecting checks and repairs the
    /// file. Returns `None` if there was no such error.
    fn reconnect_if_failed<T>(
        &mut self,
        result: &Result<T, StoreError>,
    ) -> Option<Result<(), StoreError>> {
        let (Err(fault @ (StoreError::Damaged | StoreError::Other(_))), ConnectedTo::File { .. }) =
            (result, self.connected_to)
        else {
            return None;
        };
        error!(%fault, "the database failed");
        Some(self.reconnect(*fault == StoreError::Damaged))
    }

    /// Connects to the file that has the database's name now. After a failure, reads still work.
    fn reconnect(&mut self, is_damaged: bool) -> Result<(), StoreError> {
        let is_damaged = !self.rescue_if_gone()? && is_damaged;
        let Some(folder) = &mut self.folder else {
            return Ok(());
        };
        let connection = folder.connect(is_damaged)?;
        if self.connected_to == ConnectedTo::Rescued {
            match in_transaction(&connection, |new| Ok(join::join(new, &self.connection)?)) {
                Err(StoreError::Damaged) if !is_damaged => return self.reconnect(true),
                joined => joined?,
            };
        }
        let database = folder.files.id().ok_or(StoreError::Unwritable)?;
        let connected_to = ConnectedTo::File { database, log: folder.files.log_id() };
        self.switch_to(connection, connected_to)
    }

    /// Takes the games into memory if their file was deleted or replaced, and tells whether it was.
    fn rescue_if_gone(&mut self) -> Result<bool, StoreError> {
        let is_file_gone =
            self.folder.as_ref().is_some_and(|folder| self.is_file_gone(&folder.files));
        let Some(folder) = self.folder.as_mut().filter(|_| is_file_gone) else {
            return Ok(false);
        };
        warn!("the database was deleted or replaced, so its games go into the next one");
        let rescued = salvage::copy_readable_rows(&self.connection, &folder.playing)?.rows;
        folder.backup.mark_stale();
        if let ConnectedTo::File { log: Some(log), .. } = self.connected_to {
            // The file may live on, under another name or without its log.
            if let Err(error) = self.connection.execute_batch("PRAGMA wal_checkpoint") {
                warn!(%error, "cannot fold the log into the former database");
            }
            if folder.files.log_id().is_none_or(|found| found == log) {
                folder.files.remove_log()?;
            }
        }
        self.switch_to(rescued, ConnectedTo::Rescued).map(|()| true)
    }

    /// Switches to a copy in memory, because `obstacle` prevents writing or repairing the file.
    fn switch_to_copy(&mut self, obstacle: StoreError) -> Result<(), StoreError> {
        info!(%obstacle, "the database cannot be written now, so a copy is read");
        let Some(folder) =
            self.folder.as_mut().filter(|_| self.connected_to != ConnectedTo::Rescued)
        else {
            return Ok(());
        };
        match (folder.files.id(), folder.readable_copy()) {
            (Some(id), Ok(copy)) => self.switch_to(copy, ConnectedTo::ReadOnlyCopy(id)),
            (_, Err(refusal @ (StoreError::Newer | StoreError::Foreign))) => Err(refusal),
            _ => Err(obstacle),
        }
    }

    fn switch_to(
        &mut self,
        connection: Connection,
        connected_to: ConnectedTo,
    ) -> Result<(), StoreError> {
        // Closing would remove the log by its name, which may be another database's by now.
        connect::keep_log(&self.connection, true)?;
        (self.connection, self.connected_to) = (connection, connected_to);
        Ok(())
    }
}

impl Drop for Database {
    /// The connection closes after this, and the folder last.
    fn drop(&mut self) {
        self.reconnect_if_replaced();
        if let Err(error) = self.refresh_backup() {
            warn!(%error, "cannot back the database up");
        }
    }
}

fn in_transaction<T>(
    connection: &Connection,
    change: impl Fn(&Connection) -> Result<T, StoreError>,
) -> Result<T, StoreError> {
    let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
    // Another file may have been copied over this one.
    if schema::version(&transaction)? != schema::CURRENT {
        return Err(StoreError::Other("the schema has changed".into()));
    }
    let value = change(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

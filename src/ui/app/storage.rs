//! The database on a thread of its own, so that a slow disk never stalls a move.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use saper::career::Player;
use saper::store::{Recovery, Store, StoreError};

use super::task::Crash;

enum Message {
    Job(Box<dyn FnOnce(&mut Worker) + Send>),
    /// Answered once the database is closed.
    Close(mpsc::Sender<()>),
}

/// The thread's side. It opens the database again for any job that finds none.
struct Worker {
    folder: PathBuf,
    playing: Player,
    store: Option<Store>,
}

/// A job's result, and the repair that the database needed on the way, if any.
type JobResult<T> = (Result<T, StoreError>, Option<Recovery>);

impl Worker {
    fn work<T>(
        &mut self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        // A panic drops the store, and with it any half-made change.
        let work = AssertUnwindSafe(|| {
            let mut store =
                self.store.take().map_or_else(|| Store::open(&self.folder, &self.playing), Ok)?;
            let result = job(&mut store);
            self.store = Some(store);
            result
        });
        panic::catch_unwind(work)
            .unwrap_or_else(|panic| Err(StoreError::Other(Crash::from(panic).0)))
    }
}

pub struct Storage(mpsc::Sender<Message>);

impl Storage {
    pub fn open(folder: PathBuf, playing: Player) -> Self {
        let (messages, inbox) = mpsc::channel();
        thread::spawn(move || {
            let mut worker = Worker { folder, playing, store: None };
            // A failure is met again, and reported, by the first job.
            let _ = worker.work(|_| Ok(()));
            for message in inbox {
                match message {
                    Message::Job(job) => job(&mut worker),
                    Message::Close(closed) => {
                        worker.store = None;
                        let _ = closed.send(());
                    }
                }
            }
        });
        Self(messages)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> JobResult<T> {
        let (answer, answered) = futures_channel::oneshot::channel();
        let _ = self.0.send(Message::Job(Box::new(move |worker| {
            let result = worker.work(job);
            let _ = answer.send((result, worker.store.as_mut().and_then(Store::take_recovery)));
        })));
        answered.await.unwrap_or_else(|gone| (Err(StoreError::Other(gone.to_string())), None))
    }

    /// Closing tidies the files. Nothing is lost if it takes too long and is cut short.
    pub fn close(&self, patience: Duration) {
        let (closed, wait) = mpsc::channel();
        if self.0.send(Message::Close(closed)).is_ok() && wait.recv_timeout(patience).is_err() {
            tracing::warn!("the database did not close in time");
        }
    }
}

#[cfg(test)]
mod tests {
    use gtk::glib::MainContext;

    use super::*;

    #[test]
    fn a_job_that_panics_fails_and_the_next_one_works() {
        let folder = tempfile::tempdir().unwrap();
        let storage = Storage::open(folder.path().into(), Player::default());
        MainContext::new().block_on(async {
            let (result, _) = storage.run::<()>(|_| panic!("out of order")).await;
            assert_eq!(result, Err(StoreError::Other("out of order".into())));
            assert_eq!(storage.run(Store::check_writable).await.0, Ok(()));
        });
    }
}

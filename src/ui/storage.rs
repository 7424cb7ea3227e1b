//! The database on a thread of its own, so that a slow disk never stalls a move.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use gettextrs::gettext;
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::store::{GameId, Store, StoreError};
use saper::text::{Fill, Worded};

type Job = Box<dyn FnOnce(&mut Worker) + Send>;
type Change = Box<dyn Fn(&mut Store) -> Result<(), StoreError> + Send>;

struct Worker {
    store: Store,
    /// Each game's latest change, if the disk refused it; oldest first.
    overdue: VecDeque<(GameId, Change)>,
}

impl Worker {
    fn catch_up(&mut self) {
        while self.overdue.front().is_some_and(|(_, change)| change(&mut self.store).is_ok()) {
            self.overdue.pop_front();
        }
    }

    fn change_game<T>(
        &mut self,
        id: GameId,
        change: impl Fn(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.overdue.retain(|(other, _)| *other != id);
        self.catch_up();
        let result = change(&mut self.store);
        if let Err(StoreError::Full | StoreError::Unwritable | StoreError::Busy) = result {
            self.overdue.push_back((id, Box::new(move |store| change(store).map(drop))));
        }
        result
    }
}

/// How opening the database went.
enum Opening {
    Fine,
    SetAside(PathBuf),
    ReadOnly,
    InMemory(StoreError),
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Storage)]
    pub struct Storage {
        /// Why results are not being saved; empty while they are.
        #[property(get, set)]
        problem: RefCell<String>,
        pub lasting_problem: RefCell<String>,
        pub(super) worker: RefCell<Option<(mpsc::Sender<Job>, thread::JoinHandle<()>)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Storage {
        const NAME: &str = "MinesStorage";
        type Type = super::Storage;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Storage {}
}

glib::wrapper! {
    pub struct Storage(ObjectSubclass<imp::Storage>);
}

thread_local! {
    static STORAGE: Storage = glib::Object::new();
}

impl Storage {
    pub fn get() -> Self {
        STORAGE.with(Self::clone)
    }

    /// Opens the database. `set_aside` is told where a damaged one went.
    pub fn open(&self, set_aside: impl FnOnce(PathBuf) + 'static) {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (report, reported) = async_channel::bounded(1);
        let worker = thread::spawn(move || {
            let (store, opening) = open_store();
            let _ = report.try_send(opening);
            if let Some(store) = store {
                let mut worker = Worker { store, overdue: VecDeque::new() };
                queue.into_iter().for_each(|job| job(&mut worker));
                worker.catch_up();
            }
        });
        self.imp().worker.replace(Some((jobs, worker)));
        let storage = self.clone();
        glib::spawn_future_local(async move {
            match reported.recv().await {
                Ok(Opening::SetAside(path)) => set_aside(path),
                Ok(Opening::ReadOnly) => {
                    storage.set_problem(not_saved(&gettext("The database is read-only.")));
                }
                Ok(Opening::InMemory(error)) => {
                    storage.set_problem(not_saved(&error.worded()));
                    storage.imp().lasting_problem.replace(storage.problem());
                }
                Ok(Opening::Fine) | Err(_) => {}
            }
        });
    }

    /// Waits for the writes that are still queued.
    pub fn close(&self) {
        if let Some((jobs, worker)) = self.imp().worker.take() {
            drop(jobs);
            let _ = worker.join();
        }
    }

    /// Queues a question. Jobs run, and answer, in the order in which they were queued.
    pub fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
        done: impl FnOnce(Result<T, StoreError>) + 'static,
    ) {
        self.run(|worker| job(&mut worker.store), done);
    }

    /// Like [`Self::read`], for a widget that may be gone by the time of the answer.
    pub fn read_for<W: ObjectType, T: Send + 'static>(
        &self,
        widget: &W,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
        done: impl FnOnce(&W, Result<T, StoreError>) + 'static,
    ) {
        let widget = widget.downgrade();
        self.read(job, move |answer| {
            if let Some(widget) = widget.upgrade() {
                done(&widget, answer);
            }
        });
    }

    /// Queues a change. A failure shows as the `problem` until a later change succeeds.
    pub fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
        done: impl FnOnce(T) + 'static,
    ) {
        let job = |worker: &mut Worker| {
            worker.catch_up();
            job(&mut worker.store)
        };
        self.run(job, self.reporting(done));
    }

    /// Like [`Self::write`], for a change that makes any earlier one to the game needless. If the
    /// disk refuses it, it is tried again before each later change and on quitting.
    pub fn write_game<T: Send + 'static>(
        &self,
        id: GameId,
        change: impl Fn(&mut Store) -> Result<T, StoreError> + Send + 'static,
        done: impl FnOnce(T) + 'static,
    ) {
        self.run(move |worker| worker.change_game(id, change), self.reporting(done));
    }

    fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker) -> T + Send + 'static,
        done: impl FnOnce(T) + 'static,
    ) {
        let (answer, answered) = async_channel::bounded(1);
        if let Some((jobs, _)) = &*self.imp().worker.borrow() {
            let _ = jobs.send(Box::new(move |worker| drop(answer.try_send(job(worker)))));
        }
        glib::spawn_future_local(async move {
            if let Ok(result) = answered.recv().await {
                done(result);
            }
        });
    }

    fn reporting<T, Done: FnOnce(T)>(
        &self,
        done: Done,
    ) -> impl FnOnce(Result<T, StoreError>) + use<T, Done> {
        let storage = self.clone();
        move |result| {
            let mut problem = storage.imp().lasting_problem.borrow().clone();
            match result {
                Ok(value) => done(value),
                Err(error) if problem.is_empty() => problem = not_saved(&error.worded()),
                Err(_) => {}
            }
            if problem != storage.problem() {
                storage.set_problem(problem);
            }
        }
    }

    pub fn show_problems_in(&self, banner: &adw::Banner) {
        banner.set_use_markup(false);
        self.bind_property("problem", banner, "title").sync_create().build();
        self.bind_property("problem", banner, "revealed")
            .transform_to(|_, problem: &str| Some(!problem.is_empty()))
            .sync_create()
            .build();
    }
}

fn open_store() -> (Option<Store>, Opening) {
    match Store::open(&glib::user_data_dir().join("saper")) {
        Ok(opened) if opened.store.is_read_only() => (Some(opened.store), Opening::ReadOnly),
        Ok(opened) => {
            (Some(opened.store), opened.set_aside.map_or(Opening::Fine, Opening::SetAside))
        }
        Err(error) => (Store::in_memory().ok(), Opening::InMemory(error)),
    }
}

fn not_saved(cause: &str) -> String {
    // Translators: {cause} is a whole sentence.
    gettext("Results are not being saved. {cause}").fill(&[("cause", &cause)])
}

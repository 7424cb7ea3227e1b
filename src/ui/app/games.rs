//! The program's one [`Play`], joined to the database. Commands go in with the time and the
//! settings, events come out as a signal, and what play wants stored is sent until it is there.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::lock::{Mutex, MutexGuard};
use gettextrs::gettext;
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::career::{Attempts, Player, Players};
use saper::learn::Overview;
use saper::play::{Command, Context, Event, Listing, Play, Session, Snapshot};
use saper::solver::{FairMove, Ruling};
use saper::store::{Recovery, Store, StoreError};
use saper::text::{Fill, Worded};

use super::dates::{now, today};
use super::settings::Settings;
use super::signal::{Signal, signals};
use super::storage::Storage;
use super::task::{self, Task, Timer};

/// What one command brought about.
pub const HAPPENED: Signal<Games, Rc<[Event]>> = Signal::new("happened");
/// A damaged database was replaced.
pub const RECOVERED: Signal<Games, Recovery> = Signal::new("recovered");
/// More finished games have their figures. Tells whether any may still lack them.
pub const ASSESSED: Signal<Games, bool> = Signal::new("assessed");

/// Ahead of input and of the window's layout, which on X11 waits for the server at -110.
const SAVING_PRIORITY: i32 = -120;
const BETWEEN_TRIES: Duration = Duration::from_secs(1);
/// The two waits together keep quitting under three seconds.
const WAIT_FOR_SAVES: Duration = Duration::from_secs(2);
const WAIT_FOR_CLOSING: Duration = Duration::from_millis(500);

mod imp {
    use super::*;

    #[derive(glib::Properties)]
    #[properties(wrapper_type = super::Games)]
    pub struct Games {
        /// Why results are not being saved; empty while they are.
        #[property(get, set)]
        problem: RefCell<String>,
        /// Where another Saper has the saved games, as a sentence; empty if none has.
        #[property(get, set)]
        waiting_for: RefCell<String>,
        pub play: RefCell<Play>,
        pub storage: Storage,
        /// Held from a database job's start until play has heard of its result.
        pub database_lock: Mutex<()>,
        pub is_save_due: Cell<bool>,
        /// Set while saving fails.
        pub next_try: RefCell<Option<Timer>>,
        /// A listener may send a command. Its events wait here until the earlier ones are emitted.
        pub queued_events: RefCell<VecDeque<Rc<[Event]>>>,
        pub is_emitting: Cell<bool>,
        pub has_read_players: Cell<bool>,
        pub next_clock_save: RefCell<Option<Timer>>,
        /// The latest move of a Fair game that was too slow to judge at once.
        pub ruling: RefCell<Option<Task>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Games {
        const NAME: &str = "MinesGames";
        type Type = super::Games;

        fn new() -> Self {
            let player = Settings::get().player();
            Self {
                problem: RefCell::default(),
                waiting_for: RefCell::default(),
                play: Play::new(&player, rand::make_rng()).into(),
                storage: Storage::open(glib::user_data_dir().join("saper"), player),
                database_lock: Mutex::default(),
                is_save_due: Cell::default(),
                next_try: RefCell::default(),
                queued_events: RefCell::default(),
                is_emitting: Cell::default(),
                has_read_players: Cell::default(),
                next_clock_save: RefCell::default(),
                ruling: RefCell::default(),
            }
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Games {
        signals!(HAPPENED, RECOVERED, ASSESSED);

        fn constructed(&self) {
            self.parent_constructed();
            Settings::get().connect_player_changed(glib::clone!(
                #[weak(rename_to = games)]
                self.obj(),
                move |player| games.play_as(&player)
            ));
        }
    }
}

glib::wrapper! {
    pub struct Games(ObjectSubclass<imp::Games>);
}

impl Games {
    /// Begins to open the database.
    pub fn open() -> Self {
        glib::Object::new()
    }

    pub fn send(&self, command: Command) {
        self.dispatch(command);
        if self.has_unsaved() {
            self.save_soon();
        }
    }

    /// The game on the board.
    pub fn current(&self) -> Option<Rc<Session>> {
        self.imp().play.borrow().current()
    }

    /// The player's games in progress, latest first.
    pub fn listings(&self) -> Vec<Listing> {
        let context = context();
        self.imp().play.borrow().listings(&context).collect()
    }

    pub fn can_take_back(&self) -> bool {
        self.imp().play.borrow().can_take_back()
    }

    /// The player's daily attempts.
    pub fn attempts(&self) -> Attempts {
        self.imp().play.borrow().attempts().clone()
    }

    pub fn players(&self) -> Players {
        self.imp().play.borrow().players().clone()
    }

    /// The one who is playing.
    pub fn player(&self) -> Player {
        self.imp().play.borrow().player().clone()
    }

    pub fn play_as(&self, name: &Player) {
        self.dispatch(Command::PlayAs(name.clone()));
        self.remember_player();
    }

    pub fn switch_player(&self, player: &Player) {
        // Someone who has given a name and made no move yet would drop out of the list.
        if !Settings::get().lacks_player() {
            self.send(Command::KeepPlayer);
        }
        self.play_as(player);
    }

    /// Someone who was playing without a name has now given one. Learn never asks for a name, so
    /// their lessons move to the new one, unless they also have games under the old.
    pub fn note_first_name(&self, unnamed: Player) {
        let (players, name) = (self.players(), self.player());
        if players.stored().contains(&unnamed) && !players.stored().contains(&name) {
            task::spawn(self, async |games| {
                let hand_over = move |store: &mut Store| match store.count_games(&unnamed)? {
                    0 => store.rename_player(&unnamed, &name).map(drop),
                    _ => Ok(()),
                };
                // If it fails the lessons stay under the account's name, and the banner tells why.
                let _ = games.query(hand_over).await;
                let _ = games.restore().await;
            });
        }
    }

    /// Changes players or their games in the store. `playing` is the one who plays from then on.
    pub async fn change_store<T: Send + 'static>(
        &self,
        playing: &Player,
        change: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let value = self.query(change).await?;
        self.dispatch(Command::StoreChanged);
        // The change is made, and the start page tells if the games cannot be read.
        let _ = self.restore().await;
        self.play_as(playing);
        Ok(value)
    }

    /// With a database but no settings, as on a new computer, whoever played last goes on playing.
    fn adopt_last_player(&self, snapshot: &Snapshot) {
        if !self.imp().has_read_players.replace(true)
            && self.current().is_none()
            && Settings::get().lacks_player()
            && self.player().among(&snapshot.players).is_none()
            && let Some(last) = &snapshot.played_last
        {
            self.play_as(last);
        }
    }

    fn remember_player(&self) {
        let (settings, player) = (Settings::get(), self.player());
        if settings.player() != player {
            settings.set_player(&player);
        }
    }

    /// Works on the database, after the saves that are due. A failure is logged here, and is the
    /// caller's to show.
    pub async fn query<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let _lock = self.lock_after_saving().await;
        let result = self.run(job).await;
        if let Err(error) = &result {
            tracing::error!(%error, "a query failed");
        }
        result
    }

    /// Brings play up to date with the database.
    pub async fn restore(&self) -> Result<(), StoreError> {
        // No `await` may come between the query and the command, or a save could slip in.
        let snapshot = self.query(Store::snapshot).await?;
        self.adopt_last_player(&snapshot);
        self.dispatch(Command::Restore(snapshot));
        self.remember_player();
        Ok(())
    }

    /// Where the player stands in Learn, whether or not all of that is stored yet.
    pub async fn overview(&self) -> Result<Overview, StoreError> {
        let (player, today) = (self.player(), today());
        let asked = player.clone();
        let mut overview = self.query(move |store| store.overview(&asked, today)).await?;
        for progress in self.imp().play.borrow().unsaved_progress(&player) {
            overview.note(&progress, today);
        }
        Ok(overview)
    }

    /// Tries a write after the reads that are waiting, so that a problem shows before the first move.
    pub async fn check_saving(&self) {
        drop(self.lock_after_saving().await);
        self.save_soon();
    }

    /// Tries briefly to save what is unsaved. Tells whether all is saved.
    pub async fn save_before_quitting(&self) -> bool {
        if self.has_unsaved() {
            self.imp().is_save_due.set(true);
            let _ = glib::future_with_timeout(WAIT_FOR_SAVES, self.spawn_save()).await;
        }
        !self.has_unsaved()
    }

    pub fn close(&self) {
        self.imp().storage.close(WAIT_FOR_CLOSING);
    }

    pub fn show_problems_in(&self, banner: &adw::Banner) {
        banner.set_use_markup(false);
        self.bind_property("problem", banner, "title").sync_create().build();
        self.bind_property("problem", banner, "revealed")
            .transform_to(|_, problem: &str| Some(!problem.is_empty()))
            .sync_create()
            .build();
    }

    fn has_unsaved(&self) -> bool {
        !self.imp().play.borrow().is_all_saved()
    }

    fn save_soon(&self) {
        if !self.imp().is_save_due.replace(true) {
            self.spawn_save();
        }
    }

    fn spawn_save(&self) -> glib::JoinHandle<()> {
        let games = self.clone();
        glib::MainContext::default().spawn_local_with_priority(SAVING_PRIORITY.into(), async move {
            drop(games.lock_after_saving().await);
        })
    }

    async fn lock_after_saving(&self) -> MutexGuard<'_, ()> {
        let imp = self.imp();
        let lock = imp.database_lock.lock().await;
        if imp.is_save_due.take() {
            let outcome = self.deliver().await;
            self.report(outcome);
        }
        lock
    }

    async fn deliver(&self) -> Result<(), StoreError> {
        let batch = self.imp().play.borrow().unsaved();
        if batch.is_empty() {
            return self.run(Store::check_writable).await;
        }
        let (delivery, error) = self.run(|store| Ok(store.deliver(batch))).await?;
        self.dispatch(Command::Delivered(delivery));
        error.map_or(Ok(()), Err)
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (result, recovery) = self.imp().storage.run(job).await;
        let waiting_for = match &result {
            Err(StoreError::InUse(holder)) => holder.worded(),
            _ => String::new(),
        };
        if waiting_for != self.waiting_for() {
            self.set_waiting_for(waiting_for);
        }
        if let Some(recovery) = recovery {
            RECOVERED.emit(self, recovery);
        }
        result
    }

    fn report(&self, outcome: Result<(), StoreError>) {
        let next_try = outcome.is_err().then(|| Timer::after(BETWEEN_TRIES, self, Self::save_soon));
        let has_failed_before = self.imp().next_try.replace(next_try).is_some();
        let problem = match &outcome {
            Ok(()) => String::new(),
            // Another program may hold the lock for only a moment.
            Err(StoreError::Busy) if !has_failed_before => return,
            // Translators: {cause} is a whole sentence.
            Err(error) => {
                gettext("Results are not being saved. {cause}").fill(&[("cause", &error.worded())])
            }
        };
        if problem != self.problem() {
            match outcome {
                Ok(()) => tracing::info!("saving works again"),
                Err(error) => tracing::error!(%error, "saving fails"),
            }
            self.set_problem(problem);
        }
    }

    fn rule_on(&self, request: Arc<FairMove>) {
        let asked = request.clone();
        let task = Task::spawn(
            move |cancel| asked.rule(cancel),
            self,
            |games, ruling| {
                // After a crash, which is logged, the move takes its chance and the game goes on.
                games.send(Command::Ruled(request, ruling.unwrap_or(Ruling::MinesStay)));
            },
        );
        self.imp().ruling.replace(Some(task));
    }

    fn dispatch(&self, command: Command) {
        let (imp, context) = (self.imp(), context());
        let events = imp.play.borrow_mut().handle(command, &context);
        let until_save = imp.play.borrow().time_until_save(context.now);
        let save = |games: &Self| games.send(Command::SaveClock);
        imp.next_clock_save.replace(until_save.map(|delay| Timer::after(delay, self, save)));
        if events.is_empty() {
            return;
        }
        tracing::debug!(?events);
        for event in &events {
            if let Event::RulingRequested(request) = event {
                self.rule_on(request.clone());
            }
        }
        imp.queued_events.borrow_mut().push_back(events.into());
        if !imp.is_emitting.replace(true) {
            let next = || imp.queued_events.borrow_mut().pop_front();
            while let Some(events) = next() {
                HAPPENED.emit(self, events);
            }
            imp.is_emitting.set(false);
        }
    }
}

fn context() -> Context {
    let settings = Settings::get();
    Context {
        now: Instant::now(),
        timestamp: now(),
        today: today(),
        win_by_flagging: settings.win_by_flagging(),
        question_marks: settings.question_marks(),
        flag_from_numbers: settings.flag_from_numbers(),
    }
}

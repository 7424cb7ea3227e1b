//! The program's one [`Play`]: it is given the time and the settings here, and its events go out as
//! a signal. `saving.rs` takes what it wants stored to the database.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Instant;

use futures_util::lock::Mutex;
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::career::Attempts;
use saper::play::{Command, Context, Event, Listing, Play, Session};
use saper::store::Recovery;

use super::dates::{now, today};
use super::settings::Settings;
use super::signal::Signal;
use super::storage::Storage;
use super::task::Timer;

/// What one command brought about.
pub const HAPPENED: Signal<Games, Rc<[Event]>> = Signal::new("happened");
/// A damaged database was replaced.
pub const RECOVERED: Signal<Games, Recovery> = Signal::new("recovered");
/// More finished games have their figures. Tells whether any may still lack them.
pub const ASSESSED: Signal<Games, bool> = Signal::new("assessed");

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
        pub turn: Mutex<()>,
        pub is_save_due: Cell<bool>,
        /// Set while saving fails.
        pub next_try: RefCell<Option<Timer>>,
        /// The events of commands that a listener gave, which wait until it has heard the last.
        pub unheard: RefCell<VecDeque<Rc<[Event]>>>,
        pub is_emitting: Cell<bool>,
        pub has_read_players: Cell<bool>,
        pub is_assessing: Cell<bool>,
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
                turn: Mutex::default(),
                is_save_due: Cell::default(),
                next_try: RefCell::default(),
                unheard: RefCell::default(),
                is_emitting: Cell::default(),
                has_read_players: Cell::default(),
                is_assessing: Cell::default(),
            }
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Games {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 3]> =
                LazyLock::new(|| [HAPPENED.declare(), RECOVERED.declare(), ASSESSED.declare()]);
            &*SIGNALS
        }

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

thread_local! {
    static GAMES: Games = glib::Object::new();
}

impl Games {
    /// The first call begins to open the database.
    pub fn get() -> Self {
        GAMES.with(Self::clone)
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

    /// The player's daily attempts.
    pub fn attempts(&self) -> Attempts {
        self.imp().play.borrow().attempts().clone()
    }

    pub(super) fn dispatch(&self, command: Command) {
        let (imp, context) = (self.imp(), context());
        let events = imp.play.borrow_mut().handle(command, &context);
        if events.is_empty() {
            return;
        }
        tracing::debug!(?events);
        imp.unheard.borrow_mut().push_back(events.into());
        if !imp.is_emitting.replace(true) {
            let next = || imp.unheard.borrow_mut().pop_front();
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

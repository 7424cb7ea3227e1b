//! The one owner of the games in progress. [`Play`] takes a [`Command`] and returns [`Event`]s, and
//! it alone decides what is saved or replaced, and knows who is playing. It is handed its time and
//! randomness and hands back what to store, so it never blocks.

mod command;
mod daily;
mod event;
mod fairness;
mod moves;
mod outbox;
mod roster;
mod saving;
mod search;
mod session;

use std::collections::BTreeSet;
use std::rc::Rc;

use rand_chacha::ChaCha8Rng;

pub use command::{Command, Context, Replacing};
use daily::Calendar;
pub use event::Event;
use outbox::Outbox;
pub use outbox::{Batch, Change, Delivery, Receipt};
pub use roster::Listing;
use roster::WayBack;
pub use saving::Snapshot;
pub use search::{LayoutRequest, LayoutSearch};
pub use session::{Phase, Session, WinResult};

use crate::career::{Attempts, Player, Players, StoredGame};

pub struct Play {
    players: Players,
    /// The game on the board.
    current: Option<Rc<Session>>,
    /// Everyone's other games in progress, latest first.
    waiting: Vec<StoredGame>,
    /// The game given up last, if it can be taken back.
    discarded: Option<StoredGame>,
    calendar: Calendar,
    outbox: Outbox,
    /// How many stored games are known to be unreadable.
    unreadable: usize,
    rng: ChaCha8Rng,
    /// What the command at hand has brought about so far.
    events: Vec<Event>,
}

impl Play {
    pub fn new(playing: &Player, rng: ChaCha8Rng) -> Self {
        Self {
            players: Players::new(BTreeSet::new(), playing),
            current: None,
            waiting: Vec::new(),
            discarded: None,
            calendar: Calendar::default(),
            outbox: Outbox::default(),
            unreadable: 0,
            rng,
            events: Vec::new(),
        }
    }

    /// A command that does not apply just now does nothing.
    pub fn handle(&mut self, command: Command, context: &Context) -> Vec<Event> {
        self.follow_calendar(context.today);
        match command {
            Command::Start(record) => self.start(record, context),
            Command::NewGame(category, replacing) => self.new_game(category, replacing, context),
            Command::Retry => self.retry(context),
            Command::Daily(day) => self.open_daily(day, context),
            Command::Continue(id) => self.continue_game(id, context),
            Command::GiveUp(id) => self.give_up(id, WayBack::Always, context),
            Command::TakeBack => self.take_back(context),
            Command::Input(input, cell) => self.input(input, cell, context),
            Command::Undo => self.undo(context),
            Command::Pause => self.pause(context),
            Command::Resume => self.resume(context),
            Command::Tick => self.tick(context),
            Command::Help(help) => self.help(help, context),
            Command::Reveal(layout, help) => self.reveal(&layout, help, context),
            Command::Learn(progress) => self.store(Change::Learn(self.player().clone(), progress)),
            Command::SearchNoticed => self.notice_search(),
            Command::Searched(order, layout) => self.receive_layout(order, layout, context),
            Command::CancelSearch => self.cancel_search(),
            Command::AcceptOffer => self.accept_offer(context),
            Command::Restore(snapshot) => self.restore(snapshot, context),
            Command::Delivered(delivery) => self.acknowledge(delivery, context),
            Command::StoreChanged => self.forget_stored(),
            Command::PlayAs(name) => self.play_as(&name),
            Command::KeepPlayer => self.store(Change::AddPlayer(self.player().clone())),
        }
        std::mem::take(&mut self.events)
    }

    /// The game on the board as it is now. Later commands leave this copy as it was.
    pub fn current(&self) -> Option<Rc<Session>> {
        self.current.clone()
    }

    pub fn players(&self) -> &Players {
        &self.players
    }

    /// The one who is playing.
    pub fn player(&self) -> &Player {
        self.players.playing()
    }

    /// The player's days, whether or not all of that is stored yet.
    pub fn attempts(&self) -> &Attempts {
        self.calendar.of(self.player())
    }

    fn play_as(&mut self, name: &Player) {
        self.players.switch_to(name);
        if self.discarded.as_ref().is_some_and(|game| game.player != *self.player()) {
            self.withdraw_take_back();
        }
    }

    fn current_mut(&mut self) -> Option<&mut Session> {
        self.current.as_mut().map(Rc::make_mut)
    }
}

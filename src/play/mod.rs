//! The one owner of the games in progress. [`Play`] takes a [`Command`] and returns [`Event`]s, and
//! it alone decides what is saved or replaced, and knows who is playing. It is handed its time and
//! randomness and hands back what to store, so it never blocks.

mod calendar;
mod command;
mod event;
mod ledger;
mod mouse_log;
mod outbox;
mod restart;
mod roster;
mod search;
mod session;
mod sight;
mod waiting_move;

use std::rc::Rc;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

pub use command::{Command, Context, NextGame, Replacing};
pub use event::Event;
use ledger::Ledger;
pub use ledger::Snapshot;
pub use mouse_log::{MouseLog, MouseReport, MouseStep};
pub use outbox::{Batch, Change, Delivery, Receipt};
pub use restart::{RestartGuard, Trigger};
pub use roster::Listing;
use roster::Roster;
use search::Queued;
pub use search::{LayoutRequest, LayoutSearch};
use session::{Intent, SaveState};
pub use session::{Phase, Session, WinResult};
use sight::Sight;

use crate::career::{Attempt, Attempts, GameId, Player, Players, RankStatus, StoredGame};
use crate::engine::{
    Cell, Day, Game, Help, Input, Layout, Mark, Mode, Move, Origin, Record, Status,
};
use crate::generator::{self, GenerateError, Progress};
use crate::learn::LearningProgress;
use crate::solver::{Cancel, FairMove, Ruling};

/// A game that is given up within this many moves is only a restart, and leaves no trace.
const MOVES_OF_A_RESTART: usize = 5;

/// When a game that is given up can be taken back.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TakeBack {
    Always,
    UnlessRestart,
}

pub struct Play {
    roster: Roster,
    ledger: Ledger,
    /// How many stored games are known to be unreadable.
    unreadable: usize,
    rng: ChaCha8Rng,
    /// What the command at hand has brought about so far.
    events: Vec<Event>,
}

impl Play {
    pub fn new(playing: &Player, rng: ChaCha8Rng) -> Self {
        let ledger = Ledger::new(playing);
        Self { roster: Roster::default(), ledger, unreadable: 0, rng, events: Vec::new() }
    }

    /// A command that does not apply just now does nothing.
    pub fn handle(&mut self, command: Command, context: &Context) -> Vec<Event> {
        self.follow_calendar(context.today);
        match command {
            Command::Start(record) => self.start(record, context),
            Command::NewGame(next, replacing) => self.new_game(next, replacing, context),
            Command::Retry => self.retry(context),
            Command::Daily(day) => self.open_daily(day, context),
            Command::Continue(id) => self.continue_game(id, context),
            Command::GiveUp(id) => self.give_up(id, TakeBack::Always, context),
            Command::TakeBack => self.take_back(context),
            Command::Mouse(steps) => self.track(steps, context),
            Command::Input(input, cell) => self.input(input, cell, context),
            Command::Undo => self.undo(context),
            Command::Pause => self.pause(context),
            Command::Resume => _ = self.change_session(|session| session.resume(context.now)),
            Command::SaveClock => self.save(context),
            Command::Help(help) => self.help(help, context),
            Command::Reveal(layout, help) => self.reveal(&layout, help, context),
            Command::Analyse(sketch) => self.note_analysed(Sight::Position(&sketch), context),
            Command::Learn(progress) => {
                self.ledger.store(Change::Learn(self.player().clone(), progress))
            }
            Command::ShowSearch => _ = self.change_session(Session::show_search),
            Command::Searched(request, layout) => self.receive_layout(request, layout, context),
            Command::CancelSearch => _ = self.change_session(Session::cancel_search),
            Command::AcceptOffer => self.accept_offer(context),
            Command::Ruled(request, ruling) => self.receive_ruling(&request, ruling, context),
            Command::Restore(snapshot) => self.restore(snapshot, context),
            Command::Delivered(delivery) => self.acknowledge(delivery, context),
            Command::StoreChanged => {
                self.roster.forget_stored(&self.ledger.outbox, &mut self.events)
            }
            Command::PlayAs(name) => self.play_as(&name),
            Command::KeepPlayer => self.ledger.store(Change::AddPlayer(self.player().clone())),
        }
        std::mem::take(&mut self.events)
    }

    /// The game on the board as it is now. Later commands leave this copy as it was.
    pub fn current(&self) -> Option<Rc<Session>> {
        self.roster.current.clone()
    }

    /// The player's games in progress, latest first.
    pub fn listings(&self, context: &Context) -> impl Iterator<Item = Listing> {
        self.roster.listings(self.player(), context.now)
    }

    pub fn can_take_back(&self) -> bool {
        self.roster.discarded.is_some()
    }

    pub fn players(&self) -> &Players {
        &self.ledger.players
    }

    /// The one who is playing.
    pub fn player(&self) -> &Player {
        self.ledger.players.playing()
    }

    /// The player's days, whether or not all of that is stored yet.
    pub fn attempts(&self) -> &Attempts {
        self.ledger.calendar.of(self.player())
    }

    /// What is not yet stored. It stays so until a `Command::Delivered` says otherwise.
    pub fn unsaved(&self) -> Batch {
        self.ledger.outbox.changes().to_vec()
    }

    pub fn is_all_saved(&self) -> bool {
        self.ledger.outbox.changes().is_empty()
    }

    pub fn unsaved_progress(&self, player: &Player) -> Vec<LearningProgress> {
        self.ledger.outbox.progress_of(player)
    }

    /// When to send `Command::SaveClock`, if a clock is running.
    pub fn time_until_save(&self, now: Instant) -> Option<Duration> {
        self.roster.current.as_ref()?.time_until_save(now)
    }

    fn play_as(&mut self, name: &Player) {
        self.ledger.players.switch_to(name);
        if self.roster.discarded.as_ref().is_some_and(|game| game.player != *self.player()) {
            self.events.extend(self.roster.withdraw_take_back());
        }
    }

    /// Tells whether there is a game on the board and it has changed.
    fn change_session(&mut self, change: impl FnOnce(&mut Session) -> Option<Event>) -> bool {
        let event = self.roster.current_mut().and_then(change);
        let has_changed = event.is_some();
        self.events.extend(event);
        has_changed
    }

    // Starting, replacing and continuing games

    fn start(&mut self, mut record: Record, context: &Context) {
        // Moves that are made already were made under the rule that the record has.
        if record.moves.is_empty() {
            record.win_by_flagging = context.win_by_flagging;
        }
        record.strict = record.is_strict();
        record.inherit_moves();
        let (id, player) = (GameId(self.rng.random()), self.player().clone());
        let game = StoredGame { id, player, elapsed: record.time(), record };
        self.put_on_board(game, SaveState::Unsaved, context);
    }

    fn new_game(&mut self, next: NextGame, replacing: Replacing, context: &Context) {
        let replaced = self.listings(context).find(|game| match replacing {
            Replacing::Nothing => false,
            Replacing::Current => {
                self.roster.unfinished_current().is_some_and(|session| session.id() == game.id)
                    && !matches!(game.origin, Origin::Daily(_))
            }
            Replacing::SameCategory => {
                game.origin == Origin::Random && game.category == next.category
            }
        });
        if let Some(replaced) = replaced {
            self.give_up(replaced.id, TakeBack::UnlessRestart, context);
        }
        let record = Record::new(next.category.params, next.category.mode);
        self.start(Record { strict: next.strict, ..record }, context);
    }

    fn retry(&mut self, context: &Context) {
        let Some(session) = self.current().filter(|session| session.can_retry()) else {
            return;
        };
        self.give_up(session.id(), TakeBack::UnlessRestart, context);
        // Or taking it back would win a rank with what the second try showed.
        if let Some(game) = &mut self.roster.discarded
            && game.id == session.id()
            && RankStatus::of(&game.record).counts()
        {
            game.record.help.push(Help::LayoutSeen);
        }
        self.start(session.record().retried_from(0), context);
    }

    fn open_daily(&mut self, day: Day, context: &Context) {
        if day > context.today {
            return;
        }
        let attempt = Origin::Daily(day);
        let origin = if day == context.today { attempt } else { Origin::Retried(Some(day)) };
        let unfinished = |origin| self.listings(context).find(|game| game.origin == origin);
        if let Some(game) = unfinished(attempt).or_else(|| unfinished(origin)) {
            return self.continue_game(Some(game.id), context);
        }
        let board = self.ledger.calendar.board(day).clone();
        self.start(Record::on_board(board, Mode::NoGuess(None), origin), context);
    }

    fn continue_game(&mut self, id: Option<GameId>, context: &Context) {
        if let Some(id) = id.or_else(|| Some(self.listings(context).next()?.id))
            && let Some(game) = self.roster.take(id, self.ledger.players.playing(), context.now)
        {
            self.put_on_board(game, SaveState::Unfinished, context);
        }
    }

    fn give_up(&mut self, id: GameId, take_back: TakeBack, context: &Context) {
        if let Some(game) = self.roster.take(id, self.ledger.players.playing(), context.now) {
            let is_restart = is_restart(&game.record);
            let change = if is_restart { Change::Discard } else { Change::End };
            self.ledger.store(change(game.clone(), context.timestamp));
            let is_offered = take_back == TakeBack::Always || !is_restart;
            self.roster.discarded = is_offered.then_some(game);
            self.events.push(Event::Discarded);
            self.events.extend(is_offered.then_some(Event::TakeBackOffered));
        }
    }

    fn take_back(&mut self, context: &Context) {
        if let Some(game) = self.roster.discarded.take() {
            self.put_on_board(game, SaveState::Unfinished, context);
        }
    }

    fn put_on_board(&mut self, game: StoredGame, save_state: SaveState, context: &Context) {
        let session = match Session::new(game, save_state, context.now) {
            Ok(session) => session,
            Err(error) => {
                tracing::error!(%error, "a record is no game");
                return self.events.push(Event::Unreadable(1));
            }
        };
        if self.roster.unfinished_current().is_some() {
            self.save(context);
        }
        self.roster.put_on_board(session, context.now);
        self.events.push(Event::Began);
        self.change_session(Session::note_tried_flags);
        self.save(context);
    }

    // Playing the game on the board

    /// The move that follows saves the steps, but none follows a pause.
    fn track(&mut self, steps: Vec<MouseStep>, context: &Context) {
        if let Some(session) = self.roster.current_mut() {
            session.track(steps, context.now);
            if *session.phase() == Phase::Paused {
                self.save(context);
            }
        }
    }

    fn input(&mut self, input: Input, cell: Cell, context: &Context) {
        if let Some(session) = self.roster.current.as_ref().filter(|session| session.is_playable())
        {
            self.input_at(input, cell, session.time(context.now), context);
        }
    }

    /// `time` is the clock's reading when the input came.
    fn input_at(&mut self, input: Input, cell: Cell, time: Duration, context: &Context) {
        let session = self.roster.current_mut();
        match session.and_then(|session| session.interpret(input, cell, time, context)) {
            Some(Intent::Move(action)) => self.rule_on(action, time, context),
            Some(Intent::LayMines) => self.lay_mines(cell, context),
            Some(Intent::FlagMines(mines)) => {
                self.note_help(Help::FlagsFromNumbers, context);
                for mine in mines {
                    self.make_move(Move::Mark(mine, Mark::Flag), Ruling::MinesStay, time, context);
                }
            }
            Some(Intent::StartFirst(start)) => self.events.push(Event::StartFirst(start)),
            None => {}
        }
    }

    /// Makes the move, unless Fair needs a worker to judge it first.
    fn rule_on(&mut self, action: Move, time: Duration, context: &Context) {
        let Some(session) = self.roster.current_mut() else {
            return;
        };
        let Some(request) = session.fair_move(action, || self.rng.random()) else {
            return self.make_move(action, Ruling::MinesStay, time, context);
        };
        match request.rule_quickly() {
            Some(ruling) => self.make_move(action, ruling, time, context),
            None => self.events.push(session.await_ruling(request, action, time)),
        }
    }

    fn receive_ruling(&mut self, request: &FairMove, ruling: Ruling, context: &Context) {
        let session = self.roster.current_mut();
        if let Some(waiting) = session.and_then(|session| session.take_waiting_move(request)) {
            self.make_move(waiting.action, ruling, waiting.time, context);
            for (queued, time) in waiting.queued {
                match queued {
                    Queued::Mouse(steps) => self.track(steps, context),
                    Queued::Input(input, cell) => self.input_at(input, cell, time, context),
                }
            }
        }
    }

    fn make_move(&mut self, action: Move, ruling: Ruling, time: Duration, context: &Context) {
        let Some(session) = self.roster.current_mut() else {
            return;
        };
        let shows_more = session.play(action, ruling, time, context.now, &mut self.events);
        let is_over = session.game().status().is_over();
        if shows_more {
            self.note_layout_seen(context);
        }
        if !is_over {
            return self.save(context);
        }
        self.events.push(Event::Ended);
        if let Some(game) = self.roster.current_mut().and_then(|session| session.end(context.now)) {
            self.ledger.store(Change::End(game, context.timestamp));
        }
    }

    fn undo(&mut self, context: &Context) {
        let next_id = GameId(self.rng.random());
        if let Some(session) = self.roster.current_mut().filter(|session| session.can_undo()) {
            if let Some(emptied) = session.undo(next_id, context.now, &mut self.events) {
                self.ledger.store(Change::Discard(emptied, context.timestamp));
            }
            self.save(context);
        }
    }

    fn pause(&mut self, context: &Context) {
        if self.change_session(|session| session.pause(context.now)) {
            self.save(context);
        }
    }

    fn lay_mines(&mut self, start: Cell, context: &Context) {
        let seed = self.rng.random();
        let Some(request) =
            self.roster.current_mut().map(|session| session.begin_search(start, seed))
        else {
            return;
        };
        if request.needs_worker() {
            self.events.push(Event::LayoutRequested(request));
        } else {
            let layout = request.generate(&Cancel::default(), &Progress::default());
            self.receive_layout(request, layout, context);
        }
    }

    fn receive_layout(
        &mut self,
        request: LayoutRequest,
        layout: Result<Layout, GenerateError>,
        context: &Context,
    ) {
        if let Some(session) = self.roster.current_mut()
            && let Some(search) = session.end_search(request, layout, &mut self.events)
        {
            self.make_move(Move::Open(request.start), Ruling::MinesStay, Duration::ZERO, context);
            for queued in search.queued.unwrap_or_default() {
                match queued {
                    Queued::Mouse(steps) => self.track(steps, context),
                    Queued::Input(input, cell) => self.input(input, cell, context),
                }
            }
            if search.pauses {
                self.pause(context);
            }
        }
    }

    fn accept_offer(&mut self, context: &Context) {
        if let Some(start) = self.roster.current_mut().and_then(Session::relax_mode) {
            self.events.push(Event::Began);
            self.lay_mines(start, context);
        }
    }

    // Help. What is seen of a layout in one place costs every game on that layout its rank.

    fn help(&mut self, help: Help, context: &Context) {
        if self.roster.current.as_ref().is_some_and(|session| session.is_playable()) {
            self.note_help(help, context);
        }
    }

    fn note_analysed(&mut self, sight: Sight, context: &Context) {
        self.unrank_off_board(sight, Help::Hint, context);
        if self.is_current_spoiled_by(sight) {
            self.note_help(Help::Hint, context);
        }
    }

    fn note_help(&mut self, help: Help, context: &Context) {
        if self.change_session(|session| session.note_help(help)) {
            self.note_layout_seen(context);
            self.save(context);
        }
    }

    fn reveal(&mut self, layout: &Layout, help: Help, context: &Context) {
        self.reveal_off_board(layout, help, context);
        if self.is_current_spoiled_by(Sight::Layout(layout))
            && self.change_session(|session| session.note_help(help))
        {
            self.save(context);
        }
    }

    fn is_current_spoiled_by(&self, sight: Sight) -> bool {
        let current = self.roster.current.as_ref();
        current
            .is_some_and(|session| sight.spoils(session.player(), session.record(), self.player()))
    }

    /// The game on the board has shown the player more of its layout.
    fn note_layout_seen(&mut self, context: &Context) {
        if let Some(session) = self.current()
            && session.record().origin != Origin::Random
            && let Some(layout) = session.game().layout()
        {
            self.reveal_off_board(layout, Help::LayoutSeen, context);
        }
    }

    fn reveal_off_board(&mut self, layout: &Layout, help: Help, context: &Context) {
        self.unrank_off_board(Sight::Layout(layout), help, context);
        // An attempt that is on the board carries its help in its own record.
        let is_attempt_on_board = self.roster.current.as_ref().is_some_and(|session| {
            session.player() == self.player()
                && session.record().origin == Origin::Daily(context.today)
        });
        if !is_attempt_on_board
            && self.attempts().on(context.today) == Attempt::Untouched
            && layout.params() == generator::daily_params()
            && self.ledger.calendar.board(context.today).layout == *layout
        {
            self.ledger.store(Change::SeeDay(self.player().clone(), context.today));
            self.events.push(Event::DayUnranked);
        }
    }

    fn unrank_off_board(&mut self, sight: Sight, help: Help, context: &Context) {
        for game in self.roster.unrank_off_board(sight, self.ledger.players.playing(), help) {
            if game.record.origin == Origin::Daily(context.today) {
                self.events.push(Event::DayUnranked);
            }
            self.ledger.store(Change::Save(game));
        }
    }

    // To the store and back

    fn follow_calendar(&mut self, today: Day) {
        self.events.extend(self.roster.follow_calendar(&self.ledger.calendar, today));
    }

    fn save(&mut self, context: &Context) {
        self.follow_calendar(context.today);
        if let Some(game) = self.roster.current_mut().and_then(|session| session.save(context.now))
        {
            self.ledger.store(Change::Save(game));
        }
    }

    /// The snapshot replaces what play knew, except for the game on the board and unsaved changes.
    fn restore(&mut self, snapshot: Snapshot, context: &Context) {
        let Snapshot { unfinished, unreadable, attempts, players, .. } = snapshot;
        // A name that was typed before the players were known may mean one of them.
        if let Some(session) = self.roster.current_mut()
            && let Some(player) = session.player.among(&players)
        {
            session.player = player.clone();
        }
        self.ledger.restore(players, attempts);
        self.roster.restore(unfinished, &self.ledger.outbox);
        self.follow_calendar(context.today);
        self.events.push(Event::Restored);
        if std::mem::replace(&mut self.unreadable, unreadable) < unreadable {
            self.events.push(Event::Unreadable(unreadable));
        }
    }

    fn acknowledge(&mut self, delivery: Delivery, context: &Context) {
        for (change, receipt) in delivery {
            self.ledger.outbox.remove(&change);
            match (&*change, receipt) {
                (Change::Save(game) | Change::End(game, _), Receipt::EndedElsewhere) => {
                    tracing::info!(id = game.id.0, "a game has ended elsewhere");
                    self.ledger.outbox.forget(game.id);
                    self.events.extend(self.roster.note_ended_elsewhere(game.id));
                }
                (Change::End(game, _), _) => {
                    let streak = self.ledger.calendar.of(&game.player).streak(context.today);
                    let result = match (receipt, RankStatus::of(&game.record)) {
                        (Receipt::Ranked(rank), _) => WinResult::Ranked(rank),
                        (_, RankStatus::Daily) => WinResult::Streak(streak),
                        _ => WinResult::Unranked,
                    };
                    self.change_session(|session| session.set_result(game, result));
                }
                _ => {}
            }
        }
    }
}

fn is_restart(record: &Record) -> bool {
    let has_begun =
        |game: &Game| game.status() != Status::Ready || record.help.contains(&Help::Undo);
    !Game::new(record.clone())
        .is_ok_and(|game| has_begun(&game) && game.own_moves() > MOVES_OF_A_RESTART)
}

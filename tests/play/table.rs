//! A [`Play`] with a clock, a calendar and a store that the test turns.

use std::rc::Rc;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saper::career::{Category, Entry, GameId, Outcome, StoredGame};
use saper::engine::{Board, Cell, Day, Input, Layout, Mode, Origin, Params, Record, SizeLimit};
use saper::play::{Command, Context, Event, NextGame, Play, Replacing, Session};
use saper::store::Store;

pub const TODAY: Day = Day(20_812);

pub struct Table {
    pub play: Play,
    pub store: Store,
    pub context: Context,
}

pub fn category(board: &str) -> Category {
    Category { params: Params::parse(board, SizeLimit::Large).unwrap(), mode: Mode::Classic }
}

/// A game with no moves on this board, whose start is 8:
///
/// ```text
/// * 2 * 1
/// 1 2 1 1
/// 0 0 0 0
/// ```
pub fn small(origin: Origin) -> Record {
    let layout = Layout::new(category("4x3x2").params.grid(), [0, 2]).unwrap();
    Record::on_board(Board::new(layout, Some(8)), Mode::Classic, origin)
}

impl Default for Table {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Table {
    pub fn seeded(seed: u64) -> Self {
        Self::with(Store::in_memory().unwrap(), seed)
    }

    pub fn with(store: Store, seed: u64) -> Self {
        let context = Context {
            now: Instant::now(),
            timestamp: 0,
            today: TODAY,
            win_by_flagging: true,
            question_marks: true,
            flag_from_numbers: false,
        };
        let mut table = Self {
            play: Play::new(&"Ada".into(), ChaCha8Rng::seed_from_u64(seed)),
            store,
            context,
        };
        table.restore();
        table
    }

    /// Quits once all is saved, and starts again.
    pub fn restart(mut self) -> Self {
        self.send(Command::Pause);
        self.deliver();
        Self::with(self.store, self.context.timestamp as u64)
    }

    /// Gives a command a second after the last, and stores nothing.
    pub fn send(&mut self, command: Command) -> Vec<Event> {
        self.context.now += Duration::from_secs(1);
        self.context.timestamp += 1;
        self.play.handle(command, &self.context)
    }

    pub fn deliver(&mut self) -> Vec<Event> {
        let (delivery, error) = self.store.deliver(self.play.unsaved());
        assert_eq!(error, None);
        self.play.handle(Command::Delivered(delivery), &self.context)
    }

    pub fn restore(&mut self) -> Vec<Event> {
        let snapshot = self.store.snapshot().unwrap();
        self.play.handle(Command::Restore(snapshot), &self.context)
    }

    pub fn play_as(&mut self, name: &str) {
        self.send(Command::PlayAs(name.into()));
    }

    /// Renames the one who is playing, or merges them into another, as the window does.
    pub fn merge_into(&mut self, name: &str) {
        self.send(Command::Pause);
        self.deliver();
        self.store.rename_player(self.play.player(), &name.into()).unwrap();
        self.send(Command::StoreChanged);
        self.restore();
        self.play_as(name);
    }

    pub fn current(&self) -> Rc<Session> {
        self.play.current().expect("a game is on the board")
    }

    pub fn layout(&self) -> Layout {
        self.current().game().layout().expect("the mines are laid").clone()
    }

    pub fn click(&mut self, cell: Cell) -> Vec<Event> {
        self.send(Command::Input(Input::Click, cell))
    }

    pub fn mark(&mut self, cell: Cell) -> Vec<Event> {
        self.send(Command::Input(Input::Mark, cell))
    }

    /// Starts [`small`] and opens its start.
    pub fn begin(&mut self, origin: Origin) -> GameId {
        self.send(Command::Start(small(origin)));
        self.click(8);
        self.current().id()
    }

    /// Makes enough moves for giving up to count, and leaves the board as it was.
    pub fn dither(&mut self) {
        for _ in 0..6 {
            self.mark(0);
        }
    }

    pub fn open_start(&mut self) -> Vec<Event> {
        self.click(self.current().game().start_cell().expect("a start is marked"))
    }

    pub fn new_game(&mut self, replacing: Replacing) -> Vec<Event> {
        self.send(Command::NewGame(category("4x3x2").into(), replacing))
    }

    pub fn new_fair_game(&mut self, board: &str, strict: bool) {
        let category = Category { mode: Mode::Fair, ..category(board) };
        self.send(Command::NewGame(NextGame { category, strict }, Replacing::Nothing));
    }

    pub fn win(&mut self) {
        let layout = self.layout();
        for cell in layout.grid().cells().filter(|&cell| !layout.is_mine(cell)) {
            if self.current().game().cell(cell).can_open() {
                self.click(cell);
            }
        }
    }

    pub fn lose(&mut self) {
        self.click(self.layout().mines().next().unwrap());
    }

    pub fn listed(&self) -> Vec<GameId> {
        self.play.listings(&self.context).map(|game| game.id).collect()
    }

    /// The unfinished games in the store, once all is saved.
    pub fn stored(&mut self) -> Vec<StoredGame> {
        self.deliver();
        self.store.snapshot().unwrap().unfinished
    }

    /// The player's finished games, once all is saved; the newest first.
    pub fn history(&mut self) -> Vec<Entry> {
        self.deliver();
        self.store.history(self.play.player()).unwrap().into_iter().rev().collect()
    }

    pub fn outcomes(&mut self) -> Vec<Outcome> {
        self.history().iter().map(|game| game.outcome).collect()
    }
}

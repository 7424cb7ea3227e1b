use std::sync::Arc;
use std::time::Instant;

use super::{Delivery, LayoutRequest, MouseStep, Snapshot};
use crate::career::{Category, GameId, Player};
use crate::engine::{Cell, Day, Help, Input, Layout, Params, Record, Sketch};
use crate::generator::GenerateError;
use crate::learn::LearningProgress;
use crate::solver::{FairMove, Ruling};

#[derive(Clone, Debug)]
pub enum Command {
    /// Begins a game from this record. Any other that is in progress stays, to be continued.
    Start(Record),
    NewGame(NextGame, Replacing),
    /// Plays the board again from its start, in place of the game on it.
    Retry,
    /// Opens a day's board, or goes back to it. Only today's can become an attempt.
    Daily(Day),
    /// Puts a game in progress on the board; the player's latest, if none is named.
    Continue(Option<GameId>),
    GiveUp(GameId),
    /// Brings back the game that was given up last, if that was offered.
    TakeBack,

    /// What the mouse has done since the last move. It is sent before an input, and after a pause.
    Mouse(Vec<MouseStep>),
    Input(Input, Cell),
    Undo,
    Pause,
    Resume,
    /// Saves the game for its clock's sake, when `Play::time_until_save` says.
    SaveClock,
    /// The player is about to see help with the game on the board.
    Help(Help),
    /// The player has been given this layout, as a file, a code or a review.
    Reveal(Layout, Help),
    /// The player is about to see this position answered, which may be that of a game in progress.
    Analyse(Sketch),
    /// Stores the player's progress in a lesson or a drill, as reliably as a game.
    Learn(LearningProgress),

    /// The search for a board has gone on for long enough to be shown.
    ShowSearch,
    Searched(LayoutRequest, Result<Layout, GenerateError>),
    CancelSearch,
    /// Goes on after a search has failed: at the nearest grade, or else in Opening mode.
    AcceptOffer,
    /// The answer to `Event::RulingRequested`.
    Ruled(Arc<FairMove>, Ruling),

    /// What the store holds. No [`Delivery`] may be made between its reading and this command.
    Restore(Snapshot),
    Delivered(Delivery),
    /// Players were renamed, merged or removed, or games imported. All must be restored anew.
    StoreChanged,

    /// The player whom this name means takes over, or a new one.
    PlayAs(Player),
    /// Stores the one who is playing, even if they have nothing yet.
    KeepPlayer,
}

/// A game on a random board.
#[derive(Clone, Copy, Debug)]
pub struct NextGame {
    pub category: Category,
    /// It counts only in Fair.
    pub strict: bool,
}

impl NextGame {
    /// Another game of the same kind.
    pub fn after(record: &Record) -> Self {
        Self { category: Category::of(record), strict: record.is_strict() }
    }

    pub fn on(self, params: Params) -> Self {
        Self { category: Category { params, ..self.category }, ..self }
    }
}

impl From<Category> for NextGame {
    fn from(category: Category) -> Self {
        Self { category, strict: false }
    }
}

/// The game that a new one takes the place of. Another player's is never given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacing {
    Nothing,
    /// The one on the board. It is given up unless it is the day's one attempt.
    Current,
    /// The latest on a random board of the new game's size, mines and mode.
    SameCategory,
}

/// The moment of a command, and the player's preferences then.
#[derive(Clone, Debug)]
pub struct Context {
    pub now: Instant,
    /// Seconds since 1970.
    pub timestamp: i64,
    pub today: Day,
    pub win_by_flagging: bool,
    pub question_marks: bool,
    pub flag_from_numbers: bool,
}

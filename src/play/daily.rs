//! The daily board, and which game is the day's attempt.

use std::collections::BTreeMap;

use super::{Context, Play};
use crate::engine::{Board, Day, Game, Help, Mode, Origin, Record};
use crate::generator;
use crate::store::Attempt;

/// How far a day has got. It never goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DayState {
    #[default]
    Untouched,
    Claimed,
    /// Its board was seen in a game other than the attempt.
    Marked,
    Ended,
}

impl From<Attempt> for DayState {
    fn from(attempt: Attempt) -> Self {
        match attempt {
            Attempt::None => Self::Untouched,
            Attempt::Unfinished => Self::Claimed,
            Attempt::Helped => Self::Marked,
            Attempt::Lost | Attempt::Won { .. } => Self::Ended,
        }
    }
}

/// The days as the store has them, with what it has yet to be told.
#[derive(Default)]
pub(super) struct Calendar {
    days: BTreeMap<Day, DayState>,
    /// The board that was asked for last, which takes a while to make.
    board: Option<(Day, Board)>,
}

impl Calendar {
    pub fn state(&self, day: Day) -> DayState {
        self.days.get(&day).copied().unwrap_or_default()
    }

    pub fn advance(&mut self, day: Day, state: DayState) {
        self.days.insert(day, self.state(day).max(state));
    }

    /// A game on a day's board that has not begun is that day's attempt only if it still can be.
    pub fn admit(&self, game: &mut Game) {
        if let (Origin::Daily(day), None) = (game.record().origin, game.attempted_day()) {
            match self.state(day) {
                DayState::Untouched => {}
                DayState::Marked => game.note_help(Help::Rehearsal),
                DayState::Claimed | DayState::Ended => game.note_retry(),
            }
        }
    }

    pub fn board(&mut self, day: Day) -> &Board {
        self.board.take_if(|(made_for, _)| *made_for != day);
        &self.board.get_or_insert_with(|| (day, generator::daily(day))).1
    }
}

impl Play {
    pub(super) fn open_daily(&mut self, context: &Context) {
        let attempt = Origin::Daily(context.today);
        let unfinished = self.listings(context.now).find(|game| game.origin == attempt);
        if let Some(game) = unfinished {
            return self.continue_game(Some(game.id), context);
        }
        let board = self.calendar.board(context.today).clone();
        self.start(Record::on_board(board, Mode::NoGuess, attempt), context);
    }
}

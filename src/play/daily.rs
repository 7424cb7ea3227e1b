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
            Attempt::Lost { .. } | Attempt::Won { .. } => Self::Ended,
        }
    }
}

/// Each player's days as the store has them, with what it has yet to be told.
#[derive(Default)]
pub(super) struct Calendar {
    days: BTreeMap<(String, Day), DayState>,
    /// The board that was asked for last, which takes a while to make.
    board: Option<(Day, Board)>,
}

impl Calendar {
    pub fn state(&self, player: &str, day: Day) -> DayState {
        self.days.get(&(player.to_owned(), day)).copied().unwrap_or_default()
    }

    pub fn advance(&mut self, player: &str, day: Day, state: DayState) {
        self.days.insert((player.to_owned(), day), self.state(player, day).max(state));
    }

    /// A game on a day's board that has not begun is that day's attempt only if it still can be.
    pub fn admit(&self, player: &str, game: &mut Game) {
        if let (Origin::Daily(day), None) = (game.record().origin, game.attempted_day()) {
            match self.state(player, day) {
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
    pub(super) fn open_daily(&mut self, day: Day, context: &Context) {
        if day > context.today {
            return;
        }
        let attempt = Origin::Daily(day);
        let origin = if day == context.today { attempt } else { Origin::Retried(Some(day)) };
        let unfinished = |origin| self.listings(context).find(|game| game.origin == origin);
        // Yesterday's attempt may have run past midnight. An older one must not mend the streak.
        let recent = unfinished(attempt).filter(|_| day.0 >= context.today.0 - 1);
        if let Some(game) = recent.or_else(|| unfinished(origin)) {
            return self.continue_game(Some(game.id), context);
        }
        let board = self.calendar.board(day).clone();
        self.start(Record::on_board(board, Mode::NoGuess(None), origin), context);
    }
}

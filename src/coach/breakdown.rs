//! One game's time, move by move.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Habit;
use super::reasoning::Reasoner;
use super::waste::WasteFinder;
use crate::engine::{Cell, Game, Record, Status};
use crate::review::{self, Review};
use crate::solver::Cancel;

/// What a move took to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thought {
    /// One number gave it, or an earlier move's pattern had. These moves set the usual time.
    Routine,
    /// A pattern, a forced guess or a jump, which answers for any time beyond the usual.
    Extra(Habit),
    /// The start, a mistake, a proof without a name, or a click that took no reasoning.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveTime {
    /// The move's index in the record.
    pub index: usize,
    pub cell: Cell,
    /// Since the click before.
    pub time: Duration,
    /// The part of that time in which the pointer stood still, if it was recorded.
    pub resting: Option<Duration>,
    pub thought: Thought,
    /// Why the click gained nothing.
    pub waste: Option<Habit>,
}

impl MoveTime {
    pub fn shows(&self, habit: Habit) -> bool {
        self.thought == Thought::Extra(habit) || self.waste == Some(habit)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Breakdown {
    /// Every click in order. Their times add up to the game's.
    pub moves: Vec<MoveTime>,
}

impl Breakdown {
    /// `None` if the work was cancelled or the record is not valid.
    pub fn of(record: &Record, review: &Review, cancel: &Cancel) -> Option<Self> {
        let played = Game::new(record.clone()).ok()?;
        let record = played.record();
        let mut game = Game::new(record.retried_from(0)).ok()?;
        let (mut reasoner, mut waste) = (Reasoner::new(&game)?, WasteFinder::default());
        let (mut moves, mut before) = (Vec::new(), Duration::ZERO);
        let mut first_timed = 0;
        let mut clicks = played.counted_moves().peekable();
        for (index, &timed) in record.moves.iter().enumerate() {
            let verdict = review.step_at(index).map(|step| step.verdict);
            let thought = reasoner.think(&game, timed.action, verdict, cancel)?;
            waste.look_at(&game, index, timed.action);
            first_timed += usize::from(game.status() == Status::Ready);
            let changed = game.repeat(timed);
            reasoner.open(&game.numbers_in(&changed))?;
            waste.note_result(index, timed.action, &changed);
            if clicks.next_if(|&(click, _)| click == index).is_some() {
                let (cell, time) = (timed.action.cell(), timed.time.saturating_sub(before));
                let resting = record.pointer.resting(before, timed.time);
                moves.push(MoveTime { index, cell, time, resting, thought, waste: None });
                before = timed.time;
            }
        }
        let wasted = waste.finish(&game);
        // Clicks before the clock starts cost nothing.
        for timed in moves.iter_mut().filter(|timed| timed.index >= first_timed) {
            timed.waste = wasted.get(&timed.index).copied();
        }
        Some(Self { moves })
    }

    /// For a game by the ordinary rules that has no review yet.
    pub fn of_record(record: &Record, cancel: &Cancel) -> Option<Self> {
        Self::of(record, &review::review(record, cancel)?, cancel)
    }

    /// The record's move of that index.
    pub fn at(&self, index: usize) -> Option<&MoveTime> {
        self.moves.get(self.moves.binary_search_by_key(&index, |timed| timed.index).ok()?)
    }

    /// The time of the moves on each cell that had any.
    pub fn time_by_cell(&self) -> BTreeMap<Cell, Duration> {
        let mut times = BTreeMap::<Cell, Duration>::new();
        for timed in self.moves.iter().filter(|timed| !timed.time.is_zero()) {
            *times.entry(timed.cell).or_default() += timed.time;
        }
        times
    }
}

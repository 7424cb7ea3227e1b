//! What the workers have found out about the game under review.

use std::cell::OnceCell;
use std::rc::Rc;
use std::slice;

use gtk::prelude::*;
use saper::coach::{Advice, Breakdown, Costs, Habit};
use saper::engine::Record;
use saper::formats::Replay;
use saper::review::{self, Review};
use saper::solver::Cancel;

use crate::ui::app::task::{Crash, Task};
use crate::ui::board::TimeMap;

/// Where a game's time went.
#[derive(Default)]
pub struct Timing {
    pub breakdown: Breakdown,
    pub advice: Vec<Advice>,
    pub map: TimeMap,
}

impl Timing {
    fn of(record: &Record, review: &Review, cancel: &Cancel) -> Option<Self> {
        let breakdown = Breakdown::of(record, review, cancel)?;
        let advice = Costs::of(slice::from_ref(&breakdown)).advice();
        Some(Self { advice, map: TimeMap::new(breakdown.time_by_cell()), breakdown })
    }
}

/// A kind of move to step through.
#[derive(Clone, Copy)]
pub enum Sought {
    Mistake,
    WastedClick,
    Habit(Habit),
}

pub struct Findings {
    pub review: Review,
    /// It takes longer than the verdicts, and is empty until then.
    pub timing: Timing,
}

impl Findings {
    /// The moves' indices in the record, in order.
    pub fn moves(&self, sought: Sought) -> Vec<usize> {
        let moves = self.timing.breakdown.moves.iter();
        match sought {
            Sought::Mistake => {
                let mistakes = self.review.steps.iter().filter(|step| step.is_mistake());
                mistakes.map(|step| step.index).collect()
            }
            Sought::WastedClick => {
                moves.filter(|timed| timed.waste.is_some()).map(|timed| timed.index).collect()
            }
            Sought::Habit(habit) => {
                moves.filter(|timed| timed.shows(habit)).map(|timed| timed.index).collect()
            }
        }
    }

    /// The next such move after the one at `index`, going round to the first after the last.
    pub fn next(&self, sought: Sought, index: usize) -> Option<usize> {
        let moves = self.moves(sought);
        moves.iter().find(|&&later| later > index).or(moves.first()).copied()
    }
}

/// The work on a game's findings. Dropping it cancels that.
pub struct Analysis {
    _judging: Task,
    _timing: Rc<OnceCell<Task>>,
}

impl Analysis {
    /// `receive` gets the verdicts as soon as they are known, and then again with the timing.
    pub fn start<Page: ObjectType>(
        replay: &Replay,
        page: &Page,
        receive: impl Fn(&Page, Result<Findings, Crash>) + 'static,
    ) -> Self {
        let (can_be_timed, timing) = (replay.has_known_end(), Rc::<OnceCell<Task>>::default());
        let (record, rules, later) = (replay.record.clone(), replay.rules, Rc::downgrade(&timing));
        let judge =
            move |cancel: &_| Some((review::review(&record, cancel)?.under(&rules), record));
        let judging = Task::spawn(judge, page, move |page, judged| match judged.transpose() {
            Some(Ok((review, record))) => {
                receive(page, Ok(Findings { review: review.clone(), timing: Timing::default() }));
                let time = move |cancel: &_| {
                    Some(Findings { timing: Timing::of(&record, &review, cancel)?, review })
                };
                let done = move |page: &Page, timed: Result<Option<_>, _>| {
                    if let Some(timed) = timed.transpose() {
                        receive(page, timed);
                    }
                };
                if let Some(later) = later.upgrade().filter(|_| can_be_timed) {
                    later.get_or_init(|| Task::spawn(time, page, done));
                }
            }
            Some(Err(crash)) => receive(page, Err(crash)),
            None => {}
        });
        Self { _judging: judging, _timing: timing }
    }
}

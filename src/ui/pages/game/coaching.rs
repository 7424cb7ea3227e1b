//! What cost most in the game that has just ended.

use std::cell::RefCell;
use std::rc::Rc;
use std::slice;

use gtk::prelude::*;
use saper::coach::{Advice, Breakdown, Costs};
use saper::engine::Record;

use crate::ui::app::task::Task;

/// Dropping it cancels the work.
pub struct Coaching {
    _task: Task,
    advice: Rc<RefCell<Vec<Advice>>>,
}

impl Coaching {
    pub fn start<Page: ObjectType>(record: Record, page: &Page, on_known: fn(&Page)) -> Self {
        let advice = Rc::<RefCell<Vec<Advice>>>::default();
        let known = advice.clone();
        let work = move |cancel: &_| {
            Some(Costs::of(slice::from_ref(&Breakdown::of_record(&record, cancel)?)).advice())
        };
        let task = Task::spawn(work, page, move |page, advice| {
            // A crash is logged, and only leaves the advice out.
            known.replace(advice.ok().flatten().unwrap_or_default());
            on_known(page);
        });
        Self { _task: task, advice }
    }

    /// Empty until it is worked out.
    pub fn advice(&self) -> Vec<Advice> {
        self.advice.borrow().clone()
    }
}

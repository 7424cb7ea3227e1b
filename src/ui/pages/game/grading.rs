//! The grade of a no-guess board for which none was chosen. The daily board shows it from the start,
//! and any other once the game has ended.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::prelude::*;
use saper::engine::{Grade, Mode};
use saper::play::Session;
use saper::solver;

use crate::ui::app::task::Task;

#[derive(Default)]
pub struct Grading {
    /// It stays after a failure, so that the work is not tried again.
    task: RefCell<Option<Task>>,
    grade: Rc<Cell<Option<Grade>>>,
}

impl Grading {
    pub fn reset(&self) {
        self.task.take();
        self.grade.take();
    }

    /// The grade to show, if it is known. One that is due is worked out, and `on_known` is called.
    pub fn grade<Page: ObjectType>(
        &self,
        session: &Session,
        page: &Page,
        on_known: fn(&Page),
    ) -> Option<Grade> {
        let record = session.record();
        if record.mode != Mode::NoGuess(None) {
            return record.mode.grade();
        }
        let is_due = record.origin.day().is_some() || session.game().status().is_over();
        if let Some(board) =
            record.board.as_ref().filter(|_| is_due && self.task.borrow().is_none())
        {
            let (start, layout, known) = (board.start?, board.layout.clone(), self.grade.clone());
            let work = move |cancel: &_| solver::grade(&layout, start, cancel);
            self.task.replace(Some(Task::spawn(work, page, move |page, grade| {
                known.set(grade.ok().and_then(Result::ok));
                on_known(page);
            })));
        }
        self.grade.get()
    }
}

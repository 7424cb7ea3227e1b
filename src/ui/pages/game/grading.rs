//! The grade of a no-guess board for which none was chosen. The daily board shows it from the start,
//! and any other once the game has ended.

use adw::subclass::prelude::*;
use saper::engine::{Grade, Mode};
use saper::play::Session;
use saper::solver;

use super::MinesGamePage;
use crate::ui::app::task::Task;

#[derive(Default)]
pub enum Grading {
    #[default]
    NotAsked,
    /// It stays so if the work fails, which is logged.
    Asked {
        _task: Task,
    },
    Known(Grade),
}

impl MinesGamePage {
    /// The grade to show, if it is known. One that is due is worked out, and shown then.
    pub(super) fn grade(&self, session: &Session) -> Option<Grade> {
        let record = session.record();
        if record.mode != Mode::NoGuess(None) {
            return record.mode.grade();
        }
        match *self.imp().grading.borrow() {
            Grading::NotAsked => {}
            Grading::Asked { .. } => return None,
            Grading::Known(grade) => return Some(grade),
        }
        let is_due = record.origin.day().is_some() || session.game().status().is_over();
        let board = record.board.as_ref().filter(|_| is_due)?;
        let (start, layout) = (board.start?, board.layout.clone());
        let task = Task::spawn(
            move |cancel| solver::grade(&layout, start, cancel),
            self,
            |page, grade| {
                if let Ok(Ok(grade)) = grade {
                    page.imp().grading.replace(Grading::Known(grade));
                    page.follow(&[]);
                }
            },
        );
        self.imp().grading.replace(Grading::Asked { _task: task });
        None
    }
}

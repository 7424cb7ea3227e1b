//! Why the game was lost: a verdict in the result, and a proof to step through on request.

use std::collections::BTreeMap;
use std::rc::Rc;

use adw::subclass::prelude::*;
use saper::engine::{Game, Record};
use saper::review::{self, ExplainedMove};
use saper::solver::Cancel;
use saper::text::Worded;

use super::{MinesGamePage, Work};
use crate::ui::app::games::Games;
use crate::ui::app::task::Task;
use crate::ui::board::{Slide, Subject, slides};

pub struct Loss {
    /// The game as the player saw it before the fatal move.
    before: Game,
    pub slides: Vec<Slide>,
}

fn explain(record: &Record, cancel: &Cancel) -> Option<(ExplainedMove, Game)> {
    let explained = review::explain_loss(record, cancel)?;
    let before = Game::new(record.retried_from(explained.step.index)).ok()?;
    Some((explained, before))
}

impl MinesGamePage {
    pub(super) fn judge_loss(&self, record: Record) {
        let task = Task::spawn(
            move |cancel| explain(&record, cancel),
            self,
            |page, answer| {
                page.imp().work.replace(match answer {
                    Ok(Some((explained, before))) => {
                        let slides = slides::of_move(&explained);
                        Work::Judged(Rc::new(Loss { before, slides }))
                    }
                    Ok(None) => Work::Idle,
                    Err(crash) => Work::Unjudged(crash.worded()),
                });
                page.follow(&[]);
                page.show_loss();
            },
        );
        self.imp().work.replace(Work::Judging { _task: task });
    }

    pub(super) fn explain_loss(&self) {
        let Some(loss) = self.loss() else {
            return;
        };
        let assistant = &self.imp().assistant;
        self.focus_board();
        assistant.set_subject(Subject::of(&loss.before));
        // The result has said all that is on a first slide without a step.
        assistant.teach(loss.slides.clone(), usize::from(!loss.slides[0].is_step()));
    }

    /// The position that is being explained in place of the lost board, if one is.
    pub(super) fn past_subject(&self) -> Option<Subject> {
        Subject::of(&self.loss().filter(|_| self.imp().assistant.explaining())?.before)
    }

    /// A proof is drawn on the board as it was, since the mines would give its steps away.
    pub(super) fn show_loss(&self) {
        let (imp, Some(loss), Some(session)) = (self.imp(), self.loss(), Games::get().current())
        else {
            return;
        };
        self.update_view(&session);
        if imp.assistant.explaining() {
            imp.board.show_game(&loss.before, imp.aids.get());
            imp.board.set_played(session.record().moves.last().map(|fatal| fatal.action.cell()));
        } else {
            self.show_board(&session);
            imp.board.set_played(None);
            if let [first, rest @ ..] = &loss.slides[..]
                && (rest.is_empty() || !first.is_step())
            {
                imp.board.set_markings(&first.markings);
            }
        }
    }

    /// Takes what was drawn of a loss off the board too.
    pub(super) fn drop_work(&self) {
        let imp = self.imp();
        if matches!(imp.work.take(), Work::Judged(_)) {
            imp.assistant.dismiss();
            imp.board.set_markings(&BTreeMap::new());
            imp.board.set_played(None);
        }
    }

    fn loss(&self) -> Option<Rc<Loss>> {
        match &*self.imp().work.borrow() {
            Work::Judged(loss) => Some(loss.clone()),
            _ => None,
        }
    }
}

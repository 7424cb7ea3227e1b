//! What the page does about the events of play: it repaints cells, speaks and starts work.

use adw::subclass::prelude::*;
use gettextrs::gettext;
use saper::engine::{Cell, Help, Move, Status};
use saper::generator::Progress;
use saper::play::{Command, Event, Order, Session};
use saper::text::{self, Worded};

use super::{MinesGamePage, Work};
use crate::ui::app::games::Games;
use crate::ui::app::task::Task;
use crate::ui::app::words;
use crate::ui::widgets::{announce, toast};

impl MinesGamePage {
    pub fn follow(&self, events: &[Event]) {
        let Some(session) = Games::get().current() else {
            return;
        };
        let imp = self.imp();
        for event in events {
            match *event {
                Event::Began => self.begin(&session),
                Event::Moved { action, ref changed, was_first } => {
                    self.show_move(&session, action, changed, was_first);
                }
                Event::StartFirst(start) => imp.board.go_to(start),
                Event::Undone => {
                    self.drop_work();
                    self.show_board(&session);
                    announce(self, &gettext("Move undone"));
                }
                Event::Ended => self.end(&session),
                Event::Helped { help: Help::Xyzzy, .. } => self.show_board(&session),
                Event::Helped { help: Help::Hint, lost_rank } => {
                    imp.assistant.set_unranks(lost_rank)
                }
                Event::SearchOrdered(order) => self.search(order),
                _ => {}
            }
        }
        self.update_view(&session);
    }

    fn begin(&self, session: &Session) {
        let imp = self.imp();
        self.drop_work();
        imp.grading.take();
        imp.last_typed.take();
        imp.assistant.reset();
        self.show_board(session);
        if let Some(start) = session.game().start_cell() {
            imp.board.go_to(start);
        }
    }

    fn show_move(&self, session: &Session, action: Move, changed: &[Cell], was_first: bool) {
        let (imp, game) = (self.imp(), session.game());
        let is_over = game.status().is_over();
        // The first and the last move also change what the other cells show.
        if was_first || is_over {
            self.show_board(session);
        } else {
            imp.board.show_changes(game, imp.aids.get(), changed);
        }
        // Also for a move that did nothing: a blind player would wonder whether the key was heard.
        match (action, changed.len()) {
            _ if is_over => {}
            (Move::Chord(_), count) | (_, count @ 2..) => {
                announce(self, &words::cells_opened(count))
            }
            _ => announce(self, &words::cell_state(game.cell(action.cell()))),
        }
    }

    fn end(&self, session: &Session) {
        let (status, record) = (session.game().status(), session.record().clone());
        announce(self, &format!("{}. {}", words::outcome(status), text::seconds(record.time())));
        if status == Status::Lost {
            self.judge_loss(record);
        }
    }

    fn search(&self, order: Order) {
        let progress = Progress::default();
        let watched = progress.clone();
        let task = Task::spawn(
            move |cancel| order.generate(cancel, &watched),
            self,
            move |page, layout| match layout {
                Ok(layout) => Games::get().send(Command::Searched(order, layout)),
                Err(crash) => {
                    Games::get().send(Command::CancelSearch);
                    toast(page, &crash.worded());
                }
            },
        );
        self.imp().work.replace(Work::Searching { _task: task, progress });
    }
}

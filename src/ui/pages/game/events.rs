//! What the page does about the events of play: it repaints cells, speaks and starts work.

use std::time::Instant;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use saper::engine::{Cell, CellState, Game, Help, Mark, Move, Status};
use saper::generator::Progress;
use saper::play::{Command, Event, LayoutRequest, Phase, Session, WinResult};
use saper::text::{self, Worded};

use super::{MinesGamePage, Work};
use crate::ui::app::games::Games;
use crate::ui::app::task::Task;
use crate::ui::app::words;
use crate::ui::board::Effect;
use crate::ui::widgets::{announce, holds_focus, toast};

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
                    imp.board.stop_animating();
                    self.drop_work();
                    self.show_board(&session);
                    announce(self, &gettext("Move undone"));
                }
                Event::Ended => self.end(&session),
                Event::Helped { help: Help::Xyzzy, .. } => self.show_board(&session),
                Event::Helped { help: Help::Hint, lost_rank } => {
                    imp.assistant.set_unranks(lost_rank)
                }
                Event::LayoutRequested(order) => self.search(order),
                _ => {}
            }
        }
        self.follow_take_back(events);
        self.celebrate(&session);
        self.update_view(&session);
    }

    /// The offer stands until the next move.
    fn follow_take_back(&self, events: &[Event]) {
        let is_offered = events.contains(&Event::TakeBackOffered) && events.contains(&Event::Began);
        let ends_offer = |event: &Event| {
            use Event::*;
            matches!(event, Discarded | Moved { .. } | LayoutRequested(_) | TakeBackLapsed)
        };
        if is_offered || events.iter().any(ends_offer) {
            self.offer_take_back(is_offered);
        }
    }

    pub(super) fn offer_take_back(&self, is_offered: bool) {
        let bar = &self.imp().take_back;
        if is_offered {
            announce(self, &gettext("Game discarded"));
        } else if holds_focus(&**bar) {
            self.focus_board();
        }
        bar.set_visible(is_offered);
    }

    /// A win's standing comes later than the win, from the store.
    fn celebrate(&self, session: &Session) {
        let is_best = matches!(session.phase(), Phase::Over(Some(WinResult::Ranked(rank)))
            if rank.lead(session.record().time()).is_none_or(|lead| lead > 0));
        if !self.imp().has_celebrated.replace(is_best) && is_best {
            self.imp().board.animate(Effect::Confetti, 0, []);
        }
    }

    fn begin(&self, session: &Session) {
        let imp = self.imp();
        self.drop_work();
        imp.grading.take();
        imp.board.stop_animating();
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
        self.animate_move(game, action, changed);
        if !is_over {
            imp.board.tell(action, changed.len());
        }
    }

    fn animate_move(&self, game: &Game, action: Move, changed: &[Cell]) {
        let (board, origin, cells) = (&self.imp().board, action.cell(), game.grid().cells());
        let changed = changed.iter().copied();
        match (game.status(), action) {
            (Status::Won, _) => board.animate(Effect::Win, origin, cells),
            (Status::Lost, _) => {
                let fatal = changed.clone().find(|&cell| game.cell(cell) == CellState::Exploded);
                let mines = cells.filter(|&cell| game.cell(cell) == CellState::Mine);
                board.animate(Effect::Blast, fatal.unwrap_or(origin), mines);
            }
            _ if changed.len() == 0 => {}
            (_, Move::Mark(_, Mark::Flag)) => board.animate(Effect::Planting, origin, changed),
            (_, Move::Mark(..)) => {}
            _ => board.animate(Effect::Opening, origin, changed),
        }
    }

    fn end(&self, session: &Session) {
        self.imp().ended.set(Some(Instant::now()));
        let (status, record) = (session.game().status(), session.record().clone());
        announce(self, &format!("{}. {}", words::outcome(status), text::seconds(record.time())));
        if status == Status::Lost {
            self.judge_loss(record);
        }
    }

    fn search(&self, order: LayoutRequest) {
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

//! Makes the page show its game.

use std::time::{Duration, Instant};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use saper::engine::{Grade, Status};
use saper::play::{Command, Phase, Session};
use saper::text::{Fill, Worded};

use super::actions::{PAUSE, RETRY, REVIEW, UNDO};
use super::result_bar::Remark;
use super::search_bar::SearchStatus;
use super::{MinesGamePage, Work};
use crate::ui::app::games::Games;
use crate::ui::app::task::Timer;
use crate::ui::app::words;
use crate::ui::board::Subject;
use crate::ui::widgets::{announce, counters, holds_focus};

/// A search that ends sooner than this is never shown.
const NOTICEABLE: Duration = Duration::from_millis(250);

impl MinesGamePage {
    pub(super) fn show_board(&self, session: &Session) {
        self.imp().board.show_game(session.game(), self.imp().aids.get());
    }

    /// Everything but the cells.
    pub(super) fn update_view(&self, session: &Session) {
        let (imp, game, phase) = (self.imp(), session.game(), session.phase());
        let (search, remark) = self.account(session);
        if imp.board.playable() != session.is_playable() {
            imp.board.set_playable(session.is_playable());
        }
        self.show_pause(*phase == Phase::Paused);
        if (search.is_none() && holds_focus(&*imp.search_bar))
            || (remark.is_none() && holds_focus(&*imp.result_bar))
        {
            self.focus_board();
        }
        imp.search_bar.show(search);
        imp.figures.show(Some(game).filter(|game| game.status().is_over()));
        if imp.stage.side_may_cover() != remark.is_some() {
            imp.stage.set_side_may_cover(remark.is_some());
        }
        let grade = self.grade(session);
        imp.result_bar.show(remark.map(|remark| (game, remark)), grade);
        for (action, enabled) in [
            (PAUSE, game.status() == Status::Playing),
            (UNDO, session.can_undo()),
            (RETRY, session.can_retry()),
            (REVIEW, game.status().is_over()),
        ] {
            self.action_set_enabled(action.name, enabled);
        }
        let subject = Subject::of(game).filter(|_| session.is_playable());
        imp.assistant.set_subject(subject.or_else(|| self.past_subject()));
        self.show_heading(session, grade);
        self.show_frame(session);
    }

    pub(super) fn read_counters(&self) {
        if let Some(session) = Games::get().current() {
            announce(
                self,
                &counters::spoken(session.game(), Some(session.time(Instant::now()))).join(". "),
            );
        }
    }

    /// What the search bar and the result have to say in this phase. Drops the work of any other.
    fn account(&self, session: &Session) -> (Option<SearchStatus>, Option<Remark>) {
        let work = self.imp().work.take();
        let (account, is_needed) = match (session.phase(), &work) {
            (Phase::Searching(search), Work::Searching { progress, .. }) => (
                (search.is_noticed().then(|| SearchStatus::Running(progress.fraction())), None),
                true,
            ),
            (Phase::NoBoard(_, error), _) => ((Some(SearchStatus::Failed(*error)), None), false),
            (Phase::Over(_), Work::Judged(loss)) => {
                let is_explained = self.imp().assistant.explaining();
                ((None, (!is_explained).then(|| Remark::of_loss(&loss.slides))), true)
            }
            (Phase::Over(_), Work::Unjudged(why)) => {
                ((None, Some(Remark::plain(why.clone()))), true)
            }
            (Phase::Over(standing), _) => {
                let remark = standing.map(|standing| Remark::of_win(standing, session.record()));
                ((None, Some(remark.unwrap_or_default())), true)
            }
            _ => ((None, None), false),
        };
        if is_needed {
            self.imp().work.replace(work);
        }
        account
    }

    fn show_heading(&self, session: &Session, grade: Option<Grade>) {
        let record = session.record();
        let mut subtitle = record.mode.with_grade(grade).worded();
        if !session.counts() {
            // Translators: {mode} is Classic, Opening or No Guess.
            subtitle = gettext("Unranked · {mode}").fill(&[("mode", &subtitle)]);
        }
        self.imp().heading.set_title(&words::game_title(record.origin, record.params));
        self.imp().heading.set_subtitle(&subtitle);
    }

    fn show_pause(&self, paused: bool) {
        let imp = self.imp();
        let (icon, tooltip) = if paused {
            ("media-playback-start-symbolic", gettext("Resume"))
        } else {
            ("media-playback-pause-symbolic", gettext("Pause"))
        };
        // Setting it again would lay the page out again, at every move.
        if imp.pause_button.icon_name().as_deref() != Some(icon) {
            imp.pause_button.set_icon_name(icon);
            imp.pause_button.set_tooltip_text(Some(&tooltip));
        }
        let (board, screen) =
            (imp.board.upcast_ref::<gtk::Widget>(), imp.pause_screen.upcast_ref());
        let (shown, hidden) = if paused { (screen, board) } else { (board, screen) };
        shown.set_visible(true);
        if holds_focus(hidden) {
            if paused {
                imp.resume_button.grab_focus()
            } else {
                board.grab_focus()
            };
        }
        hidden.set_visible(false);
    }

    /// Shows the counters, and asks to be called again when there is next something new to show.
    fn show_frame(&self, session: &Session) {
        let time = session.time(Instant::now());
        self.imp().counters.show(session.game(), Some(time));
        let timer = if session.is_running() {
            let rest_of_second = Duration::from_millis((1001 - time.subsec_millis()).into());
            Some(Timer::after(rest_of_second, self, |page| {
                Games::get().send(Command::Tick);
                if let Some(session) = Games::get().current() {
                    page.show_frame(&session);
                }
            }))
        } else {
            matches!(session.phase(), Phase::Searching(_)).then(|| {
                Timer::after(NOTICEABLE, self, |page| {
                    Games::get().send(Command::SearchNoticed);
                    page.follow(&[]);
                })
            })
        };
        self.imp().next_frame.replace(timer);
    }
}

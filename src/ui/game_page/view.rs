//! Makes the page show its session.

use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use saper::engine::Status;
use saper::text::{Fill, Worded};

use super::{MinesGamePage, counters};
use crate::ui::actions::{self, Action};
use crate::ui::assistant::Subject;
use crate::ui::session::Session;
use crate::ui::task::Timer;
use crate::ui::widgets::announce;
use crate::ui::window::MinesWindow;
use crate::ui::words;

/// While the player only thinks, a crash costs the clock no more than this many seconds.
const SECONDS_BETWEEN_SAVES: u64 = 5;

impl MinesGamePage {
    pub(super) fn show_board(&self) {
        let imp = self.imp();
        self.with_session(|session| imp.board.show_game(&session.game, imp.aids.get()));
    }

    /// Everything but the cells.
    pub(super) fn update_view(&self) {
        let imp = self.imp();
        let subject = self.with_session(|session| {
            let (game, paused) = (&session.game, session.is_paused());
            let over = game.status().is_over();
            let playable = !over && !paused && !imp.search_bar.get_visible();
            if imp.board.playable() != playable {
                imp.board.set_playable(playable);
            }
            self.show_pause(paused);
            if !over && imp.result_bar.focus_child().is_some() {
                self.focus_board();
            }
            imp.result_bar.set_visible(over);
            for (action, enabled) in [
                (Action::Pause, game.status() == Status::Playing),
                (Action::Undo, game.can_undo() && !paused && imp.search.borrow().is_none()),
                (Action::Retry, game.can_retry()),
                (Action::Review, over),
            ] {
                actions::set_enabled(&imp.actions, action, enabled);
            }
            Subject::of(game).filter(|_| playable)
        });
        imp.assistant.set_subject(subject.flatten());
        self.show_heading();
        self.show_counters();
        MinesWindow::of(self).inspect(|window| window.update_file_actions());
    }

    pub(super) fn show_heading(&self) {
        self.with_session(|session| {
            let record = session.record();
            let mut subtitle = record.mode.worded();
            if !record.counts() {
                // Translators: {mode} is Classic, Opening or No Guess.
                subtitle = gettext("Unranked · {mode}").fill(&[("mode", &subtitle)]);
            }
            self.imp().heading.set_title(&words::game_title(record));
            self.imp().heading.set_subtitle(&subtitle);
        });
    }

    pub(super) fn read_counters(&self) {
        self.with_session(|it| announce(self, &counters::spoken(&it.game, it.time()).join(". ")));
    }

    fn show_pause(&self, paused: bool) {
        let imp = self.imp();
        let (icon, tooltip) = if paused {
            ("media-playback-start-symbolic", gettext("Resume"))
        } else {
            ("media-playback-pause-symbolic", gettext("Pause"))
        };
        if imp.pause_button.icon_name().as_deref() == Some(icon) {
            return;
        }
        imp.pause_button.set_icon_name(icon);
        imp.pause_button.set_tooltip_text(Some(&tooltip));
        let (board, screen) =
            (imp.board.upcast_ref::<gtk::Widget>(), imp.pause_screen.upcast_ref());
        let (shown, hidden) = if paused { (screen, board) } else { (board, screen) };
        shown.set_visible(true);
        // Not `focus_child`, which is unset while the window is inactive.
        if self.root().and_then(|root| root.focus()).is_some_and(|it| it.is_ancestor(hidden)) {
            if paused {
                imp.resume_button.grab_focus()
            } else {
                board.grab_focus()
            };
        }
        hidden.set_visible(false);
    }

    /// Also asks to be called again when the clock's face next changes, and only then.
    fn show_counters(&self) {
        let tick = self.with_session(|session| {
            let time = session.time();
            self.imp().counters.show(&session.game, time);
            let page = self.downgrade();
            let rest_of_second = Duration::from_millis((1001 - time.subsec_millis()).into());
            session.is_running().then(|| {
                Timer::after(rest_of_second, move || page.upgrade().iter().for_each(Self::tick))
            })
        });
        self.imp().tick.replace(tick.flatten());
    }

    fn tick(&self) {
        self.show_counters();
        let time = self.with_session(Session::time).unwrap_or_default();
        if time.as_secs().is_multiple_of(SECONDS_BETWEEN_SAVES) {
            self.save();
        }
    }
}

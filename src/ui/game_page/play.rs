//! From an input to a move, and from a move to the store.

use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::engine::{Cell, Help, Move, Origin, Status};
use saper::review;
use saper::text::Worded;

use super::MinesGamePage;
use crate::ui::board::Input;
use crate::ui::session::Session;
use crate::ui::settings::Settings;
use crate::ui::storage::Storage;
use crate::ui::task::Task;
use crate::ui::widgets::announce;
use crate::ui::window::MinesWindow;
use crate::ui::words;

impl MinesGamePage {
    pub(super) fn handle_input(&self, input: Input, cell: Cell) {
        if self.hold_for_search(input, cell) {
            return;
        }
        let Some((action, needs_layout)) = self.with_session(|Session { game, .. }| {
            let action = match input {
                Input::Click => game.click_move(cell),
                Input::Chord => Move::Chord(cell),
                Input::Mark => game.mark_move(cell, Settings::get().question_marks()),
            };
            (action, game.needs_layout(action))
        }) else {
            return;
        };
        if needs_layout { self.lay_mines(cell) } else { self.play(action) }
    }

    pub(super) fn play(&self, action: Move) {
        let imp = self.imp();
        let Some((was_ready, changed)) = self.change_session(|session| {
            (session.game.status() == Status::Ready, session.play(action))
        }) else {
            return;
        };
        if changed.is_empty() {
            // Silence would leave a blind player wondering whether the key was heard.
            self.with_session(|Session { game, .. }| match action {
                Move::Chord(_) => announce(self, &words::cells_opened(0)),
                _ => announce(self, &words::cell_state(game.cell(action.cell()))),
            });
            return self.save();
        }
        let is_over = self.with_session(|it| it.game.status().is_over()) == Some(true);
        self.with_session(|Session { game, .. }| {
            // The first and the last move also change what the other cells show.
            if was_ready || is_over {
                self.show_board();
            } else {
                imp.board.show_changes(game, imp.aids.get(), &changed);
            }
            match changed[..] {
                _ if is_over => {}
                [cell] if !matches!(action, Move::Chord(_)) => {
                    announce(self, &words::cell_state(game.cell(cell)));
                }
                _ => announce(self, &words::cells_opened(changed.len())),
            }
        });
        self.update_view();
        if is_over {
            MinesWindow::of(self).inspect(|window| window.dismiss_toasts());
            // The result takes room from a board that scrolls.
            imp.board.go_to(action.cell());
            self.finish();
        } else {
            self.save();
        }
    }

    pub(super) fn undo(&self) {
        self.imp().verdict.take();
        let ranked = self.counts();
        self.change_session(Session::undo);
        self.show_board();
        self.update_view();
        self.save();
        announce(self, &gettext("Move undone"));
        if ranked {
            self.say_unranked();
        }
    }

    pub fn note_help(&self, help: Help) {
        let ranked = self.counts();
        self.change_session(|session| session.game.note_help(help));
        self.show_heading();
        self.save();
        let lost_rank = ranked && !self.counts();
        // A toast would cover the hint, so the hint's bar says it instead.
        self.imp().assistant.set_unranks(lost_rank && help == Help::Hint);
        if help == Help::Hint {
            MinesWindow::of(self).inspect(|window| window.dismiss_toasts());
        } else if lost_rank && help != Help::Export {
            self.say_unranked();
        }
    }

    pub fn set_paused(&self, paused: bool) {
        self.pause_after_search(paused);
        let changed = self.change_session(|session| {
            let before = session.is_paused();
            session.set_paused(paused);
            session.is_paused() != before
        });
        if changed == Some(true) {
            self.update_view();
            self.save();
        }
    }

    pub fn save(&self) {
        if let Some(game) = self.with_session(Session::in_progress).flatten() {
            Storage::get().write_game(game.id, move |store| store.save(&game), drop);
        }
    }

    fn finish(&self) {
        let imp = self.imp();
        let Some((game, won)) = self.with_session(|session| {
            imp.result_bar.show(&session.game);
            (session.stored(), session.game.status() == Status::Won)
        }) else {
            return;
        };
        let bar = imp.result_bar.get();
        if !won {
            let (record, bar) = (game.record.clone(), bar.clone());
            imp.verdict.replace(Some(Task::spawn(
                move |cancel| review::last_step(&record, cancel),
                move |step| step.iter().for_each(|step| bar.set_remark(&step.worded())),
            )));
        }
        let (id, now) = (game.id, glib::real_time() / 1_000_000);
        Storage::get().write_game(
            id,
            move |store| store.finish(&game, now),
            glib::clone!(
                #[weak(rename_to = page)]
                self,
                move |place| {
                    if won && page.with_session(Session::id) == Some(id) {
                        page.show_standing(place);
                    }
                }
            ),
        );
    }

    /// What a win came to: its place in the best times, or the daily streak.
    fn show_standing(&self, place: Option<usize>) {
        let bar = self.imp().result_bar.get();
        match self.with_session(|session| session.record().origin) {
            Some(Origin::Daily(day)) if self.counts() => Storage::get().read(
                move |store| store.daily(day),
                move |daily| daily.iter().for_each(|it| bar.set_remark(&words::streak(it.streak))),
            ),
            _ => bar.set_place(place),
        }
    }

    /// Whether a win would count, in the best times or towards the daily streak.
    pub fn counts(&self) -> bool {
        self.with_session(|session| session.record().counts()) == Some(true)
    }

    fn say_unranked(&self) {
        MinesWindow::of(self).inspect(|window| window.toast(&gettext("This game is now unranked")));
    }
}

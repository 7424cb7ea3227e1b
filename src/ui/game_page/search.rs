//! Laying the mines at the first click, which for a no-guess board may take a while.

use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;
use saper::engine::{Cell, Layout, Mode, Move, Origin};
use saper::generator::{self, GenerateError, Progress};
use saper::solver::Cancel;
use saper::text::Worded;

use super::MinesGamePage;
use crate::ui::board::Input;
use crate::ui::session::Session;
use crate::ui::task::{Task, Timer};
use crate::ui::window::MinesWindow;

/// A search that ends sooner than this is never shown.
const NOTICEABLE: Duration = Duration::from_millis(250);

/// A search for a layout, running or failed.
pub struct Search {
    start: Cell,
    /// Clicks made before the player could know that there was a search.
    held: Vec<(Input, Cell)>,
    /// The player went elsewhere meanwhile, so the clock must not run when the board comes.
    left: bool,
    running: Option<(Task, Timer)>,
}

impl MinesGamePage {
    pub(super) fn lay_mines(&self, start: Cell) {
        let Some((params, mode, origin)) =
            self.with_session(|it| (it.record().params, it.record().mode, it.record().origin))
        else {
            return;
        };
        let seed = if let Origin::Seeded(seed) = origin { seed } else { rand::random() };
        let progress = Progress::default();
        let timer = self.watch_search(progress.clone());
        let generate = move |cancel: &Cancel| {
            generator::generate(params, mode, start, seed, cancel, &progress)
        };
        if mode != Mode::NoGuess {
            return self.receive_layout(start, generate(&Cancel::default()));
        }
        let task = Task::spawn(
            generate,
            glib::clone!(
                #[weak(rename_to = page)]
                self,
                move |layout| page.receive_layout(start, layout)
            ),
        );
        let search = Search { start, held: Vec::new(), left: false, running: Some((task, timer)) };
        self.imp().search.replace(Some(search));
    }

    /// Keeps an input for when the mines are laid, if they are being looked for.
    pub(super) fn hold_for_search(&self, input: Input, cell: Cell) -> bool {
        let mut search = self.imp().search.borrow_mut();
        search.as_mut().map(|search| search.held.push((input, cell))).is_some()
    }

    pub(super) fn pause_after_search(&self, paused: bool) {
        self.imp().search.borrow_mut().iter_mut().for_each(|search| search.left = paused);
    }

    pub(super) fn cancel_search(&self) {
        if self.end_search().is_some() {
            self.update_view();
        }
    }

    /// Goes on in Opening mode, under that name, where no board without guessing was found.
    pub(super) fn allow_guessing(&self) {
        let (Some(search), Some(mut game)) =
            (self.end_search(), self.with_session(Session::stored))
        else {
            return;
        };
        game.record.mode = Mode::Opening;
        MinesWindow::of(self).inspect(|window| window.resume(game));
        self.lay_mines(search.start);
    }

    fn end_search(&self) -> Option<Search> {
        let bar = &self.imp().search_bar;
        if bar.focus_child().is_some() {
            self.focus_board();
        }
        bar.set_visible(false);
        self.imp().search.take()
    }

    fn watch_search(&self, progress: Progress) -> Timer {
        let page = self.downgrade();
        Timer::after(NOTICEABLE, move || {
            let Some(page) = page.upgrade() else {
                return;
            };
            page.imp().search_bar.show_progress(progress.fraction());
            page.update_view();
            if let Some(Search { held, running: Some((_, timer)), .. }) =
                &mut *page.imp().search.borrow_mut()
            {
                held.clear();
                *timer = page.watch_search(progress);
            }
        })
    }

    fn receive_layout(&self, start: Cell, layout: Result<Layout, GenerateError>) {
        match layout {
            Ok(layout) => {
                let (held, left) =
                    self.end_search().map(|it| (it.held, it.left)).unwrap_or_default();
                self.change_session(|session| session.game.lay(layout, start));
                self.play(Move::Open(start));
                held.into_iter().for_each(|(input, cell)| self.handle_input(input, cell));
                self.set_paused(left);
            }
            Err(error) => {
                self.imp().search.replace(Some(Search {
                    start,
                    held: Vec::new(),
                    left: false,
                    running: None,
                }));
                self.imp().search_bar.show_failure(&error.worded());
                self.update_view();
            }
        }
    }
}

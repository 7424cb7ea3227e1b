//! Starting, replacing and coming back to games.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::engine::{Day, Mode, Origin, Record};
use saper::generator;
use saper::store::{Category, GameId, StoredGame};

use super::MinesWindow;
use crate::ui::dialogs::{self, MinesSetupDialog};
use crate::ui::game_page::MinesGamePage;
use crate::ui::session::Session;
use crate::ui::settings::Settings;
use crate::ui::start_page::MinesStartPage;
use crate::ui::storage::Storage;

const UNDO_SECONDS: u32 = 8;

impl MinesWindow {
    /// Starts a game. Any other that is in progress stays, to be continued.
    pub fn play(&self, mut record: Record) {
        let settings = Settings::get();
        // Moves that are made already were made under the rule that the record has.
        if record.moves.is_empty() {
            record.win_by_flagging = settings.win_by_flagging();
        }
        let elapsed = record.time();
        self.resume(StoredGame {
            id: GameId::random(),
            player: settings.player(),
            record,
            elapsed,
        });
    }

    pub fn resume(&self, game: StoredGame) {
        let Record { params, mode, origin, .. } = game.record;
        let Ok(session) = Session::new(game) else {
            return self.toast(&gettext("This game could not be read"));
        };
        if matches!(origin, Origin::Random | Origin::Seeded(_)) {
            Settings::get().set_last_played(Category { params, mode });
        }
        let imp = self.imp();
        let page = imp.game_page.get_or_init(|| {
            let page = MinesGamePage::default();
            imp.navigation.add(&page);
            page
        });
        page.start(session);
        self.go_to_game_page(page);
        self.visible_dialog().inspect(|dialog| dialog.force_close());
        page.focus_board();
    }

    /// Gives up a game, with a toast that takes it back.
    pub fn discard(&self, game: StoredGame) {
        let id = game.id;
        if let Some(page) = self.imp().game_page.get()
            && page.with_session(Session::id) == Some(id)
        {
            page.clear();
        }
        Storage::get().write_game(id, move |store| store.discard(id), drop);
        self.refresh_start_page();

        let toast = adw::Toast::builder()
            .title(gettext("Game discarded"))
            .button_label(gettext("Undo"))
            .timeout(UNDO_SECONDS)
            .build();
        toast.connect_button_clicked(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.resume(game.clone())
        ));
        self.show_toast(toast);
    }

    pub fn retry(&self) {
        let page = self.visible::<MinesGamePage>();
        if let Some(record) = page.and_then(|it| it.with_session(|it| it.record().retried_from(0)))
        {
            // Should the old game be taken back, its board will have been seen.
            let mut old = self.game_in_progress();
            old.iter_mut().for_each(|old| old.record.origin = Origin::Retried);
            self.replace_game(old, record);
        }
    }

    pub(super) fn new_game(&self) {
        let page = self.visible::<MinesGamePage>();
        match page.and_then(|page| page.with_session(|it| (it.record().params, it.record().mode))) {
            Some((params, mode)) => {
                self.replace_game(self.game_in_progress(), Record::new(params, mode))
            }
            None => self.set_up_game(),
        }
    }

    pub(super) fn set_up_game(&self) {
        let window = self.downgrade();
        let dialog = MinesSetupDialog::new(move |Category { params, mode }| {
            let Some(window) = window.upgrade() else {
                return;
            };
            let replaced =
                match (window.visible::<MinesGamePage>(), window.visible::<MinesStartPage>()) {
                    (Some(_), _) => window.game_in_progress(),
                    (_, Some(page)) => {
                        page.continued().filter(|it| it.record.origin == Origin::Random)
                    }
                    _ => None,
                };
            window.replace_game(replaced, Record::new(params, mode));
        });
        dialogs::present(&dialog, self);
    }

    pub(super) fn continue_latest(&self) {
        self.with_unfinished(|window, games| {
            games.into_iter().take(1).for_each(|game| window.resume(game));
        });
    }

    pub(super) fn play_daily(&self) {
        let today = today();
        self.with_unfinished(move |window, games| {
            if let Some(game) =
                games.into_iter().find(|it| it.record.origin == Origin::Daily(today))
            {
                return window.resume(game);
            }
            Storage::get().read(
                move |store| {
                    let origin = store.daily(today).map_or(Origin::Retried, |it| it.origin(today));
                    Ok(Record::on_board(generator::daily(today), Mode::NoGuess, origin))
                },
                move |record| record.into_iter().for_each(|record| window.play(record)),
            );
        });
    }

    pub(super) fn refresh_start_page(&self) {
        if let Some(page) = self.visible::<MinesStartPage>() {
            page.show_daily(today());
            self.with_unfinished(move |_, games| page.set_unfinished(games));
        }
    }

    /// The day's one attempt at the daily board is never given up for another game.
    fn replace_game(&self, old: Option<StoredGame>, new: Record) {
        self.play(new);
        if let Some(old) = old.filter(|old| !old.record.is_daily()) {
            self.discard(old);
        }
    }

    fn game_in_progress(&self) -> Option<StoredGame> {
        self.imp().game_page.get()?.with_session(Session::in_progress)?
    }

    /// The games in progress, latest first. The game page's word counts over the store's, which
    /// may have been unable to save.
    fn with_unfinished(&self, then: impl FnOnce(Self, Vec<StoredGame>) + 'static) {
        let window = self.clone();
        Storage::get().read(
            |store| store.unfinished(),
            move |stored| {
                let on_page =
                    window.imp().game_page.get().and_then(|it| it.with_session(Session::id));
                let others = stored.into_iter().flatten().filter(|game| Some(game.id) != on_page);
                let games = window.game_in_progress().into_iter().chain(others).collect();
                then(window, games);
            },
        );
    }
}

fn today() -> Day {
    let local_seconds = |now: glib::DateTime| now.to_unix() + now.utc_offset().as_seconds();
    Day(glib::DateTime::now_local().map_or(0, local_seconds).div_euclid(24 * 60 * 60) as i32)
}

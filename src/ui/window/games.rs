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
        let Ok(session) = Session::new(game) else {
            return self.toast(&gettext("This game could not be read"));
        };
        if matches!(session.record().origin, Origin::Random | Origin::Seeded(_)) {
            Settings::get().set_last_played(Category::of(session.record()));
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
            let mut old = self.replaced_game();
            old.iter_mut().for_each(|old| old.record.note_retry());
            self.replace_game(old, record);
        }
    }

    pub(super) fn new_game(&self) {
        match self.category_in_play() {
            Some(category) => self.start_anew(category),
            None => self.set_up_game(),
        }
    }

    pub(super) fn category_in_play(&self) -> Option<Category> {
        self.visible::<MinesGamePage>()?.with_session(|session| Category::of(session.record()))
    }

    pub(super) fn set_up_game(&self) {
        let window = self.downgrade();
        let dialog = MinesSetupDialog::new(move |category| {
            window.upgrade().inspect(|window| window.start_anew(category));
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

    fn start_anew(&self, Category { params, mode }: Category) {
        self.replace_game(self.replaced_game(), Record::new(params, mode));
    }

    fn replace_game(&self, old: Option<StoredGame>, new: Record) {
        self.play(new);
        old.into_iter().for_each(|old| self.discard(old));
    }

    /// The game that a new one would take the place of, on the page that is showing.
    fn replaced_game(&self) -> Option<StoredGame> {
        if self.visible::<MinesGamePage>().is_some() {
            self.game_in_progress().filter(|game| game.record.yields_when_in_play())
        } else {
            let waiting = self.visible::<MinesStartPage>()?.continued();
            waiting.filter(|game| game.record.yields_when_waiting())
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

//! The one window. It moves between pages, and brings them keys and the events of play.

mod files;
mod import;
mod keys;
mod navigation;
mod positions;
mod quitting;
mod reading;
mod sizing;
mod toasts;
mod transfer;
mod waiting;

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::{gio, glib};
use saper::career::{Category, GameId};
use saper::editor::Draft;
use saper::engine::{Board, Help, Mode, Origin, Preset, Record, Sketch};
use saper::formats::{self, Document};
use saper::play::{Command, Event, Replacing};
use saper::store::{RecoveredFrom, Recovery};
use saper::text::Worded;

use self::files::{Opened, Source};
use self::navigation::Navigation;
use self::positions::{Displaced, Positions};
use self::quitting::Quitting;
use self::reading::Reading;
use self::sizing::Sizing;
use self::toasts::Toasts;
use super::app::actions::Action;
use super::app::application::MinesApplication;
use super::app::arguments::Request;
use super::app::assessor::Assessor;
use super::app::dates::today;
use super::app::games::{Games, HAPPENED, RECOVERED};
use super::app::settings::Settings;
use super::app::signal::weak;
use super::app::theme::Theme;
use super::app::{sound, task};
use super::dialogs::{self, MinesCalendarDialog, MinesSetupDialog};
use super::pages::*;
use super::widgets::caption::MinesCaption;
use super::widgets::workarounds::{self, present};
use super::widgets::{REVIEW_GAME, TOAST, contacts, device, presses};

/// The background job waits, so that the window opens sooner.
const BEFORE_ASSESSING: Duration = Duration::from_secs(1);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesWindow)]
    #[template(resource = "/io/github/saper_game/Saper/window/window.ui")]
    pub struct MinesWindow {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[property(get, construct_only)]
        assessor: OnceCell<Assessor>,
        pub toasts: Toasts,
        pub navigation: Navigation,
        pub sizing: Sizing,
        /// Made for the first game, and then kept.
        pub game_page: OnceCell<MinesGamePage>,
        pub positions: Positions,
        pub reading: Reading,
        pub damage_alert: glib::WeakRef<adw::Dialog>,
        pub quitting: Quitting,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesWindow {
        const NAME: &str = "MinesWindow";
        type Type = super::MinesWindow;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            // The pages' templates name it, though not all their code does.
            MinesCaption::ensure_type();
            class.bind_template();
            class.install_action(TOAST, Some(glib::VariantTy::STRING), |window, _, message| {
                window.imp().toasts.show(message.and_then(glib::Variant::str).unwrap_or_default());
            });
            class.install_action_async(
                REVIEW_GAME,
                Some(glib::VariantTy::INT64),
                async |window, _, id| {
                    window
                        .review_past(GameId(id.and_then(|id| id.get()).unwrap_or_default()))
                        .await;
                },
            );
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesWindow {
        fn constructed(&self) {
            self.parent_constructed();
            let window = self.obj();
            self.navigation.view.add(&MinesStartPage::new(window.games()));
            self.toasts.overlay.set_child(Some(&self.navigation.view));
            window.set_content(Some(&self.toasts.overlay));
            self.sizing.restore(window.upcast_ref());
            window.follow_theme();
            workarounds::allow_for_frame(&*window);
            workarounds::follow_style(&*window);
            workarounds::keep_focus_in(&*window);
            presses::watch(&*window);
            contacts::watch(&*window);
            window.set_up_actions();
            keys::listen(window.upcast_ref(), &self.navigation.view);
            // The controller that is added last is the first to hear an event.
            device::watch(&*window);
            window.follow_games();
            window.follow_attention();
            transfer::accept_drops(&*window, Self::Type::open);
            self.navigation.view.connect_popped(glib::clone!(
                #[weak]
                window,
                move |_, page| {
                    if let Some(page) = page.downcast_ref() {
                        window.offer_way_back(window.imp().positions.note_closed(page));
                    }
                }
            ));
            self.navigation
                .view
                .connect_visible_page_notify(weak(&*window, |window| window.page_changed()));
            window.page_changed();
            task::spawn(&window.games(), Games::check_saving);
        }
    }

    impl WidgetImpl for MinesWindow {}

    impl WindowImpl for MinesWindow {
        fn close_request(&self) -> glib::Propagation {
            // With a dialog open, it is the dialog that closes.
            if self.obj().visible_dialog().is_some() {
                return self.parent_close_request();
            }
            self.obj().quit();
            glib::Propagation::Stop
        }
    }

    impl ApplicationWindowImpl for MinesWindow {}
    impl AdwApplicationWindowImpl for MinesWindow {}
}

glib::wrapper! {
    pub struct MinesWindow(ObjectSubclass<imp::MinesWindow>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl MinesWindow {
    pub fn new(application: &MinesApplication) -> Self {
        glib::Object::builder()
            .property("application", application)
            .property("games", application.games())
            .property("assessor", Assessor::new(application.games().clone()))
            .build()
    }

    pub fn serve(&self, request: Request) {
        match request {
            Request::Quit => return self.quit(),
            Request::Present => {}
            Request::Play(record) => self.games().send(Command::Start(record)),
            Request::Show(document) => self.show_document(document),
            Request::Read(input) => self.open(Source::Bytes(input)),
            Request::Open(files) => self.open(Source::Files(files)),
            Request::Refused(problem) => self.imp().toasts.show(&problem),
        }
        // A launch while the last saves are awaited calls off the quitting.
        self.imp().quitting.call_off();
        self.present();
    }

    /// They are `GAction`s, which scripts reach over the bus.
    fn set_up_actions(&self) {
        let add = |action: Action, activate: fn(&Self)| action.add_to(self, self, activate);
        add(Action::Close, |window| match window.visible_dialog() {
            Some(dialog) => _ = dialog.close(),
            None => window.close(),
        });
        add(Action::Preferences, |window| present(&dialogs::preferences(), window));
        add(Action::Shortcuts, |window| present(&dialogs::shortcuts(), window));
        add(Action::HowToPlay, |window| present(&dialogs::how_to_play(), window));
        add(Action::About, |window| present(&dialogs::about(), window));
        add(Action::Statistics, |window| window.show_statistics(None));
        add(Action::Learn, Self::show_learn);
        add(Action::Calendar, Self::show_calendar);
        add(Action::Setup, Self::set_up_game);
        add(Action::NewGame, |window| match window.page().next_game() {
            Some(next) => window.games().send(Command::NewGame(next, window.page().replacing())),
            None => window.set_up_game(),
        });
        add(Action::Beginner, |window| window.play(Preset::Beginner));
        add(Action::Intermediate, |window| window.play(Preset::Intermediate));
        add(Action::Expert, |window| window.play(Preset::Expert));
        add(Action::Continue, |window| window.send_when_restored(Command::Continue(None)));
        add(Action::Daily, |window| window.send_when_restored(Command::Daily(today())));
        self.add_action(&Settings::get().action(Action::Figures.short_name()));
        self.add_action(&Settings::get().action(Theme::KEY));
        add(Action::Open, |window| task::spawn(window, Self::choose_file));
        add(Action::Paste, |window| task::spawn(window, Self::paste));
        add(Action::NewPosition, |window| {
            window
                .show_document(Document::Position(Sketch::closed(Preset::Beginner.params().grid())))
        });
        add(Action::SaveAs, |window| task::spawn(window, Self::save_as));
        add(Action::CopyCode, |window| {
            window.copy(formats::encode_code, gettext("Board code copied"))
        });
        add(Action::CopyTathamId, |window| {
            window.copy(formats::encode_tatham_id, gettext("Game ID copied"))
        });
    }

    fn page(&self) -> Box<dyn Page> {
        self.imp().navigation.page()
    }

    fn send_when_restored(&self, command: Command) {
        send_when_restored(self.games(), self, |_| command);
    }

    /// From a game it is New Game on another board. From elsewhere it is the preset's tile.
    fn play(&self, preset: Preset) {
        let page = self.page();
        match page.next_game() {
            Some(next) => {
                self.games().send(Command::NewGame(next.on(preset.params()), page.replacing()))
            }
            None => play_preset(self.games(), self, preset),
        }
    }

    fn show_statistics(&self, category: Option<Category>) {
        let category = (category.or(self.page().category()).or(Settings::get().last_played()))
            .unwrap_or_else(|| Settings::get().on_preset(Preset::Beginner).category);
        let page = MinesStatisticsPage::new(self.games(), self.assessor(), category);
        MinesAdvice::PRACTISE.connect(page.advice(), self, Self::practise);
        MinesAdvice::REVIEW.connect(page.advice(), self, Self::review);
        MinesStatisticsPage::PAST_GAMES.connect(&page, self, |window, page| {
            window.imp().navigation.push(&page);
        });
        MinesStatisticsPage::IMPORT.connect(&page, self, |window, folders| {
            task::spawn(window, async move |window| {
                window.import(import::choose(window.upcast_ref(), folders).await).await
            });
        });
        self.imp().navigation.push(&page);
    }

    fn show_learn(&self) {
        if !self.imp().navigation.go_back_to::<MinesLearnPage>() {
            let page = MinesLearnPage::new(self.games(), self.assessor());
            MinesLearnPage::PRACTISE.connect(&page, self, Self::practise);
            self.imp().navigation.push(&page);
        }
    }

    fn show_calendar(&self) {
        let dialog = MinesCalendarDialog::new(self.games());
        MinesCalendarDialog::CHOSEN
            .connect(&dialog, self, |window, day| window.send_when_restored(Command::Daily(day)));
        present(&dialog, self);
    }

    fn set_up_game(&self) {
        let games = self.games();
        let dialog = MinesSetupDialog::new(self.page().next_game());
        let (before, was_unnamed) = (games.player(), Settings::get().lacks_player());
        MinesSetupDialog::STARTED.connect(&dialog, self, move |window, next| {
            games.play_as(&Settings::get().player());
            // Another player's game was not the one in view, so it is not replaced.
            let is_same = games.player() == before;
            if was_unnamed && !is_same {
                games.note_first_name(before.clone());
            }
            let replacing = if is_same { window.page().replacing() } else { Replacing::Nothing };
            games.send(Command::NewGame(next, replacing));
        });
        present(&dialog, self);
    }

    fn review(&self, reviewed: Reviewed) {
        self.imp().sizing.make_room_for(self.upcast_ref(), reviewed.replay.record.params.grid());
        let is_solution = matches!(reviewed.focus, Focus::FewestClicks { .. });
        if let Some(page) = MinesReviewPage::new(self.games(), reviewed) {
            MinesReviewPage::PRACTISE.connect(&page, self, Self::practise);
            MinesReviewPage::REVIEW.connect(&page, self, Self::review);
            MinesReviewPage::RACE
                .connect(&page, self, |window, race| window.game_page().start_race(race));
            // Back leads from a board's solution to the review of the game on it.
            let navigation = &self.imp().navigation;
            if is_solution { navigation.view.push(&page) } else { navigation.push(&page) }
        }
    }

    async fn review_past(&self, id: GameId) {
        let page = self.imp().navigation.view.visible_page();
        match self.games().query(move |store| store.game(id)).await {
            _ if self.imp().navigation.view.visible_page() != page => {}
            Ok(game) => self.review(Reviewed::of_past(game, &self.games())),
            Err(_) => self.imp().toasts.show(&gettext("This game could not be read")),
        }
    }

    async fn import(&self, files: Vec<gio::File>) {
        if !files.is_empty() {
            self.close_dialog();
            import::run(self.upcast_ref(), &self.games(), files, |category| {
                self.show_statistics(category)
            })
            .await;
        }
    }

    fn practise(&self, activity: Activity) {
        self.imp().navigation.push(&MinesPracticePage::new(self.games(), activity));
    }

    fn show_document(&self, document: Document) {
        self.imp().reading.stop(self.upcast_ref());
        self.close_dialog();
        match document {
            Document::Board(board) => {
                let record = Record::on_board(board, Mode::Classic, Origin::Loaded);
                self.games().send(Command::Start(record));
            }
            Document::Position(sketch) => self.analyse(sketch.into()),
            Document::Picture(reading) => self.analyse((*reading).into()),
            Document::Replay(replay) => {
                if let Some(board) = &replay.record.board {
                    self.send_when_restored(Command::Reveal(
                        board.layout.clone(),
                        Help::LayoutSeen,
                    ));
                }
                let caption = replay.player.as_deref().map(Into::into);
                self.review(Reviewed { caption, replay: *replay, focus: Focus::WholeGame });
            }
        }
    }

    fn analyse(&self, draft: Draft) {
        let imp = self.imp();
        self.send_when_restored(Command::Analyse(draft.sketch().clone()));
        imp.sizing.make_room_for(self.upcast_ref(), draft.sketch().grid);
        self.offer_way_back(imp.positions.open(&imp.navigation, draft));
    }

    fn offer_way_back(&self, displaced: Option<Displaced>) {
        if let Some(Displaced { draft, message }) = displaced {
            let window = self.downgrade();
            self.imp().toasts.offer_undo(&message, move || {
                if let Some(window) = window.upgrade() {
                    window.analyse(draft.clone());
                }
            });
        }
    }

    fn open(&self, source: Source) {
        let window = self.clone();
        self.imp().reading.start(self.upcast_ref(), source, async move |opened| match opened {
            Opened::Document(document) => window.show_document(document),
            Opened::Collection(files) => window.import(files).await,
        });
    }

    async fn choose_file(&self) {
        if let Some(files) = files::choose(self.upcast_ref()).await {
            self.open(Source::Files(files));
        }
    }

    async fn paste(&self) {
        self.open(transfer::paste(self.clipboard()).await);
    }

    async fn save_as(&self) {
        let page = self.page();
        if let Some(warning) = page.warning_on_saving()
            && !dialogs::confirm(
                self,
                &gettext("Save Without Checking?"),
                &warning,
                &gettext("_Save Anyway"),
            )
            .await
        {
            return;
        }
        if let Some(document) = page.document()
            && files::save_as(self.upcast_ref(), &self.games(), document.clone()).await
        {
            page.saved(&document);
        }
    }

    fn copy(&self, encode: fn(&Board) -> String, notice: String) {
        if let Some(Ok(board)) = self.page().document().as_ref().map(Document::board) {
            files::copy(self.upcast_ref(), &self.games(), board, &encode(board), notice);
        }
    }

    fn update_file_actions(&self) {
        let exportable = self.page().exportable();
        for action in [Action::CopyCode, Action::CopyTathamId] {
            action.set_enabled_in(self, exportable == Exportable::Game);
        }
        Action::SaveAs.set_enabled_in(self, exportable != Exportable::Nothing);
    }

    fn page_changed(&self) {
        self.imp().toasts.withdraw_take_back();
        self.update_file_actions();
        self.page().enter();
    }

    /// Makes way for another page. The alert about lost games stays until it is read.
    fn close_dialog(&self) {
        let damage_alert = self.imp().damage_alert.upgrade();
        if let Some(dialog) =
            self.visible_dialog().filter(|dialog| Some(dialog) != damage_alert.as_ref())
        {
            dialog.force_close();
        }
    }

    fn follow_games(&self) {
        let (games, assessor) = (self.games(), self.assessor());
        HAPPENED.connect(&games, self, Self::hear);
        sound::follow(&games);
        RECOVERED.connect(&games, self, Self::report_recovery);
        games.connect_waiting_for_notify(weak(self, Self::follow_waiting));
        glib::timeout_add_local_once(BEFORE_ASSESSING, move || assessor.start());
    }

    fn follow_waiting(&self) {
        let other_saper = self.games().waiting_for();
        if other_saper.is_empty() {
            self.set_content(Some(&self.imp().toasts.overlay));
            self.page().enter();
            self.assessor().start();
        } else {
            self.set_content(Some(&waiting::view(&other_saper)));
        }
    }

    fn hear(&self, events: Rc<[Event]>) {
        let imp = self.imp();
        if events.contains(&Event::Began) {
            self.game_page().follow(&events);
            self.show_game();
        } else {
            if let Some(page) = imp.game_page.get() {
                page.follow(&events);
            }
            if let Some(page) = imp.navigation.view.visible_page().and_downcast::<MinesStartPage>()
            {
                page.update_view();
            }
            if events.contains(&Event::TakeBackOffered) {
                imp.toasts.offer_take_back(self.games());
            }
        }
        self.update_file_actions();
        for event in events.iter() {
            imp.toasts.report(event);
            match event {
                // Each of these may stop the clock, for which the background job had made way.
                Event::Ended | Event::Discarded | Event::PhaseChanged => self.assessor().start(),
                Event::BoardEmptied => imp.navigation.remove::<MinesGamePage>(),
                Event::EndedElsewhere => {
                    dialogs::alert(
                        self,
                        &gettext("Game Already Over"),
                        &gettext(
                            "This game has ended in another Saper, and that result stands. You can play on here, but it will not be saved.",
                        ),
                    );
                }
                _ => {}
            }
        }
    }

    fn game_page(&self) -> &MinesGamePage {
        self.imp().game_page.get_or_init(|| {
            let page = MinesGamePage::new(self.games());
            MinesGamePage::REVIEW.connect(&page, self, Self::review);
            self.imp().navigation.view.add(&page);
            page
        })
    }

    fn show_game(&self) {
        self.imp().reading.stop(self.upcast_ref());
        if let Some(session) = self.games().current() {
            self.imp().sizing.make_room_for(self.upcast_ref(), session.game().grid());
            if matches!(session.record().origin, Origin::Random | Origin::Seeded(_)) {
                Settings::get().set_last_played(Category::of(session.record()));
            }
        }
        self.imp().navigation.show_over_start(self.game_page());
        self.close_dialog();
        if self.visible_dialog().is_some() {
            self.games().send(Command::Pause);
        } else {
            self.game_page().focus_board();
        }
    }

    fn report_recovery(&self, recovery: Recovery) {
        if recovery.from != RecoveredFrom::WholeFile {
            let alert = dialogs::alert(self, &gettext("History Was Damaged"), &recovery.worded());
            self.imp().damage_alert.set(Some(alert.upcast_ref()));
        } else {
            self.imp().toasts.show(&gettext("Saved games were repaired, and none was lost"));
        }
    }

    fn quit(&self) {
        let imp = self.imp();
        imp.sizing.remember(self.upcast_ref());
        self.games().send(Command::Pause);
        let analysis = imp.navigation.find::<MinesAnalysisPage>();
        let has_edits = analysis.is_some_and(|page| page.draft().is_unsaved());
        task::spawn(self, async move |window| {
            if window.imp().quitting.prepare(window.upcast_ref(), &window.games(), has_edits).await
                && let Some(application) = window.application()
            {
                application.quit();
            }
        });
    }

    fn follow_theme(&self) {
        Settings::get().theme().apply(self);
        Settings::get().connect_changed(weak(self, |window| Settings::get().theme().apply(window)));
    }

    /// Pauses when the player's attention leaves the board.
    fn follow_attention(&self) {
        let pause = |window: &Self| window.games().send(Command::Pause);
        self.connect_suspended_notify(move |window| {
            if window.is_suspended() { pause(window) } else { window.page().refresh() }
        });
        self.connect_visible_dialog_notify(move |window| {
            if window.visible_dialog().is_some() {
                pause(window)
            } else {
                window.page().take_keys_back()
            }
        });
        self.connect_is_active_notify(move |window| {
            if window.is_active() {
                window.page().refresh();
            } else {
                let inactive = window.clone();
                workarounds::if_still_inactive(window, move || pause(&inactive));
            }
        });
    }
}

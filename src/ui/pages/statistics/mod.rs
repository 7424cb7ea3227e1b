//! The page of a player's figures for one board and mode.

mod chart;
mod export;
mod overview;
mod records;
mod trends;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use adw::prelude::*;
use adw::subclass::prelude::*;
use futures_util::future::join;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::career::{Category, Entry};
use saper::store::{Store, StoreError};
use saper::text::{Fill, Worded};

use self::overview::MinesOverview;
use super::advice::MinesAdvice;
use super::page::Page;
use super::past_games::MinesPastGamesPage;
use crate::ui::app::assessor::Assessor;
use crate::ui::app::dates::ClockFormat;
use crate::ui::app::games::{ASSESSED, Games};
use crate::ui::app::signal::{Signal, signals};
use crate::ui::app::{task, words};
use crate::ui::dialogs;
use crate::ui::widgets::category_chooser::MinesCategoryChooser;

const PAST_GAMES: &str = "statistics.past-games";
const EXPORT: &str = "statistics.export";
const CLEAR: &str = "statistics.clear";
/// While older games get their figures, the page follows no more often than this.
const BETWEEN_READINGS: Duration = Duration::from_secs(3);

#[derive(Clone, Default)]
enum State {
    #[default]
    Reading,
    /// The player's games on every board, in the order of play.
    Read(Rc<Vec<Entry>>, ClockFormat),
    Unreadable(StoreError),
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesStatisticsPage)]
    #[template(resource = "/io/github/saper_game/Saper/pages/statistics/page.ui")]
    pub struct MinesStatisticsPage {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[property(get, construct_only)]
        assessor: OnceCell<Assessor>,
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub chooser: TemplateChild<MinesCategoryChooser>,
        #[template_child]
        pub backlog: TemplateChild<gtk::Label>,
        #[template_child]
        pub notice: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub first_import: TemplateChild<gtk::Button>,
        #[template_child]
        pub advice: TemplateChild<MinesAdvice>,
        #[template_child]
        pub overview: TemplateChild<MinesOverview>,
        pub past_games: glib::WeakRef<MinesPastGamesPage>,
        pub(super) state: RefCell<State>,
        pub read_at: Cell<Option<Instant>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesStatisticsPage {
        const NAME: &str = "MinesStatisticsPage";
        type Type = super::MinesStatisticsPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action_async(CLEAR, None, async |page, _, _| page.clear().await);
            class.install_action_async(EXPORT, None, async |page, _, _| page.export().await);
            for (name, folders) in
                [("statistics.import", false), ("statistics.import-folder", true)]
            {
                class.install_action(name, None, move |page, _, _| {
                    Self::Type::IMPORT.emit(page, folders)
                });
            }
            class.install_action(PAST_GAMES, None, |page, _, _| page.open_past_games());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesStatisticsPage {
        signals!(super::MinesStatisticsPage::PAST_GAMES, super::MinesStatisticsPage::IMPORT);

        fn constructed(&self) {
            self.parent_constructed();
            let page = self.obj();
            page.games().show_problems_in(&self.storage_banner);
            MinesCategoryChooser::CHOSEN
                .connect(&self.chooser, &*page, |page, _| page.update_view());
            ASSESSED.connect(&page.games(), &*page, Self::Type::follow_assessing);
        }
    }

    impl WidgetImpl for MinesStatisticsPage {}
    impl NavigationPageImpl for MinesStatisticsPage {}
}

glib::wrapper! {
    pub struct MinesStatisticsPage(ObjectSubclass<imp::MinesStatisticsPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesStatisticsPage {
    /// Asks for this page to be shown.
    pub const PAST_GAMES: Signal<Self, MinesPastGamesPage> = Signal::new("past-games");
    /// Asks for an import, and tells whether of folders and not files.
    pub const IMPORT: Signal<Self, bool> = Signal::new("import");

    pub fn new(games: Games, assessor: Assessor, category: Category) -> Self {
        // The database's thread reads while the page is built.
        let reading = task::begin(read_history(games.clone()));
        let page: Self =
            glib::Object::builder().property("games", games).property("assessor", assessor).build();
        page.imp().chooser.choose(page.games(), category);
        task::spawn(&page, async |page| {
            page.enter_state(reading.await);
            page.assessor().start();
        });
        page
    }

    pub fn advice(&self) -> &MinesAdvice {
        &self.imp().advice
    }

    async fn read(&self) {
        self.imp().read_at.set(Some(Instant::now()));
        self.enter_state(read_history(self.games()).await);
    }

    fn enter_state(&self, state: State) {
        if let (State::Read(history, _), Some(page)) = (&state, self.imp().past_games.upgrade()) {
            page.set_history(history.clone());
        }
        self.imp().state.replace(state);
        self.update_view();
    }

    fn follow_assessing(&self, goes_on: bool) {
        let is_due = self.imp().read_at.get().is_none_or(|then| then.elapsed() >= BETWEEN_READINGS);
        if is_due || !goes_on {
            task::spawn(self, Self::read);
        }
    }

    fn update_view(&self) {
        let (imp, category) = (self.imp(), self.category());
        let player = self.games().players().playing_among_others().map(words::player);
        imp.heading.set_subtitle(&player.unwrap_or_default());
        let state = imp.state.borrow().clone();
        let history = match &state {
            State::Read(history, _) => history.clone(),
            State::Reading | State::Unreadable(_) => Default::default(),
        };
        let games: Vec<&Entry> =
            history.iter().filter(|game| Some(game.category) == category).collect();
        imp.first_import.set_visible(matches!(state, State::Read(..)) && history.is_empty());
        let notice = match state {
            State::Read(..) if games.is_empty() => Some((
                gettext("No Games Yet"),
                gettext("Games that you finish on this board appear here"),
            )),
            State::Unreadable(error) => Some((gettext("Could Not Read History"), error.worded())),
            State::Reading | State::Read(..) => None,
        };
        imp.notice.set_visible(notice.is_some());
        if let Some((title, text)) = &notice {
            imp.notice.set_title(title);
            imp.notice.set_description(Some(&glib::markup_escape_text(text)));
        }
        // A single game is the one that has just ended, and is done in a moment.
        let backlog = history.iter().filter(|game| !game.is_assessed).count();
        imp.backlog.set_visible(backlog > 1);
        let text = ngettext(
            "Working out the figures of {count} earlier game…",
            "Working out the figures of {count} earlier games…",
            backlog as u32,
        );
        imp.backlog.set_label(&text.fill(&[("count", &backlog)]));
        imp.overview.show(games.into_iter().copied().collect());
        imp.advice.advise(self.games(), category);
        self.action_set_enabled(CLEAR, !history.is_empty());
        self.action_set_enabled(PAST_GAMES, !history.is_empty());
    }

    fn open_past_games(&self) {
        let state = self.imp().state.borrow().clone();
        if let (State::Read(history, clock), Some(category)) = (state, self.category()) {
            let page = MinesPastGamesPage::new(category, history, clock);
            self.imp().past_games.set(Some(&page));
            Self::PAST_GAMES.emit(self, page);
        }
    }

    async fn export(&self) {
        self.action_set_enabled(EXPORT, false);
        export::run(self.upcast_ref(), &self.games()).await;
        self.action_set_enabled(EXPORT, true);
    }

    async fn clear(&self) {
        let warning = match self.games().players().playing_among_others() {
            None => gettext("Past games and best times on all boards will be deleted for good, with the drills made from them. Progress in lessons stays."),
            Some(name) => gettext(
                "The past games and best times of “{name}” on all boards will be deleted for good, with the drills made from them. Progress in lessons stays, and other players keep everything.",
            )
            .fill(&[("name", &words::player(name))]),
        };
        let dialog = dialogs::warning(&gettext("Clear History?"), &warning, &gettext("C_lear"));
        let only_imported = gtk::CheckButton::with_label(&gettext("Only the imported games"));
        if let State::Read(history, _) = &*self.imp().state.borrow()
            && history.iter().any(|game| game.rank_status.is_imported())
        {
            only_imported.set_halign(gtk::Align::Center);
            dialog.set_extra_child(Some(&only_imported));
        }
        if !dialogs::ask(dialog, self).await {
            return;
        }
        let player = self.games().player();
        let clear =
            if only_imported.is_active() { Store::clear_imported } else { Store::clear_history };
        if let Err(error) = self.games().query(move |store| clear(store, &player)).await {
            dialogs::alert(self, &gettext("Could Not Clear History"), &error.worded());
        }
        self.read_anew().await;
    }

    /// The boards that have games may be others now.
    async fn read_anew(&self) {
        self.read().await;
        if let Some(category) = self.category() {
            self.imp().chooser.choose(self.games(), category);
        }
    }
}

async fn read_history(games: Games) -> State {
    let player = games.player();
    let history = games.query(move |store| store.history(&player));
    match join(history, ClockFormat::preferred()).await {
        (Ok(history), clock) => State::Read(history.into(), clock),
        (Err(error), _) => State::Unreadable(error),
    }
}

impl Page for MinesStatisticsPage {
    fn category(&self) -> Option<Category> {
        self.imp().chooser.chosen()
    }
}

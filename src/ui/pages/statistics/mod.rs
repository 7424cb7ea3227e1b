//! The page of a player's figures for one board and mode, and of all their past games.

mod chart;
mod export;
mod import;
mod overview;
mod past_games;
mod table;
mod trends;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use adw::prelude::*;
use adw::subclass::prelude::*;
use futures_util::future::join;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::career::{Category, Entry, Outcome};
use saper::engine::Help;
use saper::play::Command;
use saper::store::StoreError;
use saper::text::{Fill, Worded};

use self::overview::MinesOverview;
use self::past_games::MinesPastGames;
use super::{Page, Reviewed};
use crate::ui::app::dates::ClockFormat;
use crate::ui::app::games::{ASSESSED, Games};
use crate::ui::app::signal::Signal;
use crate::ui::app::{task, words};
use crate::ui::dialogs;
use crate::ui::widgets::category_chooser::MinesCategoryChooser;
use crate::ui::widgets::{toast, workarounds};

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

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/statistics/page.ui")]
    pub struct MinesStatisticsPage {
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
        pub overview: TemplateChild<MinesOverview>,
        #[template_child]
        pub past_games: TemplateChild<MinesPastGames>,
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
            class.install_action_async(export::ACTION, None, async |page, _, _| {
                export::run(&page).await
            });
            class.install_action_async(import::ACTION, None, async |page, _, _| {
                import::run(&page).await
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesStatisticsPage {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesStatisticsPage::REVIEW.declare()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            let page = self.obj();
            workarounds::keep_focus_across_breakpoints(&*page);
            Games::get().show_problems_in(&self.storage_banner);
            MinesPastGames::CHOSEN.connect(&self.past_games, &*page, |page, game| {
                task::spawn(page, async move |page| page.review(game).await);
            });
            MinesCategoryChooser::CHOSEN.connect(&self.chooser, &*page, |page, category| {
                page.imp().past_games.filter_by(category);
                page.update_view();
            });
            ASSESSED.connect(&Games::get(), &*page, super::MinesStatisticsPage::follow_assessing);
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
    pub const REVIEW: Signal<Self, Reviewed> = Signal::new("review");

    pub fn new(category: Category) -> Self {
        // The database's thread reads while the page is built.
        let reading = task::begin(read_history());
        let page: Self = glib::Object::new();
        page.imp().chooser.choose(category);
        task::spawn(&page, async |page| {
            page.enter_state(reading.await);
            Games::get().assess();
        });
        page
    }

    async fn read(&self) {
        self.imp().read_at.set(Some(Instant::now()));
        self.enter_state(read_history().await);
    }

    fn enter_state(&self, state: State) {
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
        let player = Games::get().players().playing_among_others().map(words::player);
        imp.heading.set_subtitle(&player.unwrap_or_default());
        let state = imp.state.borrow().clone();
        let (history, clock) = match &state {
            State::Read(history, clock) => (history.clone(), *clock),
            State::Reading | State::Unreadable(_) => Default::default(),
        };
        let games: Vec<&Entry> =
            history.iter().filter(|game| Some(game.category) == category).collect();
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
        // The game that has just ended has its turn in a moment.
        let backlog = history.iter().filter(|game| !game.is_assessed).count();
        imp.backlog.set_visible(backlog > 1);
        let text = ngettext(
            "Working out the figures of {count} earlier game…",
            "Working out the figures of {count} earlier games…",
            backlog as u32,
        );
        imp.backlog.set_label(&text.fill(&[("count", &backlog)]));
        imp.overview.show(&games);
        self.action_set_enabled(CLEAR, !history.is_empty());
        imp.past_games.show(history, clock);
    }

    async fn review(&self, entry: Entry) {
        match Games::get().query(move |store| store.game(entry.id)).await {
            _ if !self.is_mapped() => {}
            Ok(game) => {
                // It may yet be taken back.
                if let (Outcome::GivenUp, Some(board)) = (entry.outcome, &game.record.board) {
                    Games::get().send(Command::Reveal(board.layout.clone(), Help::LayoutSeen));
                }
                Self::REVIEW.emit(self, Reviewed::of_past(game, entry.finished_at));
            }
            Err(_) => toast(self, &gettext("This game could not be read")),
        }
    }

    async fn clear(&self) {
        let warning = match Games::get().players().playing_among_others() {
            None => gettext("Past games and best times on all boards will be deleted for good, with the drills made from them. Progress in lessons stays."),
            Some(name) => gettext(
                "The past games and best times of “{name}” on all boards will be deleted for good, with the drills made from them. Progress in lessons stays, and other players keep everything.",
            )
            .fill(&[("name", &words::player(name))]),
        };
        if !dialogs::confirm(self, &gettext("Clear History?"), &warning, &gettext("C_lear")).await {
            return;
        }
        let player = Games::get().player();
        if let Err(error) = Games::get().query(move |store| store.clear_history(&player)).await {
            dialogs::alert(self, &gettext("Could Not Clear History"), &error.worded());
        }
        self.read_anew().await;
    }

    /// The boards that have games may be others now.
    async fn read_anew(&self) {
        self.read().await;
        if let Some(category) = self.category() {
            self.imp().chooser.choose(category);
        }
    }
}

async fn read_history() -> State {
    let (games, player) = (Games::get(), Games::get().player());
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

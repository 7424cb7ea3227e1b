//! The page of figures and past games for one board and mode.

mod chart;
mod rows;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::store::{Category, Entry, Statistics, Store, StoreError};
use saper::text::Worded;

use self::chart::MinesChart;
use super::{Page, Reviewed};
use crate::ui::app::games::Games;
use crate::ui::app::signal::Signal;
use crate::ui::app::task;
use crate::ui::dialogs;
use crate::ui::widgets::category_chooser::MinesCategoryChooser;
use crate::ui::widgets::rows::Rows;
use crate::ui::widgets::toast;

/// Past games are listed this many at a time.
const BATCH: usize = 25;
const CLEAR: &str = "statistics.clear";

#[derive(Clone, Default)]
enum State {
    #[default]
    Reading,
    Read(Rc<Report>),
    Unreadable(StoreError),
}

struct Report {
    statistics: Statistics,
    /// Newest first, as many as were asked for.
    past_games: Vec<Entry>,
    has_more: bool,
    /// On any board.
    has_history: bool,
}

impl Report {
    fn read(store: &mut Store, category: Category, listed: usize) -> Result<Self, StoreError> {
        let mut past_games = store.history(category, 0, listed + 1)?;
        let has_more = past_games.len() > listed;
        past_games.truncate(listed);
        let has_history = !store.categories()?.is_empty();
        Ok(Self { statistics: store.statistics(category)?, past_games, has_more, has_history })
    }
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/statistics/page.ui")]
    pub struct MinesStatisticsPage {
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child]
        pub chooser: TemplateChild<MinesCategoryChooser>,
        #[template_child]
        pub empty_group: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub empty_page: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub figures_group: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub figures: TemplateChild<gtk::FlowBox>,
        #[template_child]
        pub chart_group: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub chart: TemplateChild<MinesChart>,
        #[template_child]
        pub history_group: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub history: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub more_button: TemplateChild<gtk::Button>,
        pub rows: Rows<Entry>,
        pub(super) state: RefCell<State>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesStatisticsPage {
        const NAME: &str = "MinesStatisticsPage";
        type Type = super::MinesStatisticsPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("statistics.more", None, |page, _, _| {
                page.read(page.imp().rows.count() as usize + BATCH);
            });
            class.install_action_async(CLEAR, None, async |page, _, _| page.clear().await);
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
            Games::get().show_problems_in(&self.storage_banner);
            self.rows.show_in(&self.history, |entry| rows::past_game(&entry));
            self.history.connect_row_activated(glib::clone!(
                #[weak]
                page,
                move |_, row| {
                    let index = row.index() as u32;
                    task::spawn(&page, async move |page| page.review(index).await);
                }
            ));
            MinesCategoryChooser::CHOSEN.connect(&self.chooser, &*page, |page, _| page.read(BATCH));
            page.update_view();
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
        let page: Self = glib::Object::new();
        page.imp().chooser.choose(category);
        page
    }

    /// Reads the chosen category with so many past games.
    fn read(&self, listed: usize) {
        let Some(category) = self.category() else {
            return;
        };
        task::spawn(self, async move |page| {
            let report =
                Games::get().query(move |store| Report::read(store, category, listed)).await;
            if page.category() == Some(category) {
                page.imp()
                    .state
                    .replace(report.map(Rc::new).map_or_else(State::Unreadable, State::Read));
                page.update_view();
            }
        });
    }

    fn update_view(&self) {
        let imp = self.imp();
        let state = imp.state.borrow().clone();
        let (report, notice) = match state {
            State::Reading => (None, None),
            State::Read(report) if report.statistics.games == 0 => {
                let text = gettext("Games that you finish on this board appear here");
                (Some(report), Some((gettext("No Games Yet"), text)))
            }
            State::Read(report) => (Some(report), None),
            State::Unreadable(error) => {
                (None, Some((gettext("Could Not Read History"), error.worded())))
            }
        };
        self.action_set_enabled(CLEAR, report.as_ref().is_some_and(|report| report.has_history));
        imp.empty_group.set_visible(notice.is_some());
        if let Some((title, text)) = &notice {
            imp.empty_page.set_title(title);
            imp.empty_page.set_description(Some(&glib::markup_escape_text(text)));
        }
        let report = report.filter(|_| notice.is_none());
        imp.figures_group.set_visible(report.is_some());
        imp.history_group.set_visible(report.is_some());
        imp.chart_group.set_visible(
            report.as_ref().is_some_and(|report| report.statistics.recent_times.len() > 1),
        );
        let Some(report) = report else {
            return;
        };
        imp.figures.remove_all();
        for figure in rows::figures(&report.statistics) {
            imp.figures.append(&figure);
        }
        imp.chart.set_times(report.statistics.recent_times.clone());
        let listed = imp.rows.count() as i32;
        imp.rows.set(&report.past_games);
        if let Some(row) = imp.history.row_at_index(listed).filter(|_| imp.more_button.has_focus())
        {
            row.grab_focus();
        }
        imp.more_button.set_visible(report.has_more);
    }

    async fn review(&self, index: u32) {
        let Some(entry) = self.imp().rows.get(index) else {
            return;
        };
        match Games::get().query(move |store| store.game(entry.id)).await {
            _ if !self.is_mapped() => {}
            Ok(game) => Self::REVIEW.emit(self, game.into()),
            Err(_) => toast(self, &gettext("This game could not be read")),
        }
    }

    async fn clear(&self) {
        let warning = gettext("Past games and best times on all boards will be deleted for good.");
        if !dialogs::confirm(self, &gettext("Clear History?"), &warning, &gettext("C_lear")).await {
            return;
        }
        if let Err(error) = Games::get().query(Store::clear_history).await {
            dialogs::alert(self, &gettext("Could Not Clear History"), &error.worded());
        }
        if let Some(category) = self.category() {
            self.imp().chooser.choose(category);
        }
    }
}

impl Page for MinesStatisticsPage {
    fn category(&self) -> Option<Category> {
        self.imp().chooser.chosen()
    }
}

//! The page that the app opens on.

mod best_times;
mod other_games;

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::engine::Day;
use saper::store::{Attempt, Category, Daily, StoredGame};
use saper::text::{self, Fill};

use self::best_times::MinesBestTimes;
use self::other_games::{MinesOtherGames, progress};
use super::actions::Action;
use super::settings::Settings;
use super::storage::Storage;
use super::widgets::set_css_class;
use super::window::MinesWindow;
use super::{focus, menu, words};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/start_page/start_page.ui")]
    pub struct MinesStartPage {
        #[template_child]
        menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child]
        tagline: TemplateChild<gtk::Label>,
        #[template_child]
        pub continue_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub play_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub daily_status: TemplateChild<gtk::Label>,
        #[template_child]
        pub other_games: TemplateChild<MinesOtherGames>,
        #[template_child]
        pub best_times: TemplateChild<MinesBestTimes>,
        pub unfinished: RefCell<Vec<StoredGame>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesStartPage {
        const NAME: &str = "MinesStartPage";
        type Type = super::MinesStartPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesStartPage {
        fn constructed(&self) {
            self.parent_constructed();
            focus::keep_across_breakpoints(&*self.obj());
            menu::offer(
                &self.menu_button,
                &[&[Action::Open, Action::PasteCode], &[Action::Statistics]],
            );
            self.tagline.set_label(&words::tagline());
            Storage::get().show_problems_in(&self.storage_banner);
        }
    }

    impl WidgetImpl for MinesStartPage {}
    impl NavigationPageImpl for MinesStartPage {}
}

glib::wrapper! {
    pub struct MinesStartPage(ObjectSubclass<imp::MinesStartPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesStartPage {
    /// The board and mode whose best times are shown.
    pub fn category(&self) -> Category {
        self.imp().best_times.category().unwrap_or_else(|| Settings::get().last_played())
    }

    pub fn show_category(&self, category: Category) {
        self.imp().best_times.show(category);
    }

    pub fn show_daily(&self, today: Day) {
        let label = self.imp().daily_status.get();
        Storage::get().read(
            move |store| store.daily(today),
            move |daily| label.set_label(&daily.map(|it| daily_status(&it)).unwrap_or_default()),
        );
    }

    /// The game that Continue offers.
    pub fn continued(&self) -> Option<StoredGame> {
        self.imp().unfinished.borrow().first().cloned()
    }

    /// Continue takes the first; the others are listed.
    pub fn set_unfinished(&self, games: Vec<StoredGame>) {
        let imp = self.imp();
        if !games.is_empty() && games == *imp.unfinished.borrow() {
            return;
        }
        let first_button = if games.is_empty() { &imp.play_button } else { &imp.continue_button };
        let moves_focus = self.focus_child().is_none()
            || imp.other_games.focus_child().is_some()
            || (imp.continue_button.get_visible() == games.is_empty());
        first_button.set_visible(true);
        let page_has_keys = MinesWindow::of(self).is_some_and(|it| it.visible_dialog().is_none());
        if moves_focus && page_has_keys && self.is_child_visible() {
            first_button.grab_focus();
        }
        imp.continue_button.set_visible(!games.is_empty());
        let summary =
            games.first().map(|it| words::list(&[words::game_title(&it.record), progress(it)]));
        imp.continue_button.set_tooltip_text(summary.as_deref());
        set_css_class(&*imp.play_button, "suggested-action", games.is_empty());

        imp.other_games.set_games(games.iter().skip(1).cloned().collect());
        imp.unfinished.replace(games);
    }
}

fn daily_status(daily: &Daily) -> String {
    let today = match daily.attempt {
        Attempt::None => gettext("Not played today"),
        Attempt::Unfinished => gettext("Started today"),
        Attempt::Lost => gettext("Lost today"),
        Attempt::Won { helped: true, .. } => gettext("Won today with help"),
        Attempt::Won { time, .. } => {
            gettext("Won today in {time}").fill(&[("time", &text::seconds(time))])
        }
    };
    match daily.streak {
        0 => today,
        days => words::list(&[today, words::streak(days)]),
    }
}

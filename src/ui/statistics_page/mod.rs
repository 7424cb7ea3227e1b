//! The page of figures and past games for one board and mode.

mod chart;
mod rows;

use std::cell::Cell as Slot;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::store::{Category, Entry, Statistics};
use saper::text::Worded;

use self::chart::MinesChart;
use super::category_chooser::MinesCategoryChooser;
use super::dialogs;
use super::storage::Storage;
use super::window::MinesWindow;

/// Past games are listed this many at a time.
const BATCH: usize = 25;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/statistics_page/statistics_page.ui")]
    pub struct MinesStatisticsPage {
        #[template_child]
        pub clear_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub chooser: TemplateChild<MinesCategoryChooser>,
        #[template_child]
        pub empty_group: TemplateChild<adw::PreferencesGroup>,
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
        pub games: Slot<usize>,
        /// How many past games have been asked for.
        pub listed: Slot<usize>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesStatisticsPage {
        const NAME: &str = "MinesStatisticsPage";
        type Type = super::MinesStatisticsPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesStatisticsPage {}
    impl WidgetImpl for MinesStatisticsPage {}
    impl NavigationPageImpl for MinesStatisticsPage {}
}

glib::wrapper! {
    pub struct MinesStatisticsPage(ObjectSubclass<imp::MinesStatisticsPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesStatisticsPage {
    pub fn new(category: Category) -> Self {
        let page: Self = glib::Object::new();
        let imp = page.imp();
        imp.chooser.connect_chosen(glib::clone!(
            #[weak]
            page,
            move |category| page.load(category)
        ));
        imp.more_button.connect_clicked(glib::clone!(
            #[weak]
            page,
            move |_| page.imp().chooser.chosen().into_iter().for_each(|it| page.list_more(it))
        ));
        imp.clear_button.connect_clicked(glib::clone!(
            #[weak]
            page,
            move |_| page.ask_to_clear()
        ));
        imp.chooser.choose(category);
        page
    }

    fn load(&self, category: Category) {
        Storage::get().read_for(
            self,
            move |store| Ok((store.statistics(category)?, store.categories()?)),
            |page, read| match read {
                Ok((statistics, played)) => {
                    page.imp().clear_button.set_sensitive(!played.is_empty());
                    page.show_statistics(statistics);
                }
                Err(error) => drop(MinesWindow::of(page).inspect(|it| it.toast(&error.worded()))),
            },
        );
        self.imp().listed.set(0);
        self.list_more(category);
    }

    fn show_statistics(&self, statistics: Statistics) {
        let imp = self.imp();
        imp.games.set(statistics.games);
        imp.empty_group.set_visible(statistics.games == 0);
        imp.figures_group.set_visible(statistics.games > 0);
        imp.history_group.set_visible(statistics.games > 0);
        imp.chart_group.set_visible(statistics.recent_times.len() > 1);
        imp.figures.remove_all();
        rows::figures(&statistics).iter().for_each(|figure| imp.figures.append(figure));
        imp.history.remove_all();
        imp.chart.set_times(statistics.recent_times);
    }

    fn list_more(&self, category: Category) {
        let offset = self.imp().listed.get();
        self.imp().listed.set(offset + BATCH);
        Storage::get().read_for(
            self,
            move |store| store.history(category, offset, BATCH),
            |page, entries| page.list(&entries.unwrap_or_default()),
        );
    }

    fn list(&self, entries: &[Entry]) {
        let imp = self.imp();
        for row in entries.iter().map(rows::past_game) {
            imp.history.append(&row);
            if imp.more_button.has_focus() {
                row.grab_focus();
            }
        }
        imp.more_button.set_visible(imp.listed.get() < imp.games.get());
    }

    fn ask_to_clear(&self) {
        let dialog = adw::AlertDialog::new(
            Some(&gettext("Clear History?")),
            Some(&gettext("Past games and best times on all boards will be deleted for good.")),
        );
        dialog.add_responses(&[("close", &gettext("_Cancel")), ("clear", &gettext("C_lear"))]);
        dialog.set_response_appearance("clear", adw::ResponseAppearance::Destructive);
        dialog.set_default_response(Some("close"));
        let chooser = self.imp().chooser.get();
        dialog.connect_response(Some("clear"), move |_, _| {
            Storage::get().write(|store| store.clear_history(), drop);
            chooser.chosen().inspect(|&category| chooser.choose(category));
        });
        dialogs::present(&dialog, self);
    }
}

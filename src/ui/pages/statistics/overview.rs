//! A player's figures, records and trends on one board. The cards stay and are refilled, so as to keep the focus.

use std::cell::RefCell;
use std::time::Duration;

use adw::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::accessible::Property;
use gtk::subclass::prelude::*;
use gtk::{glib, pango};
use saper::career::Entry;
use saper::statistics::{Measure, Records, Spacing, Summary, Trend};
use saper::text::{self, Fill};

use super::records;
use super::trends::{self, Card};
use crate::ui::app::settings::Settings;
use crate::ui::app::signal::weak;
use crate::ui::app::words;
use crate::ui::widgets::review_game;

/// Its place among the figures.
const BEST_TIME: i32 = 2;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/statistics/overview.ui")]
    pub struct MinesOverview {
        #[template_child]
        pub figures: TemplateChild<gtk::FlowBox>,
        #[template_child]
        pub imported_list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub include_imported: TemplateChild<adw::SwitchRow>,
        #[template_child]
        pub records: TemplateChild<gtk::FlowBox>,
        #[template_child]
        pub by_date: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub trends: TemplateChild<gtk::FlowBox>,
        pub games: RefCell<Vec<Entry>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesOverview {
        const NAME: &str = "MinesOverview";
        type Type = super::MinesOverview;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesOverview {
        fn constructed(&self) {
            self.parent_constructed();
            let overview = self.obj();
            Settings::get().bind("include-imported", &*self.include_imported, "active");
            Settings::get().bind("progress-by-date", &*self.by_date, "active");
            self.include_imported.connect_active_notify(weak(&*overview, Self::Type::update_view));
            self.by_date.connect_toggled(weak(&*overview, Self::Type::update_view));
            let overview = overview.downgrade();
            self.figures.connect_child_activated(move |_, card| {
                if let Some(overview) = overview.upgrade().filter(|_| card.index() == BEST_TIME) {
                    overview.open_best_time();
                }
            });
        }
    }

    impl WidgetImpl for MinesOverview {}
    impl BoxImpl for MinesOverview {}
}

glib::wrapper! {
    pub struct MinesOverview(ObjectSubclass<imp::MinesOverview>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl MinesOverview {
    /// Takes the games in the order of play.
    pub fn show(&self, games: Vec<Entry>) {
        self.imp().games.replace(games);
        self.update_view();
    }

    fn open_best_time(&self) {
        let best = Summary::of(&Vec::from_iter(&*self.imp().games.borrow())).best;
        if let Some(best) = best {
            review_game(self, best.id);
        }
    }

    fn update_view(&self) {
        let (imp, all) = (self.imp(), self.imp().games.borrow().clone());
        self.set_visible(!all.is_empty());
        if all.is_empty() {
            return;
        }
        let mut games = Vec::from_iter(&all);
        let summary = Summary::of(&games);
        // Imported games alone would leave them all empty.
        imp.figures.set_visible(summary.imported < summary.games);
        fill(&imp.figures, figures(&summary));
        if let Some(card) = imp.figures.child_at_index(BEST_TIME) {
            card.set_cursor_from_name(summary.best.map(|_| "pointer"));
        }
        let imported = ngettext(
            "{count} game, for the records and Progress",
            "{count} games, for the records and Progress",
            summary.imported as u32,
        );
        imp.include_imported.set_subtitle(&imported.fill(&[("count", &summary.imported)]));
        imp.imported_list.set_visible(summary.imported > 0);
        if !imp.include_imported.is_active() {
            games.retain(|game| !game.rank_status.is_imported());
        }
        let records = records::cards(&Records::of(&games));
        imp.records.set_visible(!records.is_empty());
        fill(&imp.records, records);
        let spacing = if imp.by_date.is_active() { Spacing::ByDate } else { Spacing::ByGame };
        let trends =
            Measure::ALL.map(|measure| trends::trend(measure, Trend::of(measure, spacing, &games)));
        fill(&imp.trends, trends.into_iter().chain([trends::losses(summary.losses)]));
    }
}

fn fill(cards: &gtk::FlowBox, contents: impl IntoIterator<Item = Card>) {
    for (index, Card { content, name, description }) in (0..).zip(contents) {
        let card = cards.child_at_index(index).unwrap_or_else(|| {
            let card = gtk::FlowBoxChild::builder().css_classes(["card"]).build();
            cards.append(&card);
            card
        });
        card.set_child(Some(&content));
        card.update_property(&[Property::Label(&name), Property::Description(&description)]);
    }
}

fn figures(summary: &Summary) -> [Card; 8] {
    let time = |time: Option<Duration>| words::or_dash(time.map(text::seconds));
    [
        figure(&gettext("Games"), &summary.games.to_string()),
        figure(&gettext("Win Rate"), &words::or_dash(summary.win_rate().map(text::share))),
        figure(&gettext("Best Time"), &time(summary.best.map(|game| game.time))),
        figure(&gettext("Median Time"), &time(summary.median)),
        figure(&gettext("Wins"), &summary.wins.to_string()),
        figure(&gettext("Unranked Wins"), &summary.unranked_wins.to_string()),
        figure(&gettext("Current Streak"), &summary.streak.to_string()),
        figure(&gettext("Longest Streak"), &summary.longest_streak.to_string()),
    ]
}

fn figure(name: &str, value: &str) -> Card {
    let label = |text, classes: [&str; 2]| {
        gtk::Label::builder().label(text).css_classes(classes).ellipsize(pango::EllipsizeMode::End)
    };
    let content = gtk::Box::new(gtk::Orientation::Vertical, 3);
    content.append(&label(value, ["title-2", "numeric"]).build());
    content.append(&label(name, ["caption", "dimmed"]).build());
    Card { content, name: words::named_value(name, value), description: String::new() }
}

//! A player's figures and trends on one board. The cards stay and are refilled, so as to keep the focus.

use std::time::Duration;

use gettextrs::gettext;
use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, pango};
use saper::career::Entry;
use saper::statistics::{Measure, Summary, Trend};
use saper::text;

use super::trends::{self, Card};
use crate::ui::app::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/statistics/overview.ui")]
    pub struct MinesOverview {
        #[template_child]
        pub figures: TemplateChild<gtk::FlowBox>,
        #[template_child]
        pub trends: TemplateChild<gtk::FlowBox>,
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

    impl ObjectImpl for MinesOverview {}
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
    pub fn show(&self, games: &[&Entry]) {
        self.set_visible(!games.is_empty());
        if games.is_empty() {
            return;
        }
        let summary = Summary::of(games);
        fill(&self.imp().figures, figures(&summary));
        let trends = Measure::ALL.map(|measure| trends::trend(measure, Trend::of(measure, games)));
        fill(&self.imp().trends, trends.into_iter().chain([trends::losses(summary.losses)]));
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
        figure(&gettext("Best Time"), &time(summary.best)),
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

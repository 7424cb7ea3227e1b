//! How a game ended. It stands below the board and never over it.

use gettextrs::{gettext, ngettext};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::engine::{Game, Status};
use saper::play::Standing;
use saper::text::{self, Fill};

use crate::ui::app::words;
use crate::ui::widgets::say;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/game/result_bar.ui")]
    pub struct MinesResultBar {
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub time: TemplateChild<gtk::Label>,
        #[template_child]
        pub remark: TemplateChild<gtk::Label>,
        #[template_child]
        pub metrics: TemplateChild<gtk::Label>,
        #[template_child]
        pub undo: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesResultBar {
        const NAME: &str = "MinesResultBar";
        type Type = super::MinesResultBar;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesResultBar {}
    impl WidgetImpl for MinesResultBar {}
    impl BoxImpl for MinesResultBar {}
}

glib::wrapper! {
    pub struct MinesResultBar(ObjectSubclass<imp::MinesResultBar>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl MinesResultBar {
    /// Shows a finished game with a remark: the verdict on a loss, or the standing of a win.
    pub fn show(&self, result: Option<(&Game, &str)>) {
        let imp = self.imp();
        self.set_visible(result.is_some());
        say(&imp.remark, result.map_or("", |(_, remark)| remark));
        let Some((game, _)) = result else {
            return;
        };
        let metrics = game.metrics();
        imp.heading.set_label(&words::outcome(game.status()));
        imp.time.set_label(&text::seconds(metrics.time));
        imp.undo.set_visible(game.can_undo());

        let bbbv = match game.status() {
            // Translators: 3BV, the fewest clicks that clear a board, is the same in any language.
            Status::Won => gettext("3BV {total}"),
            _ => gettext("3BV {cleared} of {total}"),
        };
        let clicks = metrics.clicks;
        let facts = [
            Some(bbbv.fill(&[("cleared", &metrics.bbbv_cleared), ("total", &metrics.bbbv)])),
            metrics
                .bbbv_per_second()
                .map(|rate| gettext("{rate} 3BV/s").fill(&[("rate", &text::decimal(rate, 2))])),
            Some(
                ngettext("{count} click", "{count} clicks", clicks as u32)
                    .fill(&[("count", &clicks)]),
            ),
            metrics.efficiency().map(|share| {
                gettext("{percent} efficiency").fill(&[("percent", &text::percent(share, 0))])
            }),
        ];
        imp.metrics.set_label(&words::list(&facts.into_iter().flatten().collect::<Vec<_>>()));
    }
}

pub fn standing(standing: Standing) -> String {
    match standing {
        Standing::Place(1) => gettext("A new best time!"),
        Standing::Place(place) => {
            gettext("Place {place} among the wins on this board.").fill(&[("place", &place)])
        }
        Standing::Streak(days) => words::streak(days),
        Standing::Unranked => gettext("This game is unranked."),
    }
}

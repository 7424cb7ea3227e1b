//! How a game ended. It stands below the board and never over it.

use gettextrs::{gettext, ngettext};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::engine::{Game, Status};
use saper::text::{self, Fill};

use crate::ui::widgets::announce;
use crate::ui::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/game_page/result_bar.ui")]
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
    pub fn show(&self, game: &Game) {
        let imp = self.imp();
        let metrics = game.metrics();
        let heading = words::outcome(game.status());
        let time = text::seconds(metrics.time);
        imp.heading.set_label(&heading);
        imp.time.set_label(&time);
        imp.remark.set_label("");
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
        announce(self, &format!("{heading}. {time}"));
    }

    /// Adds the verdict on a loss, or the place of a win, once it is known.
    pub fn set_remark(&self, remark: &str) {
        self.imp().remark.set_label(remark);
        announce(self, remark);
    }

    pub fn set_place(&self, place: Option<usize>) {
        self.set_remark(&match place {
            Some(1) => gettext("A new best time!"),
            Some(place) => {
                gettext("Place {place} among the wins on this board.").fill(&[("place", &place)])
            }
            None => gettext("This game is unranked."),
        });
    }
}

//! How a game ended. It stands in the panel, and never over the board.

use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use gtk::prelude::*;
use saper::engine::{Game, Status};
use saper::play::Standing;
use saper::text::{self, Fill};

use crate::ui::app::words;
use crate::ui::board::Slide;
use crate::ui::widgets::announce;

/// The verdict on a loss, or the standing of a win.
#[derive(Default)]
pub struct Remark {
    shown: String,
    spoken: String,
    /// Whether there is a proof to step through.
    has_proof: bool,
}

impl Remark {
    pub fn plain(text: String) -> Self {
        Self { shown: text.clone(), spoken: text, has_proof: false }
    }

    /// A proof of one step is given at once. Of a longer one only the verdict is.
    pub fn of_loss(slides: &[Slide]) -> Self {
        match slides {
            [only] => Self {
                shown: format!("{} {}", only.lead, only.text).trim_end().into(),
                spoken: only.spoken.clone(),
                has_proof: only.is_step(),
            },
            [first, ..] => Self { has_proof: true, ..Self::plain(first.lead.clone()) },
            [] => Self::default(),
        }
    }
}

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
        pub why: TemplateChild<gtk::Button>,
        #[template_child]
        pub undo: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesResultBar {
        const NAME: &str = "MinesResultBar";
        type Type = super::MinesResultBar;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesResultBar {}
    impl WidgetImpl for MinesResultBar {}
    impl BinImpl for MinesResultBar {}
}

glib::wrapper! {
    pub struct MinesResultBar(ObjectSubclass<imp::MinesResultBar>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesResultBar {
    pub fn show(&self, result: Option<(&Game, Remark)>) {
        let imp = self.imp();
        self.set_visible(result.is_some());
        let Some((game, remark)) = result else {
            return imp.remark.set_label("");
        };
        if imp.remark.label() != remark.shown {
            imp.remark.set_label(&remark.shown);
            announce(self, &remark.spoken);
        }
        imp.why.set_visible(remark.has_proof);
        let metrics = game.metrics();
        imp.heading.set_label(&words::outcome(game.status()));
        imp.time.set_label(&text::seconds(metrics.time));
        imp.undo.set_visible(game.can_undo());

        let bbbv = match game.status() {
            // Translators: 3BV, the fewest clicks that clear a board, is the same in any language.
            Status::Won => gettext("3BV {total}"),
            _ => gettext("3BV {cleared} of {total} (the fewest clicks that clear the board)"),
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

//! A race against a recording: both players' progress and the lead, and afterwards where it was
//! decided. Nothing of the rival's cells or pointer is shown.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use gtk::prelude::*;
use saper::engine::{Cell, Game, Status};
use saper::race::{Area, Rival};
use saper::text::marking::Marking;
use saper::text::{self, Fill};

use super::result_bar::Remark;
use crate::ui::pages::page::Race;

/// The letters and shades of the area where the player gained most, and of that where they lost most.
const GAINED: (char, usize) = ('A', 0);
const LOST: (char, usize) = ('B', 1);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/game/race_bar.ui")]
    pub struct MinesRaceBar {
        #[template_child]
        pub own: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub rival: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub rival_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub lead: TemplateChild<gtk::Label>,
        /// The latest. It stays, so that its board is raced again when it is retried or continued.
        pub latest_rival: RefCell<Option<Rc<Rival>>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesRaceBar {
        const NAME: &str = "MinesRaceBar";
        type Type = super::MinesRaceBar;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesRaceBar {}
    impl WidgetImpl for MinesRaceBar {}
    impl BinImpl for MinesRaceBar {}
}

glib::wrapper! {
    pub struct MinesRaceBar(ObjectSubclass<imp::MinesRaceBar>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesRaceBar {
    pub fn set_race(&self, Race { rival, name }: Race) {
        self.imp().rival_name.set_label(&name);
        self.imp().latest_rival.replace(Some(rival));
    }

    /// It shows only in a race.
    pub fn show(&self, game: &Game, time: Duration) {
        let (imp, rival) = (self.imp(), self.rival_in(game));
        self.set_visible(rival.is_some());
        if let Some(standing) = rival.map(|rival| rival.standing(game.record(), time)) {
            imp.own.set_fraction(standing.own_progress);
            imp.rival.set_fraction(standing.rival_progress);
            let lead = match (standing.lead * 10.0).round() {
                0.0 => gettext("Neck and neck"),
                0.0.. => gettext("{time} ahead"),
                _ => gettext("{time} behind"),
            };
            imp.lead.set_label(&lead.fill(&[("time", &rough(standing.lead))]));
        }
    }

    /// The lead, for a screen reader.
    pub fn spoken(&self) -> Option<String> {
        self.get_visible().then(|| self.imp().lead.label().into())
    }

    /// For a race that was played to the finish: its result, and the areas that the result names.
    pub fn result(&self, game: &Game) -> Option<(Remark, BTreeMap<Cell, Marking>)> {
        let (rival, record) =
            (self.rival_in(game).filter(|_| game.status() == Status::Won)?, game.record());
        let (lead, areas) = (rival.standing(record, record.time()).lead, rival.areas(record));
        let margin = Duration::from_millis((lead.abs() * 1000.0).round() as u64);
        let verdict = match lead {
            _ if margin < Duration::from_millis(10) => gettext("The race is a dead heat."),
            0.0.. => gettext("You won the race by {time}."),
            _ => gettext("You lost the race by {time}."),
        };
        let (mut places, mut markings) = (Vec::new(), BTreeMap::<Cell, Marking>::new());
        for (area, (letter, shade), sentence) in [
            // Translators: {set} is a letter that marks some cells.
            (areas.gained, GAINED, gettext("You gained most in {set}: {time}.")),
            // Translators: {set} is a letter that marks some cells.
            (areas.lost, LOST, gettext("You lost most in {set}: {time}.")),
        ] {
            if let Some(Area { cells, seconds }) = area {
                places.push(sentence.fill(&[("set", &letter), ("time", &rough(seconds))]));
                for cell in cells {
                    markings.entry(cell).or_default().join(letter, shade);
                }
            }
        }
        let verdict = verdict.fill(&[("time", &text::seconds(margin))]);
        Some((Remark::with_detail(verdict, places.join(" ")), markings))
    }

    fn rival_in(&self, game: &Game) -> Option<Rc<Rival>> {
        self.imp().latest_rival.borrow().clone().filter(|rival| rival.is_raced_in(game.record()))
    }
}

fn rough(seconds: f64) -> String {
    text::rough_seconds(Duration::from_secs_f64(seconds.abs()))
}

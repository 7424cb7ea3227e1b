//! Mines left, flags placed and the clock.

use std::marker::PhantomData;
use std::time::Duration;

use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use gtk::prelude::*;
use saper::engine::Game;
use saper::text::{self, Fill};

use super::set_accessible_name;
use super::workarounds::set_sizing_class;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesCounters)]
    #[template(resource = "/io/github/saper_game/Saper/widgets/counters.ui")]
    pub struct MinesCounters {
        #[property(
            get = |counters: &Self| counters.obj().has_css_class("large"),
            set = |counters: &Self, on| set_sizing_class(&*counters.obj(), "large", on)
        )]
        is_large: PhantomData<bool>,
        #[template_child]
        pub mines: TemplateChild<gtk::Box>,
        #[template_child]
        pub mines_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub flags: TemplateChild<gtk::Box>,
        #[template_child]
        pub flags_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub clock: TemplateChild<gtk::Box>,
        #[template_child]
        pub clock_label: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesCounters {
        const NAME: &str = "MinesCounters";
        type Type = super::MinesCounters;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesCounters {}
    impl WidgetImpl for MinesCounters {}
    impl BinImpl for MinesCounters {}
}

glib::wrapper! {
    pub struct MinesCounters(ObjectSubclass<imp::MinesCounters>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesCounters {
    /// Without a time there is no clock.
    pub fn show(&self, game: &Game, time: Option<Duration>) {
        let imp = self.imp();
        let mines = game.record().params.mines();
        let faces = [
            (&imp.mines, &imp.mines_label, game.mines_left().to_string().replace('-', "−")),
            (&imp.flags, &imp.flags_label, format!("{}/{mines}", game.flags())),
            (&imp.clock, &imp.clock_label, time.map(text::clock).unwrap_or_default()),
        ];
        imp.clock.set_visible(time.is_some());
        for ((counter, label, face), name) in faces.into_iter().zip(spoken(game, time)) {
            if label.label() != face {
                label.set_label(&face);
                set_accessible_name(&**counter, &name);
            }
        }
    }
}

/// The counters as a screen reader says them.
pub fn spoken(game: &Game, time: Option<Duration>) -> Vec<String> {
    let mines = game.record().params.mines();
    let mut counters = vec![
        gettext("Mines left: {count}").fill(&[("count", &game.mines_left())]),
        gettext("Flags: {count} of {mines}").fill(&[("count", &game.flags()), ("mines", &mines)]),
    ];
    counters.extend(time.map(|time| gettext("Time: {time}").fill(&[("time", &text::clock(time))])));
    counters
}

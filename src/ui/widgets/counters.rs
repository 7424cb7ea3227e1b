//! Mines left, flags placed and the clock.

use std::marker::PhantomData;
use std::time::Duration;

use gettextrs::gettext;
use gtk::Orientation::{Horizontal, Vertical};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::engine::Game;
use saper::text::{self, Fill};

use super::workarounds::set_sizing_class;
use super::{place, set_accessible_name};

/// Less than any window's width, and so beside a board. Large counters stand in a column there.
pub const WIDEST_COLUMN: i32 = 340;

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
        /// A label's new text has the whole window laid out again, which on X11 takes a dozen round
        /// trips. An inscription only estimates its width, so it clips and does not ellipsize.
        #[template_child]
        pub clock_label: TemplateChild<gtk::Inscription>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesCounters {
        const NAME: &str = "MinesCounters";
        type Type = super::MinesCounters;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesCounters {
        fn dispose(&self) {
            self.dispose_template();
        }
    }

    impl WidgetImpl for MinesCounters {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, orientation: gtk::Orientation, width: i32) -> (i32, i32, i32, i32) {
            let sizes = self.shown().map(|counter| counter.measure(orientation, -1));
            let (least, natural) = sizes.fold((0, 0), |sum, size| (sum.0 + size.0, sum.1 + size.1));
            if orientation == Horizontal || self.is_column(width) {
                (least, natural, -1, -1)
            } else {
                let height = self.mines.measure(Vertical, -1).1;
                (height, height, -1, -1)
            }
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let natural = |counter: &gtk::Box| counter.measure(Horizontal, -1).1;
            if self.is_column(width) {
                let row = self.mines.measure(Vertical, -1).1;
                for (index, counter) in (0..).zip(self.shown()) {
                    place(counter, 0, index * row, natural(counter).min(width), row);
                }
            } else {
                let all: i32 = self.shown().map(natural).sum();
                let mut x = (width - all).max(0) / 2;
                for counter in self.shown() {
                    let share = natural(counter) * width.min(all) / all;
                    place(counter, x, 0, share, height);
                    x += share;
                }
            }
        }
    }

    impl MinesCounters {
        fn shown(&self) -> impl Iterator<Item = &gtk::Box> {
            [&*self.mines, &self.flags, &self.clock].into_iter().filter(|it| it.get_visible())
        }

        fn is_column(&self, width: i32) -> bool {
            self.obj().is_large() && (0..=WIDEST_COLUMN).contains(&width)
        }
    }
}

glib::wrapper! {
    pub struct MinesCounters(ObjectSubclass<imp::MinesCounters>)
        @extends gtk::Widget,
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
        ];
        let mut names = spoken(game, time).into_iter();
        for ((counter, label, face), name) in faces.into_iter().zip(names.by_ref()) {
            if label.label() != face {
                label.set_label(&face);
                set_accessible_name(&**counter, &name);
            }
        }
        imp.clock.set_visible(time.is_some());
        if let Some((face, name)) = time.map(text::clock).zip(names.next())
            && imp.clock_label.text().as_deref() != Some(&face)
        {
            imp.clock_label.set_text(Some(&face));
            imp.clock_label.set_nat_chars(face.chars().count() as u32);
            set_accessible_name(&*imp.clock, &name);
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

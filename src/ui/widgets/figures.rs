//! A finished game's figures, each with what it means. They are open while the setting is on.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, pgettext};
use gtk::accessible::Property;
use gtk::glib;
use saper::engine::{Game, LayoutFigures, Metrics, Status};
use saper::formats::Replay;
use saper::text;

use super::rows::Rows;
use crate::ui::app::actions::Action;
use crate::ui::app::settings::Settings;
use crate::ui::app::words;

#[derive(Clone, PartialEq)]
pub struct Figure {
    name: String,
    meaning: String,
    value: Option<String>,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/widgets/figures.ui")]
    pub struct MinesFigures {
        #[template_child]
        list: TemplateChild<gtk::ListBox>,
        pub rows: Rows<Figure>,
        pub game: RefCell<Option<Game>>,
        /// Its counts take the place of the game's.
        pub replay: RefCell<Option<Replay>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesFigures {
        const NAME: &str = "MinesFigures";
        type Type = super::MinesFigures;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("figures.close", None, |figures, _, _| {
                let _ = figures.activate_action(Action::Figures.name(), None);
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesFigures {
        fn constructed(&self) {
            self.parent_constructed();
            self.rows.show_in(&self.list, |figure| row(&figure));
            self.obj().connect_visible_notify(super::MinesFigures::update_view);
            Settings::get().bind(Action::Figures.short_name(), &*self.obj(), "visible");
        }
    }

    impl WidgetImpl for MinesFigures {}
    impl BinImpl for MinesFigures {}
}

glib::wrapper! {
    pub struct MinesFigures(ObjectSubclass<imp::MinesFigures>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesFigures {
    /// Without a game the figures have no values, since they would give a board away.
    pub fn show(&self, game: Option<&Game>) {
        let is_shown =
            self.imp().game.borrow().as_ref().map(Game::record) == game.map(Game::record);
        if !is_shown {
            self.imp().game.replace(game.cloned());
            self.update_view();
        }
    }

    pub fn show_replay(&self, replay: &Replay) {
        self.imp().replay.replace(Some(replay.clone()));
        self.show(Game::new(replay.record.clone()).ok().as_ref());
    }

    fn update_view(&self) {
        if self.get_visible() {
            let figures =
                figures(self.imp().game.borrow().as_ref(), self.imp().replay.borrow().as_ref());
            self.imp().rows.set(&figures);
        }
    }
}

fn figures(game: Option<&Game>, replay: Option<&Replay>) -> Vec<Figure> {
    let metrics = replay.map_or_else(|| game.map(Game::metrics), Replay::metrics);
    let layout = game.and_then(Game::layout).map(LayoutFigures::of);
    let count = |count: fn(Metrics) -> usize| metrics.map(|metrics| count(metrics).to_string());
    let rate = |rate: fn(&Metrics) -> Option<f64>| Some(text::decimal(rate(&metrics?)?, 2));
    let shape = |count: fn(LayoutFigures) -> usize| layout.map(|layout| count(layout).to_string());
    let figure = |name, meaning, value| Figure { name, meaning, value };
    let mut figures = vec![
        // Translators: 3BV, IOE and ZiNi are the same in any language.
        figure(gettext("3BV"), gettext("The fewest clicks without flags"), count(|game| game.bbbv)),
        figure(
            gettext("Solved 3BV"),
            gettext("The part of the 3BV that was cleared"),
            count(|game| game.bbbv_cleared),
        ),
        figure(
            gettext("3BV/s"),
            gettext("Speed: solved 3BV a second"),
            rate(Metrics::bbbv_per_second),
        ),
        figure(gettext("Left Clicks"), gettext("Clicks to open a cell"), count(|game| game.left)),
        figure(gettext("Right Clicks"), gettext("Clicks to mark a cell"), count(|game| game.right)),
        figure(
            gettext("Chords"),
            gettext("Clicks to open around a number"),
            count(|game| game.chords),
        ),
        figure(
            gettext("IOE"),
            gettext("Efficiency: solved 3BV a click"),
            rate(Metrics::efficiency),
        ),
        figure(
            gettext("Correctness"),
            gettext("The share of clicks that were useful"),
            metrics.and_then(|metrics| metrics.correctness()).map(text::share),
        ),
        figure(
            gettext("Throughput"),
            gettext("Solved 3BV for each useful click"),
            rate(Metrics::throughput),
        ),
        figure(
            gettext("ZiNi"),
            gettext("About the fewest clicks with flags"),
            shape(|layout| layout.zini),
        ),
        figure(
            gettext("Openings"),
            gettext("Empty areas, which open at one click"),
            shape(|layout| layout.openings),
        ),
        figure(
            gettext("Islands"),
            gettext("Groups of numbers away from openings"),
            shape(|layout| layout.islands),
        ),
        figure(
            gettext("No Flags"),
            gettext("Played without flagging a mine"),
            metrics.map(|metrics| {
                if metrics.no_flag {
                    pgettext("no flags", "Yes")
                } else {
                    pgettext("no flags", "No")
                }
            }),
        ),
    ];
    if game.is_some_and(|game| game.status() != Status::Won) {
        let estimate = metrics.and_then(|metrics| metrics.estimated_time()).map(text::seconds);
        let meaning = gettext("The whole board at this speed");
        figures.insert(3, figure(gettext("Estimated Time"), meaning, estimate));
    }
    if let Some(path) = replay.and_then(Replay::path) {
        let meaning = gettext("The pointer’s travel, at 16 pixels a cell");
        figures.push(figure(gettext("Path"), meaning, Some(text::decimal(path, 0))));
    }
    figures
}

fn row(figure: &Figure) -> gtk::ListBoxRow {
    let value = words::or_dash(figure.value.clone());
    let text = |text: &str| {
        gtk::Label::builder()
            .label(text)
            .xalign(0.0)
            .wrap(true)
            .wrap_mode(gtk::pango::WrapMode::WordChar)
    };
    let grid = gtk::Grid::builder().column_spacing(6).build();
    grid.attach(&text(&figure.name).hexpand(true).build(), 0, 0, 1, 1);
    grid.attach(&text(&value).wrap(false).css_classes(["heading", "numeric"]).build(), 1, 0, 1, 1);
    grid.attach(&text(&figure.meaning).css_classes(["caption", "dimmed"]).build(), 0, 1, 2, 1);
    let row = gtk::ListBoxRow::builder().child(&grid).activatable(false).build();
    row.update_property(&[
        Property::Label(&words::named_value(&figure.name, &value)),
        Property::Description(&figure.meaning),
    ]);
    row
}

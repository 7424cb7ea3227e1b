//! A chart of games, each of whose points opens its game by a click or by the keys.

use std::cell::{Cell, OnceCell};

use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gdk, glib, graphene, gsk};
use saper::career::GameId;

use crate::ui::app::words;
use crate::ui::widgets::review_game;

const WIDTH: i32 = 210;
const HEIGHT: i32 = 64;
/// Between the figures on the axis and the plot, and after the plot.
const GAP: f32 = 6.0;

pub struct Dot {
    /// From 0 at the left to 1 at the right.
    pub place: f64,
    pub value: f64,
    /// What its place stands for, such as a date.
    pub name: String,
    pub game: GameId,
}

pub struct Plot {
    /// From left to right, and never none.
    pub dots: Vec<Dot>,
    pub is_joined: bool,
    pub worded: Box<dyn Fn(f64) -> String>,
}

impl Plot {
    /// The highest value and the lowest.
    fn extremes(&self) -> [f64; 2] {
        [f64::max, f64::min].map(|extreme| {
            self.dots.iter().map(|dot| dot.value).reduce(extreme).unwrap_or_default()
        })
    }

    fn describe(&self, index: usize) -> String {
        words::named_value(&self.dots[index].name, &(self.worded)(self.dots[index].value))
    }
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesChart {
        pub plot: OnceCell<Plot>,
        /// The dot that the keys or the pointer are on.
        pub chosen: Cell<usize>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesChart {
        const NAME: &str = "MinesChart";
        type Type = super::MinesChart;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("chart");
            class.set_accessible_role(gtk::AccessibleRole::Button);
        }
    }

    impl ObjectImpl for MinesChart {}

    impl WidgetImpl for MinesChart {
        fn measure(&self, orientation: gtk::Orientation, _for_size: i32) -> (i32, i32, i32, i32) {
            let length = if orientation == gtk::Orientation::Horizontal { WIDTH } else { HEIGHT };
            (length, length, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.obj().draw(snapshot);
        }

        fn state_flags_changed(&self, before: &gtk::StateFlags) {
            self.parent_state_flags_changed(before);
            self.obj().queue_draw();
        }
    }
}

glib::wrapper! {
    pub struct MinesChart(ObjectSubclass<imp::MinesChart>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesChart {
    pub fn new(plot: Plot) -> Self {
        let chart: Self =
            glib::Object::builder().property("vexpand", true).property("focusable", true).build();
        chart.choose(chart.imp().plot.get_or_init(|| plot).dots.len() - 1);
        chart.set_cursor_from_name(Some("pointer"));
        let help = gettextrs::gettext("Left and Right choose a point, and Enter opens its game");
        chart.update_property(&[Property::Description(&help)]);
        chart.listen();
        chart
    }

    fn plot(&self) -> &Plot {
        self.imp().plot.get().expect("set in `new`")
    }

    fn listen(&self) {
        fn chart_of(controller: &impl IsA<gtk::EventController>) -> Option<MinesChart> {
            controller.widget().and_downcast()
        }
        let (motion, click, keys) = (
            gtk::EventControllerMotion::new(),
            gtk::GestureClick::new(),
            gtk::EventControllerKey::new(),
        );
        motion.connect_motion(|motion, x, y| {
            if let Some(chart) = chart_of(motion) {
                chart.choose(chart.nearest(x, y));
                chart.set_tooltip_text(Some(&chart.plot().describe(chart.imp().chosen.get())));
            }
        });
        click.connect_released(|click, _, x, y| {
            if let Some(chart) = chart_of(click) {
                chart.choose(chart.nearest(x, y));
                chart.open();
            }
        });
        keys.connect_key_pressed(|keys, key, _, _| {
            chart_of(keys).is_some_and(|chart| chart.handle_key(key)).into()
        });
        self.add_controller(motion);
        self.add_controller(click);
        self.add_controller(keys);
    }

    fn handle_key(&self, key: gdk::Key) -> bool {
        let (chosen, last) = (self.imp().chosen.get(), self.plot().dots.len() - 1);
        match key {
            gdk::Key::Left => self.choose(chosen.saturating_sub(1)),
            gdk::Key::Right => self.choose(last.min(chosen + 1)),
            gdk::Key::Home => self.choose(0),
            gdk::Key::End => self.choose(last),
            gdk::Key::Return | gdk::Key::KP_Enter | gdk::Key::space => self.open(),
            _ => return false,
        }
        true
    }

    fn choose(&self, index: usize) {
        self.imp().chosen.set(index);
        self.update_property(&[Property::Label(&self.plot().describe(index))]);
        self.queue_draw();
    }

    fn open(&self) {
        review_game(self, self.plot().dots[self.imp().chosen.get()].game);
    }

    fn nearest(&self, x: f64, y: f64) -> usize {
        let pointer = graphene::Point::new(x as f32, y as f32);
        let distances = self.points().into_iter().map(|point| point.distance(&pointer).0);
        distances
            .enumerate()
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map_or(0, |nearest| nearest.0)
    }

    /// Those of the highest value and the lowest.
    fn labels(&self) -> [gtk::pango::Layout; 2] {
        self.plot()
            .extremes()
            .map(|value| self.create_pango_layout(Some(&(self.plot().worded)(value))))
    }

    fn left(&self) -> f32 {
        self.labels().iter().map(|label| label.pixel_size().0).max().unwrap_or_default() as f32
            + GAP
    }

    fn is_flat(&self) -> bool {
        let [top, bottom] = self.plot().extremes().map(&self.plot().worded);
        top == bottom
    }

    fn points(&self) -> Vec<graphene::Point> {
        let ([highest, lowest], is_flat, left) =
            (self.plot().extremes(), self.is_flat(), self.left() + GAP);
        let point = |dot: &Dot| {
            let across = if self.plot().dots.len() == 1 { 0.5 } else { dot.place as f32 };
            let down =
                if is_flat { 0.5 } else { ((highest - dot.value) / (highest - lowest)) as f32 };
            graphene::Point::new(
                left + (self.width() as f32 - left - GAP) * across,
                self.height() as f32 * down,
            )
        };
        self.plot().dots.iter().map(point).collect()
    }

    fn draw(&self, snapshot: &gtk::Snapshot) {
        let (width, height, left) = (self.width() as f32, self.height() as f32, self.left());
        let levels: &[f32] = if self.is_flat() { &[0.5] } else { &[0.0, 1.0] };
        for (level, label) in levels.iter().zip(self.labels()) {
            let rule = graphene::Rect::new(left, (height * level).round(), width - left, 1.0);
            snapshot.append_color(&self.color().with_alpha(0.15), &rule);
            let (across, down) = label.pixel_size();
            snapshot.save();
            snapshot.translate(&graphene::Point::new(
                left - GAP - across as f32,
                (height * level - down as f32 / 2.0).round(),
            ));
            snapshot.append_layout(&label, &self.color());
            snapshot.restore();
        }

        let (line, dots, points) =
            (gsk::PathBuilder::new(), gsk::PathBuilder::new(), self.points());
        let is_crowded = (width - left) / (points.len() as f32) < 8.0;
        line.move_to(points[0].x(), points[0].y());
        for (index, point) in points.iter().enumerate() {
            line.line_to(point.x(), point.y());
            if !self.plot().is_joined || !is_crowded || index + 1 == points.len() {
                dots.add_circle(
                    point,
                    if is_crowded && !self.plot().is_joined { 2.0 } else { 3.0 },
                );
            }
        }
        let style = adw::StyleManager::default();
        let accent = style.accent_color().to_standalone_rgba(style.is_dark());
        let stroke = gsk::Stroke::builder(2.0).line_join(gsk::LineJoin::Round).build();
        if self.plot().is_joined {
            snapshot.append_stroke(&line.to_path(), &stroke, &accent);
        }
        snapshot.append_fill(&dots.to_path(), gsk::FillRule::Winding, &accent);
        if self.state_flags().intersects(gtk::StateFlags::PRELIGHT | gtk::StateFlags::FOCUSED) {
            let ring = gsk::PathBuilder::new();
            ring.add_circle(&points[self.imp().chosen.get()], 6.0);
            snapshot.append_stroke(&ring.to_path(), &stroke, &self.color());
        }
    }
}

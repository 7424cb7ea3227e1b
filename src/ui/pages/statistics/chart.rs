//! A line through values, oldest first. Its card speaks for it.

use std::cell::OnceCell;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, graphene, gsk};

const WIDTH: i32 = 210;
const HEIGHT: i32 = 64;
/// Between the figures on the axis and the plot.
const GAP: f32 = 6.0;

pub struct Plot {
    values: Vec<f64>,
    /// The highest value and the lowest, each with its label.
    ticks: [(f64, String); 2],
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesChart {
        pub plot: OnceCell<Plot>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesChart {
        const NAME: &str = "MinesChart";
        type Type = super::MinesChart;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("chart");
            class.set_accessible_role(gtk::AccessibleRole::Presentation);
        }
    }

    impl ObjectImpl for MinesChart {}

    impl WidgetImpl for MinesChart {
        fn measure(&self, orientation: gtk::Orientation, _for_size: i32) -> (i32, i32, i32, i32) {
            let length = if orientation == gtk::Orientation::Horizontal { WIDTH } else { HEIGHT };
            (length, length, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            if let Some(plot) = self.plot.get() {
                self.obj().draw(snapshot, plot);
            }
        }
    }
}

glib::wrapper! {
    pub struct MinesChart(ObjectSubclass<imp::MinesChart>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesChart {
    pub fn new(values: Vec<f64>, worded: impl Fn(f64) -> String) -> Self {
        let chart: Self = glib::Object::builder().property("vexpand", true).build();
        let ticks = [f64::max, f64::min].map(|extreme| {
            let value = values.iter().copied().reduce(extreme).unwrap_or_default();
            (value, worded(value))
        });
        chart.imp().plot.get_or_init(|| Plot { values, ticks });
        chart
    }

    fn draw(&self, snapshot: &gtk::Snapshot, Plot { values, ticks }: &Plot) {
        let [(highest, top), (lowest, bottom)] = ticks;
        let is_flat = top == bottom;
        let (width, height) = (self.width() as f32, self.height() as f32);
        let y = |value: f64| {
            height * if is_flat { 0.5 } else { ((highest - value) / (highest - lowest)) as f32 }
        };
        let labels = [top, bottom].map(|label| self.create_pango_layout(Some(label)));
        let left = labels[0].pixel_size().0.max(labels[1].pixel_size().0) as f32 + GAP;
        for (value, label) in [*highest, *lowest].into_iter().zip(labels).skip(is_flat.into()) {
            let rule = graphene::Rect::new(left, y(value).round(), width - left, 1.0);
            snapshot.append_color(&self.color().with_alpha(0.15), &rule);
            let (across, down) = label.pixel_size();
            snapshot.save();
            snapshot.translate(&graphene::Point::new(
                left - GAP - across as f32,
                (y(value) - down as f32 / 2.0).round(),
            ));
            snapshot.append_layout(&label, &self.color());
            snapshot.restore();
        }

        let (line, dots) = (gsk::PathBuilder::new(), gsk::PathBuilder::new());
        let stride = (width - left) / values.len() as f32;
        for (index, &value) in values.iter().enumerate() {
            let (x, y) = (left + stride * (index as f32 + 0.5), y(value));
            if index == 0 {
                line.move_to(x, y)
            } else {
                line.line_to(x, y)
            }
            if stride >= 8.0 || index + 1 == values.len() {
                dots.add_circle(&graphene::Point::new(x, y), 3.0);
            }
        }
        let style = adw::StyleManager::default();
        let accent = style.accent_color().to_standalone_rgba(style.is_dark());
        let stroke = gsk::Stroke::builder(2.0).line_join(gsk::LineJoin::Round).build();
        snapshot.append_stroke(&line.to_path(), &stroke, &accent);
        snapshot.append_fill(&dots.to_path(), gsk::FillRule::Winding, &accent);
    }
}

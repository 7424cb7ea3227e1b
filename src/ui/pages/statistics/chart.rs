//! A line through the times of the latest wins, oldest first.

use std::cell::RefCell;
use std::time::Duration;

use gettextrs::ngettext;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, graphene, gsk};
use saper::text::{self, Fill};

use crate::ui::widgets::set_accessible_name;

const HEIGHT: i32 = 120;
/// Between the figures on the axis and the plot.
const GAP: f32 = 12.0;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesChart {
        pub times: RefCell<Vec<Duration>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesChart {
        const NAME: &str = "MinesChart";
        type Type = super::MinesChart;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("chart");
            class.set_accessible_role(gtk::AccessibleRole::Img);
        }
    }

    impl ObjectImpl for MinesChart {}

    impl WidgetImpl for MinesChart {
        fn measure(&self, _orientation: gtk::Orientation, _for_size: i32) -> (i32, i32, i32, i32) {
            (HEIGHT, HEIGHT, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let times = self.times.borrow().clone();
            self.obj().draw(snapshot, &times);
        }
    }
}

glib::wrapper! {
    pub struct MinesChart(ObjectSubclass<imp::MinesChart>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesChart {
    pub fn set_times(&self, times: Vec<Duration>) {
        let (fastest, slowest) = range(&times);
        let name = ngettext(
            "Chart of {count} win, from {fastest} to {slowest}",
            "Chart of {count} wins, from {fastest} to {slowest}",
            times.len() as u32,
        );
        let [fastest, slowest] = [fastest, slowest].map(text::seconds);
        let values: [(_, &dyn std::fmt::Display); 3] =
            [("count", &times.len()), ("fastest", &fastest), ("slowest", &slowest)];
        set_accessible_name(self, &name.fill(&values));
        self.imp().times.replace(times);
        self.queue_draw();
    }

    fn draw(&self, snapshot: &gtk::Snapshot, times: &[Duration]) {
        let (fastest, slowest) = range(times);
        let (width, height) = (self.width() as f32, self.height() as f32);
        let y = |time: Duration| match slowest - fastest {
            Duration::ZERO => height / 2.0,
            span => height * (slowest - time).div_duration_f32(span),
        };
        let ticks = [slowest, (fastest + slowest) / 2, fastest];
        let labels = ticks.map(|time| self.create_pango_layout(Some(&text::seconds(time))));
        let left = labels[0].pixel_size().0 as f32 + GAP;
        for (time, label) in ticks.into_iter().zip(labels) {
            let rule = graphene::Rect::new(left, y(time).round(), width - left, 1.0);
            snapshot.append_color(&self.color().with_alpha(0.15), &rule);
            let (across, down) = label.pixel_size();
            snapshot.save();
            snapshot.translate(&graphene::Point::new(
                left - GAP - across as f32,
                (y(time) - down as f32 / 2.0).round(),
            ));
            snapshot.append_layout(&label, &self.color());
            snapshot.restore();
        }

        let (line, dots) = (gsk::PathBuilder::new(), gsk::PathBuilder::new());
        let stride = (width - left) / times.len() as f32;
        for (index, &time) in times.iter().enumerate() {
            let (x, y) = (left + stride * (index as f32 + 0.5), y(time));
            if index == 0 {
                line.move_to(x, y)
            } else {
                line.line_to(x, y)
            }
            dots.add_circle(&graphene::Point::new(x, y), (stride / 2.0).clamp(1.5, 3.5));
        }
        let style = adw::StyleManager::default();
        let accent = style.accent_color().to_standalone_rgba(style.is_dark());
        snapshot.append_stroke(&line.to_path(), &gsk::Stroke::new(1.5), &accent.with_alpha(0.6));
        snapshot.append_fill(&dots.to_path(), gsk::FillRule::Winding, &accent);
    }
}

fn range(times: &[Duration]) -> (Duration, Duration) {
    let times = times.iter().copied();
    (times.clone().min().unwrap_or_default(), times.max().unwrap_or_default())
}

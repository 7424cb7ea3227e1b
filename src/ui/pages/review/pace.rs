//! A curve above the review's slider, which rises where the moves took long.

use std::cell::RefCell;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, graphene, gsk};
use saper::coach::Breakdown;
use saper::review::Playback;

const HEIGHT: i32 = 22;
/// More points than this would only be noise, so neighbouring moves share one.
const MOST_POINTS: usize = 60;
/// The curve's top is at most this many times its median, so that one long pause leaves it a shape.
const HIGHEST: f32 = 5.0;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesPace {
        /// Each from 0 to 1, across and up.
        pub points: RefCell<Vec<(f32, f32)>>,
        /// The places of the moves that the player has asked to see.
        pub chosen: RefCell<Vec<f32>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesPace {
        const NAME: &str = "MinesPace";
        type Type = super::MinesPace;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("pace");
            class.set_accessible_role(gtk::AccessibleRole::Img);
        }
    }

    impl ObjectImpl for MinesPace {}

    impl WidgetImpl for MinesPace {
        fn measure(&self, _orientation: gtk::Orientation, _for_size: i32) -> (i32, i32, i32, i32) {
            (HEIGHT, HEIGHT, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.obj().draw(snapshot);
        }
    }
}

glib::wrapper! {
    pub struct MinesPace(ObjectSubclass<imp::MinesPace>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesPace {
    pub fn show(&self, breakdown: &Breakdown, playback: &Playback) {
        let mut seconds = vec![0.0; playback.end() + 1];
        for timed in &breakdown.moves {
            seconds[playback.stop_of(timed.index)] += timed.time.as_secs_f32();
        }
        // The first move starts the clock, and the last stop is no move.
        let seconds = seconds.get(1..playback.end()).unwrap_or_default();
        let length = seconds.len().div_ceil(MOST_POINTS).max(1);
        let point = |(number, run): (usize, &[f32])| {
            let middle = (1 + number * length) as f32 + (run.len() - 1) as f32 / 2.0;
            (middle / playback.end() as f32, run.iter().sum::<f32>() / run.len() as f32)
        };
        let mut points: Vec<_> = seconds.chunks(length).enumerate().map(point).collect();
        let mut heights: Vec<f32> = points.iter().map(|point| point.1).collect();
        heights.sort_by(f32::total_cmp);
        if let Some((highest, median)) = heights.last().zip(heights.get(heights.len() / 2)) {
            // An even pace is a line at half the height.
            let top = highest.clamp(2.0 * median, HIGHEST * median).max(f32::EPSILON);
            for point in &mut points {
                point.1 = (point.1 / top).min(1.0);
            }
        }
        self.imp().points.replace(points);
        self.queue_draw();
    }

    /// Draws a line at each of these moves, given by their indices in the record.
    pub fn choose(&self, moves: &[usize], playback: &Playback) {
        self.imp().chosen.replace(moves.iter().map(|&index| playback.place_of(index)).collect());
        self.queue_draw();
    }

    fn draw(&self, snapshot: &gtk::Snapshot) {
        let (width, height) = (self.width() as f32, self.height() as f32);
        let is_mirrored = self.direction() == gtk::TextDirection::Rtl;
        let x = |place: f32| width * if is_mirrored { 1.0 - place } else { place };
        let points = self.imp().points.borrow();
        if let [first, .., last] = points[..] {
            let (line, area) = (gsk::PathBuilder::new(), gsk::PathBuilder::new());
            let y = |level: f32| 1.0 + (height - 2.0) * (1.0 - level);
            line.move_to(x(first.0), y(first.1));
            area.move_to(x(first.0), height);
            for &(place, level) in &*points {
                line.line_to(x(place), y(level));
                area.line_to(x(place), y(level));
            }
            area.line_to(x(last.0), height);
            let stroke = gsk::Stroke::builder(1.5).line_join(gsk::LineJoin::Round).build();
            let ink = self.color();
            snapshot.append_fill(&area.to_path(), gsk::FillRule::Winding, &ink.with_alpha(0.08));
            snapshot.append_stroke(&line.to_path(), &stroke, &ink.with_alpha(0.5));
        }
        let style = adw::StyleManager::default();
        let accent = style.accent_color().to_standalone_rgba(style.is_dark());
        for &place in &*self.imp().chosen.borrow() {
            let line = graphene::Rect::new(x(place).round() - 1.0, 0.0, 2.0, height);
            snapshot.append_color(&accent, &line);
        }
    }
}

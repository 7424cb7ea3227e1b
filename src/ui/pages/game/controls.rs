//! The counters with a group of buttons on either side. Where that is too wide, the buttons go below.

use std::cell::{Cell, RefCell};

use gtk::Orientation::{Horizontal, Vertical};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::ui::widgets::counters::WIDEST_COLUMN;
use crate::ui::widgets::{adopt, place};

/// From the narrowest to the widest single line, in pixels at the usual size of text. The choice
/// must not depend on the counters, whose width changes in play.
const LINE: (f64, f64) = (620.0, 708.0);
const SPACING: i32 = 3;
/// What the longest of the counters needs in a column.
const COUNTER: f64 = 150.0;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::MinesControls)]
    pub struct MinesControls {
        #[property(get, set = |controls: &Self, child| adopt(&*controls.obj(), &controls.counters, child), nullable)]
        counters: RefCell<Option<gtk::Widget>>,
        #[property(get, set = |controls: &Self, child| adopt(&*controls.obj(), &controls.start, child), nullable)]
        start: RefCell<Option<gtk::Widget>>,
        #[property(get, set = |controls: &Self, child| adopt(&*controls.obj(), &controls.end, child), nullable)]
        end: RefCell<Option<gtk::Widget>>,
        #[property(get, set = |controls: &Self, child| adopt(&*controls.obj(), &controls.pause, child), nullable)]
        pause: RefCell<Option<gtk::Widget>>,
        /// For a low window, in which the children are small enough to share a line.
        #[property(get, set)]
        is_compact: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesControls {
        const NAME: &str = "MinesControls";
        type Type = super::MinesControls;
        type ParentType = gtk::Widget;
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesControls {
        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for MinesControls {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, orientation: gtk::Orientation, for_size: i32) -> (i32, i32, i32, i32) {
            if orientation == Horizontal {
                return (0, LINE.0 as i32, -1, -1);
            }
            let places = self.obj().places(if for_size < 0 { i32::MAX } else { for_size });
            let height = places.iter().map(|(_, area)| area.y() + area.height()).max().unwrap_or(0);
            (height, height, -1, -1)
        }

        fn size_allocate(&self, width: i32, _height: i32, _baseline: i32) {
            for (child, area) in self.obj().places(width) {
                place(&child, area.x(), area.y(), area.width(), area.height());
            }
        }
    }
}

glib::wrapper! {
    pub struct MinesControls(ObjectSubclass<imp::MinesControls>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesControls {
    fn places(&self, width: i32) -> Vec<(gtk::Widget, gtk::Allocation)> {
        let (Some(counters), Some(start), Some(end), Some(pause)) =
            (self.counters(), self.start(), self.end(), self.pause())
        else {
            return Vec::new();
        };
        let scaled = |length| adw::LengthUnit::Sp.to_px(length, Some(&self.settings())) as i32;
        let natural = |child: &gtk::Widget, orientation| child.measure(orientation, -1).1;
        let [middle, first, last, icon] =
            [&counters, &start, &end, &pause].map(|it| natural(it, Horizontal));
        let (top, row) = (
            counters.measure(Vertical, width.max(counters.measure(Horizontal, -1).0)).1,
            natural(&start, Vertical),
        );
        let area = gtk::Allocation::new;
        let centred = |y, wanted: i32, height| {
            area((width - wanted.min(width)) / 2, y, wanted.min(width), height)
        };
        let with_pause = |counters, start, end: gtk::Allocation| {
            let rest = (end.width() - icon).max(0);
            let part = |x, width| area(x, end.y(), width, end.height());
            [counters, start, part(end.x(), rest), part(end.x() + rest, icon)]
        };
        let areas = if width >= scaled(LINE.0) || (self.is_compact() && width > WIDEST_COLUMN) {
            let (line, height) = (centred(0, scaled(LINE.1), 0), top.max(row));
            let last = last + icon;
            // Buttons with labels make way for the counters, and the counters for those without.
            let side = ((line.width() - middle) / 2).max(if self.is_compact() { last } else { 0 });
            let (first, last) = (first.min(side), last.min(side));
            let counters = match self.is_compact() {
                true => area(line.x() + first, 0, line.width() - first - last, height),
                false => centred(0, line.width(), height),
            };
            with_pause(
                counters,
                area(line.x(), 0, first, height),
                area(line.x() + line.width() - last, 0, last, height),
            )
        } else if width <= WIDEST_COLUMN {
            // The buttons' icons come under those of the counters, and Pause stands by the clock.
            let (x, y) = (SPACING, top + 2 * SPACING);
            let [first, last] = [first, last].map(|natural| natural.min(width - x));
            let column = scaled(COUNTER).min(width - icon);
            [
                area(0, 0, column, top),
                area(x, y, first, row),
                area(x, y + row, last, row),
                area(column, (top - row).max(0), icon, row),
            ]
        } else {
            let last = last + icon;
            let both = centred(top + SPACING, first + last, row);
            let first = first * both.width() / (first + last).max(1);
            with_pause(
                centred(0, width, top),
                area(both.x(), both.y(), first, row),
                area(both.x() + first, both.y(), both.width() - first, row),
            )
        };
        [counters, start, end, pause].into_iter().zip(areas).collect()
    }
}

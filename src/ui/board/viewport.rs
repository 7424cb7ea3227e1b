//! Gives the grid square cells of whole pixels, and scrolls it when it does not fit.

use std::cell::{self, RefCell};
use std::ops::RangeInclusive;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, graphene, gsk};
use saper::engine::{Cell, ShownGrid};

use super::grid::MinesGrid;
use super::sides::FRINGE;
use crate::ui::widgets::set_css_class;

/// Seeing the whole board is worth cells down to this size.
const SMALLEST_FITTED: i32 = 16;
/// The size of the cells of a board that has to scroll anyway.
pub const COMFORTABLE: i32 = 32;
/// Scrolling only one way is worth cells down to this size.
const SMALLEST_SCROLLED: i32 = 20;
/// Cells shrink before fewer rows or columns than this are in view.
const FEWEST_IN_VIEW: i32 = 5;
const SMALLEST: i32 = 10;
const LARGEST: i32 = 200;
/// Those that the player can choose, in pixels.
pub const CELL_SIZES: RangeInclusive<i32> = SMALLEST..=LARGEST;
/// From this size on, cells stand further apart.
const ROOMY: i32 = 44;
pub const MARGIN: i32 = 6;
/// Added to the margin under a scrollbar, which would take the clicks meant for the last cells.
const GUTTER: i32 = 18;

/// Cells to scroll into view. Where they do not all fit, the last counts most.
#[derive(Default)]
struct Reveal {
    cells: Vec<Cell>,
    with_neighbours: bool,
}

mod imp {
    use super::*;

    #[derive(glib::Properties)]
    #[properties(wrapper_type = super::MinesViewport)]
    pub struct MinesViewport {
        #[property(get, set = Self::set_hadjustment, nullable, override_interface = gtk::Scrollable)]
        hadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set = Self::set_vadjustment, nullable, override_interface = gtk::Scrollable)]
        vadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set, override_interface = gtk::Scrollable)]
        hscroll_policy: cell::Cell<gtk::ScrollablePolicy>,
        #[property(get, set, override_interface = gtk::Scrollable)]
        vscroll_policy: cell::Cell<gtk::ScrollablePolicy>,
        pub grid: MinesGrid,
        pub cell_size: cell::Cell<i32>,
        /// Not rounded, so that small steps add up. At 0 the cells follow the window.
        #[property(get, set)]
        zoomed_size: cell::Cell<f64>,
        /// The point of the view that stays put when the cells change size; else its middle.
        pub anchor: cell::Cell<Option<(f64, f64)>>,
        pub(super) to_reveal: cell::Cell<Reveal>,
        /// The height that a panel has taken from the view. The cells stay as they would be with it.
        pub covered: cell::Cell<i32>,
        allocating: cell::Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesViewport {
        const NAME: &str = "MinesViewport";
        type Type = super::MinesViewport;
        type ParentType = gtk::Widget;
        type Interfaces = (gtk::Scrollable,);

        fn new() -> Self {
            Self {
                hadjustment: RefCell::default(),
                vadjustment: RefCell::default(),
                hscroll_policy: gtk::ScrollablePolicy::Minimum.into(),
                vscroll_policy: gtk::ScrollablePolicy::Minimum.into(),
                grid: MinesGrid::default(),
                cell_size: COMFORTABLE.into(),
                zoomed_size: cell::Cell::default(),
                anchor: cell::Cell::default(),
                to_reveal: cell::Cell::default(),
                covered: cell::Cell::default(),
                allocating: cell::Cell::default(),
            }
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesViewport {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().set_overflow(gtk::Overflow::Hidden);
            self.grid.set_parent(&*self.obj());
            self.obj().connect_zoomed_size_notify(WidgetExt::queue_allocate);
        }

        fn dispose(&self) {
            self.grid.unparent();
        }
    }

    impl WidgetImpl for MinesViewport {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, orientation: gtk::Orientation, _for_size: i32) -> (i32, i32, i32, i32) {
            (0, self.grid.measure(orientation, -1).1, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let Some(shape) = self.grid.shape() else {
                return self.grid.allocate(0, 0, -1, None);
            };
            let zoomed = self.obj().zoomed().map(|size| size.round() as i32);
            let fringe = if self.grid.goes_on().is_some() { FRINGE } else { 0 };
            let margin = MARGIN + fringe;
            let whole_height = height + self.covered.get();
            let size = zoomed
                .unwrap_or_else(|| best_size(shape, width - 2 * fringe, whole_height - 2 * fringe));
            let sizes = (self.cell_size.replace(size), size);
            set_css_class(&self.grid, "roomy", size >= ROOMY);

            let anchor = self.anchor.take();
            let reveal = self.to_reveal.take();
            let gutter = |cells: usize, view: i32| {
                if cells as i32 * size + 2 * margin > view { GUTTER } else { 0 }
            };
            let horizontal = Axis {
                view: width,
                covered: 0,
                margin,
                cells: shape.width() as i32,
                gutter: gutter(shape.height(), whole_height),
                anchor: anchor.map(|(x, _)| x),
                reveal: reveal.cells.iter().map(|&cell| shape.column(cell)).collect(),
                with_neighbours: reveal.with_neighbours,
            };
            let vertical = Axis {
                view: height,
                covered: self.covered.get(),
                margin,
                cells: shape.height() as i32,
                gutter: gutter(shape.width(), width),
                anchor: anchor.map(|(_, y)| y),
                reveal: reveal.cells.iter().map(|&cell| shape.row(cell)).collect(),
                with_neighbours: reveal.with_neighbours,
            };
            self.allocating.set(true);
            let x = horizontal.place(self.obj().hadjustment(), sizes);
            let y = vertical.place(self.obj().vadjustment(), sizes);
            self.allocating.set(false);

            let shift = gsk::Transform::new().translate(&graphene::Point::new(x, y));
            self.grid.allocate(horizontal.cells * size, vertical.cells * size, -1, Some(shift));
            // Other cells may have come into view.
            self.grid.queue_draw();
            MinesGrid::MOVED.emit(&self.grid, ());
        }
    }

    impl ScrollableImpl for MinesViewport {}

    impl MinesViewport {
        fn set_hadjustment(&self, adjustment: Option<gtk::Adjustment>) {
            self.follow(adjustment.as_ref());
            self.hadjustment.replace(adjustment);
        }

        fn set_vadjustment(&self, adjustment: Option<gtk::Adjustment>) {
            self.follow(adjustment.as_ref());
            self.vadjustment.replace(adjustment);
        }

        fn follow(&self, adjustment: Option<&gtk::Adjustment>) {
            let Some(adjustment) = adjustment else {
                return;
            };
            adjustment.connect_value_changed(glib::clone!(
                #[weak(rename_to = imp)]
                self,
                move |_| {
                    if !imp.allocating.get() {
                        imp.obj().queue_allocate();
                    }
                }
            ));
        }
    }
}

glib::wrapper! {
    pub struct MinesViewport(ObjectSubclass<imp::MinesViewport>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Default for MinesViewport {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl MinesViewport {
    pub fn grid(&self) -> &MinesGrid {
        &self.imp().grid
    }

    fn zoomed(&self) -> Option<f64> {
        Some(self.zoomed_size()).filter(|&size| size >= SMALLEST.into())
    }

    pub fn cell_size(&self) -> f64 {
        self.zoomed().unwrap_or(self.imp().cell_size.get().into())
    }

    /// `None` lets the cells follow the window again.
    pub fn zoom(&self, cell_size: Option<f64>, anchor: Option<(f64, f64)>) {
        self.imp().anchor.set(anchor);
        self.set_zoomed_size(
            cell_size.map_or(0.0, |size| size.clamp(SMALLEST.into(), LARGEST.into())),
        );
    }

    /// A step past a limit is skipped, not shortened, so that zooming back gives the same sizes.
    pub fn zoom_by(&self, factor: f64, anchor: Option<(f64, f64)>) {
        let size = self.cell_size() * factor;
        if (f64::from(SMALLEST)..=f64::from(LARGEST)).contains(&size) {
            self.zoom(Some(size), anchor);
        }
    }

    /// The cell of the last move stays in view, unless others have been asked for.
    pub fn set_covered(&self, height: i32) {
        let imp = self.imp();
        let mut reveal = imp.to_reveal.take();
        if imp.covered.replace(height) < height && reveal.cells.is_empty() {
            reveal.cells.push(self.grid().cursor());
        }
        imp.to_reveal.set(reveal);
    }

    /// Scrolls as little as it takes to show a cell and its neighbours.
    pub fn reveal(&self, cell: Cell) {
        self.imp().to_reveal.set(Reveal { cells: vec![cell], with_neighbours: true });
        self.queue_allocate();
    }

    pub fn reveal_all(&self, cells: Vec<Cell>) {
        self.imp().to_reveal.set(Reveal { cells, with_neighbours: false });
        self.queue_allocate();
    }
}

fn fit(view: i32, cells: usize) -> i32 {
    (view - 2 * MARGIN) / cells as i32
}

/// The size of cell with which the whole board is in view, unless that is too small.
pub fn fitted_size(shape: ShownGrid, width: i32, height: i32) -> Option<i32> {
    let size = fit(width, shape.width()).min(fit(height, shape.height()));
    (size >= SMALLEST_FITTED).then_some(size.min(LARGEST))
}

fn best_size(shape: ShownGrid, width: i32, height: i32) -> i32 {
    if let Some(size) = fitted_size(shape, width, height) {
        return size;
    }
    let one_way = fit(width - GUTTER, shape.width()).max(fit(height - GUTTER, shape.height()));
    let scrolled =
        if one_way >= SMALLEST_SCROLLED { one_way.min(COMFORTABLE) } else { COMFORTABLE };
    scrolled.min(width.min(height) / FEWEST_IN_VIEW).max(SMALLEST_FITTED)
}

/// One direction of the view, in pixels and cells.
struct Axis {
    view: i32,
    covered: i32,
    margin: i32,
    cells: i32,
    gutter: i32,
    anchor: Option<f64>,
    reveal: Vec<usize>,
    with_neighbours: bool,
}

impl Axis {
    /// Sets the scrollbar for the new cell size and returns where the grid begins.
    fn place(&self, adjustment: Option<gtk::Adjustment>, (old_size, size): (i32, i32)) -> f32 {
        let view = f64::from(self.view);
        let extent = |size: i32| self.cells * size + self.gutter;
        let start =
            |size: i32| f64::from(((self.view + self.covered - extent(size)) / 2).max(self.margin));
        let Some(adjustment) = adjustment else {
            return start(size) as f32;
        };
        let anchor = self.anchor.unwrap_or(view / 2.0);
        let anchored = (adjustment.value() + anchor - start(old_size)) / f64::from(old_size);
        let edge = |cells: f64| start(size) + cells * f64::from(size);
        let mut value = if size == old_size { adjustment.value() } else { edge(anchored) - anchor };
        let lines = self.reveal.iter().map(|&line| line as f64);
        let (first, last) = (lines.clone().reduce(f64::min), lines.clone().reduce(f64::max));
        let most_wanted = lines.clone().next_back();
        for (first, last) in first.zip(last).into_iter().chain(most_wanted.zip(most_wanted)) {
            let (from, to) = (edge(first), edge(last + 1.0));
            let is_in_view = value <= from && to <= value + view;
            if self.with_neighbours || !is_in_view {
                // What was out of sight comes to the middle, so that the next hint needs no scrolling.
                let most = if self.with_neighbours { f64::from(size + self.margin) } else { view };
                let around = ((view - (to - from)) / 2.0).clamp(0.0, most);
                value = value.max(to + around - view).min(from - around);
            }
        }
        let length = (start(size) + f64::from(extent(size) + self.margin)).max(view);
        adjustment.configure(value, 0.0, length, size.into(), view * 0.9, view);
        (start(size) - adjustment.value()).round() as f32
    }
}

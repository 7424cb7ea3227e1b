//! The grid of buttons. It is one tab stop, and draws only the cells in view.

use std::cell::{self, RefCell};
use std::rc::Rc;
use std::time::Instant;

use gettextrs::gettext;
use gtk::accessible::{Property, Relation};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gdk, glib, graphene};
use saper::engine::{Cell, ShownGrid, Sides, Trace};
use saper::text;

use super::button::MineButton;
use super::glyph::Glyph;
use super::look::{Face, Note};
use super::motion::{Motion, MotionFrame};
use super::time_map::TimeMap;
use super::underlay::{self, Underlay};
use super::{pointer, sides};
use crate::ui::app::signal::{Signal, signals};
use crate::ui::widgets::{set_accessible_name, set_css_class};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesGrid {
        pub shape: cell::Cell<Option<ShownGrid>>,
        pub buttons: RefCell<Rc<[MineButton]>>,
        pub cursor: cell::Cell<Cell>,
        pub pressed: RefCell<Vec<Cell>>,
        pub trace: RefCell<Trace>,
        pub times: RefCell<TimeMap>,
        pub goes_on: cell::Cell<Option<Sides>>,
        pub underlay: RefCell<Option<Underlay>>,
        pub motions: RefCell<Vec<Rc<Motion>>>,
        pub is_ticking: cell::Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesGrid {
        const NAME: &str = "MinesGrid";
        type Type = super::MinesGrid;
        type ParentType = gtk::Grid;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Grid);
        }
    }

    impl ObjectImpl for MinesGrid {
        signals!(super::MinesGrid::MOVED);

        fn constructed(&self) {
            self.parent_constructed();
            let grid = self.obj();
            grid.set_row_homogeneous(true);
            grid.set_column_homogeneous(true);
            set_accessible_name(&*grid, &gettext("Board"));
        }
    }

    impl WidgetImpl for MinesGrid {
        fn focus(&self, _direction: gtk::DirectionType) -> bool {
            self.obj().focus_child().is_none() && self.grab_focus()
        }

        fn grab_focus(&self) -> bool {
            self.obj().button(self.cursor.get()).is_some_and(|button| button.grab_focus())
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let grid = self.obj();
            let (Some(shape), Some(view)) = (self.shape.get(), grid.view()) else {
                return;
            };
            let side = grid.cell_size();
            let (buttons, motions) = (grid.buttons(), self.motions.borrow().clone());
            let frame =
                MotionFrame { motions: &motions, now: Instant::now(), lid: grid.color(), snapshot };
            if let Some((goes_on, parent)) = self.goes_on.get().zip(grid.parent()) {
                let colours = sides::Colours { closed_cell: grid.color(), text: parent.color() };
                sides::draw(goes_on, shape.grid, side, &colours, snapshot);
            }
            let underlay = self.underlay.borrow().clone();
            if let Some(underlay) = &underlay {
                let (width, height) = (grid.width() as f32, grid.height() as f32);
                underlay.draw(side, graphene::Rect::new(0.0, 0.0, width, height), snapshot);
            }
            for cell in grid.cells_in_view() {
                let (x, y) = (shape.column(cell) as f32 * side, shape.row(cell) as f32 * side);
                let square = graphene::Rect::new(x, y, side, side);
                let (button, is_shrunk) = (&buttons[cell], underlay.is_some());
                if is_shrunk {
                    underlay::draw_shrunk(square, snapshot, || {
                        grid.snapshot_child(button, snapshot)
                    });
                } else {
                    frame.draw_cell(cell, square, || grid.snapshot_child(button, snapshot));
                }
                let has_ring = cell == grid.cursor() && grid.shows_ring();
                if is_shrunk && has_ring {
                    underlay::draw_cursor(square, snapshot);
                }
                if button.face().note == Some(Note::Doubtful) {
                    draw_doubt(button, square, has_ring, snapshot);
                }
            }
            frame.draw_confetti(view);
            self.times.borrow().draw(shape, side, view, snapshot);
            pointer::draw(&self.trace.borrow(), shape, side, snapshot);
        }
    }

    impl GridImpl for MinesGrid {}
}

/// Inside the cursor's ring, which it would otherwise cover.
fn draw_doubt(
    button: &MineButton,
    square: graphene::Rect,
    has_ring: bool,
    snapshot: &gtk::Snapshot,
) {
    let inset = if has_ring { (square.width() / 7.0).min(5.0) } else { 0.0 };
    let square = square.inset_r(inset, inset);
    let scale = square.width() / button.width().max(1) as f32;
    snapshot.save();
    snapshot.translate(&square.top_left());
    snapshot.scale(scale, scale);
    Glyph::Doubt.snapshot(button.upcast_ref(), snapshot);
    snapshot.restore();
}

glib::wrapper! {
    pub struct MinesGrid(ObjectSubclass<imp::MinesGrid>)
        @extends gtk::Grid, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Default for MinesGrid {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl MinesGrid {
    /// The cursor has moved, or other cells may be in view.
    pub const MOVED: Signal<Self, ()> = Signal::new("moved");

    pub fn shape(&self) -> Option<ShownGrid> {
        self.imp().shape.get()
    }

    /// Makes new buttons in place of the old ones. A board that only turns keeps its cursor.
    pub fn set_shape(&self, shape: ShownGrid) {
        let imp = self.imp();
        let is_same_board = self.shape().is_some_and(|old| old.grid == shape.grid);
        let (cursor, ring) = if is_same_board {
            (self.cursor(), self.shows_ring())
        } else {
            (shape.first_cell(), false)
        };
        let had_focus = self.focus_child().is_some();
        if let Some(root) = self.root().filter(|_| had_focus) {
            root.set_focus(gtk::Widget::NONE);
        }
        for button in imp.buttons.take().iter().rev() {
            self.remove(button);
        }
        let buttons: Rc<[_]> =
            shape.grid.cells().map(|cell| MineButton::new(shape, cell)).collect();
        // A screen reader goes by the order of the children.
        for cell in shape.in_reading_order(shape.grid.cells()) {
            self.attach(&buttons[cell], shape.column(cell) as i32, shape.row(cell) as i32, 1, 1);
        }
        imp.buttons.replace(buttons);
        imp.shape.set(Some(shape));
        self.set_cursor(cursor, ring);
        self.update_relation(&[
            Relation::RowCount(shape.height() as i32),
            Relation::ColCount(shape.width() as i32),
        ]);
        if had_focus {
            self.grab_focus();
        }
    }

    /// A replay's pointer, drawn over the cells.
    pub fn set_trace(&self, trace: &Trace) {
        if *self.imp().trace.borrow() != *trace {
            self.imp().trace.replace(trace.clone());
            self.queue_draw();
        }
    }

    pub fn set_times(&self, times: &TimeMap) {
        if self.imp().times.replace(times.clone()) != *times {
            self.queue_draw();
        }
    }

    pub fn goes_on(&self) -> Option<Sides> {
        self.imp().goes_on.get()
    }

    pub fn set_goes_on(&self, goes_on: Option<Sides>) {
        if self.imp().goes_on.replace(goes_on) != goes_on {
            let remark = text::sides_remark(goes_on.unwrap_or_default());
            self.update_property(&[Property::Description(&remark)]);
            self.queue_draw();
        }
    }

    pub fn set_underlay(&self, underlay: &Option<Underlay>) {
        if self.imp().underlay.replace(underlay.clone()) != *underlay {
            self.queue_draw();
        }
    }

    /// Asks for frames only until the last motion is over.
    pub fn start_motion(&self, motion: Motion) {
        self.imp().motions.borrow_mut().push(motion.into());
        if !self.imp().is_ticking.replace(true) {
            self.add_tick_callback(|grid, _| {
                let (imp, now) = (grid.imp(), Instant::now());
                imp.motions.borrow_mut().retain(|motion| !motion.is_over(now));
                imp.is_ticking.set(!imp.motions.borrow().is_empty());
                grid.queue_draw();
                imp.is_ticking.get().into()
            });
        }
    }

    pub fn stop_motions(&self) {
        self.imp().motions.take();
    }

    pub fn button(&self, cell: Cell) -> Option<MineButton> {
        self.imp().buttons.borrow().get(cell).cloned()
    }

    pub fn face(&self, cell: Cell) -> Face {
        self.button(cell).map(|button| button.face()).unwrap_or_default()
    }

    pub fn set_pressed(&self, cells: Vec<Cell>) {
        let before = self.imp().pressed.replace(cells.clone());
        for cell in before.into_iter().chain(cells.iter().copied()) {
            if let Some(button) = self.button(cell) {
                set_css_class(&button, "pressed", cells.contains(&cell));
            }
        }
    }

    pub fn buttons(&self) -> Rc<[MineButton]> {
        self.imp().buttons.borrow().clone()
    }

    /// The cell that has the focus, or will have it when the board does.
    pub fn cursor(&self) -> Cell {
        self.imp().cursor.get()
    }

    /// GTK hides its focus ring after a few seconds; `ring` shows one that stays.
    pub fn set_cursor(&self, cell: Cell, ring: bool) {
        if let Some(old) = self.button(self.imp().cursor.replace(cell)) {
            old.remove_css_class("cursor");
        }
        if let Some(new) = self.button(cell).filter(|_| ring) {
            new.add_css_class("cursor");
        }
        Self::MOVED.emit(self, ());
    }

    /// The focus follows only if it is on the board already.
    pub fn move_cursor(&self, cell: Cell) {
        self.set_cursor(cell, self.shows_ring());
        if self.focus_child().is_some() {
            self.grab_focus();
        }
    }

    pub fn shows_ring(&self) -> bool {
        self.button(self.cursor()).is_some_and(|button| button.has_css_class("cursor"))
    }

    /// The visible cell at an event's position.
    pub fn cell_under(&self, event: &gdk::Event) -> Option<Cell> {
        self.cell_at(self.position_of(event)?)
    }

    /// The cell at a point of the view, which is in pixels from the view's corner.
    pub fn cell_in_view_at(&self, (x, y): (f64, f64)) -> Option<Cell> {
        let view = self.view()?;
        self.cell_at(
            self.position_at(graphene::Point::new(view.x() + x as f32, view.y() + y as f32))?,
        )
    }

    /// In cells from the corner of the board as it is recorded, which is never turned. Beyond the
    /// part in view it is off the board, on that side.
    pub fn position_of(&self, event: &gdk::Event) -> Option<(f32, f32)> {
        self.position_at(self.native()?.compute_point(self, &self.point_in_window(event)?)?)
    }

    fn position_at(&self, point: graphene::Point) -> Option<(f32, f32)> {
        // In cells. It keeps a point off the line between two cells, which turning would move.
        const NUDGE: f32 = 0.001;
        let (shape, view) = (self.shape()?, self.view()?);
        let along = |pixels: f32, from: f32, length: f32, count: usize| {
            let cells = pixels / self.cell_size() + NUDGE;
            if pixels < from {
                cells.min(-NUDGE)
            } else if pixels > from + length {
                cells.max(count as f32 + NUDGE)
            } else {
                cells
            }
        };
        Some(shape.point_on_grid((
            along(point.x(), view.x(), view.width(), shape.width()),
            along(point.y(), view.y(), view.height(), shape.height()),
        )))
    }

    fn cell_at(&self, (x, y): (f32, f32)) -> Option<Cell> {
        self.shape()?.grid.cell(x as usize, y as usize).filter(|_| x >= 0.0 && y >= 0.0)
    }

    /// Whether no scrollbar or other widget lies over the grid at an event's position.
    pub fn is_uncovered_at(&self, event: &gdk::Event) -> bool {
        let top = self.native().zip(self.point_in_window(event)).and_then(|(native, point)| {
            native.pick(point.x().into(), point.y().into(), gtk::PickFlags::DEFAULT)
        });
        top.is_some_and(|top| top == *self || top.is_ancestor(self))
    }

    /// In reading order.
    pub fn cells_in_view(&self) -> impl Iterator<Item = Cell> + use<> {
        let shape = self.shape();
        let (width, height) = shape.map_or((0, 0), |shape| (shape.width(), shape.height()));
        let (view, side) = (self.view().unwrap_or_else(graphene::Rect::zero), self.cell_size());
        let span = |from: f32, length: f32, count: usize| {
            (from / side) as usize..(((from + length) / side).ceil() as usize).min(count)
        };
        let columns = span(view.x(), view.width(), width);
        span(view.y(), view.height(), height)
            .flat_map(move |row| columns.clone().filter_map(move |column| shape?.cell(column, row)))
    }

    fn point_in_window(&self, event: &gdk::Event) -> Option<graphene::Point> {
        let ((x, y), (left, top)) = (event.position()?, self.native()?.surface_transform());
        Some(graphene::Point::new((x - left) as f32, (y - top) as f32))
    }

    fn cell_size(&self) -> f32 {
        self.shape().map_or(1, |shape| self.width() / shape.width() as i32).max(1) as f32
    }

    fn view(&self) -> Option<graphene::Rect> {
        self.parent()?.compute_bounds(self)
    }
}

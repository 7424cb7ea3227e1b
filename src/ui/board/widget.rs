//! The board's cells in a scrolled window. It draws a picture on them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;
use saper::engine::{Cell, Move, ShownGrid};

use super::controls::BoardControls;
use super::grid::MinesGrid;
use super::motion::Motion;
use super::picture::Picture;
use super::speech::{self, Speech};
use super::viewport::MinesViewport;
use crate::ui::app::settings::Settings;
use crate::ui::app::theme::Theme;
use crate::ui::widgets::{set_css_class, workarounds};

/// A larger board has probabilities only where it is in view: styling and describing thousands of
/// cells would take a quarter of a second at every move.
const MOST_CELLS_WITH_ALL_CHANCES: usize = 30 * 30;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesBoard {
        pub viewport: MinesViewport,
        pub controls: OnceCell<BoardControls>,
        pub picture: RefCell<Rc<Picture>>,
        pub speech: Rc<Speech>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesBoard {
        const NAME: &str = "MinesBoard";
        type Type = super::MinesBoard;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("minesboard");
        }
    }

    impl ObjectImpl for MinesBoard {
        fn constructed(&self) {
            self.parent_constructed();
            let board = self.obj();
            let scroller = gtk::ScrolledWindow::builder().child(&self.viewport).focusable(false);
            board.set_child(Some(&scroller.build()));
            keep_left_to_right(board.upcast_ref());
            MinesGrid::MOVED.connect(board.grid(), &*board, |board, ()| {
                if board.has_partial_chances() {
                    board.update_looks();
                }
            });
        }
    }

    impl WidgetImpl for MinesBoard {
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            self.viewport.grid().child_focus(direction)
        }

        fn grab_focus(&self) -> bool {
            self.viewport.grid().grab_focus()
        }
    }

    impl BinImpl for MinesBoard {}
}

glib::wrapper! {
    pub struct MinesBoard(ObjectSubclass<imp::MinesBoard>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesBoard {
    pub fn controls(&self) -> &BoardControls {
        self.imp().controls.get_or_init(|| BoardControls::new(self.upcast_ref(), self.viewport()))
    }

    pub fn viewport(&self) -> &MinesViewport {
        &self.imp().viewport
    }

    pub fn grid(&self) -> &MinesGrid {
        self.viewport().grid()
    }

    /// The cells are blank until the next `draw`.
    pub fn set_shape(&self, shape: ShownGrid) {
        if self.grid().shape() != Some(shape) {
            self.imp().picture.take();
            self.grid().set_shape(shape);
            self.viewport().reveal(self.grid().cursor());
        }
    }

    /// With `is_urgent`, the cells' new names may wait until the frame is painted.
    pub fn draw(&self, picture: Picture, is_urgent: bool) {
        self.grid().set_trace(&picture.trace);
        self.grid().set_times(&picture.times);
        self.grid().set_goes_on(picture.goes_on);
        self.grid().set_underlay(&picture.underlay);
        self.imp().picture.replace(picture.into());
        // The chosen cell must always show, as the keypad acts on it.
        let is_editing = self.controls().is_editing();
        set_css_class(self.grid(), "editing", is_editing);
        if is_editing && !self.grid().shows_ring() {
            self.grid().set_cursor(self.grid().cursor(), true);
        }
        self.imp().speech.rename(self.grid(), self.update_looks(), is_urgent);
    }

    /// For a move that is drawn already.
    pub fn follow_move(&self, action: Move, changed: &[Cell]) {
        let picture = self.picture();
        self.animate(|| Motion::of_move(action, changed, &picture));
        if picture.status.is_none_or(|status| !status.is_over()) {
            self.imp().speech.tell_move(self.grid(), action, changed.len());
        }
    }

    pub fn animate(&self, motion: impl FnOnce() -> Option<Motion>) {
        let may_move = self.settings().is_gtk_enable_animations()
            && !workarounds::wants_reduced_motion(&self.settings())
            && Settings::get().theme() != Theme::Classic;
        if let Some(motion) = may_move.then(motion).flatten() {
            self.grid().start_motion(motion);
        }
    }

    pub fn read_neighbours(&self) {
        if self.is_mapped() {
            speech::read_neighbours(self.grid());
        }
    }

    /// Brings a cell into view with its neighbours, and makes it the one that keys act on.
    pub fn go_to(&self, cell: Cell) {
        self.grid().move_cursor(cell);
        self.viewport().reveal(cell);
    }

    /// Scrolls only if some of the cells are out of view. If not all fit, `focus` is among those shown.
    pub fn bring_into_view(&self, mut cells: Vec<Cell>, focus: Option<Cell>) {
        if let Some(focus) = focus {
            self.grid().move_cursor(focus);
            cells.push(focus);
        }
        self.viewport().reveal_all(cells);
    }

    fn picture(&self) -> Rc<Picture> {
        self.imp().picture.borrow().clone()
    }

    fn has_partial_chances(&self) -> bool {
        let picture = self.picture();
        picture.chances.is_some() && picture.faces.len() > MOST_CELLS_WITH_ALL_CHANCES
    }

    /// Returns the cells whose state has changed.
    fn update_looks(&self) -> Vec<Cell> {
        let (picture, grid) = (self.picture(), self.grid());
        let mut has_chance = vec![!self.has_partial_chances(); picture.faces.len()];
        if self.has_partial_chances() {
            // The cursor's cell is read out before it is scrolled into view.
            for cell in grid.cells_in_view().chain([grid.cursor()]) {
                has_chance[cell] = true;
            }
        }
        let mut changed = Vec::new();
        for (cell, (button, has_chance)) in grid.buttons().iter().zip(has_chance).enumerate() {
            let look = picture.look(cell, has_chance);
            changed.extend((button.face().state != look.face.state).then_some(cell));
            button.set_look(look);
        }
        changed
    }
}

/// A board is never mirrored, so neither are its scrollbars, for which it leaves room.
fn keep_left_to_right(widget: &gtk::Widget) {
    widget.set_direction(gtk::TextDirection::Ltr);
    for child in std::iter::successors(widget.first_child(), WidgetExt::next_sibling) {
        keep_left_to_right(&child);
    }
}

//! The board: it shows cells and reports what the player does to them.

mod button;
mod glyph;
mod grid;
mod keys;
mod look;
mod mouse;
mod touch;
mod viewport;
mod zoom;

use std::cell::{Cell as Slot, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gdk, gio, glib, graphene};
use saper::engine::{Cell, CellState, Game, Grid};
use saper::solver::Analysis;

pub use self::button::MineButton;
use self::grid::MinesGrid;
pub use self::look::{Aids, Face, Highlight};
use self::viewport::MinesViewport;
use super::actions::{self, Action};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Opens a closed cell, chords on an open one.
    Click,
    Chord,
    Mark,
}

type InputHandler = Box<dyn Fn(Input, Cell)>;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::MinesBoard)]
    pub struct MinesBoard {
        /// Whether it takes moves. The focus can roam it either way.
        #[property(get, set)]
        playable: Slot<bool>,
        #[property(get, set)]
        taps_flag: Slot<bool>,
        pub viewport: MinesViewport,
        pub actions: gio::SimpleActionGroup,
        pub on_input: OnceCell<InputHandler>,
        pub mouse: Slot<mouse::Mouse>,
        pub pressed: RefCell<Vec<Cell>>,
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

    #[glib::derived_properties]
    impl ObjectImpl for MinesBoard {
        fn constructed(&self) {
            self.parent_constructed();
            let board = self.obj();
            let scroller = gtk::ScrolledWindow::builder().child(&self.viewport).focusable(false);
            board.set_child(Some(&scroller.build()));
            board.add_controller(board.key_controller());
            self.viewport.grid().add_controller(board.arming_controller());
            board.set_up_zoom();
            actions::add(&self.actions, Action::ReadNeighbours, &*board, |it| it.read_neighbours());
            board.connect_playable_notify(|board| {
                board.imp().mouse.take();
                board.show_pressed(None);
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
    /// The `board` actions, for the page to offer.
    pub fn actions(&self) -> &gio::SimpleActionGroup {
        &self.imp().actions
    }

    pub fn connect_input(&self, handler: impl Fn(Input, Cell) + 'static) {
        self.imp().on_input.get_or_init(|| Box::new(handler));
    }

    /// Shows a whole board, on the buttons that are there if they have its shape.
    pub fn show(&self, shape: Grid, face: impl Fn(Cell) -> Face) {
        if self.grid().shape() != Some(shape) {
            self.grid().set_shape(shape);
            self.viewport().zoom(None, None);
            self.viewport().reveal(0);
        }
        self.grid().for_each(|cell, button| button.change(|look| look.face = face(cell)));
    }

    pub fn show_game(&self, game: &Game, aids: Aids) {
        self.show(game.grid(), |cell| Face::of(game, cell, aids));
    }

    pub fn show_changes(&self, game: &Game, aids: Aids, changed: &[Cell]) {
        let update = |cell| {
            if let Some(button) = self.grid().button(cell) {
                button.change(|look| look.face = Face::of(game, cell, aids));
            }
        };
        for &cell in changed {
            update(cell);
            if aids.any() {
                game.grid().neighbours(cell).for_each(update);
            }
        }
    }

    /// Where a cell is listed twice, the later entry counts.
    pub fn set_highlights(&self, highlights: &[(Cell, Highlight)]) {
        let highlights: std::collections::HashMap<_, _> = highlights.iter().copied().collect();
        self.grid().for_each(|cell, button| {
            button.change(|look| look.highlight = highlights.get(&cell).copied());
        });
    }

    pub fn set_chances(&self, analysis: Option<&Analysis>) {
        self.grid().for_each(|cell, button| {
            button.change(|look| look.chance = analysis.and_then(|it| it.chance(cell)));
        });
    }

    pub fn set_played(&self, played: Option<Cell>) {
        self.grid().for_each(|cell, it| it.change(|look| look.played = played == Some(cell)));
    }

    /// Brings a cell into view and makes it the one that keys act on.
    pub fn go_to(&self, cell: Cell) {
        let grid = self.grid();
        let ring = grid.button(grid.cursor()).is_some_and(|it| it.has_css_class("cursor"));
        grid.set_cursor(cell, ring);
        if grid.focus_child().is_some() {
            grid.grab_focus();
        }
        self.viewport().reveal(cell);
    }

    fn viewport(&self) -> &MinesViewport {
        &self.imp().viewport
    }

    fn grid(&self) -> &MinesGrid {
        self.viewport().grid()
    }

    fn state(&self, cell: Cell) -> CellState {
        self.grid().button(cell).map_or(CellState::Hidden, |button| button.look().face.state)
    }

    fn send(&self, input: Input, cell: Cell) {
        if let Some(handler) = self.imp().on_input.get().filter(|_| self.playable()) {
            handler(input, cell);
        }
    }

    /// Moves the focus to a clicked cell, without a ring and without scrolling.
    fn point_at(&self, cell: Cell) {
        self.grid().set_cursor(cell, false);
        self.grab_focus();
    }

    fn cell_under(&self, event: &gdk::Event) -> Option<Cell> {
        let native = self.native()?;
        let ((x, y), (left, top)) = (event.position()?, native.surface_transform());
        let point = graphene::Point::new((x - left) as f32, (y - top) as f32);
        self.grid().cell_at(native.compute_point(self.grid(), &point)?)
    }

    /// Sees each event on its way to a button, in time to give that button its controllers.
    fn arming_controller(&self) -> gtk::EventControllerLegacy {
        let controller = gtk::EventControllerLegacy::new();
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        let board = self.downgrade();
        controller.connect_event(move |_, event| {
            if let Some(board) = board.upgrade()
                && let Some(cell) = board.cell_under(event)
                && let Some(button) = board.grid().button(cell)
            {
                button.ensure_controllers(|| {
                    [board.mouse_controller()]
                        .into_iter()
                        .chain(board.touch_controllers(cell))
                        .collect()
                });
            }
            glib::Propagation::Proceed
        });
        controller
    }
}

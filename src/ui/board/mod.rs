//! The board: it shows cells and reports what the player does to them.

pub mod actions;
mod assistant;
mod button;
mod glyph;
mod grid;
mod keys;
mod look;
mod mouse;
mod touch;
mod viewport;
mod zoom;

use std::cell::{self, RefCell};
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gdk, gio, glib, graphene};
use saper::engine::{Cell, CellState, Game, Grid};
use saper::play::Input;
use saper::solver::Analysis;

pub use self::assistant::{MinesAssistant, Subject};
pub use self::button::MineButton;
use self::grid::MinesGrid;
use self::look::Look;
pub use self::look::{Aids, Face, Highlight};
use self::viewport::MinesViewport;
use super::app::signal::Signal;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::MinesBoard)]
    pub struct MinesBoard {
        /// Whether it takes moves. The focus can roam it either way.
        #[property(get, set)]
        playable: cell::Cell<bool>,
        #[property(get, set)]
        taps_flag: cell::Cell<bool>,
        pub viewport: MinesViewport,
        pub actions: gio::SimpleActionGroup,
        pub mouse: cell::Cell<mouse::Mouse>,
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
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesBoard::INPUT.declare()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            let board = self.obj();
            let scroller = gtk::ScrolledWindow::builder().child(&self.viewport).focusable(false);
            board.set_child(Some(&scroller.build()));
            keep_left_to_right(board.upcast_ref());
            board.add_controller(board.key_controller());
            self.viewport.grid().add_controller(board.arming_controller());
            board.set_up_zoom();
            actions::READ_NEIGHBOURS
                .add_to(&self.actions, &*board, |board| board.read_neighbours());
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
    /// What the player did to a cell, while the board is playable.
    pub const INPUT: Signal<Self, (Input, Cell)> = Signal::new("input");

    /// The `board` actions, for the page to offer.
    pub fn actions(&self) -> &gio::SimpleActionGroup {
        &self.imp().actions
    }

    /// Shows a whole board, on the buttons that are there if they have its shape.
    pub fn show(&self, shape: Grid, face: impl Fn(Cell) -> Face) {
        if self.grid().shape() != Some(shape) {
            self.grid().set_shape(shape);
            self.viewport().zoom(None, None);
            self.viewport().reveal(0);
        }
        self.change_all(|cell, look| look.face = face(cell));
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
                for near in game.grid().neighbours(cell) {
                    update(near);
                }
            }
        }
    }

    /// Where a cell is listed twice, the later entry counts.
    pub fn set_highlights(&self, highlights: &[(Cell, Highlight)]) {
        let highlights: std::collections::HashMap<_, _> = highlights.iter().copied().collect();
        self.change_all(|cell, look| look.highlight = highlights.get(&cell).copied());
    }

    pub fn set_chances(&self, analysis: Option<&Analysis>) {
        self.change_all(|cell, look| look.chance = analysis.and_then(|found| found.chance(cell)));
    }

    pub fn set_played(&self, played: Option<Cell>) {
        self.change_all(|cell, look| look.played = played == Some(cell));
    }

    fn change_all(&self, change: impl Fn(Cell, &mut Look)) {
        for (cell, button) in self.grid().buttons().iter().enumerate() {
            button.change(|look| change(cell, look));
        }
    }

    /// Brings a cell into view and makes it the one that keys act on.
    pub fn go_to(&self, cell: Cell) {
        let grid = self.grid();
        grid.set_cursor(cell, grid.shows_ring());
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
        if self.playable() {
            Self::INPUT.emit(self, (input, cell));
        }
    }

    /// Moves the focus to a clicked cell, without a ring and without scrolling.
    fn point_at(&self, cell: Cell) {
        self.grid().set_cursor(cell, false);
        self.grab_focus();
    }

    fn cell_under(&self, event: &gdk::Event) -> Option<Cell> {
        self.grid().cell_at(self.native()?.compute_point(self.grid(), &self.native_point(event)?)?)
    }

    /// Where in the window an event took place.
    fn native_point(&self, event: &gdk::Event) -> Option<graphene::Point> {
        let ((x, y), (left, top)) = (event.position()?, self.native()?.surface_transform());
        Some(graphene::Point::new((x - left) as f32, (y - top) as f32))
    }

    /// Sees each touch on its way to a button, in time to give that button its gestures.
    fn arming_controller(&self) -> gtk::EventControllerLegacy {
        let controller = gtk::EventControllerLegacy::new();
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        let board = self.downgrade();
        controller.connect_event(move |_, event| {
            if event.event_type() == gdk::EventType::TouchBegin
                && let Some(board) = board.upgrade()
                && let Some(cell) = board.cell_under(event)
                && let Some(button) = board.grid().button(cell)
            {
                button.ensure_controllers(|| board.touch_controllers(cell).into());
            }
            glib::Propagation::Proceed
        });
        controller
    }
}

/// A board is never mirrored, so neither are its scrollbars, for which it leaves room.
fn keep_left_to_right(widget: &gtk::Widget) {
    widget.set_direction(gtk::TextDirection::Ltr);
    for child in std::iter::successors(widget.first_child(), WidgetExt::next_sibling) {
        keep_left_to_right(&child);
    }
}

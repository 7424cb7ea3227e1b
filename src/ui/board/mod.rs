//! The board: it shows cells and reports what the player does to them.

pub mod actions;
mod assistant;
mod button;
mod chances;
mod glyph;
mod grid;
mod illustration;
mod keys;
mod look;
mod marking;
mod miniature;
mod motion;
mod mouse;
mod pointer;
mod speech;
mod stage;
mod touch;
mod viewport;
mod zoom;

use std::cell::{self, RefCell};
use std::collections::BTreeMap;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gdk, gio, glib, graphene};
use saper::engine::{Buttons, Cell, CellState, Game, Grid, Input};
use saper::formats::Trace;

pub use self::assistant::{MinesAssistant, Slide, Subject, slides};
pub use self::button::MineButton;
use self::chances::Chances;
use self::grid::MinesGrid;
pub use self::illustration::illustration;
pub use self::look::{Aids, Face};
pub use self::marking::Highlight;
use self::marking::Marking;
pub use self::miniature::MinesMiniature;
pub use self::motion::Effect;
use self::motion::Motion;
use self::speech::Untold;
pub use self::stage::MinesStage;
use self::viewport::MinesViewport;
use super::app::settings::Settings;
use super::app::signal::Signal;
use super::app::theme::Theme;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::MinesBoard)]
    pub struct MinesBoard {
        /// Whether it takes moves. The focus can roam it either way.
        #[property(get, set)]
        playable: cell::Cell<bool>,
        /// Whether a click on a closed cell asks about it.
        #[property(get, set = Self::set_asking)]
        asking: cell::Cell<bool>,
        #[property(get, set)]
        taps_flag: cell::Cell<bool>,
        pub viewport: MinesViewport,
        pub actions: gio::SimpleActionGroup,
        pub mouse: cell::Cell<Buttons>,
        pub right_opens: cell::Cell<bool>,
        pub marked: RefCell<Vec<Cell>>,
        pub played: cell::Cell<Option<Cell>>,
        pub chances: Chances,
        pub untold: Untold,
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
            static SIGNALS: LazyLock<[glib::subclass::Signal; 3]> = LazyLock::new(|| {
                type Board = super::MinesBoard;
                [Board::INPUT.declare(), Board::ASKED.declare(), Board::URGED.declare()]
            });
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
            MinesGrid::MOVED.connect(board.grid(), &*board, |board, ()| board.show_chances());
            actions::READ_NEIGHBOURS
                .add_to(&self.actions, &*board, |board| board.read_neighbours());
            board.connect_playable_notify(|board| {
                board.imp().mouse.take();
                board.imp().right_opens.take();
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

    impl MinesBoard {
        fn set_asking(&self, asking: bool) {
            if self.asking.replace(asking) != asking {
                self.viewport.grid().set_cursor_from_name(asking.then_some("help"));
            }
        }
    }
}

glib::wrapper! {
    pub struct MinesBoard(ObjectSubclass<imp::MinesBoard>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesBoard {
    /// What the player did to a cell, while the board is playable.
    pub const INPUT: Signal<Self, (Input, Cell)> = Signal::new("input");
    /// The closed cell that the player chose, while the board is asking.
    pub const ASKED: Signal<Self, Cell> = Signal::new("asked");
    /// Enter, Space or the middle button, while the board takes neither moves nor questions.
    pub const URGED: Signal<Self, ()> = Signal::new("urged");

    /// The `board` actions, for the page to offer.
    pub fn actions(&self) -> &gio::SimpleActionGroup {
        &self.imp().actions
    }

    /// Shows a whole board, on the buttons that are there if they have its shape.
    pub fn show(&self, shape: Grid, face: impl Fn(Cell) -> Face) {
        self.catch_up_on_names();
        if self.grid().shape() != Some(shape) {
            self.set_chances(None);
            self.grid().set_shape(shape);
            self.viewport().reveal(0);
        }
        for (cell, button) in self.grid().buttons().iter().enumerate() {
            let (old, new) = (button.face(), face(cell));
            if new != old {
                button.change(|look| look.face = new);
            }
            if new.state != old.state {
                button.update_name();
            }
        }
    }

    pub fn show_game(&self, game: &Game, aids: Aids) {
        self.show(game.grid(), |cell| Face::of(game, cell, aids));
    }

    pub fn show_changes(&self, game: &Game, aids: Aids, changed: &[Cell]) {
        self.catch_up_on_names();
        let update = |cell| self.grid().change(cell, |look| look.face = Face::of(game, cell, aids));
        for &cell in changed {
            update(cell);
            if aids.any() {
                for near in game.grid().neighbours(cell) {
                    update(near);
                }
            }
        }
        self.rename(changed);
    }

    pub fn set_markings(&self, markings: &BTreeMap<Cell, Marking>) {
        let before = self.imp().marked.replace(markings.keys().copied().collect());
        for cell in before.into_iter().chain(markings.keys().copied()) {
            let marking = markings.get(&cell).copied().unwrap_or_default();
            self.grid().change(cell, |look| look.marking = marking);
        }
    }

    pub fn set_played(&self, played: Option<Cell>) {
        for cell in self.imp().played.replace(played).into_iter().chain(played) {
            self.grid().change(cell, |look| look.played = played == Some(cell));
        }
    }

    /// Plays an effect on these cells, which spreads from `origin`.
    pub fn animate(&self, effect: Effect, origin: Cell, cells: impl IntoIterator<Item = Cell>) {
        let moves =
            self.settings().is_gtk_enable_animations() && Settings::get().theme() != Theme::Classic;
        if let Some(shape) = self.shape().filter(|_| moves) {
            self.grid().start_motion(Motion::new(effect, shape, origin, cells));
        }
    }

    pub fn stop_animating(&self) {
        self.grid().stop_motions();
    }

    /// Keeps the size that the player zooms to, for every board and launch.
    pub fn remember_zoom(&self) {
        Settings::get().bind("cell-size", self.viewport(), "zoomed-size");
    }

    pub fn set_trace(&self, trace: Trace) {
        self.grid().set_trace(trace);
    }

    /// Brings a cell into view with its neighbours, and makes it the one that keys act on.
    pub fn go_to(&self, cell: Cell) {
        self.move_cursor(cell);
        self.viewport().reveal(cell);
    }

    /// Scrolls only if some of the cells are out of view. If not all fit, `focus` is among those shown.
    pub fn bring_into_view(&self, mut cells: Vec<Cell>, focus: Option<Cell>) {
        if let Some(focus) = focus {
            self.move_cursor(focus);
            cells.push(focus);
        }
        self.viewport().reveal_all(cells);
    }

    pub fn shape(&self) -> Option<Grid> {
        self.grid().shape()
    }

    fn move_cursor(&self, cell: Cell) {
        let grid = self.grid();
        grid.set_cursor(cell, grid.shows_ring());
        if grid.focus_child().is_some() {
            grid.grab_focus();
        }
    }

    fn viewport(&self) -> &MinesViewport {
        &self.imp().viewport
    }

    fn grid(&self) -> &MinesGrid {
        self.viewport().grid()
    }

    fn state(&self, cell: Cell) -> CellState {
        self.grid().button(cell).map_or(CellState::Hidden, |button| button.face().state)
    }

    fn send(&self, input: Input, cell: Cell) {
        let is_closed = !matches!(self.state(cell), CellState::Open(_));
        if self.asking() && input == Input::Click {
            if is_closed {
                Self::ASKED.emit(self, cell);
            }
        } else if self.playable() {
            Self::INPUT.emit(self, (input, cell));
        }
    }

    fn is_idle(&self) -> bool {
        !self.playable() && !self.asking()
    }

    fn urge(&self) {
        if self.is_idle() {
            Self::URGED.emit(self, ());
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

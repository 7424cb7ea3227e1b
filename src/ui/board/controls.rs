//! Turns the mouse, the keys and fingers into what the player does to the board's cells.

use std::cell::{self, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gdk, glib};
use saper::engine::{Button, Cell, CellState, Clock, Input, PointerAction};
use saper::play::{MouseLog, MouseReport, MouseStep, RestartGuard, Trigger};

use super::grid::MinesGrid;
use super::hover::Hover;
use super::keys::{self, KeyUse, Typed};
use super::look::Note;
use super::mouse::{self, Click, Mouse, Target};
use super::viewport::MinesViewport;
use super::{touch, zoom};
use crate::ui::app::keyboard::Stroke;
use crate::ui::app::settings::Settings;
use crate::ui::app::signal::{Signal, signals};
use crate::ui::widgets::contacts;

#[derive(Clone, Copy)]
pub enum BoardInput {
    Move(Input, Cell),
    Typed(Typed, Cell),
    /// A closed cell was chosen while the board takes questions.
    Question(Cell),
    /// A press that asks for the next game, while the board takes neither moves nor questions.
    Restart,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::BoardControls)]
    pub struct BoardControls {
        #[property(get, construct_only)]
        viewport: OnceCell<MinesViewport>,
        #[property(get, set)]
        taps_flag: cell::Cell<bool>,
        pub takes_moves: cell::Cell<bool>,
        pub takes_questions: cell::Cell<bool>,
        pub takes_typing: cell::Cell<bool>,
        pub mouse: Mouse,
        pub hover: Rc<Hover>,
        pub mouse_log: RefCell<MouseLog>,
        pub clock: cell::Cell<Option<Clock>>,
        pub restart_guard: RefCell<RestartGuard>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardControls {
        const NAME: &str = "MinesBoardControls";
        type Type = super::BoardControls;
    }

    #[glib::derived_properties]
    impl ObjectImpl for BoardControls {
        signals!(super::BoardControls::INPUT);
    }
}

glib::wrapper! {
    pub struct BoardControls(ObjectSubclass<imp::BoardControls>);
}

impl BoardControls {
    pub const INPUT: Signal<Self, BoardInput> = Signal::new("input");

    /// `board` is around the viewport, and has the same corner.
    pub fn new(board: &gtk::Widget, viewport: &MinesViewport) -> Self {
        let controls: Self = glib::Object::builder().property("viewport", viewport).build();
        keys::listen(board, &controls, Self::handle_key);
        touch::listen(viewport.grid(), &controls, Self::handle_touch);
        controls.imp().hover.watch(board);
        zoom::listen(board, viewport, controls.imp().hover.clone());
        controls
    }

    /// A board that takes both has a click ask about its cell.
    pub fn set_takes(&self, moves: bool, questions: bool) {
        let imp = self.imp();
        if imp.takes_moves.replace(moves) != moves {
            imp.mouse.reset();
            self.grid().set_pressed(Vec::new());
        }
        if imp.takes_questions.replace(questions) != questions {
            self.grid().set_cursor_from_name(questions.then_some("help"));
        }
    }

    pub fn set_takes_typing(&self, takes_typing: bool) {
        self.imp().takes_typing.set(takes_typing);
    }

    /// The mouse is recorded while the board has a clock and takes moves.
    pub fn set_clock(&self, clock: Option<Clock>) {
        self.imp().clock.set(clock);
    }

    pub fn take_mouse_steps(&self) -> Vec<MouseStep> {
        self.imp().mouse_log.borrow_mut().take(Instant::now())
    }

    pub fn forget_game(&self) {
        self.imp().mouse_log.take();
        self.imp().restart_guard.take();
    }

    /// The cell that a key acts on. `None` if keys follow the pointer, and it has left the cells.
    pub fn aimed_cell(&self) -> Option<Cell> {
        if self.follows_pointer() {
            self.grid().cell_in_view_at(self.imp().hover.position()?)
        } else {
            Some(self.grid().cursor())
        }
    }

    pub fn handle_mouse(&self, event: &gdk::Event) -> glib::Propagation {
        let (imp, grid) = (self.imp(), self.grid());
        if !imp.mouse.is_concerned_by(event) {
            self.log_mouse(event, false, None);
            // A mouse's thumb buttons would leave the page in the middle of a game.
            return (event.is::<gdk::ButtonEvent>() && imp.takes_moves.get()).into();
        }
        let cell = grid.cell_under(event);
        let is_press = event.event_type() == gdk::EventType::ButtonPress;
        let pressed = cell.filter(|_| is_press && grid.is_uncovered_at(event));
        if let Some(cell) = pressed {
            contacts::note_press(event);
            self.point_at(cell);
        }
        let target = Target {
            is_pressed: pressed.is_some(),
            takes_input: !self.is_idle(),
            right_opens: cell.is_some_and(|cell| self.is_swapped(cell)),
        };
        let (pending, click) = imp.mouse.handle(event, target);
        let left_input =
            |input, cell| if input == Input::Click { self.click_input(cell) } else { input };
        self.show_pressed(pending.zip(cell).map(|(input, cell)| (left_input(input, cell), cell)));
        let input = match click {
            Some(Click::Left) => Some(cell.map_or(Input::Click, |cell| self.tap_input(cell))),
            Some(Click::Other(input)) => Some(input),
            Some(Click::MiddlePress) | None => None,
        };
        self.log_mouse(event, pressed.is_some(), input.filter(|&input| !self.is_question(input)));
        if let Some((input, cell)) = input.zip(cell) {
            let is_middle = mouse::action_of(event) == Some(PointerAction::Release(Button::Middle));
            self.send(input, cell, is_middle.then_some(Trigger::MiddleButton));
        } else if matches!(click, Some(Click::MiddlePress)) && self.is_idle() {
            self.offer_restart(Trigger::MiddleButton, cell);
        }
        glib::Propagation::Proceed
    }

    /// A press that is not on a cell was meant for another widget, so only its place is recorded.
    fn log_mouse(&self, event: &gdk::Event, is_on_cell: bool, input: Option<Input>) {
        let imp = self.imp();
        if let Some(clock) = imp.clock.get().filter(|_| imp.takes_moves.get())
            && let Some(action) = mouse::action_of(event)
            && let Some(position) = self.grid().position_of(event)
        {
            let is_elsewhere = matches!(action, PointerAction::Press(_)) && !is_on_cell;
            let action = if is_elsewhere { PointerAction::Motion } else { action };
            let report = MouseReport { action, position, input, buttons: imp.mouse.buttons() };
            imp.mouse_log.borrow_mut().note(report, clock, Instant::now());
        }
    }

    fn handle_key(&self, stroke: Stroke) -> bool {
        let (imp, grid) = (self.imp(), self.grid());
        let typed = keys::typed(stroke, self.is_editing()).filter(|_| imp.takes_typing.get());
        let key_use = grid.shape().and_then(|shape| keys::use_of(stroke, shape, grid.cursor()));
        match (typed, key_use) {
            (Some(typed), _) => {
                self.show_cursor(grid.cursor());
                Self::INPUT.emit(self, BoardInput::Typed(typed, grid.cursor()));
            }
            (None, Some(KeyUse::GoTo(cell))) => {
                imp.hover.rest();
                self.show_cursor(cell);
            }
            (None, Some(KeyUse::Input(input))) => self.act_by_key(input),
            (None, None) => return false,
        }
        true
    }

    fn act_by_key(&self, input: Input) {
        let (cell, trigger) =
            (self.aimed_cell(), (input == Input::Click).then_some(Trigger::OpenKey));
        match cell {
            Some(cell) if self.follows_pointer() => self.point_at(cell),
            Some(cell) => self.show_cursor(cell),
            None => {}
        }
        match (trigger, cell) {
            (Some(trigger), _) if self.is_idle() => self.offer_restart(trigger, cell),
            (_, Some(cell)) => self.send(input, cell, trigger),
            (_, None) => {}
        }
    }

    /// An arrow key takes the lead from the pointer until that moves again.
    fn follows_pointer(&self) -> bool {
        Settings::get().keys_follow_pointer() && self.imp().hover.has_moved()
    }

    fn handle_touch(&self, cell: Cell, is_long: bool) {
        self.point_at(cell);
        let input = match self.click_input(cell) {
            _ if !is_long => self.tap_input(cell),
            // A finger has no middle button.
            Input::Open => Input::Chord,
            _ if self.is_swapped(cell) => Input::Click,
            _ => Input::Mark,
        };
        self.send(input, cell, None);
    }

    /// What a tap or a left click does. A marked start can only be opened.
    fn tap_input(&self, cell: Cell) -> Input {
        let is_start = self.grid().face(cell).note == Some(Note::Start);
        if self.is_swapped(cell) && !is_start { Input::Mark } else { self.click_input(cell) }
    }

    fn click_input(&self, cell: Cell) -> Input {
        let may_chord = Settings::get().chord_by_click() || self.imp().takes_questions.get();
        if may_chord || self.is_closed(cell) { Input::Click } else { Input::Open }
    }

    /// Tap to Flag swaps opening and marking on closed cells.
    fn is_swapped(&self, cell: Cell) -> bool {
        self.taps_flag() && !self.imp().takes_questions.get() && self.is_closed(cell)
    }

    fn is_closed(&self, cell: Cell) -> bool {
        !matches!(self.grid().face(cell).state, CellState::Open(_))
    }

    fn is_idle(&self) -> bool {
        !self.imp().takes_moves.get() && !self.imp().takes_questions.get()
    }

    pub fn is_editing(&self) -> bool {
        self.imp().takes_moves.get() && self.imp().takes_typing.get()
    }

    fn is_question(&self, input: Input) -> bool {
        self.imp().takes_questions.get() && input == Input::Click
    }

    fn send(&self, input: Input, cell: Cell, trigger: Option<Trigger>) {
        if self.is_question(input) {
            if self.is_closed(cell) {
                Self::INPUT.emit(self, BoardInput::Question(cell));
            }
        } else if self.imp().takes_moves.get() {
            self.imp().restart_guard.borrow_mut().note_move(trigger, cell, Instant::now());
            Self::INPUT.emit(self, BoardInput::Move(input, cell));
        }
    }

    fn offer_restart(&self, trigger: Trigger, cell: Option<Cell>) {
        let target = cell.map(|cell| (cell, self.grid().face(cell).state));
        if self.imp().restart_guard.borrow_mut().is_restart(trigger, target, Instant::now()) {
            Self::INPUT.emit(self, BoardInput::Restart);
        }
    }

    fn grid(&self) -> MinesGrid {
        self.viewport().grid().clone()
    }

    /// Moves the focus to a cell with a ring around it, and scrolls there.
    fn show_cursor(&self, cell: Cell) {
        self.grid().set_cursor(cell, true);
        self.grid().grab_focus();
        self.viewport().reveal(cell);
    }

    /// Moves the focus to a clicked cell, without scrolling, and with a ring only while editing.
    fn point_at(&self, cell: Cell) {
        self.grid().set_cursor(cell, self.is_editing());
        self.grid().grab_focus();
    }

    /// Presses down the cells that an input is about to open.
    fn show_pressed(&self, pending: Option<(Input, Cell)>) {
        let (imp, grid) = (self.imp(), self.grid());
        let is_move = imp.takes_moves.get() && !imp.takes_questions.get() && !self.is_editing();
        let mut cells = Vec::new();
        if let Some(((input, cell), shape)) = pending.zip(grid.shape()).filter(|_| is_move) {
            cells.push(cell);
            let is_number = matches!(grid.face(cell).state, CellState::Open(1..));
            if input == Input::Chord || (input == Input::Click && is_number) {
                cells.extend(shape.grid.neighbours(cell));
            }
            cells.retain(|&cell| grid.face(cell).state.can_open());
        }
        grid.set_pressed(cells);
    }
}

//! A board with its assistant, laid out on a stage. It alone draws on the board: a page's scene,
//! with whatever the assistant is explaining over it.

use std::cell::{self, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gio, glib};
use saper::engine::{Cell, Grid, Help, Input, ShownGrid, Status, Trace, Turn};
use saper::play::MouseStep;

use super::assistant::{AssistantEvent, MinesAssistant};
use super::controls::{BoardControls, BoardInput};
use super::keys::Typed;
use super::motion::Motion;
use super::picture::Picture;
use super::scene::{Cue, Scene};
use super::stage::Stage;
use super::widget::MinesBoard;
use super::{turning, zoom};
use crate::ui::app::actions::Action;
use crate::ui::app::settings::Settings;
use crate::ui::app::signal::{Signal, signals};
use crate::ui::widgets::{adopt, contacts, holds_focus};

#[derive(Clone, Copy)]
pub enum BoardEvent {
    /// What the player did to a cell of a playable scene.
    Input(Input, Cell),
    /// A key on a cell, in a scene that takes typing.
    Typed(Typed, Cell),
    /// A press that asks for the next game, in a scene that has neither moves nor help.
    Restart,
    /// The board has turned with the window. The page must show its scene again, in new words.
    Turned,
    /// The player is about to see this help.
    Helping(Help),
    /// [`MinesBoardView::is_explaining`] has changed.
    ExplainingChanged,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(resource = "/io/github/saper_game/Saper/board/view.ui")]
    #[properties(wrapper_type = super::MinesBoardView)]
    pub struct MinesBoardView {
        /// A line above the board.
        #[property(get, set = Self::set_top, nullable)]
        top: RefCell<Option<gtk::Widget>>,
        /// What the panel shows while nothing is being explained.
        #[property(get, set, nullable)]
        notes: RefCell<Option<gtk::Widget>>,
        /// What stands above any explanation, and scrolls with it.
        #[property(get, set, nullable)]
        remarks: RefCell<Option<gtk::Widget>>,
        /// A button among those of an explanation.
        #[property(get, set, nullable)]
        page_button: RefCell<Option<gtk::Widget>>,
        #[property(get, set, nullable)]
        footer: RefCell<Option<gtk::Widget>>,
        /// What stands in place of the board in a covered scene.
        #[property(get, set, nullable)]
        cover: RefCell<Option<gtk::Widget>>,
        #[property(get, set = |view: &Self, side| adopt(&*view.obj(), &view.side, side), nullable)]
        side: RefCell<Option<gtk::Widget>>,
        #[property(get, set)]
        has_long_text: cell::Cell<bool>,
        /// Whether the panel is mostly empty, and `top` can share its place. The cells then come first.
        #[property(get, set)]
        is_for_play: cell::Cell<bool>,
        /// Whether the board is never turned.
        #[property(get, set)]
        stays_upright: cell::Cell<bool>,
        #[property(get, set)]
        taps_flag: cell::Cell<bool>,
        /// Whether the size of cells is the one in the settings, which zooming changes.
        #[property(get, set)]
        remembers_zoom: cell::Cell<bool>,
        #[template_child]
        main: TemplateChild<gtk::Box>,
        #[template_child]
        panel: TemplateChild<gtk::Box>,
        #[template_child]
        pub board: TemplateChild<MinesBoard>,
        #[template_child]
        pub assistant: TemplateChild<MinesAssistant>,
        #[template_child]
        pub cover_slot: TemplateChild<adw::Bin>,
        #[template_child]
        pub notes_slot: TemplateChild<adw::Bin>,
        /// The last scene's.
        pub picture: RefCell<Picture>,
        /// Set while the assistant is told of a scene, which is drawn once after that.
        pub is_changing_scene: cell::Cell<bool>,
        pub is_turn_due: cell::Cell<bool>,
        is_attached: cell::Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesBoardView {
        const NAME: &str = "MinesBoardView";
        type Type = super::MinesBoardView;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesBoardView {
        signals!(super::MinesBoardView::EVENT);

        fn constructed(&self) {
            self.parent_constructed();
            let controls = self.board.controls();
            BoardControls::INPUT.connect(controls, &*self.obj(), Self::Type::hear_board);
            self.obj().bind_property("taps-flag", controls, "taps-flag").build();
            Action::Why.add_to(self.assistant.actions(), &*self.obj(), |view| {
                if let Some(cell) = view.imp().board.controls().aimed_cell() {
                    view.imp().assistant.ask_why(cell);
                }
            });
            MinesAssistant::EVENT.connect(
                &self.assistant,
                &*self.obj(),
                Self::Type::hear_assistant,
            );
        }

        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for MinesBoardView {
        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let stage = Stage {
                top: self.obj().top(),
                main: &self.main,
                panel: &self.panel,
                side: self.obj().side(),
                viewport: self.board.viewport(),
                is_for_play: self.is_for_play.get(),
                has_long_text: self.has_long_text.get(),
            };
            stage.allocate(width, height);
            self.obj().turn_when_free();
        }

        fn root(&self) {
            self.parent_root();
            let page = self.obj().ancestor(adw::NavigationPage::static_type());
            if let Some(page) = page.filter(|_| !self.is_attached.replace(true)) {
                self.obj().attach_to(&page);
            }
        }

        /// The window may have changed shape while the page was away.
        fn map(&self) {
            self.parent_map();
            self.obj().turn();
        }
    }

    impl MinesBoardView {
        fn set_top(&self, top: Option<gtk::Widget>) {
            adopt(&*self.obj(), &self.top, top.clone());
            // A screen reader goes by the order of the children.
            if let Some(top) = top {
                top.insert_after(&*self.obj(), gtk::Widget::NONE);
            }
        }
    }
}

glib::wrapper! {
    pub struct MinesBoardView(ObjectSubclass<imp::MinesBoardView>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesBoardView {
    pub const EVENT: Signal<Self, BoardEvent> = Signal::new("event");

    pub fn show(&self, scene: Scene) {
        let Scene { mut picture, is_playable, takes_typing, is_covered, help, clock, cues } = scene;
        let imp = self.imp();
        let before = imp.picture.take();
        let is_mid_game = [before.status, picture.status] == [Some(Status::Playing); 2];
        let is_urgent = is_mid_game && cues.iter().any(|cue| matches!(cue, Cue::Moved(..)));
        if picture.shape.is_none() {
            (picture.shape, picture.faces) = (before.shape, before.faces);
        }
        if let Some(grid) = picture.shape {
            imp.board.set_shape(self.shown(grid));
        }
        imp.picture.replace(picture);

        imp.is_changing_scene.set(true);
        if cues.iter().any(|cue| matches!(cue, Cue::Restart)) {
            imp.assistant.reset();
            imp.board.controls().forget_game();
        }
        imp.board.controls().set_clock(clock);
        imp.board.controls().set_takes_typing(takes_typing);
        imp.assistant.set_subject(help, is_playable);
        imp.assistant.set_turn(imp.board.grid().shape().map_or(Turn::None, |shape| shape.turn));
        imp.is_changing_scene.set(false);
        self.draw(is_urgent);
        self.set_covered(is_covered);
        for cue in cues {
            self.play(cue);
        }
        self.follow_explaining();
    }

    /// What the mouse has done since this was last asked, in scenes with a clock.
    pub fn take_mouse_steps(&self) -> Vec<MouseStep> {
        self.imp().board.controls().take_mouse_steps()
    }

    /// Gives the focus to the board, or to its cover.
    pub fn focus_board(&self) {
        let (board, cover) = (&self.imp().board, &*self.imp().cover_slot);
        if !cover.get_visible() {
            board.grab_focus();
        } else if !holds_focus(cover) {
            cover.child_focus(gtk::DirectionType::TabForward);
        }
    }

    /// The cell that keys act on.
    pub fn cursor(&self) -> Cell {
        self.imp().board.grid().cursor()
    }

    pub fn is_explaining(&self) -> bool {
        self.imp().assistant.slide().is_some()
    }

    /// Whether an explanation is showing, or is being worked out.
    pub fn is_busy(&self) -> bool {
        self.is_explaining() || self.imp().assistant.is_thinking()
    }

    /// Closes the innermost of Why?, an explanation and the probabilities. Tells whether any was open.
    pub fn close_help(&self) -> bool {
        self.imp().assistant.close_innermost()
    }

    /// How a board stands here, or will once it is shown. Its rows and columns are named by that.
    pub fn shown(&self, grid: Grid) -> ShownGrid {
        let present = self.imp().board.grid().shape().filter(|shape| shape.grid == grid);
        present.unwrap_or_else(|| self.best_way_up(grid))
    }

    fn best_way_up(&self, grid: Grid) -> ShownGrid {
        let window = self.root().and_downcast().filter(|_| !self.stays_upright());
        ShownGrid {
            grid,
            turn: window.map_or(Turn::None, |window| turning::in_window(grid, &window)),
        }
    }

    fn due_turn(&self) -> Option<ShownGrid> {
        let present = self.imp().board.grid().shape()?;
        Some(self.best_way_up(present.grid)).filter(|&best| best != present)
    }

    /// Waits for the end of the layout, and for any finger or button to leave the board.
    fn turn_when_free(&self) {
        if self.due_turn().is_some() && !self.imp().is_turn_due.replace(true) {
            self.add_tick_callback(|view, _| {
                let must_wait = contacts::is_any_down();
                view.imp().is_turn_due.set(must_wait);
                if !must_wait {
                    view.turn();
                }
                must_wait.into()
            });
        }
    }

    fn turn(&self) {
        if let Some(shape) = self.due_turn() {
            self.imp().board.set_shape(shape);
            Self::EVENT.emit(self, BoardEvent::Turned);
        }
    }

    fn play(&self, cue: Cue) {
        let (board, assistant) = (&self.imp().board, &self.imp().assistant);
        match cue {
            Cue::Restart | Cue::StopMotion => board.grid().stop_motions(),
            Cue::Moved(action, changed) => board.follow_move(action, &changed),
            Cue::Confetti => {
                board.animate(|| board.grid().shape().map(|shape| Motion::confetti(shape.grid)))
            }
            Cue::GoTo(cell) => board.go_to(cell),
            Cue::ScrollTo(cells) => board.bring_into_view(cells, None),
            Cue::Explain(slides, at) => assistant.explain(slides, at),
            Cue::ExplainInPlace { slides, summary } => assistant.explain_in_place(slides, &summary),
            Cue::StopExplaining if self.is_busy() => assistant.dismiss(),
            Cue::StopExplaining => {}
            Cue::ShowProbabilities => assistant.set_probabilities(true),
            Cue::HintUnranks => assistant.note_unranked(),
        }
    }

    fn draw(&self, is_urgent: bool) {
        let (board, assistant) = (&self.imp().board, &self.imp().assistant);
        let mut picture = self.imp().picture.borrow().clone();
        if let Some(slide) = assistant.slide() {
            // The pointer would cover the proof's letters.
            (picture.chances, picture.trace) = (None, Trace::default());
            (picture.markings, picture.is_proof) = (slide.markings, true);
            picture.times = Default::default();
        }
        if assistant.probabilities() {
            picture.chances = assistant.chances();
        }
        board.controls().set_takes(assistant.is_playable(), assistant.takes_questions());
        board.draw(picture, is_urgent);
    }

    fn set_covered(&self, is_covered: bool) {
        let imp = self.imp();
        let had_focus = holds_focus(&*imp.board) || holds_focus(&*imp.cover_slot);
        if imp.cover_slot.get_visible() != is_covered {
            imp.board.set_visible(true);
            imp.cover_slot.set_visible(is_covered);
            if had_focus {
                self.focus_board();
            }
            imp.board.set_visible(!is_covered);
        }
    }

    fn follow_explaining(&self) {
        let (notes, is_explaining) = (&self.imp().notes_slot, self.is_explaining());
        if notes.get_visible() == is_explaining {
            notes.set_visible(!is_explaining);
            Self::EVENT.emit(self, BoardEvent::ExplainingChanged);
        }
    }

    fn hear_board(&self, input: BoardInput) {
        match input {
            BoardInput::Move(input, cell) => Self::EVENT.emit(self, BoardEvent::Input(input, cell)),
            BoardInput::Typed(typed, cell) => {
                Self::EVENT.emit(self, BoardEvent::Typed(typed, cell))
            }
            BoardInput::Question(cell) => self.imp().assistant.ask_why(cell),
            BoardInput::Restart => Self::EVENT.emit(self, BoardEvent::Restart),
        }
    }

    fn hear_assistant(&self, event: AssistantEvent) {
        let (imp, board) = (self.imp(), &self.imp().board);
        match event {
            AssistantEvent::Helping(help) => Self::EVENT.emit(self, BoardEvent::Helping(help)),
            AssistantEvent::Closing => _ = board.grab_focus(),
            AssistantEvent::Changed if imp.is_changing_scene.get() => {}
            AssistantEvent::Changed => {
                self.draw(false);
                self.follow_explaining();
            }
            AssistantEvent::Presented => {
                if let Some((slide, shape)) = imp.assistant.slide().zip(board.grid().shape()) {
                    board.bring_into_view(slide.needed_cells(shape.grid), slide.focus);
                }
            }
        }
    }

    /// The header bar and the keys need the actions on the page. So does the mouse: while a button
    /// is held, GTK gives every event to the widget that it went down on, which need not be a cell.
    fn attach_to(&self, page: &gtk::Widget) {
        let (board, assistant) = (&*self.imp().board, &self.imp().assistant);
        let actions = gio::SimpleActionGroup::new();
        Action::ReadNeighbours.add_to(&actions, board, MinesBoard::read_neighbours);
        Action::ZoomIn.add_to(&actions, board.viewport(), |viewport| zoom::by_key(viewport, 1));
        Action::ZoomOut.add_to(&actions, board.viewport(), |viewport| zoom::by_key(viewport, -1));
        Action::ZoomToFit.add_to(&actions, board.viewport(), |viewport| viewport.zoom(None, None));
        page.insert_action_group("board", Some(&actions));
        page.insert_action_group("assistant", Some(assistant.actions()));

        let (mouse, weak) = (gtk::EventControllerLegacy::new(), board.downgrade());
        mouse.set_propagation_phase(gtk::PropagationPhase::Capture);
        mouse.connect_event(move |_, event| {
            let board = weak.upgrade().filter(WidgetExt::is_mapped);
            board.map_or(glib::Propagation::Proceed, |board| board.controls().handle_mouse(event))
        });
        page.add_controller(mouse);
        if self.remembers_zoom() {
            Settings::get().bind("cell-size", board.viewport(), "zoomed-size");
        }
    }
}

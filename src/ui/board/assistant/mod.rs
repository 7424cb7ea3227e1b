//! Explains the position on a board: hints, the proof of any cell, and probabilities.

mod legend;
mod slides;
mod view;

use std::cell::{self, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::{gio, glib};
use saper::engine::{Cell, CellState, Game, Help, Position};
use saper::review::ExplainedMove;
use saper::solver::{self, Explanation, SolveError};
use saper::text::Worded;

pub use self::slides::{Slide, of_move as slides_of_move};
use super::MinesBoard;
use super::actions::{HIDE_HINT, HINT, NEXT_STEP, PREVIOUS_STEP, PROBABILITIES, WHY};
use crate::ui::app::actions::Action;
use crate::ui::app::signal::Signal;
use crate::ui::app::task::{Crash, Task};
use crate::ui::widgets::caption::MinesCaption;

/// What the player is looking at.
#[derive(Clone)]
pub struct Subject {
    pub position: Position,
    pub flags: Vec<Cell>,
}

impl Subject {
    /// `None` where there is nothing to help with.
    pub fn of(game: &Game) -> Option<Self> {
        let flags = game.grid().cells().filter(|&cell| game.cell(cell) == CellState::Flag);
        game.can_be_helped().then(|| Self { position: game.position(), flags: flags.collect() })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Hint,
    Why(Cell),
    /// The page's, about a move.
    Move,
}

#[derive(Clone, Default)]
enum State {
    #[default]
    Idle,
    Showing {
        question: Question,
        slides: Rc<[Slide]>,
        at: usize,
        /// Whether a flag more or less would make them untrue.
        depend_on_flags: bool,
    },
}

/// An answer that is being worked out, and the slide at which it will open.
struct Thinking {
    _task: Task,
    question: Question,
    at: usize,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(resource = "/io/github/saper_game/Saper/board/assistant/assistant.ui")]
    #[properties(wrapper_type = super::MinesAssistant)]
    pub struct MinesAssistant {
        /// Whether to say that the help costs the game its rank.
        #[property(get, set)]
        unranks: cell::Cell<bool>,
        #[property(get, set = Self::set_probabilities)]
        probabilities: cell::Cell<bool>,
        /// Whether a slide is showing, and so wants the panel to itself.
        #[property(get)]
        pub explaining: cell::Cell<bool>,
        #[template_child]
        pub slide: TemplateChild<MinesCaption>,
        #[template_child]
        pub lead: TemplateChild<gtk::Label>,
        #[template_child]
        pub legend: TemplateChild<adw::WrapBox>,
        #[template_child]
        pub caption: TemplateChild<gtk::Label>,
        #[template_child]
        pub message: TemplateChild<gtk::Label>,
        #[template_child]
        pub cost: TemplateChild<gtk::Label>,
        #[template_child]
        pub why_button: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub steps: TemplateChild<gtk::Box>,
        #[template_child]
        pub scale: TemplateChild<MinesCaption>,
        #[template_child]
        pub scale_legend: TemplateChild<adw::WrapBox>,
        pub board: glib::WeakRef<MinesBoard>,
        pub actions: gio::SimpleActionGroup,
        pub subject: RefCell<Option<Subject>>,
        pub(super) state: RefCell<State>,
        pub(super) thinking: RefCell<Option<Thinking>>,
        pub analysis: RefCell<Option<Task>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesAssistant {
        const NAME: &str = "MinesAssistant";
        type Type = super::MinesAssistant;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesAssistant {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesAssistant::HELPING.declare()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            self.obj().set_up_actions();
        }
    }

    impl WidgetImpl for MinesAssistant {}
    impl BoxImpl for MinesAssistant {}

    impl MinesAssistant {
        fn set_probabilities(&self, on: bool) {
            if self.probabilities.replace(on) != on {
                self.obj().analyse();
                self.obj().update_view();
            }
        }
    }
}

glib::wrapper! {
    pub struct MinesAssistant(ObjectSubclass<imp::MinesAssistant>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl MinesAssistant {
    /// Help that the player is about to see.
    pub const HELPING: Signal<Self, Help> = Signal::new("helping");

    /// Takes charge of a page's board, and offers the page the actions of both.
    pub fn serve(&self, board: &MinesBoard, page: &impl IsA<gtk::Widget>) {
        self.imp().board.set(Some(board));
        page.insert_action_group("assistant", Some(&self.imp().actions));
        page.insert_action_group("board", Some(board.actions()));
        MinesBoard::ASKED
            .connect(board, self, |assistant, cell| assistant.think(Question::Why(cell), 0));
        let refresh = glib::clone!(
            #[weak(rename_to = assistant)]
            self,
            move || assistant.update_view()
        );
        let on_toggle = refresh.clone();
        self.imp().why_button.connect_toggled(move |_| on_toggle());
        board.connect_playable_notify(move |_| refresh());
        self.update_view();
    }

    /// For another game.
    pub fn reset(&self) {
        self.set_subject(None);
        self.dismiss();
        self.set_probabilities(false);
        self.set_unranks(false);
    }

    /// Drops what was worked out for another position. With `None` there is no help to be had.
    pub fn set_subject(&self, subject: Option<Subject>) {
        let imp = self.imp();
        let old = imp.subject.replace(subject);
        let (has_moved, is_reflagged) = match (&old, &*imp.subject.borrow()) {
            (Some(old), Some(new)) => (old.position != new.position, old.flags != new.flags),
            (old, new) => (old.is_some() || new.is_some(), false),
        };
        if has_moved {
            self.dismiss();
            if self.probabilities() {
                self.analyse();
            }
        } else if is_reflagged && let Some((question, at)) = self.outdated_by_flags() {
            self.think(question, at);
        }
    }

    /// Shows the verdict on the move that is made from this position.
    pub fn teach(&self, explained: &ExplainedMove, at: usize) {
        self.imp().thinking.take();
        self.present(Question::Move, slides::of_move(explained), at, false);
    }

    pub fn is_busy(&self) -> bool {
        self.explaining() || self.imp().thinking.borrow().is_some()
    }

    pub fn dismiss(&self) {
        self.imp().thinking.take();
        self.set_state(State::Idle);
    }

    fn set_up_actions(&self) {
        let group = &self.imp().actions;
        let add = |action: Action, activate: fn(&Self)| action.add_to(group, self, activate);
        add(HINT, Self::hint);
        add(NEXT_STEP, |assistant| assistant.turn(1));
        add(PREVIOUS_STEP, |assistant| assistant.turn(-1));
        add(HIDE_HINT, Self::dismiss);
        add(WHY, |assistant| {
            if let Some(board) = assistant.imp().board.upgrade() {
                assistant.think(Question::Why(board.grid().cursor()), 0);
            }
        });
        let toggle =
            gio::SimpleAction::new_stateful(PROBABILITIES.short_name(), None, &false.to_variant());
        self.bind_property("probabilities", &toggle, "state")
            .transform_to(|_, on: bool| Some(on.to_variant()))
            .transform_from(|_, on: glib::Variant| on.get::<bool>())
            .bidirectional()
            .build();
        group.add_action(&toggle);
    }

    fn state(&self) -> State {
        self.imp().state.borrow().clone()
    }

    /// A player may flag the mines that a hint points out without losing the hint.
    fn outdated_by_flags(&self) -> Option<(Question, usize)> {
        match (&*self.imp().thinking.borrow(), self.state()) {
            (Some(thinking), _) => Some((thinking.question, thinking.at)),
            (None, State::Showing { question, at, depend_on_flags: true, .. }) => {
                Some((question, at))
            }
            _ => None,
        }
    }

    /// Goes on with what is showing or coming, and after the end of any other answer gives a hint.
    fn hint(&self) {
        if let Some(thinking) = &mut *self.imp().thinking.borrow_mut() {
            thinking.at += 1;
            return;
        }
        match self.state() {
            State::Showing { question, slides, at, .. }
                if question == Question::Hint || at + 1 < slides.len() =>
            {
                self.turn(1);
            }
            _ => self.think(Question::Hint, 0),
        }
    }

    fn turn(&self, by: isize) {
        if let State::Showing { question, slides, at, depend_on_flags } = self.state() {
            let at = at.saturating_add_signed(by).min(slides.len() - 1);
            self.set_state(State::Showing { question, slides, at, depend_on_flags });
        }
    }

    fn think(&self, question: Question, at: usize) {
        let Some(Subject { position, flags }) = self.imp().subject.borrow().clone() else {
            return;
        };
        let task = Task::spawn(
            move |cancel| match question {
                Question::Why(cell) => solver::explain(&position, &flags, cell, cancel),
                Question::Hint | Question::Move => solver::hint(&position, &flags, cancel),
            },
            self,
            |assistant, answer| assistant.receive(worded_failure(answer)),
        );
        self.imp().thinking.replace(Some(Thinking { _task: task, question, at }));
    }

    fn receive(&self, answer: Result<Option<Explanation>, String>) {
        let Some(Thinking { question, at, .. }) = self.imp().thinking.take() else {
            return;
        };
        let explanation = match answer {
            Ok(Some(explanation)) => explanation,
            Ok(None) if question == Question::Hint => {
                return self.say(question, gettext("Every safe cell is open."));
            }
            Ok(None) => {
                return self.say(question, gettext("That cell is open. Choose a closed one."));
            }
            Err(problem) => return self.say(question, problem),
        };
        Self::HELPING.emit(self, Help::Hint);
        let slides = match question {
            Question::Why(_) => slides::of_answer(&explanation),
            Question::Hint | Question::Move => slides::of_hint(&explanation),
        };
        let depend_on_flags = explanation.is_flagged
            || !explanation.wrong_flags.is_empty()
            || explanation.proof().is_none_or(|proof| proof.uses_counter());
        self.present(question, slides, at, depend_on_flags);
    }

    fn say(&self, question: Question, message: String) {
        self.present(question, vec![Slide::saying(message)], 0, false);
    }

    fn present(&self, question: Question, slides: Vec<Slide>, at: usize, depend_on_flags: bool) {
        let at = at.min(slides.len() - 1);
        self.set_state(State::Showing { question, slides: slides.into(), at, depend_on_flags });
    }

    fn analyse(&self) {
        let imp = self.imp();
        imp.analysis.take();
        let Some(board) = imp.board.upgrade() else {
            return;
        };
        // Figures for the position before would mislead while the new ones are worked out.
        board.set_chances(None);
        let Some(subject) = imp.subject.borrow().clone().filter(|_| self.probabilities()) else {
            return;
        };
        Self::HELPING.emit(self, Help::Probabilities);
        let task = Task::spawn(
            move |cancel| solver::analyse(&subject.position, cancel),
            self,
            move |assistant, analysis| match worded_failure(analysis) {
                Ok(analysis) => board.set_chances(Some(&analysis)),
                Err(problem) => assistant.say(Question::Move, problem),
            },
        );
        imp.analysis.replace(Some(task));
    }
}

fn worded_failure<T>(answer: Result<Result<T, SolveError>, Crash>) -> Result<T, String> {
    answer.map_err(|crash| crash.worded())?.map_err(|error| error.worded())
}

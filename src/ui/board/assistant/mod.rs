//! Explains the position on a board: hints, the proof of any cell, and probabilities.

mod legend;
pub mod slides;
mod view;

use std::cell::{self, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::{gio, glib};
use saper::engine::{Cell, Game, Help, Position};
use saper::solver::{self, Chance, Explanation, SolveError};
use saper::text::Worded;

pub use self::slides::Slide;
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
    /// What Hint shows, where the easiest safe cell is not what the player is asked for.
    pub hint: Option<Rc<[Slide]>>,
}

impl Subject {
    /// `None` where there is nothing to help with.
    pub fn of(game: &Game) -> Option<Self> {
        game.can_be_helped().then(|| Self {
            position: game.position(),
            flags: game.flagged(),
            hint: None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// With its cell, once that is known to be safe.
    Hint(Option<Cell>),
    Why(Cell),
}

/// What is showing.
#[derive(Clone)]
struct Answer {
    /// `None` for the page's own slides.
    question: Option<Question>,
    slides: Rc<[Slide]>,
    at: usize,
}

impl Answer {
    fn new(question: Option<Question>, slides: impl Into<Rc<[Slide]>>, at: usize) -> Self {
        let slides = slides.into();
        Self { question, at: at.min(slides.len() - 1), slides }
    }

    fn slide(&self) -> &Slide {
        &self.slides[self.at]
    }
}

/// An answer that is being worked out.
struct Thinking {
    _task: Task,
    question: Question,
    /// The slide at which it will open.
    at: usize,
    /// It only brings the answer that is showing up to date with the flags.
    is_refresh: bool,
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
        /// Holds a button of the page's, beside those that turn the slides.
        #[template_child]
        #[property(name = "page-button", type = Option<gtk::Widget>, get = |assistant: &Self| assistant.page_slot.child(), set = Self::set_page_button, nullable)]
        page_slot: TemplateChild<adw::Bin>,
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
        #[template_child]
        pub scale_problem: TemplateChild<gtk::Label>,
        pub board: glib::WeakRef<MinesBoard>,
        pub actions: gio::SimpleActionGroup,
        pub subject: RefCell<Option<Subject>>,
        pub(super) answer: RefCell<Option<Answer>>,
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
        fn set_page_button(&self, button: Option<gtk::Widget>) {
            self.page_slot.set_child(button.as_ref());
            if let Some(button) = button {
                button.bind_property("visible", &*self.page_slot, "visible").sync_create().build();
            }
        }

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
            .connect(board, self, |assistant, cell| assistant.ask(Question::Why(cell)));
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
        } else if is_reflagged {
            self.refresh();
        }
    }

    /// Shows the page's own slides, such as the verdict on a move. There must be at least one.
    pub fn teach(&self, slides: Vec<Slide>, at: usize) {
        self.imp().thinking.take();
        self.present(Some(Answer::new(None, slides, at)));
    }

    pub fn is_busy(&self) -> bool {
        self.explaining() || self.imp().thinking.borrow().is_some()
    }

    pub fn dismiss(&self) {
        self.imp().thinking.take();
        self.present(None);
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
                assistant.ask(Question::Why(board.grid().cursor()));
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

    fn answer(&self) -> Option<Answer> {
        self.imp().answer.borrow().clone()
    }

    /// Goes on with what is showing or coming, and after the end of any other answer gives a hint.
    fn hint(&self) {
        if let Some(thinking) = &mut *self.imp().thinking.borrow_mut() {
            thinking.at += 1;
            thinking.is_refresh = false;
            return;
        }
        match self.answer() {
            Some(Answer { question: Some(Question::Hint(_)), .. }) => self.turn(1),
            Some(answer) if answer.at + 1 < answer.slides.len() => self.turn(1),
            _ => self.ask(Question::Hint(None)),
        }
    }

    fn turn(&self, by: isize) {
        if let Some(Answer { question, slides, at }) = self.answer() {
            self.set_unranks(false);
            self.present(Some(Answer::new(question, slides, at.saturating_add_signed(by))));
        }
    }

    fn ask(&self, question: Question) {
        self.think(question, 0, false);
    }

    /// The picture and a count's sum depend on the flags, and a player who flags keeps the answer.
    fn refresh(&self) {
        match (self.imp().thinking.take(), self.answer()) {
            (Some(thinking), _) => self.think(thinking.question, thinking.at, thinking.is_refresh),
            (None, Some(Answer { question: Some(question), at, .. })) => {
                self.think(question, at, true)
            }
            _ => {}
        }
    }

    fn think(&self, question: Question, at: usize, is_refresh: bool) {
        let Some(Subject { position, flags, hint }) = self.imp().subject.borrow().clone() else {
            return;
        };
        if let (Question::Hint(_), Some(slides)) = (question, hint) {
            Self::HELPING.emit(self, Help::Hint);
            let answer = Some(Answer::new(Some(question), slides, at));
            return if is_refresh { self.set_answer(answer) } else { self.present(answer) };
        }
        let task = Task::spawn(
            move |cancel| match question {
                Question::Hint(None) => solver::hint(&position, &flags, cancel),
                Question::Hint(Some(cell)) | Question::Why(cell) => {
                    solver::explain(&position, &flags, cell, cancel)
                }
            },
            self,
            |assistant, answer| assistant.receive(worded_failure(answer)),
        );
        self.imp().thinking.replace(Some(Thinking { _task: task, question, at, is_refresh }));
    }

    fn receive(&self, explanation: Result<Option<Explanation>, String>) {
        let Some(Thinking { question, at, is_refresh, .. }) = self.imp().thinking.take() else {
            return;
        };
        if matches!(explanation, Ok(Some(_))) {
            Self::HELPING.emit(self, Help::Hint);
        }
        let (question, slides) = match (question, explanation) {
            (Question::Hint(_), Ok(Some(hint))) => {
                let safe = (hint.chance() == Chance::Safe).then_some(hint.cell);
                (Question::Hint(safe), slides::of_hint(&hint))
            }
            (Question::Why(_), Ok(Some(answer))) => (question, slides::of_answer(&answer)),
            (Question::Hint(_), Ok(None)) => {
                (question, vec![Slide::saying(gettext("Every safe cell is open."))])
            }
            (Question::Why(_), Ok(None)) => {
                (question, vec![Slide::saying(gettext("That cell is open. Choose a closed one."))])
            }
            (_, Err(problem)) => (question, vec![Slide::saying(problem)]),
        };
        let answer = Some(Answer::new(Some(question), slides, at));
        if is_refresh { self.set_answer(answer) } else { self.present(answer) }
    }

    fn analyse(&self) {
        let imp = self.imp();
        imp.analysis.take();
        let Some(board) = imp.board.upgrade() else {
            return;
        };
        // Figures for the position before would mislead while the new ones are worked out.
        board.set_chances(None);
        self.show_scale_problem("");
        let Some(subject) = imp.subject.borrow().clone().filter(|_| self.probabilities()) else {
            return;
        };
        Self::HELPING.emit(self, Help::Probabilities);
        let task = Task::spawn(
            move |cancel| solver::analyse(&subject.position, cancel),
            self,
            move |assistant, analysis| match worded_failure(analysis) {
                Ok(analysis) => board.set_chances(Some(analysis)),
                Err(problem) => assistant.show_scale_problem(&problem),
            },
        );
        imp.analysis.replace(Some(task));
    }
}

fn worded_failure<T>(answer: Result<Result<T, SolveError>, Crash>) -> Result<T, String> {
    answer.map_err(|crash| crash.worded())?.map_err(|error| error.worded())
}

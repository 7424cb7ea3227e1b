//! Hints and probabilities for the position on a board, and the bar that words them.

use std::cell::{self, RefCell};
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::{gio, glib};
use saper::engine::{Cell, CellState, Game, Help, Position, Square};
use saper::solver::{self, Hint, SolveError};
use saper::text::Worded;

use super::actions::{HINT, PROBABILITIES};
use super::{Highlight, MinesBoard};
use crate::ui::app::signal::Signal;
use crate::ui::app::task::{Crash, Task};
use crate::ui::app::words;
use crate::ui::widgets::announce;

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
enum Detail {
    /// Only the numbers to look at.
    Clues,
    Answer,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Thinking(Task, Detail),
    Showing(Hint),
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
        #[template_child]
        pub message: TemplateChild<gtk::Label>,
        #[template_child]
        pub cost: TemplateChild<gtk::Label>,
        #[template_child]
        dismiss: TemplateChild<gtk::Button>,
        pub board: glib::WeakRef<MinesBoard>,
        pub actions: gio::SimpleActionGroup,
        pub subject: RefCell<Option<Subject>>,
        pub(super) stage: RefCell<Stage>,
        pub analysis: RefCell<Option<Task>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesAssistant {
        const NAME: &str = "MinesAssistant";
        type Type = super::MinesAssistant;
        type ParentType = adw::Bin;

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
            let assistant = self.obj();
            HINT.add_to(&self.actions, &*assistant, |assistant| assistant.next_step());
            let name = PROBABILITIES.short_name();
            let toggle = gio::SimpleAction::new_stateful(name, None, &false.to_variant());
            assistant
                .bind_property("probabilities", &toggle, "state")
                .transform_to(|_, on: bool| Some(on.to_variant()))
                .transform_from(|_, on: glib::Variant| on.get::<bool>())
                .bidirectional()
                .build();
            self.actions.add_action(&toggle);
            self.dismiss.connect_clicked(glib::clone!(
                #[weak]
                assistant,
                move |_| assistant.hide_hint()
            ));
        }
    }

    impl WidgetImpl for MinesAssistant {}
    impl BinImpl for MinesAssistant {}

    impl MinesAssistant {
        fn set_probabilities(&self, on: bool) {
            if self.probabilities.replace(on) != on {
                self.obj().analyse();
            }
        }
    }
}

glib::wrapper! {
    pub struct MinesAssistant(ObjectSubclass<imp::MinesAssistant>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesAssistant {
    /// Help that the player is about to see.
    pub const HELPING: Signal<Self, Help> = Signal::new("helping");

    /// Takes charge of a page's board, and offers the page the actions of both.
    pub fn serve(&self, board: &MinesBoard, page: &impl IsA<gtk::Widget>) {
        self.imp().board.set(Some(board));
        page.insert_action_group("assistant", Some(&self.imp().actions));
        page.insert_action_group("board", Some(board.actions()));
    }

    /// For another game.
    pub fn reset(&self) {
        self.set_subject(None);
        self.set_probabilities(false);
        self.set_unranks(false);
    }

    /// Drops what was worked out for another position. With `None` there is no help to be had.
    pub fn set_subject(&self, subject: Option<Subject>) {
        let imp = self.imp();
        HINT.set_enabled_in(&imp.actions, subject.is_some());
        PROBABILITIES.set_enabled_in(&imp.actions, subject.is_some());
        let old = imp.subject.replace(subject);
        let (moved, reflagged) = match (&old, &*imp.subject.borrow()) {
            (Some(old), Some(new)) => (old.position != new.position, old.flags != new.flags),
            (old, new) => (old.is_some() || new.is_some(), false),
        };
        // A player may flag the mines that a hint points out without losing the hint.
        let about_flags =
            !matches!(&*imp.stage.borrow(), Stage::Showing(hint) if hint.wrong_flag.is_none());
        if moved || (reflagged && about_flags) {
            self.hide_hint();
        }
        if moved && self.probabilities() {
            self.analyse();
        }
    }

    /// Shows the whole hint at once.
    pub fn explain(&self) {
        self.think(Detail::Answer);
    }

    pub fn hide_hint(&self) {
        if let Some(board) = self.imp().board.upgrade() {
            if matches!(self.imp().stage.take(), Stage::Showing(_)) {
                board.set_highlights(&[]);
            }
            if self.focus_child().is_some() {
                board.grab_focus();
            }
        }
        self.set_visible(false);
    }

    fn next_step(&self) {
        match self.imp().stage.take() {
            Stage::Idle => self.think(Detail::Clues),
            Stage::Thinking(task, _) => {
                self.imp().stage.replace(Stage::Thinking(task, Detail::Answer));
            }
            Stage::Showing(hint) => self.show_hint(hint, Detail::Answer),
        }
    }

    fn think(&self, detail: Detail) {
        self.hide_hint();
        let Some(subject) = self.imp().subject.borrow().clone() else {
            return;
        };
        let task = Task::spawn(
            move |cancel| solver::hint(&subject.position, &subject.flags, cancel),
            self,
            Self::receive_hint,
        );
        self.imp().stage.replace(Stage::Thinking(task, detail));
    }

    fn receive_hint(&self, hint: Result<Result<Option<Hint>, SolveError>, Crash>) {
        let Stage::Thinking(_, detail) = self.imp().stage.take() else {
            return;
        };
        match worded_failure(hint) {
            Ok(Some(hint)) => {
                Self::HELPING.emit(self, Help::Hint);
                self.show_hint(hint, detail);
                if self.unranks() {
                    announce(self, &self.imp().cost.label());
                }
            }
            Ok(None) => self.say(&gettext("Every safe cell is open."), ""),
            Err(problem) => self.say(&problem, ""),
        }
    }

    fn show_hint(&self, hint: Hint, detail: Detail) {
        let imp = self.imp();
        let subject = imp.subject.borrow().clone();
        let (Some(board), Some(subject)) = (imp.board.upgrade(), subject) else {
            return;
        };
        let grid = subject.position.grid();
        let mark =
            |cells: &[Cell], highlight| cells.iter().map(|&cell| (cell, highlight)).collect();
        let clues: Vec<_> = mark(&hint.clues, Highlight::Clue);
        if detail == Detail::Clues && !clues.is_empty() {
            board.set_highlights(&clues);
            board.go_to(hint.clues[0]);
            let names =
                hint.clues.iter().filter_map(|&cell| match subject.position.squares()[cell] {
                    Square::Open(number) => {
                        Some(words::cell_name(CellState::Open(number), grid, cell))
                    }
                    _ => None,
                });
            let prompt = gettext("Look at what is highlighted. Ask again for the answer.");
            self.say(&prompt, &names.collect::<Vec<_>>().join("; "));
        } else {
            let answer = if hint.is_guess() { Highlight::Guess } else { Highlight::Safe };
            let layers = [
                mark(&hint.support, Highlight::Support),
                clues,
                mark(&hint.mines, Highlight::Mine),
                mark(&hint.cells, answer),
                mark(hint.wrong_flag.as_slice(), Highlight::WrongFlag),
            ];
            board.set_highlights(&layers.concat());
            board.go_to(hint.cells[0]);
            self.say(&hint.worded(), &words::place(grid, hint.cells[0]));
        }
        imp.stage.replace(Stage::Showing(hint));
    }

    fn analyse(&self) {
        let imp = self.imp();
        imp.analysis.take();
        let Some(board) = imp.board.upgrade() else {
            return;
        };
        let Some(subject) = imp.subject.borrow().clone().filter(|_| self.probabilities()) else {
            return board.set_chances(None);
        };
        Self::HELPING.emit(self, Help::Probabilities);
        // Figures for the position before would mislead while the new ones are worked out.
        board.set_chances(None);
        imp.analysis.replace(Some(Task::spawn(
            move |cancel| solver::analyse(&subject.position, cancel),
            self,
            move |assistant, analysis| match worded_failure(analysis) {
                Ok(analysis) => board.set_chances(Some(&analysis)),
                Err(problem) => assistant.say(&problem, ""),
            },
        )));
    }

    /// `place` tells a screen reader what the highlight tells the eye.
    fn say(&self, message: &str, place: &str) {
        self.imp().message.set_label(message);
        self.set_visible(true);
        announce(self, format!("{message} {place}").trim_end());
    }
}

fn worded_failure<T>(answer: Result<Result<T, SolveError>, Crash>) -> Result<T, String> {
    answer.map_err(|crash| crash.worded())?.map_err(|error| error.worded())
}

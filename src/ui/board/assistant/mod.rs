//! Explains the position on a board: hints, the proof of any cell, and probabilities.

mod legend;
mod question;

use std::cell::{self, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gio, glib};
use saper::engine::{Cell, Help, Turn};
use saper::solver::Analysis;
use saper::text::slides::Slide;

use self::legend::Scale;
use self::question::{Question, Solution};
use super::scene::HelpSubject;
use crate::ui::app::actions::Action;
use crate::ui::app::signal::{Signal, signals, weak};
use crate::ui::app::task::{Task, worded_failure};
use crate::ui::widgets::caption::MinesCaption;
use crate::ui::widgets::{announce, holds_focus, say};

#[derive(Clone, Copy)]
pub enum AssistantEvent {
    /// The player is about to see this help.
    Helping(Help),
    /// The slide, the chances or the meaning of a click may have changed.
    Changed,
    /// The slide is one that the player has just asked for.
    Presented,
    /// It is about to hide while it has the focus.
    Closing,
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
        #[property(get, set = Self::set_probabilities)]
        probabilities: cell::Cell<bool>,
        /// Holds a button of the page's, beside those that turn the slides.
        #[template_child]
        #[property(name = "page-button", type = Option<gtk::Widget>, get = |assistant: &Self| assistant.page_slot.child(), set = Self::set_page_button, nullable)]
        page_slot: TemplateChild<adw::Bin>,
        #[template_child]
        #[property(name = "remarks", type = Option<gtk::Widget>, get = |assistant: &Self| assistant.remarks_slot.child(), set = Self::set_remarks, nullable)]
        pub remarks_slot: TemplateChild<adw::Bin>,
        #[template_child]
        pub panel: TemplateChild<MinesCaption>,
        #[template_child]
        pub slide: TemplateChild<gtk::Box>,
        #[template_child]
        pub buttons: TemplateChild<adw::WrapBox>,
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
        pub scale: TemplateChild<gtk::Box>,
        #[template_child]
        pub scale_legend: TemplateChild<adw::WrapBox>,
        #[template_child]
        pub scale_problem: TemplateChild<gtk::Label>,
        pub actions: gio::SimpleActionGroup,
        pub subject: RefCell<Option<HelpSubject>>,
        pub is_playable: cell::Cell<bool>,
        pub board_turn: cell::Cell<Turn>,
        /// Whether to say that this help has cost the game its rank.
        pub unranks: cell::Cell<bool>,
        pub(super) answer: RefCell<Option<Answer>>,
        pub(super) thinking: RefCell<Option<Thinking>>,
        pub analysing: RefCell<Option<Task>>,
        pub(super) shown_scale: cell::Cell<Option<Scale>>,
        pub chances: RefCell<Option<Rc<Analysis>>>,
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
        signals!(super::MinesAssistant::EVENT);

        fn constructed(&self) {
            self.parent_constructed();
            self.obj().set_up_actions();
            self.why_button
                .connect_toggled(weak(&*self.obj(), |assistant| assistant.update_view()));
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

        fn set_remarks(&self, remarks: Option<gtk::Widget>) {
            self.remarks_slot.set_child(remarks.as_ref());
            if let Some(remarks) = remarks {
                remarks.connect_visible_notify(weak(&*self.obj(), |assistant| {
                    assistant.update_view()
                }));
            }
        }

        fn set_probabilities(&self, on: bool) {
            if self.probabilities.replace(on) != on {
                self.obj().analyse();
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
    pub const EVENT: Signal<Self, AssistantEvent> = Signal::new("event");

    pub fn actions(&self) -> &gio::SimpleActionGroup {
        &self.imp().actions
    }

    pub fn slide(&self) -> Option<Slide> {
        self.answer().map(|answer| answer.slides[answer.at].clone())
    }

    pub fn chances(&self) -> Option<Rc<Analysis>> {
        self.imp().chances.borrow().clone()
    }

    pub fn is_thinking(&self) -> bool {
        self.imp().thinking.borrow().is_some()
    }

    pub fn is_playable(&self) -> bool {
        self.imp().is_playable.get()
    }

    /// Where a click is a move, it asks only while the Why switch is on.
    pub fn takes_questions(&self) -> bool {
        self.has_subject() && (!self.is_playable() || self.imp().why_button.is_active())
    }

    pub fn reset(&self) {
        self.imp().subject.take();
        self.imp().unranks.set(false);
        self.dismiss();
        self.set_probabilities(false);
    }

    /// Drops what was worked out for another position.
    pub fn set_subject(&self, subject: Option<HelpSubject>, is_playable: bool) {
        let imp = self.imp();
        let was_playable = imp.is_playable.replace(is_playable);
        let old = imp.subject.replace(subject);
        let (has_moved, is_reflagged) = match (&old, &*imp.subject.borrow()) {
            (Some(old), Some(new)) => (!old.seen.is_same_position(&new.seen), old.seen != new.seen),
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
        if was_playable != is_playable {
            self.update_view();
        }
    }

    /// Its own answer is worded anew for a board that has turned. A page's slides are dropped.
    pub fn set_turn(&self, turn: Turn) {
        if self.imp().board_turn.replace(turn) != turn {
            match self.answer() {
                Some(Answer { question: None, .. }) => self.dismiss(),
                _ => self.refresh(),
            }
        }
    }

    /// Tells whether anything was open.
    pub fn close_innermost(&self) -> bool {
        if self.imp().why_button.is_active() {
            self.imp().why_button.set_active(false);
        } else if self.is_thinking() || self.answer().is_some() {
            self.dismiss();
        } else if self.probabilities() && self.has_subject() {
            self.set_probabilities(false);
        } else {
            return false;
        }
        true
    }

    pub fn explain(&self, slides: Vec<Slide>, at: usize) {
        self.imp().thinking.take();
        self.present(Answer::new(None, slides, at));
    }

    /// For an answer that follows an edit.
    pub fn explain_in_place(&self, slides: Vec<Slide>, summary: &str) {
        self.imp().thinking.take();
        self.set_answer(Answer::new(None, slides, 0));
        self.imp().panel.scroll_to_top();
        announce(self, summary);
    }

    pub fn ask_why(&self, cell: Cell) {
        self.think(Question::Why(cell), 0, false);
    }

    pub fn note_unranked(&self) {
        self.imp().unranks.set(true);
    }

    pub fn dismiss(&self) {
        let imp = self.imp();
        imp.thinking.take();
        if imp.answer.take().is_some() {
            self.show_words(&Slide::default());
            if holds_focus(self) {
                Self::EVENT.emit(self, AssistantEvent::Closing);
            }
            imp.why_button.set_active(false);
        }
        self.update_view();
    }

    fn set_up_actions(&self) {
        let group = self.actions();
        Action::Hint.add_to(group, self, Self::hint);
        Action::NextStep.add_to(group, self, |assistant| assistant.turn(1));
        Action::PreviousStep.add_to(group, self, |assistant| assistant.turn(-1));
        Action::HideHint.add_to(group, self, Self::dismiss);
        let toggle = gio::SimpleAction::new_stateful(
            Action::Probabilities.short_name(),
            None,
            &false.to_variant(),
        );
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

    fn has_subject(&self) -> bool {
        self.imp().subject.borrow().is_some()
    }

    /// Turns to the next slide if there is one, or is going to be. Otherwise asks for a hint.
    fn hint(&self) {
        if let Some(thinking) = &mut *self.imp().thinking.borrow_mut() {
            thinking.at += 1;
            thinking.is_refresh = false;
            return;
        }
        match self.answer() {
            Some(Answer { question: Some(Question::Hint(_)), .. }) => self.turn(1),
            Some(answer) if answer.at + 1 < answer.slides.len() => self.turn(1),
            _ => self.think(Question::Hint(None), 0, false),
        }
    }

    fn turn(&self, by: isize) {
        if let Some(Answer { question, slides, at }) = self.answer() {
            self.imp().unranks.set(false);
            self.present(Answer::new(question, slides, at.saturating_add_signed(by)));
        }
    }

    /// Asks the same again after a flag, since the markings and a count's sum depend on the flags.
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
        let Some(HelpSubject { seen, hint }) = self.imp().subject.borrow().clone() else {
            return;
        };
        if let (Question::Hint(_), Some(slides)) = (question, hint) {
            self.report(Help::Hint);
            let answer = Answer::new(Some(question), slides, at);
            return if is_refresh { self.set_answer(answer) } else { self.present(answer) };
        }
        let task = Task::spawn(
            move |cancel| question.solve(&seen, cancel),
            self,
            |assistant, solution| assistant.receive(worded_failure(solution)),
        );
        self.imp().thinking.replace(Some(Thinking { _task: task, question, at, is_refresh }));
    }

    fn receive(&self, solution: Result<Solution, String>) {
        let Some(Thinking { question, at, is_refresh, .. }) = self.imp().thinking.take() else {
            return;
        };
        if matches!(solution, Ok(Solution::InGame { explanation: Some(_), .. })) {
            self.report(Help::Hint);
        }
        let (question, slides) = question.answer(solution, self.imp().board_turn.get());
        let answer = Answer::new(Some(question), slides, at);
        if is_refresh { self.set_answer(answer) } else { self.present(answer) }
    }

    fn analyse(&self) {
        let imp = self.imp();
        imp.analysing.take();
        // The chances of the position before would mislead while the new ones are worked out.
        self.set_chances(None, "");
        let Some(subject) = imp.subject.borrow().clone().filter(|_| self.probabilities()) else {
            return;
        };
        self.report(Help::Probabilities);
        let task = Task::spawn(
            move |cancel| question::chances(&subject.seen, cancel),
            self,
            |assistant, analysis| match worded_failure(analysis) {
                Ok(analysis) => assistant.set_chances(Some(analysis.into()), ""),
                Err(problem) => assistant.set_chances(None, &problem),
            },
        );
        imp.analysing.replace(Some(task));
    }

    fn report(&self, help: Help) {
        self.imp().unranks.set(false);
        Self::EVENT.emit(self, AssistantEvent::Helping(help));
    }

    /// A problem stands in place of the legend.
    fn set_chances(&self, chances: Option<Rc<Analysis>>, problem: &str) {
        let imp = self.imp();
        imp.chances.replace(chances);
        say(&imp.scale_problem, problem);
        imp.scale_problem.set_visible(!problem.is_empty());
        imp.scale_legend.set_visible(problem.is_empty());
        self.update_view();
    }

    /// Shows an answer that the player asked for: it is spoken, and the keys and the view go to it.
    fn present(&self, answer: Answer) {
        let (imp, spoken) = (self.imp(), answer.slides[answer.at].spoken.clone());
        self.set_answer(answer);
        Self::EVENT.emit(self, AssistantEvent::Presented);
        imp.panel.scroll_to_top();
        announce(self, &spoken);
        if imp.unranks.get() {
            announce(self, &imp.cost.label());
        }
    }

    fn set_answer(&self, answer: Answer) {
        self.show_words(&answer.slides[answer.at]);
        self.imp().answer.replace(Some(answer));
        self.update_view();
    }

    fn show_words(&self, slide: &Slide) {
        let imp = self.imp();
        for (label, text) in
            [(&imp.lead, &slide.lead), (&imp.caption, &slide.caption), (&imp.message, &slide.text)]
        {
            label.set_label(text);
            label.set_visible(!text.is_empty());
        }
        legend::fill(&imp.legend, Some(imp.caption.upcast_ref()), legend::sets(slide));
        imp.legend.set_visible(!slide.caption.is_empty() || !slide.legend.is_empty());
        imp.cost.set_visible(imp.unranks.get());
    }

    fn update_view(&self) {
        let imp = self.imp();
        let (at, slides) = self.answer().map_or((0, 0), |answer| (answer.at, answer.slides.len()));
        let (has_subject, is_explaining) = (self.has_subject(), slides > 0);
        let (scale, is_game) = match &*imp.subject.borrow() {
            Some(HelpSubject { seen, .. }) => (Some(Scale::of(seen)), seen.is_game()),
            None => (None, false),
        };
        for (action, enabled) in [
            (Action::Hint, has_subject),
            (Action::Probabilities, has_subject),
            (Action::Why, has_subject && (is_explaining || !self.is_playable() || !is_game)),
            (Action::PreviousStep, at > 0),
            (Action::NextStep, at + 1 < slides),
        ] {
            action.set_enabled_in(&imp.actions, enabled);
        }
        let has_scale = has_subject && self.probabilities() && !is_explaining;
        let scale = scale.filter(|_| has_scale);
        if imp.shown_scale.replace(scale) != scale {
            legend::fill(&imp.scale_legend, None, scale.into_iter().flat_map(Scale::entries));
        }
        let has_remarks = imp.remarks_slot.child().is_some_and(|remarks| remarks.get_visible());
        imp.remarks_slot.set_visible(has_remarks);
        imp.why_button.set_visible(is_explaining && self.is_playable() && is_game);
        imp.steps.set_visible(slides > 1);
        imp.slide.set_visible(is_explaining);
        imp.buttons.set_visible(is_explaining);
        imp.scale.set_visible(has_scale);
        self.set_visible(is_explaining || has_scale || has_remarks);
        Self::EVENT.emit(self, AssistantEvent::Changed);
    }
}

//! The page on which a finished game is gone through, move by move.

pub mod actions;
mod playback;
mod playing;
mod timeline;
mod view;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;
use saper::career::Category;
use saper::formats::{Document, Replay};
use saper::learn::{Sitting, Subject};
use saper::play::Command;
use saper::review::{self, Review};

use self::playback::Playback;
use self::playing::Run;
use self::timeline::MinesTimeline;
use super::{Activity, Exportable, Page, Reviewed};
use crate::ui::app::actions::Action;
use crate::ui::app::games::Games;
use crate::ui::app::signal::Signal;
use crate::ui::app::task::{Crash, Task, Timer};
use crate::ui::board::{MinesAssistant, MinesBoard};
use crate::ui::widgets::figures::MinesFigures;
use crate::ui::widgets::{menu, workarounds};

/// How far the verdicts have got. The game can be stepped through in any of these.
#[derive(Clone, Default)]
enum State {
    #[default]
    Analysing,
    Analysed(Rc<Review>),
    Failed(Crash),
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/review/page.ui")]
    pub struct MinesReviewPage {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub credits: TemplateChild<gtk::Label>,
        #[template_child]
        pub board: TemplateChild<MinesBoard>,
        #[template_child]
        pub move_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub verdict: TemplateChild<gtk::Label>,
        #[template_child]
        pub invitation: TemplateChild<gtk::Label>,
        #[template_child]
        pub assistant: TemplateChild<MinesAssistant>,
        #[template_child]
        pub practise_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub timeline: TemplateChild<MinesTimeline>,
        #[template_child]
        pub slider: TemplateChild<gtk::Scale>,
        #[template_child]
        pub speed: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub play_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub figures: TemplateChild<MinesFigures>,
        /// Shared, so that the view holds no borrow.
        pub playback: RefCell<Option<Rc<Playback>>>,
        pub replay: OnceCell<Replay>,
        pub analysis: OnceCell<Task>,
        /// Works out the proof for the move at this stop.
        pub lesson: RefCell<Option<Task>>,
        pub(super) state: RefCell<State>,
        /// Set while the game plays back.
        pub run: Cell<Option<Run>>,
        pub next_frame: RefCell<Option<Timer>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesReviewPage {
        const NAME: &str = "MinesReviewPage";
        type Type = super::MinesReviewPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            use actions::*;
            class.bind_template();
            let mut install = |action: Action, activate: fn(&Self::Type)| {
                class.install_action(action.name, None, move |page, _, _| activate(page));
            };
            install(PLAY_BACK, |page| page.set_playing(!page.is_playing()));
            install(PREVIOUS_MOVE, |page| page.step_to(page.at().saturating_sub(1)));
            install(NEXT_MOVE, |page| page.step_to(page.at() + 1));
            install(NEXT_MISTAKE, |page| page.step_to(page.next_mistake().unwrap_or(page.at())));
            install(PRACTISE, Self::Type::practise);
            install(PLAY_FROM_HERE, |page| {
                Games::get().send(Command::Start(page.playback().game().record().clone()));
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesReviewPage {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesReviewPage::PRACTISE.declare()]);
            &*SIGNALS
        }
    }

    impl WidgetImpl for MinesReviewPage {}

    impl NavigationPageImpl for MinesReviewPage {
        fn shown(&self) {
            self.slider.grab_focus();
        }

        fn hiding(&self) {
            self.obj().set_playing(false);
        }
    }
}

glib::wrapper! {
    pub struct MinesReviewPage(ObjectSubclass<imp::MinesReviewPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesReviewPage {
    pub const PRACTISE: Signal<Self, Activity> = Signal::new("practise");

    /// `None` for a record that is no game.
    pub fn new(Reviewed { replay, caption }: Reviewed) -> Option<Self> {
        let (record, rules) = (replay.record.clone(), replay.rules.clone());
        let playback = Playback::new(record.clone())?;
        let page: Self = glib::Object::new();
        let imp = page.imp();
        imp.slider.set_range(0.0, playback.end() as f64);
        imp.playback.replace(Some(playback.into()));
        imp.figures.show_replay(&replay);
        imp.replay.get_or_init(|| replay);
        imp.assistant.serve(&imp.board, &page);
        imp.board.take_pointer_of(&page);
        workarounds::keep_focus_across_breakpoints(&page);
        menu::offer(&imp.menu_button, actions::menu);
        page.show_heading(caption);
        page.update_view();

        imp.slider.connect_value_changed(glib::clone!(
            #[weak]
            page,
            move |slider| page.seek(slider.value().round() as usize)
        ));
        imp.assistant.connect_explaining_notify(glib::clone!(
            #[weak]
            page,
            move |_| page.show_pointer()
        ));
        imp.speed.connect_selected_notify(glib::clone!(
            #[weak]
            page,
            move |_| page.change_speed()
        ));
        let analysis = Task::spawn(
            move |cancel| Some(review::review(&record, cancel)?.under(&rules)),
            &page,
            Self::receive_review,
        );
        imp.analysis.get_or_init(|| analysis);
        Some(page)
    }

    fn playback(&self) -> Rc<Playback> {
        self.imp().playback.borrow().clone().expect("set in `new`")
    }

    fn replay(&self) -> &Replay {
        self.imp().replay.get().expect("set in `new`")
    }

    fn review(&self) -> Option<Rc<Review>> {
        match &*self.imp().state.borrow() {
            State::Analysed(review) => Some(review.clone()),
            State::Analysing | State::Failed(_) => None,
        }
    }

    fn receive_review(&self, review: Result<Option<Review>, Crash>) {
        let state = match review {
            Ok(Some(review)) => State::Analysed(review.into()),
            Ok(None) => return,
            Err(crash) => State::Failed(crash),
        };
        self.imp().state.replace(state);
        self.update_view();
        let Some(review) = self.review() else {
            return;
        };
        self.mark_timeline(&review);
        // After a loss, the fatal move is what the player came to see.
        let fatal = review.steps.last().filter(|step| step.fatal);
        if let Some(fatal) = fatal
            .filter(|_| self.at() == 0 && !self.is_playing() && !self.imp().assistant.is_busy())
        {
            let stop = self.playback().stop_of(fatal.index);
            self.step_to(stop);
        }
    }

    fn at(&self) -> usize {
        self.playback().at()
    }

    /// The stop of the next mistake, going round to the first after the last.
    fn next_mistake(&self) -> Option<usize> {
        let (playback, review) = (self.playback(), self.review()?);
        let mistakes = review.steps.iter().filter(|step| step.is_mistake());
        let mut stops = mistakes.map(|step| playback.stop_of(step.index));
        stops.clone().find(|&stop| stop > playback.at()).or_else(|| stops.next())
    }

    fn practise(&self) {
        let playback = self.playback();
        if let Some((index, _)) = playback.next_move() {
            let mistake = Subject::Mistake(playback.record().clone(), index);
            Self::PRACTISE.emit(self, Activity::Sitting(Sitting::new(mistake).into()));
        }
    }

    fn step_to(&self, stop: usize) {
        self.set_playing(false);
        self.imp().slider.set_value(stop as f64);
    }

    fn seek(&self, stop: usize) {
        if stop != self.at() {
            self.move_to(stop);
            if self.is_playing() {
                self.run_from(self.playback().time_before());
            }
        }
        self.update_view();
    }

    fn move_to(&self, stop: usize) {
        if stop != self.at() {
            self.stop_explaining();
        }
        if let Some(playback) = &mut *self.imp().playback.borrow_mut() {
            Rc::make_mut(playback).seek(stop);
        }
    }

    fn stop_explaining(&self) {
        self.imp().lesson.take();
        self.imp().assistant.dismiss();
    }
}

impl Page for MinesReviewPage {
    fn keys(&self) -> Vec<Action> {
        actions::keys()
    }

    fn category(&self) -> Option<Category> {
        Some(Category::of(self.playback().record()))
    }

    fn next_game(&self) -> Option<Category> {
        self.category()
    }

    fn exportable(&self) -> Exportable {
        Exportable::Game
    }

    fn document(&self) -> Option<Document> {
        Some(self.replay().clone().into())
    }
}

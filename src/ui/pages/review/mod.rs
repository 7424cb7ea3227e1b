//! The page on which a finished game is gone through, move by move.

mod commentary;
mod timeline;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::accessible::Property;
use gtk::glib;
use saper::career::Category;
use saper::formats::{Document, Replay};
use saper::learn::{Sitting, Subject};
use saper::play::Command;
use saper::review::{self, Playback, PlaybackClock, Review, Step, Verdict};
use saper::text::slides;
use saper::text::{self, Worded};

use self::timeline::MinesTimeline;
use super::page::{Activity, Exportable, Page, Reviewed};
use crate::ui::app::actions::{Action, Scope};
use crate::ui::app::games::Games;
use crate::ui::app::signal::{Signal, signals, weak};
use crate::ui::app::task::{Crash, Task, Timer};
use crate::ui::app::words;
use crate::ui::board::{Aids, Cue, HelpSubject, MinesBoardView, Picture, Scene};
use crate::ui::widgets::figures::MinesFigures;
use crate::ui::widgets::{announce, menu, say, show_play_or_pause, toast, workarounds};

const FRAME: Duration = Duration::from_millis(16);
/// How much of the pointer's way is drawn behind it.
const TRAIL: Duration = Duration::from_millis(700);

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

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesReviewPage)]
    #[template(resource = "/io/github/saper_game/Saper/pages/review/page.ui")]
    pub struct MinesReviewPage {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub credits: TemplateChild<gtk::Label>,
        #[template_child]
        pub board: TemplateChild<MinesBoardView>,
        #[template_child]
        pub move_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub verdict: TemplateChild<gtk::Label>,
        #[template_child]
        pub invitation: TemplateChild<gtk::Label>,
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
        pub proving: RefCell<Option<Task>>,
        pub(super) state: RefCell<State>,
        /// Set while the game plays back.
        pub clock: Cell<Option<PlaybackClock>>,
        pub shown_stop: Cell<usize>,
        pub next_frame: RefCell<Option<Timer>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesReviewPage {
        const NAME: &str = "MinesReviewPage";
        type Type = super::MinesReviewPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            Action::PlayBack.install(class, |page| page.set_playing(!page.is_playing()));
            Action::PreviousMove.install(class, |page| page.step_to(page.at().saturating_sub(1)));
            Action::NextMove.install(class, |page| page.step_to(page.at() + 1));
            Action::NextMistake
                .install(class, |page| page.step_to(page.next_mistake().unwrap_or(page.at())));
            Action::Practise.install(class, Self::Type::practise);
            Action::PlayFromHere.install(class, |page| {
                page.games().send(Command::Start(page.playback().game().record().clone()));
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesReviewPage {
        signals!(super::MinesReviewPage::PRACTISE);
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
    pub fn new(games: Games, Reviewed { replay, caption }: Reviewed) -> Option<Self> {
        let (record, rules) = (replay.record.clone(), replay.rules.clone());
        let playback = Playback::new(record.clone())?;
        let page: Self = glib::Object::builder().property("games", games).build();
        let imp = page.imp();
        imp.slider.set_range(0.0, playback.end() as f64);
        imp.playback.replace(Some(playback.into()));
        imp.figures.show_replay(&replay);
        imp.heading.set_subtitle(&commentary::subtitle(&replay));
        imp.credits.set_label(&commentary::credits(&replay, caption.as_ref()));
        imp.credits.set_visible(!imp.credits.label().is_empty());
        imp.replay.get_or_init(|| replay);
        workarounds::keep_focus_across_breakpoints(&page);
        menu::offer(&imp.menu_button, Scope::Review);
        page.update_view();

        imp.slider.connect_value_changed(weak(&page, |page| {
            page.seek(page.imp().slider.value().round() as usize)
        }));
        imp.speed.connect_selected_notify(weak(&page, |page| {
            if let Some(clock) = page.imp().clock.get() {
                page.play_from(clock.time());
            }
        }));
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
        self.imp().timeline.show(&review, &self.playback());
        // After a loss, the fatal move is what the player came to see.
        let fatal = review.steps.last().filter(|step| step.fatal);
        if let Some(fatal) =
            fatal.filter(|_| self.at() == 0 && !self.is_playing() && !self.imp().board.is_busy())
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
                self.play_from(self.playback().time_before());
            }
        }
        self.update_view();
    }

    fn move_to(&self, stop: usize) {
        if let Some(playback) = &mut *self.imp().playback.borrow_mut() {
            Rc::make_mut(playback).seek(stop);
        }
    }

    fn is_playing(&self) -> bool {
        self.imp().clock.get().is_some()
    }

    fn set_playing(&self, playing: bool) {
        if playing == self.is_playing() {
            return;
        }
        self.stop_playing();
        if playing {
            if self.playback().next_move().is_none() {
                self.imp().slider.set_value(0.0);
            }
            self.play_from(self.playback().time_before());
        }
        self.update_view();
    }

    fn play_from(&self, time: Duration) {
        let speed = 1 << self.imp().speed.selected().min(3);
        self.imp().clock.set(Some(PlaybackClock::start(time, speed)));
        self.schedule_frame();
    }

    fn stop_playing(&self) {
        self.imp().clock.take();
        self.imp().next_frame.take();
    }

    /// For the next move, or sooner if there is a pointer to move.
    fn schedule_frame(&self) {
        let playback = self.playback();
        let Some(clock) = self.imp().clock.get().filter(|_| playback.next_move().is_some()) else {
            return self.stop_playing();
        };
        let delay = clock.until(playback.time());
        let delay = if playback.record().pointer.is_empty() { delay } else { delay.min(FRAME) };
        self.imp().next_frame.replace(Some(Timer::after(delay, self, move |page| {
            let stop = page.playback().stop_at(clock.time()).max(page.at());
            let has_moved = stop != page.at();
            page.move_to(stop);
            page.schedule_frame();
            if has_moved {
                page.imp().slider.set_value(stop as f64);
            } else {
                page.show_board(Vec::new());
            }
        })));
    }

    fn show_board(&self, cues: Vec<Cue>) {
        let playback = self.playback();
        // While it is stopped, the pointer's whole way since the move before is drawn.
        let (from, to) = match self.imp().clock.get().map(PlaybackClock::time) {
            Some(now) => (now.saturating_sub(TRAIL), now),
            None => (playback.time_before(), playback.time()),
        };
        let picture = Picture {
            played: playback.next_move().map(|(_, timed)| timed.action.cell()),
            trace: playback.record().pointer.trace(from, to),
            ..Picture::of_game(playback.game(), Aids::default())
        };
        let help = HelpSubject::of(playback.game());
        self.imp().board.show(Scene { picture, help, cues, ..Scene::default() });
    }

    fn update_view(&self) {
        let (imp, playback, review) = (self.imp(), self.playback(), self.review());
        let state = imp.state.borrow().clone();
        let summary = match state {
            State::Analysing => gettext("Analysing…"),
            State::Analysed(review) => {
                text::summary(&review, &self.replay().rules, playback.record())
            }
            State::Failed(crash) => crash.worded(),
        };
        say(&imp.summary, &summary);

        let (game, next, is_playing) = (playback.game(), playback.next_move(), self.is_playing());
        let cell = next.map(|(_, timed)| timed.action.cell());
        let mut cues = Vec::from_iter(cell.map(Cue::GoTo));
        if imp.shown_stop.replace(playback.at()) != playback.at() || is_playing {
            imp.proving.take();
            cues.push(Cue::StopExplaining);
        }
        self.show_board(cues);

        let step =
            next.zip(review.as_deref()).and_then(|((index, _), review)| review.step_at(index));
        let name = commentary::move_name(&playback, review.as_deref());
        let verdict = commentary::verdict(self.replay(), &playback, step);
        imp.move_name.set_label(&name);
        imp.verdict.set_label(&verdict);
        let place = cell.map(|cell| words::place(game.grid(), cell)).unwrap_or_default();
        let spoken = format!("{name}. {verdict} {place}");
        imp.slider.update_property(&[Property::ValueText(spoken.trim_end())]);
        if !is_playing && !imp.slider.has_focus() {
            announce(self, spoken.trim_end());
        }
        if let Some(step) = step.filter(|_| !is_playing)
            && !matches!(step.verdict, Verdict::Start | Verdict::Safe | Verdict::OtherRules)
        {
            self.explain(step.index);
        }

        show_play_or_pause(&imp.play_button, is_playing, gettext("Play Back"));
        let can_ask = game.can_be_helped() && !is_playing;
        let can_practise = can_ask && step.is_some_and(Step::is_mistake);
        imp.invitation.set_visible(can_ask);
        imp.practise_button.set_visible(can_practise);
        self.action_set_enabled(Action::Practise.name(), can_practise);
        self.action_set_enabled(Action::NextMistake.name(), self.next_mistake().is_some());
        self.action_set_enabled(Action::PlayFromHere.name(), !game.status().is_over());
    }

    fn explain(&self, index: usize) {
        let record = self.playback().record().clone();
        let task = Task::spawn(
            move |cancel| review::explain_move(&record, index, cancel),
            self,
            |page, explained| match explained {
                // Unless the player has asked something else meanwhile.
                Ok(Some(explained)) if !page.imp().board.is_busy() => {
                    page.show_board(vec![Cue::Explain(slides::of_move(&explained), 0)])
                }
                Ok(_) => {}
                Err(crash) => toast(page, &crash.worded()),
            },
        );
        self.imp().proving.replace(Some(task));
    }
}

impl Page for MinesReviewPage {
    fn scope(&self) -> Scope {
        Scope::Review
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

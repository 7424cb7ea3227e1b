//! The page on which a finished game is gone through, move by move.

mod commentary;
mod findings;
mod pace;
mod solution;
mod ticker;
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
use saper::coach::Habit;
use saper::formats::{Document, Replay};
use saper::learn::{Sitting, Subject};
use saper::play::{Command, NextGame};
use saper::race::Rival;
use saper::review::{self, Playback, Step, Verdict};
use saper::text::slides;
use saper::text::{self, Worded};

use self::findings::{Analysis, Findings, Sought};
use self::pace::MinesPace;
use self::ticker::Ticker;
use self::timeline::MinesTimeline;
use super::page::{Activity, Exportable, Focus, Page, Race, Reviewed, is_in_front};
use crate::ui::app::actions::{Action, Scope};
use crate::ui::app::games::Games;
use crate::ui::app::signal::{Signal, signals, weak};
use crate::ui::app::task::{Crash, Task};
use crate::ui::app::words;
use crate::ui::board::{Aids, BoardEvent, Cue, HelpSubject, MinesBoardView, Picture, Scene};
use crate::ui::widgets::figures::MinesFigures;
use crate::ui::widgets::{
    advice_links, announce, menu, say, show_play_or_pause, toast, workarounds,
};

/// How far the verdicts have got. The game can be stepped through in any of these.
#[derive(Clone, Default)]
enum State {
    #[default]
    Analysing,
    Analysed(Rc<Findings>),
    Failed(Crash),
    /// The moves are the fewest clicks, which need no verdicts.
    Solution {
        is_exact: bool,
    },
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
        pub race_button: TemplateChild<gtk::Button>,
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
        pub timing: TemplateChild<gtk::Label>,
        #[template_child]
        pub links: TemplateChild<adw::WrapBox>,
        #[template_child]
        pub fewest_link: TemplateChild<gtk::Button>,
        #[template_child]
        pub pace: TemplateChild<MinesPace>,
        #[template_child]
        pub map_button: TemplateChild<gtk::ToggleButton>,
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
        pub race: OnceCell<Race>,
        pub analysis: OnceCell<Analysis>,
        /// Works out the fewest clicks.
        pub solving: RefCell<Option<Task>>,
        /// Works out the proof for the move at this stop.
        pub proving: RefCell<Option<Task>>,
        pub(super) state: RefCell<State>,
        pub ticker: Ticker,
        /// The index of the move that was last shown.
        pub shown_move: Cell<usize>,
        /// Whether its proof has been offered, so that one that was closed stays closed.
        pub is_explained: Cell<bool>,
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
            Action::NextMove.install(class, |page| {
                page.step_to(page.at() + usize::from(!page.playback().is_between_stops()))
            });
            Action::NextMistake.install(class, |page| page.step_to_next(Sought::Mistake));
            Action::NextWastedClick.install(class, |page| page.step_to_next(Sought::WastedClick));
            Action::TimeMap.install(class, |page| page.imp().map_button.emit_clicked());
            Action::FewestClicks.install(class, Self::Type::find_fewest_clicks);
            Action::Race.install(class, |page| {
                if let Some(race) = page.imp().race.get() {
                    Self::Type::RACE.emit(page, race.clone());
                }
            });
            Action::Practise.install(class, Self::Type::practise);
            Action::PlayFromHere.install(class, |page| {
                let moves = page.playback().game().record().moves.len();
                page.games().send(Command::Start(page.playback().record().retried_from(moves)));
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesReviewPage {
        signals!(
            super::MinesReviewPage::PRACTISE,
            super::MinesReviewPage::REVIEW,
            super::MinesReviewPage::RACE
        );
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
    /// Asks for a review of the fewest clicks.
    pub const REVIEW: Signal<Self, Reviewed> = Signal::new("review");
    pub const RACE: Signal<Self, Race> = Signal::new("race");

    /// `None` for a record that is no game.
    pub fn new(games: Games, Reviewed { replay, caption, focus }: Reviewed) -> Option<Self> {
        let playback = Playback::new(replay.record.clone())?;
        let page: Self = glib::Object::builder().property("games", games).build();
        let imp = page.imp();
        imp.slider.set_range(0.0, playback.end() as f64);
        imp.playback.replace(Some(playback.into()));
        imp.heading.set_subtitle(&commentary::subtitle(&replay));
        imp.credits.set_label(&commentary::credits(&replay, caption.as_ref()));
        imp.credits.set_visible(!imp.credits.label().is_empty());
        let is_a_players = !matches!(focus, Focus::FewestClicks { .. });
        if let Some(rival) = Rival::new(replay.record.clone()).filter(|_| is_a_players) {
            let name = commentary::rival(caption.as_ref(), &page.games().player());
            imp.race.get_or_init(|| Race { rival: rival.into(), name });
        }
        imp.race_button.set_visible(imp.race.get().is_some());
        imp.replay.get_or_init(|| replay);
        workarounds::keep_focus_across_breakpoints(&page);
        menu::offer(&imp.menu_button, Scope::Review);
        MinesBoardView::EVENT.connect(&imp.board, &page, |page, event| {
            if matches!(event, BoardEvent::Turned) {
                page.imp().is_explained.set(false);
                page.update_view();
            }
        });
        imp.slider.connect_value_changed(weak(&page, |page| {
            page.seek(page.imp().slider.value().round() as usize)
        }));
        imp.map_button.connect_toggled(weak(&page, Self::update_view));
        imp.figures.connect_visible_notify(weak(&page, Self::show_figures));
        imp.speed.connect_selected_notify(weak(&page, |page| {
            if let Some(time) = page.imp().ticker.time() {
                page.play_from(time);
            }
        }));
        let analyse = |habit| {
            let receive = move |page: &Self, findings| page.receive(findings, habit);
            imp.analysis.get_or_init(|| Analysis::start(page.replay(), &page, receive));
        };
        match focus {
            Focus::WholeGame => analyse(None),
            Focus::Habit(habit) => analyse(Some(habit)),
            Focus::FewestClicks { is_exact } => {
                page.set_title(&gettext("Fewest Clicks"));
                imp.heading.set_subtitle(&words::board(page.replay().record.params));
                imp.credits.set_label(&gettext("Only with the mines known beforehand"));
                imp.credits.set_visible(true);
                imp.state.replace(State::Solution { is_exact });
                page.set_playing(true);
            }
        }
        page.update_view();
        Some(page)
    }

    fn playback(&self) -> Rc<Playback> {
        self.imp().playback.borrow().clone().expect("set in `new`")
    }

    fn replay(&self) -> &Replay {
        self.imp().replay.get().expect("set in `new`")
    }

    fn findings(&self) -> Option<Rc<Findings>> {
        match &*self.imp().state.borrow() {
            State::Analysed(findings) => Some(findings.clone()),
            State::Analysing | State::Failed(_) | State::Solution { .. } => None,
        }
    }

    fn is_solution(&self) -> bool {
        matches!(*self.imp().state.borrow(), State::Solution { .. })
    }

    fn receive(&self, findings: Result<Findings, Crash>, habit: Option<Habit>) {
        let (imp, playback) = (self.imp(), self.playback());
        let findings = match findings {
            Ok(findings) => Rc::new(findings),
            Err(crash) if self.findings().is_some() => return toast(self, &crash.worded()),
            Err(crash) => {
                imp.state.replace(State::Failed(crash));
                return self.update_view();
            }
        };
        imp.timeline.show(&findings, &playback);
        imp.pace.show(&findings.timing.breakdown, &playback);
        advice_links::show(&imp.links, &findings.timing.advice, self, |page, habit| {
            page.step_to_next(Sought::Habit(habit));
        });
        let is_first =
            matches!(imp.state.replace(State::Analysed(findings.clone())), State::Analysing);
        self.update_view();
        // After a loss, the fatal move is what the player came to see.
        match (habit, findings.review.steps.last()) {
            _ if !self.is_untouched() => {}
            (Some(habit), _) => self.step_to_next(Sought::Habit(habit)),
            (None, Some(last)) if last.fatal && is_first => self.step_to_move(last.index),
            (None, _) => {}
        }
    }

    fn is_untouched(&self) -> bool {
        self.at() == 0 && !self.is_playing() && !self.imp().board.is_busy()
    }

    fn at(&self) -> usize {
        self.playback().at()
    }

    fn find_fewest_clicks(&self) {
        let (playback, mode) = (self.playback(), self.replay().record.mode);
        let Some(layout) = playback.game().layout().cloned() else {
            return;
        };
        let work = move |cancel: &_| solution::find(layout, mode, cancel);
        let task = Task::spawn(work, self, |page, solution| {
            page.imp().solving.take();
            page.update_view();
            match solution {
                Ok(Some(solution)) if is_in_front(page) => Self::REVIEW.emit(page, solution),
                Ok(_) => {}
                Err(crash) => toast(page, &crash.worded()),
            }
        });
        self.imp().solving.replace(Some(task));
        self.update_view();
    }

    fn practise(&self) {
        let playback = self.playback();
        if let Some((index, _)) = playback.next_move() {
            let mistake = Subject::Mistake(playback.record().clone(), index);
            Self::PRACTISE.emit(self, Activity::Sitting(Sitting::new(mistake).into()));
        }
    }

    fn step_to(&self, stop: usize) {
        self.imp().ticker.stop();
        self.move_by(|playback| playback.seek(stop));
    }

    fn step_to_move(&self, index: usize) {
        self.imp().ticker.stop();
        self.move_by(|playback| playback.seek_move(index));
    }

    fn step_to_next(&self, sought: Sought) {
        let Some(findings) = self.findings() else {
            return;
        };
        let chosen =
            if matches!(sought, Sought::Habit(_)) { findings.moves(sought) } else { Vec::new() };
        self.imp().pace.choose(&chosen, &self.playback());
        let index = self.playback().index();
        if let Some(next) = findings.next(sought, index) {
            self.step_to_move(next);
        }
    }

    /// Follows the slider.
    fn seek(&self, stop: usize) {
        if stop != self.at() {
            self.move_by(|playback| playback.seek(stop));
            if self.is_playing() {
                self.play_from(self.playback().time_before());
            }
        }
    }

    fn move_by(&self, seek: impl FnOnce(&mut Playback)) {
        if let Some(playback) = &mut *self.imp().playback.borrow_mut() {
            seek(Rc::make_mut(playback));
        }
        if self.playback().next_move().is_none() {
            self.imp().ticker.stop();
        }
        self.imp().slider.set_value(self.at() as f64);
        self.update_view();
    }

    fn is_playing(&self) -> bool {
        self.imp().ticker.time().is_some()
    }

    fn set_playing(&self, playing: bool) {
        if playing == self.is_playing() {
            return;
        }
        self.imp().ticker.stop();
        if playing {
            let stop = if self.at() == self.playback().end() { 0 } else { self.at() };
            self.move_by(|playback| playback.seek(stop));
            self.play_from(self.playback().time_before());
        }
        self.update_view();
    }

    fn play_from(&self, time: Duration) {
        let ticker = &self.imp().ticker;
        ticker.start(time, self.imp().speed.selected());
        ticker.schedule(&self.playback(), self, Self::show_frame);
    }

    fn show_frame(&self, time: Duration) {
        let stop = self.playback().stop_at(time).max(self.at());
        if stop != self.at() {
            self.move_by(|playback| playback.seek(stop));
        } else {
            self.show_board(Vec::new());
        }
        self.imp().ticker.schedule(&self.playback(), self, Self::show_frame);
    }

    fn show_board(&self, cues: Vec<Cue>) {
        let playback = self.playback();
        let (from, to) = self.imp().ticker.trail(&playback);
        let map = self.findings().filter(|_| self.imp().map_button.is_active());
        let picture = Picture {
            played: playback.next_move().map(|(_, timed)| timed.action.cell()),
            trace: playback.record().pointer.trace(from, to),
            times: map.map(|findings| findings.timing.map.clone()).unwrap_or_default(),
            ..Picture::of_game(playback.game(), Aids::default())
        };
        let help = HelpSubject::of(playback.game());
        self.imp().board.show(Scene { picture, help, cues, ..Scene::default() });
    }

    fn update_view(&self) {
        let (imp, playback, findings) = (self.imp(), self.playback(), self.findings());
        let review = findings.as_ref().map(|findings| &findings.review);
        let state = imp.state.borrow().clone();
        let summary = match state {
            State::Analysing => gettext("Analysing…"),
            State::Analysed(findings) => {
                text::summary(&findings.review, &self.replay().rules, playback.record())
            }
            State::Failed(crash) => crash.worded(),
            State::Solution { is_exact } => solution::summary(playback.record(), is_exact),
        };
        say(&imp.summary, &summary);

        let (game, next, is_playing) = (playback.game(), playback.next_move(), self.is_playing());
        let cell = next.map(|(_, timed)| timed.action.cell());
        let mut cues = Vec::from_iter(cell.map(Cue::GoTo));
        if imp.shown_move.replace(playback.index()) != playback.index() || is_playing {
            imp.proving.take();
            imp.is_explained.set(false);
            cues.push(Cue::StopExplaining);
        }
        self.show_board(cues);
        self.show_figures();

        let step = review.and_then(|review| review.step_at(playback.index()));
        let name = match self.is_solution() {
            true => commentary::move_number(&playback),
            false => commentary::move_name(&playback, review),
        };
        let verdict = commentary::verdict(self.replay(), &playback, step);
        imp.move_name.set_label(&name);
        imp.verdict.set_label(&verdict);
        let timed = findings.as_ref().and_then(|found| found.timing.breakdown.at(playback.index()));
        let timing = timed.map(|&timed| commentary::timing(&playback, timed)).unwrap_or_default();
        imp.timing.set_label(&timing);
        imp.timing.set_visible(!timing.is_empty());
        let place =
            cell.map(|cell| words::place(imp.board.shown(game.grid()), cell)).unwrap_or_default();
        let spoken = format!("{name}. {verdict} {place} {timing}");
        imp.slider.update_property(&[Property::ValueText(spoken.trim_end())]);
        if !is_playing && !imp.slider.has_focus() {
            announce(self, spoken.trim_end());
        }
        if let Some(step) = step.filter(|_| !is_playing)
            && !matches!(step.verdict, Verdict::Start | Verdict::Safe | Verdict::OtherRules)
            && !imp.is_explained.replace(true)
        {
            self.explain(step.index);
        }
        self.show_controls(step);
    }

    fn show_controls(&self, step: Option<&Step>) {
        let (imp, playback, findings) = (self.imp(), self.playback(), self.findings());
        let (game, is_playing) = (playback.game(), self.is_playing());
        show_play_or_pause(&imp.play_button, is_playing, gettext("Play Back"));
        let can_ask = game.can_be_helped() && !is_playing;
        let can_practise = can_ask && step.is_some_and(Step::is_mistake_of_reasoning);
        imp.invitation.set_visible(can_ask);
        imp.practise_button.set_visible(can_practise);
        let has = |sought| findings.as_ref().is_some_and(|found| !found.moves(sought).is_empty());
        let has_times =
            findings.as_ref().is_some_and(|found| !found.timing.breakdown.moves.is_empty());
        let can_solve = game.layout().is_some() && !self.is_solution();
        let is_solving = imp.solving.borrow().is_some();
        imp.map_button.set_sensitive(has_times);
        imp.fewest_link.set_visible(can_solve);
        for (action, enabled) in [
            (Action::Practise, can_practise),
            (Action::NextMistake, has(Sought::Mistake)),
            (Action::NextWastedClick, has(Sought::WastedClick)),
            (Action::TimeMap, has_times),
            (Action::FewestClicks, can_solve && !is_solving),
            (Action::Race, imp.race.get().is_some()),
            (Action::PlayFromHere, !game.status().is_over()),
        ] {
            self.action_set_enabled(action.name(), enabled);
        }
    }

    fn show_figures(&self) {
        let figures = &self.imp().figures;
        if figures.get_visible() {
            let (heading, mut readout) =
                commentary::figures(self.replay(), &self.playback(), self.is_playing());
            if let Some(metrics) = readout.metrics.as_mut().filter(|_| self.is_solution()) {
                metrics.time = Duration::ZERO;
            }
            figures.set_heading(&heading);
            figures.show(readout);
        }
    }

    fn explain(&self, index: usize) {
        let record = self.playback().record().clone();
        let task = Task::spawn(
            move |cancel| review::explain_move(&record, index, cancel),
            self,
            |page, explained| match explained {
                // Unless the player has asked something else meanwhile.
                Ok(Some(explained)) if !page.imp().board.is_busy() => {
                    let turn = page.imp().board.shown(explained.grid).turn;
                    page.show_board(vec![Cue::Explain(slides::of_move(&explained, turn), 0)])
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

    fn close_innermost(&self) -> bool {
        let imp = self.imp();
        imp.proving.take();
        if imp.board.close_help() {
            return true;
        }
        let shows_map = imp.map_button.is_active();
        imp.map_button.set_active(false);
        shows_map
    }

    fn category(&self) -> Option<Category> {
        Some(Category::of(self.playback().record()))
    }

    fn next_game(&self) -> Option<NextGame> {
        Some(NextGame::after(self.playback().record()))
    }

    fn exportable(&self) -> Exportable {
        Exportable::Game
    }

    fn document(&self) -> Option<Document> {
        Some(self.replay().clone().into())
    }
}

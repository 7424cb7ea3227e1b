//! The page on which a game is played.

mod afterword;
mod controls;
mod grading;
mod loss;
mod race_bar;
mod result_bar;
mod search_bar;
mod state;

use std::cell::{Cell, OnceCell, RefCell};
use std::time::{Duration, Instant};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::career::{Category, Outcome};
use saper::engine::{Game, Grade, Help, Origin, Status, Turn};
use saper::formats::{Document, Replay};
use saper::generator::Progress;
use saper::play::{Command, Event, LayoutRequest, NextGame, Phase, Replacing, Session, WinResult};
use saper::text::{self, Fill, Worded};

use self::afterword::Afterword;
use self::controls::MinesControls;
use self::grading::Grading;
use self::loss::Loss;
use self::race_bar::MinesRaceBar;
use self::result_bar::{MinesResultBar, Remark};
use self::search_bar::{MinesSearchBar, SearchStatus};
use self::state::{State, Verdict};
use super::page::{Exportable, Focus, Page, Race, Reviewed};
use crate::ui::app::actions::{Action, Scope};
use crate::ui::app::games::Games;
use crate::ui::app::settings::Settings;
use crate::ui::app::signal::{Signal, signals, weak};
use crate::ui::app::task::{Task, Timer};
use crate::ui::app::{dates, words};
use crate::ui::board::{Aids, BoardEvent, Cue, HelpSubject, MinesBoardView, Picture, Scene};
use crate::ui::widgets::caption::MinesCaption;
use crate::ui::widgets::counters::{self, MinesCounters};
use crate::ui::widgets::daily_result::DailyResult;
use crate::ui::widgets::figures::{MinesFigures, Readout};
use crate::ui::widgets::{announce, holds_focus, menu, show_play_or_pause, toast, workarounds};

const MAGIC_WORD: [char; 5] = ['x', 'y', 'z', 'z', 'y'];
/// A search that ends sooner than this is never shown.
const NOTICEABLE: Duration = Duration::from_millis(250);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesGamePage)]
    #[template(resource = "/io/github/saper_game/Saper/pages/game/page.ui")]
    pub struct MinesGamePage {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child]
        pub counters: TemplateChild<MinesCounters>,
        #[template_child]
        pub pause_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub board: TemplateChild<MinesBoardView>,
        #[template_child]
        pub pause_screen: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub race_bar: TemplateChild<MinesRaceBar>,
        #[template_child]
        pub search_bar: TemplateChild<MinesSearchBar>,
        #[template_child]
        pub result_bar: TemplateChild<MinesResultBar>,
        #[template_child]
        pub figures: TemplateChild<MinesFigures>,
        #[template_child]
        pub take_back: TemplateChild<MinesCaption>,
        pub(super) state: RefCell<State>,
        pub grading: Grading,
        /// For the next change of the clock's face or of a search's progress.
        pub next_frame: RefCell<Option<Timer>>,
        pub aids: Cell<Aids>,
        pub hides_clock: Cell<bool>,
        pub last_typed: Cell<[char; MAGIC_WORD.len()]>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesGamePage {
        const NAME: &str = "MinesGamePage";
        type Type = super::MinesGamePage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            MinesControls::ensure_type();
            class.bind_template();
            class.install_action("game.show-why", None, |page, _, _| {
                if let Some(loss) = page.state().loss() {
                    page.focus_board();
                    page.update_view(vec![loss.proof(page.turn())]);
                }
            });
            class.install_action_async("game.copy-result", None, async |page, _, _| {
                if let Some(result) = page.daily_result() {
                    toast(&page, &result.copy(&page).await);
                }
            });
            for (name, command) in [
                (Action::Undo.name(), Command::Undo),
                (Action::Retry.name(), Command::Retry),
                ("game.take-back", Command::TakeBack),
                ("game.cancel-search", Command::CancelSearch),
                ("game.accept-offer", Command::AcceptOffer),
            ] {
                class.install_action(name, None, move |page, _, _| {
                    page.games().send(command.clone())
                });
            }
            Action::Pause.install(class, Self::Type::toggle_pause);
            Action::Review.install(class, |page| page.review(Focus::WholeGame));
            Action::ReadCounters.install(class, Self::Type::read_counters);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesGamePage {
        signals!(super::MinesGamePage::REVIEW);

        fn constructed(&self) {
            self.parent_constructed();
            let page = self.obj();
            menu::offer(&self.menu_button, Scope::Game);
            page.games().show_problems_in(&self.storage_banner);
            workarounds::keep_focus_across_breakpoints(&*page);
            MinesBoardView::EVENT.connect(&self.board, &*page, Self::Type::hear_board);
            MinesResultBar::HABIT.connect(&self.result_bar, &*page, |page, habit| {
                page.review(Focus::Habit(habit));
            });
            Settings::get().bind("tap-to-flag", &*self.board, "taps-flag");
            page.read_preferences();
            Settings::get().connect_changed(weak(&*page, |page| {
                if page.read_preferences() {
                    page.refresh_view();
                }
            }));
        }
    }

    impl WidgetImpl for MinesGamePage {}

    impl NavigationPageImpl for MinesGamePage {
        fn shown(&self) {
            self.obj().take_keys_back();
        }

        fn hiding(&self) {
            self.state.borrow_mut().end_take_back_offer();
            self.obj().refresh_view();
            self.obj().games().send(Command::CancelSearch);
            self.obj().games().send(Command::Pause);
        }
    }
}

glib::wrapper! {
    pub struct MinesGamePage(ObjectSubclass<imp::MinesGamePage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesGamePage {
    pub const REVIEW: Signal<Self, Reviewed> = Signal::new("review");

    pub fn new(games: Games) -> Self {
        glib::Object::builder().property("games", games).build()
    }

    pub fn focus_board(&self) {
        self.imp().board.focus_board();
    }

    pub fn start_race(&self, race: Race) {
        let record = race.rival.new_game();
        self.imp().race_bar.set_race(race);
        self.games().send(Command::Start(record));
    }

    /// Takes the events of one command.
    pub fn follow(&self, events: &[Event]) {
        let (imp, Some(session)) = (self.imp(), self.games().current()) else {
            return;
        };
        let mut cues = Vec::new();
        for event in events {
            match *event {
                Event::Began => {
                    self.begin(events.contains(&Event::TakeBackOffered));
                    cues.push(Cue::Restart);
                    cues.extend(session.game().start_cell().map(Cue::GoTo));
                }
                Event::Moved { action, ref changed } => {
                    self.imp().state.borrow_mut().end_take_back_offer();
                    cues.push(Cue::Moved(action, changed.clone()));
                }
                Event::StartFirst(start) => cues.push(Cue::GoTo(start)),
                Event::Undone => {
                    cues.push(Cue::StopMotion);
                    cues.extend(self.state().loss().map(|_| Cue::StopExplaining));
                    imp.state.take();
                    announce(self, &gettext("Move undone"));
                }
                Event::Ended => self.end(&session),
                Event::Helped { help: Help::Hint, lost_rank: true } => cues.push(Cue::HintUnranks),
                Event::LayoutRequested(request) => self.search(request),
                Event::TakeBackLapsed => self.imp().state.borrow_mut().end_take_back_offer(),
                _ => {}
            }
        }
        match (self.state(), session.phase()) {
            (State::Searching { .. }, Phase::Searching(_)) => {}
            (State::Searching { .. }, _) => _ = imp.state.take(),
            // A win's rank comes later than the win, from the store.
            (
                State::Over { verdict: Verdict::Won { is_celebrated: false }, .. },
                Phase::Over(Some(WinResult::Ranked(rank))),
            ) if rank.lead(session.record().time()).is_none_or(|lead| lead > 0) => {
                self.imp().state.borrow_mut().set_verdict(Verdict::Won { is_celebrated: true });
                cues.push(Cue::Confetti);
            }
            _ => {}
        }
        self.update_view(cues);
        if self.is_paused() {
            self.send_mouse_steps();
        }
    }

    /// Tells whether any has changed.
    fn read_preferences(&self) -> bool {
        let (imp, new) = (self.imp(), (Aids::preferred(), Settings::get().hides_clock()));
        (imp.aids.replace(new.0), imp.hides_clock.replace(new.1)) != new
    }

    fn state(&self) -> State {
        self.imp().state.borrow().clone()
    }

    fn begin(&self, has_discarded: bool) {
        let imp = self.imp();
        imp.grading.reset();
        imp.last_typed.take();
        let was_offering = matches!(imp.state.take(), State::OfferingTakeBack);
        if (has_discarded || was_offering) && self.games().can_take_back() {
            imp.state.replace(State::OfferingTakeBack);
        }
        if has_discarded {
            announce(self, &gettext("Game discarded"));
        }
    }

    fn search(&self, request: LayoutRequest) {
        let progress = Progress::default();
        let watched = progress.clone();
        let task = Task::spawn(
            move |cancel| request.generate(cancel, &watched),
            self,
            move |page, layout| match layout {
                Ok(layout) => page.games().send(Command::Searched(request, layout)),
                Err(crash) => {
                    page.games().send(Command::CancelSearch);
                    toast(page, &crash.worded());
                }
            },
        );
        self.imp().state.replace(State::Searching { progress, _task: task.into() });
    }

    fn end(&self, session: &Session) {
        let (status, record) = (session.game().status(), session.record().clone());
        announce(self, &format!("{}. {}", words::outcome(status), text::seconds(record.time())));
        let afterword = Afterword::start(session, self.games(), self, Self::refresh_view).into();
        let verdict = if status == Status::Lost {
            let work = move |cancel: &_| Loss::judge(&record, cancel);
            let task = Task::spawn(work, self, |page, loss| {
                page.imp().state.borrow_mut().set_verdict(match loss {
                    Ok(Some(loss)) => Verdict::Judged(loss.into()),
                    Ok(None) => Verdict::Unjudged(String::new()),
                    Err(crash) => Verdict::Unjudged(crash.worded()),
                });
                page.refresh_view();
            });
            Verdict::Judging { _task: task.into() }
        } else {
            Verdict::Won { is_celebrated: false }
        };
        self.imp().state.replace(State::Over { verdict, afterword });
    }

    fn hear_board(&self, event: BoardEvent) {
        match event {
            BoardEvent::Input(input, cell) => {
                self.send_mouse_steps();
                self.games().send(Command::Input(input, cell));
            }
            BoardEvent::Helping(help) => self.games().send(Command::Help(help)),
            BoardEvent::ExplainingChanged => {
                if self.imp().board.is_explaining() {
                    self.imp().state.borrow_mut().end_take_back_offer();
                }
                self.refresh_view();
            }
            BoardEvent::Typed(..) => {}
            BoardEvent::Turned => self.refresh_view(),
            BoardEvent::Restart => {
                if matches!(self.state(), State::Over { .. }) {
                    // The page is only ever in the window, which has the action.
                    let _ = self.activate_action(Action::NewGame.name(), None);
                }
            }
        }
    }

    fn send_mouse_steps(&self) {
        let steps = self.imp().board.take_mouse_steps();
        if !steps.is_empty() {
            self.games().send(Command::Mouse(steps));
        }
    }

    fn turn(&self) -> Turn {
        let grid = self.games().current().map(|session| session.game().grid());
        grid.map_or(Turn::None, |grid| self.imp().board.shown(grid).turn)
    }

    /// `None` while the player has the clock hidden.
    fn clock_reading(&self, session: &Session) -> Option<Duration> {
        let is_shown = !self.imp().hides_clock.get() || session.game().status().is_over();
        is_shown.then(|| session.time(Instant::now()))
    }

    fn is_paused(&self) -> bool {
        self.games().current().is_some_and(|session| *session.phase() == Phase::Paused)
    }

    fn toggle_pause(&self) {
        if self.is_paused() {
            self.games().send(Command::Resume);
        } else {
            self.games().send(Command::Pause);
            announce(self, &self.imp().pause_screen.title());
        }
    }

    fn read_counters(&self) {
        if let Some(session) = self.games().current() {
            let mut facts = counters::spoken(session.game(), self.clock_reading(&session));
            facts.extend(self.imp().race_bar.spoken());
            announce(self, &facts.join(". "));
        }
    }

    fn daily_result(&self) -> Option<DailyResult> {
        let session = self.games().current().filter(|session| session.game().status().is_over())?;
        let record = session.record();
        Some(DailyResult {
            day: record.origin.day()?,
            outcome: Outcome::of(session.game()),
            time: record.time(),
            is_attempt: matches!(record.origin, Origin::Daily(_)),
            is_helped: !record.help.is_empty(),
            streak: self.games().attempts().streak(dates::today()),
            record: Some(record.clone()),
        })
    }

    fn replay(&self) -> Option<Replay> {
        let session = self.games().current()?;
        let player = Settings::get().if_typed(session.player());
        Some(Replay::of_game(session.record().clone(), player, dates::now()))
    }

    fn review(&self, focus: Focus) {
        if let Some(replay) = self.replay() {
            Self::REVIEW.emit(self, Reviewed { replay, caption: None, focus });
        }
    }

    fn refresh_view(&self) {
        self.update_view(Vec::new());
    }

    fn update_view(&self, cues: Vec<Cue>) {
        let (imp, Some(session)) = (self.imp(), self.games().current()) else {
            return;
        };
        let (game, aids) = (session.game(), imp.aids.get());
        let is_explaining = imp.board.is_explaining() || matches!(cues[..], [Cue::Explain(..)]);
        let (race_remark, markings) = imp.race_bar.result(game).unzip();
        let markings = markings.unwrap_or_default();
        let scene = match self.state().loss() {
            Some(loss) if is_explaining => loss.proof_scene(game, aids),
            Some(loss) => loss.verdict_scene(game, aids),
            None => Scene {
                picture: Picture { markings, ..Picture::of_game(game, aids) },
                is_playable: session.is_playable(),
                is_covered: self.is_paused(),
                help: HelpSubject::of(game).filter(|_| session.is_playable()),
                clock: Some(session.clock()),
                ..Scene::default()
            },
        };
        imp.board.show(Scene { cues, ..scene });
        let grade = imp.grading.grade(&session, self, Self::refresh_view);
        self.show_heading(&session, grade);
        self.show_panel(&session, grade, race_remark);
        self.show_figures(session.game());
        self.show_controls(&session);
        self.show_frame(&session);
    }

    fn show_heading(&self, session: &Session, grade: Option<Grade>) {
        let record = session.record();
        let mut subtitle = words::mode(record.mode.with_grade(grade), record.strict);
        if !session.counts() {
            // Translators: {mode} is a mode, such as Classic.
            subtitle = gettext("Unranked · {mode}").fill(&[("mode", &subtitle)]);
        }
        self.imp().heading.set_title(&words::game_title(record.origin, record.params));
        self.imp().heading.set_subtitle(&subtitle);
    }

    fn show_panel(&self, session: &Session, grade: Option<Grade>, race: Option<Remark>) {
        let (imp, game, state) = (self.imp(), session.game(), self.state());
        let search = match (session.phase(), &state) {
            (Phase::Searching(search), State::Searching { progress, .. }) => {
                search.is_shown().then(|| SearchStatus::Running(progress.fraction()))
            }
            (Phase::NoBoard(_, error), _) => Some(SearchStatus::Failed(*error)),
            _ => None,
        };
        let remark = match (session.phase(), &state) {
            (_, State::Over { verdict: Verdict::Judged(loss), .. }) => {
                (!imp.board.is_explaining()).then(|| Remark::of_loss(&loss.slides(self.turn())))
            }
            (_, State::Over { verdict: Verdict::Unjudged(why), .. }) => {
                Some(Remark::plain(why.clone()))
            }
            _ if race.is_some() => race,
            (Phase::Over(Some(result)), _) => Some(Remark::of_win(*result, session.record())),
            (Phase::Over(None), _) => Some(Remark::default()),
            _ => None,
        };
        let is_offering = matches!(state, State::OfferingTakeBack);
        if (search.is_none() && holds_focus(&*imp.search_bar))
            || (remark.is_none() && holds_focus(&*imp.result_bar))
            || (!is_offering && holds_focus(&*imp.take_back))
        {
            self.focus_board();
        }
        imp.take_back.set_visible(is_offering);
        imp.search_bar.show(search);
        let (advice, records) = match state {
            State::Over { afterword, verdict, .. } => {
                let is_best_time = matches!(verdict, Verdict::Won { is_celebrated: true });
                (afterword.advice(), afterword.records(is_best_time))
            }
            _ => Default::default(),
        };
        imp.result_bar.show_afterword(advice, &records.join(" "));
        imp.result_bar.show(remark.map(|remark| (game, remark)), grade, self.turn());
    }

    /// The last game's figures stay until the first move of the next.
    fn show_figures(&self, game: &Game) {
        let figures = &self.imp().figures;
        if game.record().moves.is_empty() && figures.has_values() {
            return figures.set_heading(&gettext("Last Game"));
        }
        figures.set_heading(&gettext("Figures"));
        match game.status() {
            Status::Ready if game.record().moves.is_empty() => {}
            Status::Ready | Status::Playing => figures.show(Readout::in_play(game)),
            Status::Won | Status::Lost => figures.show(Readout::of(game)),
        }
    }

    fn show_controls(&self, session: &Session) {
        let (button, status) = (&self.imp().pause_button, session.game().status());
        for (action, enabled) in [
            (Action::Pause, status == Status::Playing),
            (Action::Undo, session.can_undo()),
            (Action::Retry, session.can_retry()),
            (Action::Review, status.is_over()),
        ] {
            self.action_set_enabled(action.name(), enabled);
        }
        show_play_or_pause(button, !self.is_paused(), gettext("Resume"));
    }

    /// Shows the counters, and asks to be called again when there is next something new to show.
    fn show_frame(&self, session: &Session) {
        let time = session.time(Instant::now());
        let reading = self.clock_reading(session);
        self.imp().counters.show(session.game(), reading);
        self.imp().race_bar.show(session.game(), time);
        let shows_time = reading.is_some() || self.imp().race_bar.get_visible();
        let timer = if session.is_running() && shows_time {
            let rest_of_second = Duration::from_millis((1001 - time.subsec_millis()).into());
            Some(Timer::after(rest_of_second, self, |page| {
                if let Some(session) = page.games().current() {
                    page.show_frame(&session);
                }
            }))
        } else {
            matches!(session.phase(), Phase::Searching(_)).then(|| {
                Timer::after(NOTICEABLE, self, |page| {
                    page.games().send(Command::ShowSearch);
                    page.refresh_view();
                })
            })
        };
        self.imp().next_frame.replace(timer);
    }
}

impl Page for MinesGamePage {
    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn typed(&self, character: Option<char>) {
        let mut last = self.imp().last_typed.get();
        last.rotate_left(1);
        last[MAGIC_WORD.len() - 1] = character.unwrap_or_default();
        self.imp().last_typed.set(last);
        if last == MAGIC_WORD {
            self.games().send(Command::Help(Help::Xyzzy));
        }
    }

    fn close_innermost(&self) -> bool {
        let is_searching = self.imp().search_bar.get_visible();
        if is_searching {
            self.games().send(Command::CancelSearch);
        }
        is_searching || self.imp().board.close_help()
    }

    /// The cell that had the focus before a dialog or another page is hidden by the pause.
    fn take_keys_back(&self) {
        if self.is_paused() {
            self.focus_board();
        }
    }

    fn category(&self) -> Option<Category> {
        Some(Category::of(self.games().current()?.record()))
    }

    fn next_game(&self) -> Option<NextGame> {
        Some(NextGame::after(self.games().current()?.record()))
    }

    fn replacing(&self) -> Replacing {
        Replacing::Current
    }

    fn exportable(&self) -> Exportable {
        match self.games().current() {
            Some(session) if session.game().layout().is_some() => Exportable::Game,
            _ => Exportable::Nothing,
        }
    }

    fn document(&self) -> Option<Document> {
        self.replay().map(Document::from)
    }
}

//! The page on which a game is played. Its state is the game's [`Phase`].

pub mod actions;
mod events;
mod grading;
mod loss;
mod result_bar;
mod search_bar;
mod view;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;
use saper::career::{Category, Outcome};
use saper::engine::{Help, Origin};
use saper::formats::{Document, Replay};
use saper::generator::Progress;
use saper::play::{Command, Phase, Replacing};

use self::grading::Grading;
use self::loss::Loss;
use self::result_bar::MinesResultBar;
use self::search_bar::MinesSearchBar;
use super::{Exportable, Page, Reviewed};
use crate::ui::app::actions::Action;
use crate::ui::app::dates;
use crate::ui::app::games::Games;
use crate::ui::app::settings::Settings;
use crate::ui::app::signal::Signal;
use crate::ui::app::task::{Task, Timer};
use crate::ui::board::{Aids, MinesAssistant, MinesBoard, MinesStage};
use crate::ui::widgets::caption::MinesCaption;
use crate::ui::widgets::counters::MinesCounters;
use crate::ui::widgets::daily_result::DailyResult;
use crate::ui::widgets::figures::MinesFigures;
use crate::ui::widgets::{announce, menu, toast, workarounds};

const MAGIC_WORD: [char; 5] = ['x', 'y', 'z', 'z', 'y'];
/// A press this soon after a game's end was meant as a move in it.
const LATE_PRESS: Duration = Duration::from_millis(700);

/// What is worked out off the main loop for the present phase. Dropping it cancels that.
#[derive(Default)]
enum Work {
    #[default]
    Idle,
    Searching {
        _task: Task,
        progress: Progress,
    },
    Judging {
        _task: Task,
    },
    Judged(Rc<Loss>),
    /// The loss could not be judged, for this reason.
    Unjudged(String),
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/game/page.ui")]
    pub struct MinesGamePage {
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
        pub board: TemplateChild<MinesBoard>,
        #[template_child]
        pub pause_screen: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub resume_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub assistant: TemplateChild<MinesAssistant>,
        #[template_child]
        pub search_bar: TemplateChild<MinesSearchBar>,
        #[template_child]
        pub result_bar: TemplateChild<MinesResultBar>,
        #[template_child]
        pub stage: TemplateChild<MinesStage>,
        #[template_child]
        pub figures: TemplateChild<MinesFigures>,
        #[template_child]
        pub take_back: TemplateChild<MinesCaption>,
        /// When the last game ended.
        pub ended: Cell<Option<Instant>>,
        pub has_celebrated: Cell<bool>,
        pub(super) work: RefCell<Work>,
        pub(super) grading: RefCell<Grading>,
        /// For the next change of the clock's face or of a search's progress.
        pub next_frame: RefCell<Option<Timer>>,
        pub aids: Cell<Aids>,
        pub last_typed: Cell<[char; MAGIC_WORD.len()]>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesGamePage {
        const NAME: &str = "MinesGamePage";
        type Type = super::MinesGamePage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("game.show-why", None, |page, _, _| page.explain_loss());
            class.install_action_async("game.copy-result", None, async |page, _, _| {
                if let Some(result) = daily_result() {
                    toast(&page, &result.copy(&page).await);
                }
            });
            for (name, command) in [
                (actions::UNDO.name, Command::Undo),
                (actions::RETRY.name, Command::Retry),
                ("game.cancel-search", Command::CancelSearch),
                ("game.accept-offer", Command::AcceptOffer),
            ] {
                class.install_action(name, None, move |_, _, _| Games::get().send(command.clone()));
            }
            class.install_action("game.take-back", None, |page, _, _| {
                page.offer_take_back(false);
                Games::get().send(Command::TakeBack);
            });
            class.install_action(actions::PAUSE.name, None, |page, _, _| page.toggle_pause());
            class.install_action(actions::REVIEW.name, None, |page, _, _| page.ask_for_review());
            class.install_action(actions::READ_COUNTERS.name, None, |page, _, _| {
                page.read_counters()
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesGamePage {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesGamePage::REVIEW.declare()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            menu::offer(&self.menu_button, actions::menu);
            Games::get().show_problems_in(&self.storage_banner);
            self.aids.set(Aids::preferred());
            self.obj().connect_parts();
        }
    }

    impl WidgetImpl for MinesGamePage {}

    impl NavigationPageImpl for MinesGamePage {
        fn shown(&self) {
            self.obj().take_keys_back();
        }

        fn hiding(&self) {
            self.take_back.set_visible(false);
            Games::get().send(Command::CancelSearch);
            Games::get().send(Command::Pause);
        }
    }
}

glib::wrapper! {
    pub struct MinesGamePage(ObjectSubclass<imp::MinesGamePage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for MinesGamePage {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl MinesGamePage {
    pub const REVIEW: Signal<Self, Reviewed> = Signal::new("review");

    pub fn focus_board(&self) {
        self.imp().board.grab_focus();
    }

    fn toggle_pause(&self) {
        if is_paused() {
            Games::get().send(Command::Resume);
        } else {
            Games::get().send(Command::Pause);
            announce(self, &self.imp().pause_screen.title());
        }
    }

    fn play_again(&self) {
        let is_over =
            Games::get().current().is_some_and(|session| session.game().status().is_over());
        if is_over && self.imp().ended.get().is_some_and(|ended| ended.elapsed() >= LATE_PRESS) {
            // The page is only ever in the window, which has the action.
            let _ = self.activate_action(actions::NEW_GAME.name, None);
        }
    }

    fn ask_for_review(&self) {
        if let Some(replay) = replay() {
            Self::REVIEW.emit(self, Reviewed { replay, caption: None });
        }
    }

    fn connect_parts(&self) {
        let imp = self.imp();
        imp.assistant.serve(&imp.board, self);
        imp.board.take_pointer_of(self);
        imp.assistant.connect_explaining_notify(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |assistant| {
                if assistant.explaining() {
                    page.offer_take_back(false);
                }
                page.show_loss();
            }
        ));
        imp.board.remember_zoom();
        Settings::get().bind("tap-to-flag", &*imp.board, "taps-flag");
        workarounds::keep_focus_across_breakpoints(self);
        MinesBoard::URGED.connect(&imp.board, self, |page, ()| page.play_again());
        MinesAssistant::HELPING.connect(&imp.assistant, self, |page, help| {
            page.imp().assistant.set_unranks(false);
            Games::get().send(Command::Help(help));
        });
        MinesBoard::INPUT.connect(&imp.board, self, |_, (input, cell)| {
            Games::get().send(Command::Input(input, cell));
        });
        Settings::get().connect_changed(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move || {
                let aids = Aids::preferred();
                if page.imp().aids.replace(aids) != aids
                    && let Some(session) = Games::get().current()
                {
                    page.show_board(&session);
                    page.show_loss();
                }
            }
        ));
    }
}

impl Page for MinesGamePage {
    fn keys(&self) -> Vec<Action> {
        actions::keys()
    }

    fn typed(&self, character: Option<char>) {
        let mut last = self.imp().last_typed.get();
        last.rotate_left(1);
        last[MAGIC_WORD.len() - 1] = character.unwrap_or_default();
        self.imp().last_typed.set(last);
        if last == MAGIC_WORD {
            Games::get().send(Command::Help(Help::Xyzzy));
        }
    }

    /// The cell that had the focus before a dialog or another page is hidden by the pause.
    fn take_keys_back(&self) {
        if is_paused() {
            self.imp().resume_button.grab_focus();
        }
    }

    fn category(&self) -> Option<Category> {
        Some(Category::of(Games::get().current()?.record()))
    }

    fn next_game(&self) -> Option<Category> {
        self.category()
    }

    fn replacing(&self) -> Replacing {
        Replacing::Current
    }

    fn exportable(&self) -> Exportable {
        match Games::get().current() {
            Some(session) if session.game().layout().is_some() => Exportable::Game,
            _ => Exportable::Nothing,
        }
    }

    fn document(&self) -> Option<Document> {
        replay().map(Document::from)
    }
}

fn is_paused() -> bool {
    Games::get().current().is_some_and(|session| *session.phase() == Phase::Paused)
}

fn daily_result() -> Option<DailyResult> {
    let session = Games::get().current().filter(|session| session.game().status().is_over())?;
    let record = session.record();
    Some(DailyResult {
        day: record.origin.day()?,
        outcome: Outcome::of(session.game()),
        time: record.time(),
        is_attempt: matches!(record.origin, Origin::Daily(_)),
        is_helped: !record.help.is_empty(),
        record: Some(record.clone()),
    })
}

fn replay() -> Option<Replay> {
    let session = Games::get().current()?;
    let player = Settings::get().if_typed(session.player());
    Some(Replay::of_game(session.record().clone(), player, dates::now()))
}

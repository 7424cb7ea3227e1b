//! The page on which a game is played.

mod counters;
mod play;
mod result_bar;
mod search;
mod search_bar;
mod view;

use std::cell::{Cell as Slot, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gio, glib};
use saper::engine::Help;

use self::counters::MinesCounters;
use self::result_bar::MinesResultBar;
use self::search_bar::MinesSearchBar;
use super::actions::{self, Action};
use super::assistant::MinesAssistant;
use super::board::{Aids, MinesBoard};
use super::session::Session;
use super::settings::Settings;
use super::storage::Storage;
use super::task::{Task, Timer};
use super::widgets::announce;
use super::window::MinesWindow;
use super::{focus, menu};

const MAGIC_WORD: [char; 5] = ['x', 'y', 'z', 'z', 'y'];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/game_page/game_page.ui")]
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
        pub actions: gio::SimpleActionGroup,
        pub session: RefCell<Option<Session>>,
        pub search: RefCell<Option<search::Search>>,
        pub verdict: RefCell<Option<Task>>,
        pub tick: RefCell<Option<Timer>>,
        pub aids: Slot<Aids>,
        pub last_typed: Slot<[char; MAGIC_WORD.len()]>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesGamePage {
        const NAME: &str = "MinesGamePage";
        type Type = super::MinesGamePage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("game.cancel-search", None, |page, _, _| page.cancel_search());
            class.install_action("game.allow-guessing", None, |page, _, _| page.allow_guessing());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesGamePage {
        fn constructed(&self) {
            use Action::*;
            self.parent_constructed();
            focus::keep_across_breakpoints(&*self.obj());
            menu::offer(
                &self.menu_button,
                &[&[Undo, Retry, Setup], &[Probabilities], &[Open, SaveAs, CopyCode]],
            );
            Storage::get().show_problems_in(&self.storage_banner);
            self.aids.set(Aids::preferred());
            self.obj().set_up_actions();
            self.obj().connect_parts();
        }
    }

    impl WidgetImpl for MinesGamePage {}

    impl NavigationPageImpl for MinesGamePage {
        fn shown(&self) {
            self.obj().focus_resume_button();
        }

        fn hiding(&self) {
            self.obj().cancel_search();
            self.obj().set_paused(true);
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
    /// Puts a game on the page. The one that was there stays saved.
    pub fn start(&self, session: Session) {
        let imp = self.imp();
        self.save();
        imp.search.take();
        imp.verdict.take();
        imp.last_typed.take();
        imp.assistant.set_subject(None);
        imp.assistant.set_probabilities(false);
        imp.assistant.set_unranks(false);
        imp.search_bar.set_visible(false);
        let start = session.game.start_cell();
        imp.session.replace(Some(session));
        self.show_board();
        self.update_view();
        self.with_session(|session| {
            if session.game.status().is_over() {
                imp.result_bar.show(&session.game);
            }
        });
        start.inspect(|&cell| imp.board.go_to(cell));
        self.save();
    }

    /// Forgets the game on the page without saving it.
    pub fn clear(&self) {
        self.imp().session.take();
        self.imp().tick.take();
    }

    pub fn focus_board(&self) {
        self.imp().board.grab_focus();
    }

    /// The cell that had the focus before a dialog or another page is hidden by the pause.
    pub fn focus_resume_button(&self) {
        if self.with_session(Session::is_paused) == Some(true) {
            self.imp().resume_button.grab_focus();
        }
    }

    pub fn with_session<T>(&self, read: impl FnOnce(&Session) -> T) -> Option<T> {
        self.imp().session.borrow().as_ref().map(read)
    }

    fn change_session<T>(&self, change: impl FnOnce(&mut Session) -> T) -> Option<T> {
        self.imp().session.borrow_mut().as_mut().map(change)
    }

    /// Hears every key typed on the page, and so the magic word.
    pub fn typed(&self, character: Option<char>) {
        let mut last = self.imp().last_typed.get();
        last.rotate_left(1);
        last[MAGIC_WORD.len() - 1] = character.unwrap_or_default();
        self.imp().last_typed.set(last);
        if last == MAGIC_WORD && self.imp().board.playable() {
            self.note_help(Help::Xyzzy);
            self.show_board();
        }
    }

    fn set_up_actions(&self) {
        let group = &self.imp().actions;
        actions::add(group, Action::Pause, self, |page| {
            let pauses = page.with_session(Session::is_paused) == Some(false);
            page.set_paused(pauses);
            if pauses {
                announce(page, &page.imp().pause_screen.title());
            }
        });
        actions::add(group, Action::Undo, self, Self::undo);
        actions::add(group, Action::ReadCounters, self, Self::read_counters);
        actions::add(group, Action::Retry, self, |page| {
            MinesWindow::of(page).inspect(|window| window.retry());
        });
        actions::add(group, Action::Review, self, |page| {
            let game = page.with_session(|session| session.record().clone());
            if let Some((window, record)) = MinesWindow::of(page).zip(game) {
                window.review(record, None);
            }
        });
        self.insert_action_group("game", Some(group));
    }

    fn connect_parts(&self) {
        let imp = self.imp();
        imp.assistant.serve(&imp.board, self);
        imp.assistant.connect_help(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |help| page.note_help(help)
        ));
        imp.board.connect_input(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |input, cell| page.handle_input(input, cell)
        ));
        Settings::get().connect_changed(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move || {
                let aids = Aids::preferred();
                if page.imp().aids.replace(aids) != aids {
                    page.show_board();
                }
            }
        ));
    }
}

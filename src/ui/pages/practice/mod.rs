//! The page with a board to learn on: the guided game, a lesson, or drills. Its state is an
//! [`Activity`], which it shows as a scene.

pub mod actions;
mod guide;
mod moves;
mod scene;
mod sitting;
mod solution;
mod view;

use std::cell::{self, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;
use saper::engine::Cell;
use saper::learn::{Guide, Lesson, Sitting, Subject};
use saper::play::{Command, Replacing};

use super::{Activity, Page};
use crate::ui::app::actions::Action;
use crate::ui::app::games::Games;
use crate::ui::app::task::{self, Task};
use crate::ui::board::{MinesAssistant, MinesBoard};
use crate::ui::widgets::caption::MinesCaption;
use crate::ui::widgets::counters::{self, MinesCounters};
use crate::ui::widgets::{announce, device, menu, presses};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/practice/page.ui")]
    pub struct MinesPracticePage {
        #[template_child]
        pub title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child]
        pub counters: TemplateChild<MinesCounters>,
        #[template_child]
        pub progress: TemplateChild<gtk::LevelBar>,
        #[template_child]
        pub board: TemplateChild<MinesBoard>,
        #[template_child]
        pub notes: TemplateChild<MinesCaption>,
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub message: TemplateChild<gtk::Label>,
        #[template_child]
        choices: TemplateChild<adw::WrapBox>,
        #[template_child]
        pub assistant: TemplateChild<MinesAssistant>,
        #[template_child]
        pub onward: TemplateChild<gtk::Button>,
        /// For a scene's choices.
        pub buttons: [gtk::Button; 3],
        pub activity: RefCell<Option<Activity>>,
        /// In the guided game: the last move was not the one asked for, or was refused at this cell.
        pub was_not_asked: cell::Cell<bool>,
        pub refused: cell::Cell<Option<Cell>>,
        /// Makes an exercise, or a proof for it.
        pub work: RefCell<Option<Task>>,
        /// What a screen reader was last told.
        pub spoken: RefCell<String>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesPracticePage {
        const NAME: &str = "MinesPracticePage";
        type Type = super::MinesPracticePage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            use actions::*;
            class.bind_template();
            let mut install = |action: Action, activate: fn(&Self::Type)| {
                class.install_action(action.name, None, move |page, _, _| activate(page));
            };
            install(NEXT, Self::Type::go_on);
            install(SHOW_PROOF, Self::Type::show_proof);
            install(DISMISS, |page| page.set_dismissed(true));
            install(KEEP, |page| page.set_dismissed(false));
            install(NEXT_LESSON, Self::Type::open_next_lesson);
            install(PLAY, Self::Type::start_game);
            install(READ_COUNTERS, Self::Type::read_counters);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesPracticePage {
        fn constructed(&self) {
            self.parent_constructed();
            menu::offer(&self.menu_button, actions::menu);
            Games::get().show_problems_in(&self.storage_banner);
            for offset in [gtk::LEVEL_BAR_OFFSET_LOW, gtk::LEVEL_BAR_OFFSET_HIGH] {
                self.progress.remove_offset_value(Some(offset));
            }
            self.progress.remove_offset_value(Some(gtk::LEVEL_BAR_OFFSET_FULL));
            for button in &self.buttons {
                button.set_use_underline(true);
                button.set_can_shrink(true);
                self.choices.append(button);
            }
            presses::ignore_follow_ups(&*self.choices);
            self.obj().connect_parts();
        }
    }

    impl WidgetImpl for MinesPracticePage {}

    impl NavigationPageImpl for MinesPracticePage {
        fn shown(&self) {
            // Until now there was no window to say it.
            self.spoken.take();
            self.obj().update_view();
            self.obj().move_focus();
        }
    }
}

glib::wrapper! {
    pub struct MinesPracticePage(ObjectSubclass<imp::MinesPracticePage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesPracticePage {
    pub fn new(activity: Activity) -> Self {
        let page: Self = glib::Object::new();
        page.begin(activity);
        page
    }

    fn connect_parts(&self) {
        let imp = self.imp();
        imp.assistant.serve(&imp.board, self);
        imp.board.take_pointer_of(self);
        MinesBoard::INPUT.connect(&imp.board, self, |page, (input, cell)| page.play(input, cell));
        MinesAssistant::HELPING.connect(&imp.assistant, self, |page, _| {
            page.imp().refused.take();
            moves::store(page.change_sitting(Sitting::note_help).flatten());
        });
        imp.assistant.connect_explaining_notify(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.update_view()
        ));
        let worded_for = cell::Cell::new(device::latest());
        device::connect_pressed(self, move |page, device| {
            if worded_for.replace(device) != device {
                page.update_view();
            }
        });
    }

    fn begin(&self, activity: Activity) {
        self.imp().activity.replace(Some(activity));
        self.prepare();
        if let Some(start) = self.scene().game.and_then(|game| game.start_cell()) {
            self.imp().board.go_to(start);
        }
    }

    fn change_sitting<T>(&self, change: impl FnOnce(&mut Sitting) -> T) -> Option<T> {
        match &mut *self.imp().activity.borrow_mut() {
            Some(Activity::Sitting(sitting)) => Some(change(sitting)),
            _ => None,
        }
    }

    fn lesson(&self) -> Option<Lesson> {
        self.change_sitting(|sitting| match sitting.subject() {
            Subject::Lesson(lesson) => Some(*lesson),
            _ => None,
        })?
    }

    /// After the guided game, that is the first.
    fn open_next_lesson(&self) {
        let Some(lesson) = self.lesson().map_or_else(|| Lesson::all().next(), Lesson::next) else {
            return;
        };
        self.action_set_enabled(actions::NEXT_LESSON.name, false);
        task::spawn(self, async move |page| {
            // The lesson can be taken whether or not the store can be read.
            let solved = Games::get().overview().await.map_or(0, |read| read.solved(lesson));
            page.begin(Activity::Sitting(Sitting::of_lesson(lesson, solved).into()));
        });
    }

    fn start_game(&self) {
        let category = self.lesson().map_or_else(Guide::next_game, Lesson::game);
        Games::get().send(Command::NewGame(category, Replacing::Nothing));
    }

    fn read_counters(&self) {
        if let Some(game) = self.scene().game {
            announce(self, &counters::spoken(&game, None).join(". "));
        }
    }
}

impl Page for MinesPracticePage {
    fn keys(&self) -> Vec<Action> {
        actions::keys()
    }

    /// The preferences may have changed.
    fn take_keys_back(&self) {
        self.update_view();
    }
}

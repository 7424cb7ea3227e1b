//! The page from which the guided game, the lessons and the drills are opened.

mod rows;
mod view;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::learn::{Guide, Lesson, Overview, Sitting, Subject, Weaknesses};
use saper::store::StoreError;
use saper::text::{Worded, course};

use self::rows::{Card, LessonRow, OPEN_LESSON};
use super::{Activity, Page};
use crate::ui::app::games::{ASSESSED, Games};
use crate::ui::app::signal::Signal;
use crate::ui::app::task::{self, Task};
use crate::ui::widgets::{menu, toast};

const GUIDE: &str = "learn.guide";
const MISTAKES: &str = "learn.mistakes";

#[derive(Clone, Default)]
enum State {
    #[default]
    Reading,
    Read(Rc<Overview>),
    Unreadable(StoreError),
}

struct Entries {
    guide: Card,
    mistakes: Card,
    lessons: Vec<LessonRow>,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/learn/page.ui")]
    pub struct MinesLearnPage {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child]
        pub cards: TemplateChild<gtk::Box>,
        #[template_child]
        pub weaknesses: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub weakness_list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub lesson_list: TemplateChild<gtk::ListBox>,
        pub(super) entries: OnceCell<Entries>,
        pub(super) state: RefCell<State>,
        pub weighing: RefCell<Option<Task>>,
        pub shown_weaknesses: RefCell<Weaknesses>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesLearnPage {
        const NAME: &str = "MinesLearnPage";
        type Type = super::MinesLearnPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action(GUIDE, None, |page, _, _| {
                Self::Type::PRACTISE.emit(page, Activity::Guide(Box::<Guide>::default()));
            });
            class.install_action_async(MISTAKES, None, async |page, _, _| page.drill().await);
            class.install_action(OPEN_LESSON, Some(glib::VariantTy::STRING), |page, _, id| {
                let id = id.and_then(glib::Variant::str);
                if let Some(lesson) = Lesson::all().find(|lesson| Some(lesson.id()) == id) {
                    let sitting = Sitting::of_lesson(lesson, page.overview().solved(lesson));
                    Self::Type::PRACTISE.emit(page, Activity::Sitting(sitting.into()));
                }
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesLearnPage {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: LazyLock<[glib::subclass::Signal; 1]> =
                LazyLock::new(|| [super::MinesLearnPage::PRACTISE.declare()]);
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            let page = self.obj();
            menu::offer(&self.menu_button, Vec::new);
            Games::get().show_problems_in(&self.storage_banner);
            page.update_view();
            ASSESSED.connect(&Games::get(), &*page, |page, goes_on| {
                // The latest games come first, so the rest of a long history changes little.
                if !goes_on || page.overview().recent.is_empty() {
                    page.refresh();
                }
            });
        }
    }

    impl WidgetImpl for MinesLearnPage {}
    impl NavigationPageImpl for MinesLearnPage {}
}

glib::wrapper! {
    pub struct MinesLearnPage(ObjectSubclass<imp::MinesLearnPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for MinesLearnPage {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl MinesLearnPage {
    pub const PRACTISE: Signal<Self, Activity> = Signal::new("practise");

    fn entries(&self) -> &Entries {
        let imp = self.imp();
        imp.entries.get_or_init(|| {
            let guide = Card::new(&gettext("Your First Game"), &["01#", "12#", "#F#"], GUIDE);
            let mistakes = Card::new(&gettext("Your Mistakes"), &["#X#", "121", "s##"], MISTAKES);
            imp.cards.append(&guide.button);
            imp.cards.append(&mistakes.button);
            let lessons: Vec<_> = Lesson::all()
                .map(|lesson| LessonRow::new(lesson, &course::summary(lesson)))
                .collect();
            for lesson in &lessons {
                imp.lesson_list.append(&lesson.row);
            }
            Entries { guide, mistakes, lessons }
        })
    }

    /// Empty until it is read, since lessons need nothing from the store.
    fn overview(&self) -> Rc<Overview> {
        match &*self.imp().state.borrow() {
            State::Read(overview) => overview.clone(),
            State::Reading | State::Unreadable(_) => Rc::default(),
        }
    }

    async fn read(&self) {
        let read = Games::get().overview().await;
        let state = read.map_or_else(State::Unreadable, |overview| State::Read(overview.into()));
        self.imp().state.replace(state);
        self.update_view();
        let recent = self.overview().recent.clone();
        let task = Task::spawn(
            move |cancel| Weaknesses::of(&recent, cancel),
            self,
            // A crash is logged, and only leaves the advice out.
            |page, weaknesses| page.show_weaknesses(weaknesses.unwrap_or_default()),
        );
        self.imp().weighing.replace(Some(task));
    }

    async fn drill(&self) {
        // The game that has just ended may still be waiting for the background job. If its drills
        // cannot be stored, the banner says why.
        let _ = Games::get().assess_piece().await;
        self.read().await;
        let state = self.imp().state.borrow().clone();
        match state {
            _ if !self.is_mapped() => {}
            State::Unreadable(error) => toast(self, &error.worded()),
            State::Read(overview) if !overview.due.is_empty() => {
                let drills = Subject::Drills(overview.due.clone());
                Self::PRACTISE.emit(self, Activity::Sitting(Sitting::new(drills).into()));
            }
            _ => toast(self, &gettext("Nothing to practise now")),
        }
    }
}

impl Page for MinesLearnPage {
    fn enter(&self) {
        task::spawn(self, Self::read);
        Games::get().assess();
    }

    fn refresh(&self) {
        if self.is_mapped() {
            task::spawn(self, Self::read);
        }
    }
}

//! The page from which the guided game, the lessons and the drills are opened.

mod rows;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::learn::{Guide, Lesson, Overview, Sitting, Subject};
use saper::store::StoreError;
use saper::text::{Fill, Worded};

use self::rows::{Card, LessonRow, OPEN_LESSON};
use super::advice::MinesAdvice;
use super::page::{Activity, Page, is_in_front};
use crate::ui::app::actions::Scope;
use crate::ui::app::assessor::Assessor;
use crate::ui::app::games::{ASSESSED, Games};
use crate::ui::app::signal::{Signal, signals};
use crate::ui::app::task;
use crate::ui::app::{dates, words};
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

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesLearnPage)]
    #[template(resource = "/io/github/saper_game/Saper/pages/learn/page.ui")]
    pub struct MinesLearnPage {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[property(get, construct_only)]
        assessor: OnceCell<Assessor>,
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        storage_banner: TemplateChild<adw::Banner>,
        #[template_child]
        pub cards: TemplateChild<gtk::Box>,
        #[template_child]
        pub advice: TemplateChild<MinesAdvice>,
        #[template_child]
        pub lesson_list: TemplateChild<gtk::ListBox>,
        pub(super) entries: OnceCell<Entries>,
        pub(super) state: RefCell<State>,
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

    #[glib::derived_properties]
    impl ObjectImpl for MinesLearnPage {
        signals!(super::MinesLearnPage::PRACTISE);

        fn constructed(&self) {
            self.parent_constructed();
            let page = self.obj();
            menu::offer(&self.menu_button, Scope::OtherPage);
            page.games().show_problems_in(&self.storage_banner);
            page.update_view();
            MinesAdvice::PRACTISE.connect(&self.advice, &*page, |page, activity| {
                Self::Type::PRACTISE.emit(page, activity);
            });
            ASSESSED.connect(&page.games(), &*page, |page, goes_on| {
                // The latest games come first, so the rest of a long history changes little.
                if !goes_on || page.overview().due.is_empty() {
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

impl MinesLearnPage {
    pub const PRACTISE: Signal<Self, Activity> = Signal::new("practise");

    pub fn new(games: Games, assessor: Assessor) -> Self {
        glib::Object::builder().property("games", games).property("assessor", assessor).build()
    }

    fn entries(&self) -> &Entries {
        let imp = self.imp();
        imp.entries.get_or_init(|| {
            let guide = Card::new(&gettext("Your First Game"), &["01#", "12#", "#F#"], GUIDE);
            let mistakes = Card::new(&gettext("Your Mistakes"), &["#X#", "121", "s##"], MISTAKES);
            imp.cards.append(&guide.button);
            imp.cards.append(&mistakes.button);
            let lessons: Vec<_> = Lesson::all().map(LessonRow::new).collect();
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
        let read = self.games().overview().await;
        let state = read.map_or_else(State::Unreadable, |overview| State::Read(overview.into()));
        self.imp().state.replace(state);
        self.update_view();
        self.imp().advice.advise(self.games(), None);
    }

    async fn drill(&self) {
        // The game that has just ended may still be waiting for the background job. If its drills
        // cannot be stored, the banner says why.
        let _ = self.assessor().assess_batch().await;
        self.read().await;
        let state = self.imp().state.borrow().clone();
        match state {
            _ if !is_in_front(self) => {}
            State::Unreadable(error) => toast(self, &error.worded()),
            State::Read(overview) if !overview.due.is_empty() => {
                let drills = Subject::Drills(overview.due.clone());
                Self::PRACTISE.emit(self, Activity::Sitting(Sitting::new(drills).into()));
            }
            _ => toast(self, &gettext("Nothing to practise now")),
        }
    }

    fn update_view(&self) {
        let (imp, entries, overview) = (self.imp(), self.entries(), self.overview());
        let player = self.games().players().playing_among_others().map(words::player);
        imp.heading.set_subtitle(&player.unwrap_or_default());
        let invitation = gettext("Never played? Two minutes, a step at a time");
        entries.guide.show(&invitation, overview.has_played_guide());
        let state = imp.state.borrow().clone();
        let drills = match state {
            State::Reading => String::new(),
            State::Read(overview) => drills(&overview),
            State::Unreadable(error) => error.worded(),
        };
        entries.mistakes.show(&drills, false);
        for row in &entries.lessons {
            row.show(overview.solved(row.lesson));
        }
    }
}

impl Page for MinesLearnPage {
    fn enter(&self) {
        task::spawn(self, Self::read);
        self.assessor().start();
    }

    fn refresh(&self) {
        if self.is_mapped() {
            task::spawn(self, Self::read);
        }
    }
}

fn drills(overview: &Overview) -> String {
    match (overview.due.len() as u32, overview.next_day) {
        (0, None) => gettext("Positions that you get wrong in your games come back here"),
        (0, Some(day)) => {
            gettext("All done for today. More on {date}").fill(&[("date", &dates::short_date(day))])
        }
        (count, _) => {
            ngettext("{count} position to practise now", "{count} positions to practise now", count)
                .fill(&[("count", &count)])
        }
    }
}

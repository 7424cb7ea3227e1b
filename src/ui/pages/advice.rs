//! The coach's advice on a player's latest games, for Statistics and Learn. Each row leads to a way
//! to practise.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::career::{Category, StoredGame};
use saper::coach::{Finding, Habit, Report};
use saper::learn::{Sitting, Subject, Timed};
use saper::store::Store;
use saper::text::{Fill, Worded, coach};

use super::page::{Activity, Focus, Reviewed, is_in_front};
use crate::ui::app::games::Games;
use crate::ui::app::signal::{Signal, signals};
use crate::ui::app::task::{self, Task};

/// Games in the order of play, each with its end in seconds since 1970.
type Latest = Vec<(StoredGame, i64)>;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[properties(wrapper_type = super::MinesAdvice)]
    #[template(resource = "/io/github/saper_game/Saper/pages/advice.ui")]
    pub struct MinesAdvice {
        /// Whether to leave out the habits that no lesson practises.
        #[property(get, set)]
        only_lessons: Cell<bool>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        /// The games that the advice is about, or is being worked out for.
        pub latest: RefCell<Latest>,
        pub work: RefCell<Option<Task>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesAdvice {
        const NAME: &str = "MinesAdvice";
        type Type = super::MinesAdvice;
        type ParentType = adw::PreferencesGroup;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesAdvice {
        signals!(super::MinesAdvice::PRACTISE, super::MinesAdvice::REVIEW);
    }

    impl WidgetImpl for MinesAdvice {}
    impl PreferencesGroupImpl for MinesAdvice {}
}

glib::wrapper! {
    pub struct MinesAdvice(ObjectSubclass<imp::MinesAdvice>)
        @extends adw::PreferencesGroup, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesAdvice {
    pub const PRACTISE: Signal<Self, Activity> = Signal::new("practise");
    pub const REVIEW: Signal<Self, Reviewed> = Signal::new("review");

    /// Advises on the player's games on this board, or else on the one that they played last. It
    /// stays hidden while there is nothing to say.
    pub fn advise(&self, games: Games, category: Option<Category>) {
        let player = games.player();
        let wanted = |category: Category| Report::games_wanted(category.params.grid());
        let read = move |store: &mut Store| store.latest_games(&player, category, wanted);
        task::spawn(self, async move |advice| {
            // The page tells if the games cannot be read.
            let latest = games.query(read).await.unwrap_or_default();
            if advice.imp().latest.replace(latest.clone()) != latest {
                advice.work_out(games, latest);
            }
        });
    }

    fn work_out(&self, games: Games, latest: Latest) {
        self.set_visible(false);
        let task = Task::spawn(
            move |cancel| Report::of(latest.iter().map(|(game, _)| &game.record), cancel),
            self,
            // A crash is logged, and only leaves the advice out.
            move |advice, report| advice.show(&games, report.ok().flatten().unwrap_or_default()),
        );
        self.imp().work.replace(Some(task));
    }

    fn show(&self, games: &Games, Report { games: count, mut findings }: Report) {
        findings.retain(|finding| finding.advice.habit.lesson().is_some() || !self.only_lessons());
        let basis =
            ngettext("From your last {count} game", "From your last {count} games", count as u32);
        self.set_description(Some(&glib::markup_escape_text(&basis.fill(&[("count", &count)]))));
        self.imp().list.remove_all();
        for finding in &findings {
            self.imp().list.append(&self.row(games.clone(), finding));
        }
        self.set_visible(!findings.is_empty());
    }

    fn row(&self, games: Games, finding: &Finding) -> adw::ActionRow {
        let (habit, worst_game) = (finding.advice.habit, finding.worst_game);
        let row = adw::ActionRow::builder().use_markup(false).activatable(true).build();
        row.set_title(&coach::in_each_game(&finding.advice));
        row.set_subtitle(&format!("{} {}", finding.trend.worded(), coach::remedy(habit)));
        row.add_css_class("lesson");
        let (icon, way) = match habit.lesson() {
            Some(_) => ("saper-clock-symbolic", gettext("Practise Against the Clock")),
            None => ("media-playback-start-symbolic", gettext("See It in a Game")),
        };
        row.set_tooltip_text(Some(&way));
        let image = gtk::Image::builder().accessible_role(gtk::AccessibleRole::Presentation);
        row.add_prefix(&image.icon_name(icon).css_classes(["accent"]).build());
        let arrow = gtk::Image::builder().accessible_role(gtk::AccessibleRole::Presentation);
        row.add_suffix(&arrow.icon_name("go-next-symbolic").build());
        row.connect_activated(glib::clone!(
            #[weak(rename_to = advice)]
            self,
            move |_| advice.practise(games.clone(), habit, worst_game)
        ));
        row
    }

    fn practise(&self, games: Games, habit: Habit, worst_game: usize) {
        let Some(lesson) = habit.lesson() else {
            let worst = self.imp().latest.borrow().get(worst_game).cloned();
            if let Some(worst) = worst {
                let reviewed = Reviewed::of_past(worst, &games);
                Self::REVIEW.emit(self, Reviewed { focus: Focus::Habit(habit), ..reviewed });
            }
            return;
        };
        task::spawn(self, async move |advice| {
            // The sitting can be taken whether or not the store can be read.
            let best = games.overview().await.ok().and_then(|overview| overview.pace(lesson));
            let sitting = Sitting::new(Subject::Timed(Timed::new(lesson, best)));
            if is_in_front(advice) {
                Self::PRACTISE.emit(advice, Activity::Sitting(sitting.into()));
            }
        });
    }
}
